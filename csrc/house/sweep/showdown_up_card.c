/* Tallies one hole against a dealer with one card face up, on many boards of a merged tree.
 *
 * It gives what showdown.c does, several times sooner. All that depends on the seat is worked out
 * once for each suit that may make a flush, so the loop over the boards has no branch. */
#include "house/sweep/showdown.h"

enum { NO_SUIT = PR_SUITS, BLOCK = 64 };

/* The seat's view of the boards on which one suit, or none, can make a flush. */
typedef struct {
    pr_lanes unseen[2];         /* by kind, before the board is dealt */
    unsigned first, second, up; /* the kinds of the hole's cards, and of the face-up card */
    int16_t faces;              /* all of them, or none if there is no such suit */
} suit_view;

static void view_suit(suit_view *view, const pr_seat *seat, unsigned suit) {
    pr_open_board open = {0};
    if (suit != NO_SUIT)
        open.class_of_suit[suit] = 1;
    pr_lanes unseen[PR_SUITS];
    pr_count_kinds(&open, pr_deck_cards(seat->deck) & ~seat->seen, unseen);
    memcpy(view->unseen, unseen, sizeof view->unseen);
    view->first = pr_kind_of(open.class_of_suit, seat->hole.first);
    view->second = pr_kind_of(open.class_of_suit, seat->hole.second);
    view->up = pr_kind_of(open.class_of_suit, seat->up[0]);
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

/* Where a board's rows are in the ranker's tables. */
typedef struct {
    const suit_view *view;
    pr_lanes *plain, *flush;
    int16_t suited; /* the board's faces in the suit that can make a flush */
} board_rows;

/* The rows are scattered, so they are asked for well before they are read. */
PR_INLINE board_rows ask_for_rows(const pr_ranker *ranker, const suit_view *views, pr_hand board) {
    unsigned suit = pr_lowest_bit(pr_suits_with(board, PR_FLUSH_ON_BOARD) | 1u << 4 * NO_SUIT) / 4;
    const suit_view *view = &views[suit];
    int16_t suited = (int16_t)pr_hand_suit(board, suit % PR_SUITS) & view->faces;
    pr_open_board open;
    open.plain = &ranker->plain[pr_pattern_number(pr_rankings.board_row, board.key)];
    open.flush = &ranker->flush[suited];
    PR_PREFETCH(pr_plain_row(&open, view->up));
    PR_PREFETCH(pr_flush_row(&open, view->up));
    PR_PREFETCH(pr_plain_row(&open, view->first));
    PR_PREFETCH(pr_flush_row(&open, view->first));
    return (board_rows){view, open.plain, open.flush, suited};
}

PR_INLINE void tally_board(const pr_graph *graph, board_rows rows, pr_hand board,
                           uint16_t *restrict tally) {
    static const pr_lanes bit = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096};
    const suit_view *view = rows.view;
    int16_t suited = rows.suited, faces[PR_SUITS];
    for (unsigned each = 0; each < PR_SUITS; each++)
        faces[each] = (int16_t)pr_hand_suit(board, each);
    pr_open_board open;
    open.plain = rows.plain;
    open.flush = rows.flush;

    const int16_t *plain = pr_plain_row(&open, view->up), *flush = pr_flush_row(&open, view->up);
    int16_t off_suit = flush[PR_OFF_SUIT];
    down_cards down;
    PR_EACH_LANE(face) {
        int16_t in_suit = (suited & bit[face]) != 0, on_board = 0;
        for (unsigned each = 0; each < PR_SUITS; each++)
            on_board = (int16_t)(on_board + ((faces[each] & bit[face]) != 0));
        down.left[0][face] = larger((int16_t)(view->unseen[0][face] - on_board + in_suit), 0);
        down.left[1][face] = larger((int16_t)(view->unseen[1][face] - in_suit), 0);
        down.ranks[0][face] = larger(plain[face], off_suit);
        down.ranks[1][face] = larger(plain[face], flush[face]);
    }
    unsigned rank = pr_rank_merged(&open, view->first, view->second);
    uint16_t all = (uint16_t)graph->hidden_deals;
    tally[PR_TALLY_RANK] = (uint16_t)rank;
    tally[PR_TALLY_WEAKER] = count_below(&down, rank, all);
    tally[PR_TALLY_NO_STRONGER] = count_below(&down, rank + 1, all);
    for (unsigned band = 1; band < graph->dealer_band_count; band++)
        tally[PR_TALLY_BELOW + band - 1] = count_below(&down, graph->dealer_bands[band], all);
}

PR_INLINE void tally_boards(const pr_graph *graph, const suit_view *views, const pr_hand *boards,
                            size_t count, uint16_t *tallies) {
    board_rows rows[BLOCK];
    for (size_t first = 0; first < count; first += BLOCK) {
        size_t size = count - first < BLOCK ? count - first : BLOCK;
        for (size_t i = 0; i < size; i++)
            rows[i] = ask_for_rows(graph->readers[0].ranker, views, boards[first + i]);
        for (size_t i = 0; i < size; i++)
            tally_board(graph, rows[i], boards[first + i],
                        tallies + (first + i) * pr_tally_length(graph));
    }
}

#if PR_X86
/* A row of lanes is then one vector in place of two. */
PR_TARGET_AVX2 static void tally_boards_avx2(const pr_graph *graph, const suit_view *views,
                                             const pr_hand *boards, size_t count,
                                             uint16_t *tallies) {
    tally_boards(graph, views, boards, count, tallies);
}
#endif

void pr_tally_with_up_card(const pr_graph *graph, const pr_seat *seat, const pr_hand *boards,
                           size_t count, uint16_t *tallies) {
    PR_ASSERT(graph->dealer_up == 1 && graph->readers[0].ranker->plain);
    suit_view views[NO_SUIT + 1];
    for (unsigned suit = 0; suit <= NO_SUIT; suit++)
        view_suit(&views[suit], seat, suit);
#if PR_X86
    if (pr_has_avx2()) {
        tally_boards_avx2(graph, views, boards, count, tallies);
        return;
    }
#endif
    tally_boards(graph, views, boards, count, tallies);
}
