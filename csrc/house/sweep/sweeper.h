/* The sweeper makes two passes over a graph. The backward pass, from the payoffs to the root, finds
 * the value of each node on every board. The forward pass counts the deals that reach each node
 * under best play. Both keep a node's numbers in a column, which has one entry for each board of
 * the node's size. */
#ifndef PR_HOUSE_SWEEP_SWEEPER_H
#define PR_HOUSE_SWEEP_SWEEPER_H

#include "house/sweep/showdown.h"

/* A grid's rows all have the same edges, which are read once for this many rows. */
enum { PR_ROWS_AT_ONCE = 4 };

typedef struct {
    void *column;
    uint8_t *choices;     /* for a choice, the child taken on each board */
    uint16_t *bands;      /* the same for a reading, shared by all readings that have its reader */
    bool owns_bands;      /* whether it is the first of those, and so works them out */
    bool holds_parts;     /* whether the column is by parts, as only deals lead to the node */
    bool is_reached;      /* in the forward pass, whether any deal has come to it yet */
    uint32_t last_parent; /* once this parent has been valued, another node may reuse the column */
} pr_node_space;

struct pr_sweeper {
    const pr_graph *graph;
    const pr_board_tree *tree;
    const pr_showdown_table *table;
    uint32_t node_count; /* copied, because the graph may be freed before the sweeper */
    pr_node_space *spaces;
    void **columns;
    size_t column_count, bytes;
    bool narrow;             /* whether every value fits in 64 bits */
    pr_table_entry *entries; /* by full board, if the tree has no grids */
    /* Columns to work in. The first is for the cases, or for what each full board's suit adds. */
    void *scratch, *parts;
    uint64_t deals_after[PR_LARGEST_BOARD + 1]; /* the deals that can follow a board of each size */

    pr_seat seat;
    /* Full boards on which the hole fares alike are one case, whose payoffs are added up once. */
    uint32_t case_count;
    uint32_t *case_of;    /* by full board */
    uint16_t *seat_bands; /* by case */
    uint32_t *counts;     /* `count_length` for each case */
    size_t count_length;
    /* A hash table of cases. A slot has 1 more than its case's number, or 0 if it is empty, and the
     * case's tally with the seat's band in place of the rank. */
    uint32_t slot_count, *slot_cases;
    uint16_t *slot_tallies;
    /* RUN_OUT nodes differ only in their payoffs. So the deals that end at each are counted once,
     * by a forward pass with a column for each size of board. NULL if there is no such node. */
    uint64_t *run_out;
    uint32_t *run_out_ways[PR_LARGEST_BOARD + 1];
    uint8_t copies_left[PR_LABELS]; /* by an edge's label: its cards that the seat has not seen */
};

PR_INLINE const pr_tree_level *pr_level_of(const pr_sweeper *sweeper, const pr_node *node) {
    PR_ASSERT(node->board_size >= sweeper->tree->known_size &&
              node->board_size <= sweeper->tree->full_size);
    return &sweeper->tree->levels[node->board_size];
}

PR_INLINE pr_node_space *pr_child_of(const pr_sweeper *sweeper, const pr_node *node,
                                     unsigned child) {
    PR_ASSERT(child < node->child_count);
    PR_ASSERT(sweeper->graph->children[node->first + child] < sweeper->node_count);
    return &sweeper->spaces[sweeper->graph->children[node->first + child]];
}

/* Whether the deal of a card to a board of this size goes by the tree's parts. */
PR_INLINE bool pr_deals_by_parts(const pr_board_tree *tree, unsigned size, bool child_holds_parts) {
    return tree->plain_of && (size + 1 == tree->full_size || child_holds_parts);
}

/* Lists where the rows start that a card of a grid's suit can lead to, and returns how many there
 * are. There are none after a row that has a seen card. */
PR_INLINE size_t pr_rows_after(const pr_sweeper *sweeper, const pr_grid *grid, size_t row,
                               uint32_t places[PR_FACES]) {
    const pr_tree_level *rows = grid->rows;
    size_t count = 0;
    if (rows->boards[row].cards & sweeper->seat.seen)
        return 0;
    uint32_t first = grid->after_suited->first, width = grid->columns->width;
    for (size_t e = rows->first_edge[row], end = rows->first_edge[row + 1]; e < end; e++) {
        PR_ASSERT(count < PR_FACES && sweeper->copies_left[rows->labels[e]] <= 1);
        places[count] = first + rows->children[e] * width;
        count += sweeper->copies_left[rows->labels[e]];
    }
    return count;
}

PR_INLINE size_t pr_showdown_size(const pr_sweeper *sweeper) {
    return sweeper->graph->seat_band_count * sweeper->count_length;
}

/* Fills `run_out`, once the showdowns have been counted on every board. */
void pr_count_run_out(pr_sweeper *sweeper);

/* The hidden deals of a case, by [group][dealer's band][result]. */
PR_INLINE uint32_t *pr_counts_of(const pr_sweeper *sweeper, uint32_t which) {
    PR_ASSERT(which < sweeper->case_count);
    return sweeper->counts + which * sweeper->count_length;
}

/* Where the payoffs that match those counts start, among a showdown's. */
PR_INLINE size_t pr_first_payoff(const pr_sweeper *sweeper, uint32_t which) {
    PR_ASSERT(which < sweeper->case_count);
    return sweeper->count_length * sweeper->seat_bands[which];
}

#endif
