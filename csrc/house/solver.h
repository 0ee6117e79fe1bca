/* The solver works backwards through a plan for the value of each node on every board, and then
 * forwards for the number of deals that reach it under best play. Either is a column, with an entry
 * for each board of the node's size. */
#ifndef PR_HOUSE_SOLVER_H
#define PR_HOUSE_SOLVER_H

#include "house/showdown.h"

/* Where the table has a board's showdowns. */
typedef struct {
    uint32_t place : PR_CHILD_BITS, flush_suit : 32 - PR_CHILD_BITS;
} pr_table_entry;
_Static_assert(PR_NO_SUIT < 1 << (32 - PR_CHILD_BITS), "an entry holds any flush suit");

typedef struct {
    void *column;
    uint16_t *picks;      /* for a choice or a reading, the child taken on each board */
    uint32_t last_parent; /* the column is this node's from its own turn to that of this parent */
} pr_node_space;

struct pr_solver {
    const pr_plan *plan;
    const pr_board_tree *tree;
    const pr_showdown_table *table;
    uint32_t node_count; /* the plan's, which may be gone by the time this is freed */
    pr_node_space *spaces;
    void **columns;
    size_t column_count, bytes;
    bool narrow; /* whether every value fits in 64 bits */
    pr_table_entry *entries;
    unsigned dealer_holes;
    uint64_t endings[PR_LARGEST_BOARD + 1]; /* the deals that can follow a board of each size */

    pr_hole hole;
    pr_showdown *showdowns;
    uint8_t copies_left[PR_DRAWS];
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

/* Splits the dealer's holes by result, and returns where those results' payoffs are. */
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
