#include "house/showdown.h"

#include <stdlib.h>

/* How many cards of each kind are not on the board. */
static void count_kinds(unsigned deck, pr_hand board, unsigned flush_suit,
                        int left[PR_CARD_KINDS]) {
    int in_suit = flush_suit != PR_NO_SUIT;
    for (unsigned face = 0; face < PR_FACES; face++) {
        int in_deck = deck >> face & 1;
        left[face] = in_deck * (PR_SUITS - in_suit);
        left[PR_FACES + face] = in_deck * in_suit;
    }
    for (uint64_t cards = board.cards; cards; cards &= cards - 1)
        left[pr_card_kind(pr_card_at(pr_lowest_bit(cards)), flush_suit)]--;
}

/* ---- One hole: go through the dealer's kinds of hole. ---- */

typedef struct {
    unsigned rank, qualifier;
    int beaten, tied, unqualified;
} tally;

/* Counts `holes` of the dealer's holes, which all have this rank without a flush and these faces in
 * the flush suit. */
PR_INLINE void meet(tally *so_far, int holes, unsigned plain_rank, unsigned flush_faces) {
    unsigned flush = pr_rank_flush(flush_faces), rank = flush > plain_rank ? flush : plain_rank;
    so_far->beaten += holes * (rank < so_far->rank);
    so_far->tied += holes * (rank == so_far->rank);
    so_far->unqualified += holes * (rank < so_far->qualifier);
}

pr_showdown pr_count_showdown(unsigned deck, pr_hand board, pr_hole hole, unsigned qualifier) {
    unsigned suit = pr_flush_suit(board);
    int left[PR_CARD_KINDS];
    count_kinds(deck, board, suit, left);
    if (--left[pr_card_kind(hole.first, suit)] < 0 || --left[pr_card_kind(hole.second, suit)] < 0)
        return (pr_showdown){0};

    const int *off = left, *on = left + PR_FACES;
    unsigned faces = suit == PR_NO_SUIT ? 0 : pr_hand_suit(board, suit);
    tally so_far = {.rank = pr_rank_on_tree(board, hole), .qualifier = qualifier};
    for (unsigned high = 0; high < PR_FACES; high++) {
        int highs = off[high] + on[high];
        if (!highs)
            continue;
        pr_hand six = pr_hand_add(board, (uint8_t)(4 * high));
        if (highs > 1) {
            unsigned plain = pr_rank_faces(pr_hand_add(six, (uint8_t)(4 * high)).key);
            meet(&so_far, off[high] * (off[high] - 1) / 2, plain, faces);
            meet(&so_far, on[high] * off[high], plain, faces | 1u << high);
        }
        for (unsigned low = 0; low < high; low++) {
            if (off[low] + on[low] == 0)
                continue;
            unsigned plain = pr_rank_faces(pr_hand_add(six, (uint8_t)(4 * low)).key);
            meet(&so_far, off[high] * off[low], plain, faces);
            if (suit == PR_NO_SUIT)
                continue;
            meet(&so_far, on[high] * off[low], plain, faces | 1u << high);
            meet(&so_far, off[high] * on[low], plain, faces | 1u << low);
            meet(&so_far, on[high] * on[low], plain, faces | 1u << high | 1u << low);
        }
    }
    return (pr_showdown){(uint16_t)so_far.rank, (uint16_t)so_far.beaten, (uint16_t)so_far.tied,
                         (uint16_t)so_far.unqualified};
}

/* ---- Every hole: sweep each board once. ---- */

/* For the standard deck, the table has 42,783 boards and takes 120 MB. Each kind of hole has a row
 * with an entry for every board, so solving one hole reads at most three rows. */
struct pr_showdown_table {
    pr_board_tree *tree;
    unsigned qualifier;
    pr_showdown *rows;
};

static pr_showdown *row_of(const pr_showdown_table *table, unsigned kind, unsigned other) {
    PR_ASSERT(kind < PR_CARD_KINDS && other < PR_CARD_KINDS);
    size_t high = kind > other ? kind : other, low = kind + other - high;
    return table->rows + (high * (high + 1) / 2 + low) * pr_full_boards(table->tree)->width;
}

const pr_showdown *pr_showdown_table_row(const pr_showdown_table *table, pr_hole hole,
                                         unsigned flush_suit) {
    return row_of(table, pr_card_kind(hole.first, flush_suit),
                  pr_card_kind(hole.second, flush_suit));
}

uint32_t pr_showdown_table_place(const pr_showdown_table *table, pr_hand board) {
    return pr_board_tree_find(table->tree, board);
}

/* One example of each kind of hole that a board allows, with the kinds of its two cards. */
typedef struct {
    int left[PR_CARD_KINDS];
    size_t count;
    pr_hole holes[PR_HOLE_KINDS];
    pr_hole kinds[PR_HOLE_KINDS];
} hole_list;

