/* Tallies one hole against a dealer with one card face up, on many boards of a merged tree.
 *
 * It gives what showdown.c does, several times sooner. All that depends on the seat is worked out
 * once for each suit that may make a flush, so the loop over the boards has no branch. */
#include "house/sweep/showdown.h"

enum { NO_SUIT = PR_SUITS };

/* The seat's view of the boards on which one suit, or none, can make a flush. */
typedef struct {
    pr_lanes unseen[2]; /* by kind, before the board is dealt */
    /* The ranker's entries for the face-up card and the hole, from which a board's are reached. */
    const int16_t *up_plain, *up_flush, *hole_plain, *hole_flush;
    int16_t faces; /* all of them, or none if there is no such suit */
} suit_view;

static void view_suit(suit_view *view, const pr_ranker *ranker, const pr_seat *seat,
                      unsigned suit) {
    pr_open_board open = {.plain = ranker->plain, .flush = ranker->flush};
    if (suit != NO_SUIT)
        open.class_of_suit[suit] = 1;
    pr_lanes unseen[PR_SUITS];
    pr_count_kinds(&open, pr_deck_cards(seat->deck) & ~seat->seen, unseen);
    memcpy(view->unseen, unseen, sizeof view->unseen);
    unsigned first = pr_kind_of(open.class_of_suit, seat->hole.first);
    unsigned second = pr_kind_of(open.class_of_suit, seat->hole.second);
    unsigned up = pr_kind_of(open.class_of_suit, seat->up[0]);
    view->up_plain = pr_plain_row(&open, up);
    view->up_flush = pr_flush_row(&open, up);
    view->hole_plain = pr_plain_row(&open, first) + second % PR_LANES;
    view->hole_flush = pr_flush_row(&open, first) + pr_flush_index(second);
    view->faces = suit == NO_SUIT ? 0 : PR_ALL_FACES;
}

/* The dealer's face-down cards by kind: how many there are, and the rank that each gives. */
typedef struct {
    pr_lanes left[2], ranks[2];
} down_cards;

PR_INLINE int16_t larger(int16_t a, int16_t b) {
    return a > b ? a : b;
}

/* A board that cannot be dealt may seem to leave too many cards, so there are at most `all`. */
PR_INLINE uint16_t count_below(const down_cards *down, unsigned rank, uint16_t all) {
    int16_t count = 0, limit = (int16_t)rank;
    PR_EACH_LANE(face) {
        count += (int16_t)((down->left[0][face] & -(down->ranks[0][face] < limit)) +
                           (down->left[1][face] & -(down->ranks[1][face] < limit)));
    }
    return (uint16_t)count < all ? (uint16_t)count : all;
}

PR_INLINE void tally_board(const pr_graph *graph, const suit_view *views, pr_hand board,
                           uint16_t *restrict tally) {
    static const pr_lanes bit = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096};
    unsigned suit = pr_lowest_bit(pr_suits_with(board, PR_FLUSH_ON_BOARD) | 1u << 4 * NO_SUIT) / 4;
    const suit_view *view = &views[suit];
    int16_t suited = (int16_t)pr_hand_suit(board, suit % PR_SUITS) & view->faces;
    size_t pattern = pr_pattern_number(pr_rankings.board_row, board.key);
    const int16_t *on_board = graph->readers[0].ranker->on_board[pattern];
    const int16_t *plain = view->up_plain + PR_LANES * pattern;
    const int16_t *flush = view->up_flush + PR_LANES * suited;
    int16_t off_suit = flush[PR_OFF_SUIT];
    down_cards down;
    PR_EACH_LANE(face) {
        int16_t in_suit = (suited & bit[face]) != 0;
        down.left[0][face] = larger((int16_t)(view->unseen[0][face] - on_board[face] + in_suit), 0);
        down.left[1][face] = larger((int16_t)(view->unseen[1][face] - in_suit), 0);
        down.ranks[0][face] = larger(plain[face], off_suit);
        down.ranks[1][face] = larger(plain[face], flush[face]);
    }
    unsigned rank =
        (unsigned)larger(view->hole_plain[PR_LANES * pattern], view->hole_flush[PR_LANES * suited]);
    uint16_t all = (uint16_t)graph->hidden_deals;
    tally[PR_TALLY_RANK] = (uint16_t)rank;
    tally[PR_TALLY_WEAKER] = count_below(&down, rank, all);
    tally[PR_TALLY_NO_STRONGER] = count_below(&down, rank + 1, all);
    for (unsigned band = 1; band < graph->dealer_band_count; band++)
        tally[PR_TALLY_BELOW + band - 1] = count_below(&down, graph->dealer_bands[band], all);
}

PR_INLINE void tally_boards(const pr_graph *graph, const pr_seat *seat, const pr_hand *boards,
                            size_t count, uint16_t *restrict tallies) {
    PR_ASSERT(graph->dealer_up == 1 && graph->readers[0].ranker->plain);
    suit_view views[NO_SUIT + 1];
    for (unsigned suit = 0; suit <= NO_SUIT; suit++)
        view_suit(&views[suit], graph->readers[0].ranker, seat, suit);
    for (size_t i = 0; i < count; i++)
        tally_board(graph, views, boards[i], tallies + i * pr_tally_length(graph));
}

PR_WITH_WIDE_VECTORS(pr_tally_with_up_card, tally_boards,
                     (const pr_graph *graph, const pr_seat *seat, const pr_hand *boards,
                      size_t count, uint16_t *tallies),
                     (graph, seat, boards, count, tallies))
