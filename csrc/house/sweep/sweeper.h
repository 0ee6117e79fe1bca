/* The sweeper makes two passes over a graph. The backward pass, from the payoffs to the root, finds
 * the value of each node on every board. The forward pass counts the deals that reach each node
 * under best play. Both keep a node's numbers in a column, which has one entry for each board of
 * the node's size. */
#ifndef PR_HOUSE_SWEEP_SWEEPER_H
#define PR_HOUSE_SWEEP_SWEEPER_H

#include "house/sweep/showdown.h"

/* Most games tell only two bands of the dealer's hands apart, those that qualify and those that do
 * not. The loops over the bands are compiled a second time for that number, and so unrolled. */
enum { PR_USUAL_BANDS = 2 };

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
    bool narrow; /* whether every value fits in 64 bits */
    pr_table_entry *entries;
    void *added, *parts; /* for a deal by parts: what each full board's suit adds, and the parts */
    uint64_t deals_after[PR_LARGEST_BOARD + 1]; /* the deals that can follow a board of each size */

    pr_seat seat;
    uint16_t *seat_bands; /* by full board */
    uint32_t *counts;     /* `count_length` for each full board */
    size_t count_length;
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

PR_INLINE size_t pr_showdown_size(const pr_sweeper *sweeper) {
    return sweeper->graph->seat_band_count * sweeper->count_length;
}

/* Fills `run_out`, once the showdowns have been counted on every board. */
void pr_count_run_out(pr_sweeper *sweeper);

/* The hidden deals on a full board, by [group][dealer's band][result]. */
PR_INLINE uint32_t *pr_counts_on(const pr_sweeper *sweeper, uint32_t board) {
    PR_ASSERT(board < pr_full_boards(sweeper->tree)->width);
    return sweeper->counts + board * sweeper->count_length;
}

/* The index in `payoffs` of the first of the payoffs that match those counts. */
PR_INLINE size_t pr_first_payoff(const pr_sweeper *sweeper, const pr_node *node, uint32_t board) {
    return node->first + sweeper->count_length * sweeper->seat_bands[board];
}

#endif