static void list_holes(hole_list *list, unsigned deck, pr_hand board) {
    unsigned suit = pr_flush_suit(board);
    uint8_t cards[PR_CARD_KINDS][PR_SUITS], found[PR_CARD_KINDS] = {0};
    for (uint64_t rest = pr_deck_cards(deck) & ~board.cards; rest; rest &= rest - 1) {
        uint8_t card = pr_card_at(pr_lowest_bit(rest));
        unsigned kind = pr_card_kind(card, suit);
        PR_ASSERT(found[kind] < PR_SUITS);
        cards[kind][found[kind]++] = card;
    }
    list->count = 0;
    for (uint8_t high = 0; high < PR_CARD_KINDS; high++) {
        list->left[high] = found[high];
        for (uint8_t low = 0; found[high] && low <= high; low++)
            if (found[low] > (low == high)) {
                PR_ASSERT(list->count < PR_HOLE_KINDS);
                list->holes[list->count] = (pr_hole){cards[high][0], cards[low][low == high]};
                list->kinds[list->count++] = (pr_hole){high, low};
            }
    }
}

/* A running count of holes. holding[k] counts those that contain one particular card of kind k. */
typedef struct {
    int all, holding[PR_CARD_KINDS];
} hole_count;

static void add_holes(hole_count *count, const int *left, pr_hole kind) {
    int firsts = left[kind.first], seconds = left[kind.second];
    if (kind.first == kind.second) {
        count->all += firsts * (firsts - 1) / 2;
        count->holding[kind.first] += firsts - 1;
    } else {
        count->all += firsts * seconds;
        count->holding[kind.first] += seconds;
        count->holding[kind.second] += firsts;
    }
}

/* How many of the counted holes share no card with a hole of this kind. If that hole was itself
 * `counted`, it is subtracted once for each of its cards, so 1 is added back. */
static int apart_from(const hole_count *count, pr_hole kind, bool counted) {
    return count->all - count->holding[kind.first] - count->holding[kind.second] + counted;
}

static void fill_board(pr_showdown_table *table, uint32_t place, pr_sweep *sweep) {
    PR_ASSERT(place < pr_full_boards(table->tree)->width);
    pr_hand board = pr_full_boards(table->tree)->boards[place];
    hole_list list;
    list_holes(&list, table->tree->deck, board);
    pr_sweep_board(sweep, board, list.holes, list.count);

    hole_count weaker = {0}, unqualified = {0};
    for (size_t i = 0; i < list.count && sweep->rank[sweep->order[i]] < table->qualifier; i++)
        add_holes(&unqualified, list.left, list.kinds[sweep->order[i]]);
    for (size_t group = 0, begin = 0; group < sweep->group_count; group++) {
        pr_tie_group equals = sweep->groups[group];
        hole_count no_better = weaker;
        for (size_t i = begin; i < equals.end; i++)
            add_holes(&no_better, list.left, list.kinds[sweep->order[i]]);
        for (; begin < equals.end; begin++) {
            pr_hole kind = list.kinds[sweep->order[begin]];
            int beaten = apart_from(&weaker, kind, false);
            row_of(table, kind.first, kind.second)[place] = (pr_showdown){
                .rank = equals.rank,
                .beaten = (uint16_t)beaten,
                .tied = (uint16_t)(apart_from(&no_better, kind, true) - beaten),
                .unqualified =
                    (uint16_t)apart_from(&unqualified, kind, equals.rank < table->qualifier),
            };
        }
        weaker = no_better;
    }
}

void pr_showdown_table_fill(pr_showdown_table *table, unsigned slice, unsigned slices) {
    PR_ASSERT(slice < slices);
    uint64_t width = pr_full_boards(table->tree)->width;
    pr_sweep sweep = {0};
    for (uint64_t place = width * slice / slices; place < width * (slice + 1) / slices; place++)
        fill_board(table, (uint32_t)place, &sweep);
}

pr_showdown_table *pr_showdown_table_new(unsigned deck, unsigned full_size, unsigned qualifier) {
    pr_showdown_table *table = calloc(1, sizeof *table);
    if (!table)
        return NULL;
    table->qualifier = qualifier;
    table->tree = pr_board_tree_new(deck, full_size, 0, (1 << PR_SUITS) - 1);
    if (table->tree)
        table->rows =
            calloc((size_t)PR_HOLE_KINDS * pr_full_boards(table->tree)->width, sizeof *table->rows);
    if (table->rows)
        return table;
    pr_showdown_table_free(table);
    return NULL;
}

void pr_showdown_table_free(pr_showdown_table *table) {
    if (!table)
        return;
    pr_board_tree_free(table->tree);
    free(table->rows);
    free(table);
}
