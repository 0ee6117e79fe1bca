/* Tallies one hole on one board, by going through the dealer's kinds of hole. */
#include "house/sweep/showdown.h"

/* Rows of the dealer's holes. Those of a row share one card's kind and the other card's class. */
typedef struct {
    unsigned count;
    pr_lanes ranks[PR_KINDS * PR_SUITS], holes[PR_KINDS * PR_SUITS];
} dealer_rows;

/* The row's numbers of holes must have been written. */
PR_INLINE void finish_row(dealer_rows *rows, const pr_open_board *open, unsigned kind,
                          unsigned class) {
    PR_ASSERT(rows->count < PR_KINDS * PR_SUITS);
    pr_rank_row(open, kind, class, rows->holes[rows->count], rows->ranks[rows->count]);
    rows->count++;
}

/* Lists each hole once, under the higher of its two kinds. */
static void list_all_holes(dealer_rows *rows, const pr_open_board *open, pr_lanes *left) {
    for (unsigned kind = 0; kind < PR_LANES * open->class_count; kind++) {
        int16_t copies = left[kind / PR_LANES][kind % PR_LANES];
        for (unsigned class = 0; copies && class <= kind / PR_LANES; class ++) {
            int16_t *holes = rows->holes[rows->count], same = (int16_t)(kind - PR_LANES * class);
            int16_t pairs = (int16_t)(copies * (copies - 1) / 2);
            PR_EACH_LANE(face) {
                int16_t mixed = (int16_t)(copies * left[class][face]), lane = (int16_t)face;
                holes[face] = lane < same ? mixed : lane == same ? pairs : 0;
            }
            finish_row(rows, open, kind, class);
        }
    }
}

PR_INLINE void list_holes_with(dealer_rows *rows, const pr_open_board *open, unsigned kind,
                               pr_lanes *others) {
    for (unsigned class = 0; class < open->class_count; class ++) {
        memcpy(rows->holes[rows->count], others[class], sizeof *others);
        finish_row(rows, open, kind, class);
    }
}

PR_INLINE uint16_t count_below(const dealer_rows *rows, unsigned rank) {
    int16_t count = 0, limit = (int16_t)rank;
    for (unsigned row = 0; row < rows->count; row++)
        PR_EACH_LANE(face) {
            count += (int16_t)(rows->holes[row][face] & -(rows->ranks[row][face] < limit));
        }
    return (uint16_t)count;
}

/* Counts the unseen cards by kind. A merged board may hold a seen card in place of another of its
 * kind, so the two sets are taken from the deck one after the other. Returns false if there are not
 * enough cards for both. */
PR_INLINE bool count_unseen(const pr_open_board *open, const pr_seat *seat, pr_lanes *left) {
    uint64_t shared = seat->seen & open->cards;
    pr_count_kinds(open, pr_deck_cards(seat->deck) & ~seat->seen & ~open->cards, left);
    for (; shared; shared &= shared - 1) {
        uint8_t card = pr_card_at(pr_lowest_bit(shared));
        if (--left[open->class_of_suit[card % 4]][card / 4] < 0)
            return false;
    }
    return true;
}

void pr_tally_showdown(const pr_graph *graph, const pr_seat *seat, pr_hand board, bool merged,
                       uint16_t *tally) {
    pr_open_board open;
    pr_open(&open, graph->readers[0].ranker, board, merged);
    pr_lanes left[PR_SUITS];
    if (!count_unseen(&open, seat, left)) {
        memset(tally, 0, pr_tally_length(graph) * sizeof *tally);
        return;
    }
    dealer_rows rows;
    rows.count = 0;
    if (graph->dealer_up == PR_HOLE_CARDS) { /* only one card can go with the first */
        memset(left, 0, sizeof left);
        left[open.class_of_suit[seat->up[1] % 4]][seat->up[1] / 4] = 1;
    }
    if (graph->dealer_up)
        list_holes_with(&rows, &open, pr_kind_of(open.class_of_suit, seat->up[0]), left);
    else
        list_all_holes(&rows, &open, left);

    unsigned rank = pr_rank_hole(&open, seat->hole);
    tally[PR_TALLY_RANK] = (uint16_t)rank;
    tally[PR_TALLY_WEAKER] = count_below(&rows, rank);
    tally[PR_TALLY_NO_STRONGER] = count_below(&rows, rank + 1);
    for (unsigned band = 1; band < graph->dealer_band_count; band++)
        tally[PR_TALLY_BELOW + band - 1] = count_below(&rows, graph->dealer_bands[band]);
}
