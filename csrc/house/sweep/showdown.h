/* How a hole fares on a full board against every hole that the dealer may have.
 *
 * There are three ways to find out. A table that is swept once serves many holes. One hole can be
 * counted by the dealer's kinds of card, which is quick if one of the dealer's cards is face up.
 * And if the payoffs depend on more than the two hands' ranks, every hidden deal is gone through.
 */
#ifndef PR_HOUSE_SWEEP_SHOWDOWN_H
#define PR_HOUSE_SWEEP_SHOWDOWN_H

#include "house/sweep/ranker.h"

/* What the seat knows of a deal, other than the board. */
typedef struct {
    pr_hole hole;
    uint8_t up[PR_HOLE_CARDS]; /* the dealer's cards that are face up */
    uint64_t seen;             /* the set of all those cards, and of the dead ones */
    unsigned deck;
    const uint32_t *group_of_hole;
} pr_seat;

/* A tally is a row of numbers: the hole's rank, how many of the dealer's holes are weaker, how many
 * are no stronger, and how many are below each of the dealer's bands after the first. They mean
 * nothing if the hole cannot be dealt with the board, but no count is ever too large. */
enum { PR_TALLY_RANK, PR_TALLY_WEAKER, PR_TALLY_NO_STRONGER, PR_TALLY_BELOW };
enum { PR_LONGEST_TALLY = PR_TALLY_BELOW + PR_MOST_DEALER_BANDS - 1 };

PR_INLINE size_t pr_tally_length(const pr_graph *graph) {
    PR_ASSERT(graph->dealer_band_count >= 1 && graph->dealer_band_count <= PR_MOST_DEALER_BANDS);
    return PR_TALLY_BELOW + graph->dealer_band_count - 1;
}

/* Tallies one hole on a board of a tree. */
void pr_tally_showdown(const pr_graph *graph, const pr_seat *seat, pr_hand board, bool merged,
                       uint16_t *tally);

/* Tallies it on each of some merged boards, against a dealer who has exactly one card face up. */
void pr_tally_with_up_card(const pr_graph *graph, const pr_seat *seat, const pr_hand *boards,
                           size_t count, uint16_t *tallies);

/* Counts the hidden deals by [group][dealer's band][result], on a board that is not merged. Returns
 * the hole's rank. */
unsigned pr_count_hidden_deals(const pr_graph *graph, const pr_seat *seat, pr_hand board,
                               uint32_t *counts);

/* Where the table keeps the tallies of one full board. */
typedef struct {
    uint32_t place;
    uint8_t class_of_suit[PR_SUITS];
} pr_table_entry;

struct pr_showdown_table {
    const pr_graph *graph;
    const pr_board_tree *tree;
    /* A hole of two kinds has a row with a tally for every board, or NULL if it is not wanted. On a
     * merged tree, solving one hole reads at most three rows. */
    uint16_t *rows[PR_KINDS][PR_KINDS];
};

pr_table_entry pr_showdown_table_entry(const pr_showdown_table *table, pr_hand board);

PR_INLINE const uint16_t *pr_look_up_tally(const pr_showdown_table *table,
                                           const pr_table_entry *entry, pr_hole hole) {
    const uint16_t *row = table->rows[pr_kind_of(entry->class_of_suit, hole.first)]
                                     [pr_kind_of(entry->class_of_suit, hole.second)];
    PR_ASSERT(row && entry->place < pr_full_boards(table->tree)->width);
    return row + entry->place * pr_tally_length(table->graph);
}

#endif
