/* The solver makes two passes over a plan. The backward pass, from the payoffs to the root, finds
 * the value of each node on every board. The forward pass counts the deals that reach each node
 * under best play. Both keep a node's numbers in a column, which has one entry for each board of
 * the node's size. */
#ifndef PR_HOUSE_SOLVER_H
#define PR_HOUSE_SOLVER_H

#include "house/showdown.h"

/* Where the showdown table keeps the results for one of the tree's full boards. */
typedef struct {
    uint32_t place : PR_CHILD_BITS, flush_suit : 32 - PR_CHILD_BITS;
} pr_table_entry;
_Static_assert(PR_NO_SUIT < 1 << (32 - PR_CHILD_BITS), "an entry holds any flush suit");

typedef struct {
    void *column;
    uint16_t *branches;   /* for a choice or a reading, the child taken on each board */
    uint32_t last_parent; /* once this parent has been valued, another node may reuse the column */
} pr_node_space;

struct pr_solver {
    const pr_plan *plan;
    const pr_board_tree *tree;
    const pr_showdown_table *table;
    uint32_t node_count; /* copied, because the plan may be freed before the solver */
    pr_node_space *spaces;
    void **columns;
    size_t column_count, bytes;
    bool narrow; /* whether every value fits in 64 bits */
    pr_table_entry *entries;
    unsigned dealer_holes;
    uint64_t endings[PR_LARGEST_BOARD + 1]; /* the deals that can follow a board of each size */

    pr_hole hole;
    pr_showdown *showdowns;
    uint8_t copies_left[PR_LABELS]; /* by an edge's label: its cards that are not in the hole */
};

PR_INLINE const pr_tree_level *pr_level_of(const pr_solver *solver, const pr_node *node) {
    PR_ASSERT(node->board_size >= solver->tree->known_size &&
              node->board_size <= solver->tree->full_size);
    return &solver->tree->levels[node->board_size];
}

PR_INLINE pr_node_space *pr_child_of(const pr_solver *solver, const pr_node *node, unsigned child) {
    PR_ASSERT(child < node->child_count);
    PR_ASSERT(solver->plan->children[node->first + child] < solver->node_count);
    return &solver->spaces[solver->plan->children[node->first + child]];
}

/* Counts the dealer's holes that give each of the six results on one board. Returns the index in
 * `payoffs` of the first of the six matching payoffs. */
PR_INLINE size_t pr_split_results(const pr_solver *solver, const pr_node *node, uint32_t board,
                                  int64_t holes[PR_RESULTS]) {
    PR_ASSERT(board < pr_full_boards(solver->tree)->width);
    pr_showdown showdown = solver->showdowns[board];
    int beaten = showdown.beaten, no_better = beaten + showdown.tied, weak = showdown.unqualified;
    holes[0] = beaten < weak ? beaten : weak;
    holes[1] = (no_better < weak ? no_better : weak) - holes[0];
    holes[2] = weak - holes[0] - holes[1];
    holes[3] = beaten - holes[0];
    holes[4] = showdown.tied - holes[1];
    holes[5] = (int)solver->dealer_holes - no_better - holes[2];
    PR_ASSERT(showdown.rank <= PR_ROYAL_FLUSH);
    return node->first + PR_RESULTS * (size_t)solver->plan->band_of_rank[showdown.rank];
}

#endif
