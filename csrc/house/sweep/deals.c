/* The forward pass counts the orders of the board's cards by which best play reaches each node and
 * board. No count exceeds 50 * 49 * 48 * 47 * 46, so each fits in 32 bits. */
#include <string.h>

#include "house/sweep/sweeper.h"

static void follow_fixed(const pr_sweeper *sweeper, const pr_node *node, const uint32_t *ways,
                         uint64_t weight, uint64_t *deals) {
    uint64_t all = 0;
    for (uint32_t i = 0, width = pr_level_of(sweeper, node)->width; i < width; i++)
        all += ways[i];
    deals[node->first] += weight * all * sweeper->deals_after[node->board_size];
}

static void follow_showdown(const pr_sweeper *sweeper, const pr_node *node, const uint32_t *ways,
                            uint64_t weight, uint64_t *deals) {
    for (uint32_t i = 0, width = pr_level_of(sweeper, node)->width; i < width; i++) {
        if (!ways[i])
            continue;
        const uint32_t *counts = pr_counts_on(sweeper, i);
        uint64_t *ended = deals + pr_first_payoff(sweeper, node, i), times = weight * ways[i];
        for (size_t n = 0, length = sweeper->count_length; n < length; n += PR_RESULTS)
            for (unsigned result = 0; result < PR_RESULTS; result++)
                ended[n + result] += times * counts[n + result];
    }
}

static void follow_deal(const pr_sweeper *sweeper, const pr_node *node, const uint32_t *ways) {
    const pr_tree_level *level = pr_level_of(sweeper, node);
    uint32_t *next = pr_child_of(sweeper, node, 0)->column;
    for (uint32_t i = 0; i < level->width; i++) {
        uint32_t here = ways[i];
        for (uint32_t e = level->first_edge[i], end = level->first_edge[i + 1]; here && e < end;
             e++) {
            uint32_t edge = level->edges[e];
            PR_ASSERT(edge >> PR_LABEL_BITS < level[1].width);
            next[edge >> PR_LABEL_BITS] += here * sweeper->copies_left[edge % PR_LABELS];
        }
    }
}

static void follow_branches(const pr_sweeper *sweeper, const pr_node *node, const uint32_t *ways,
                            const pr_node_space *space) {
    for (uint32_t i = 0, width = pr_level_of(sweeper, node)->width; i < width; i++) {
        if (!ways[i])
            continue;
        unsigned child = space->choices ? space->choices[i] : space->bands[i];
        ((uint32_t *)pr_child_of(sweeper, node, child)->column)[i] += ways[i];
    }
}

/* Zeroes the columns of the children that this node is the first to reach. This pass goes from the
 * last node to the first, so that is the job of each child's last parent. */
static void clear_new_children(const pr_sweeper *sweeper, uint32_t parent) {
    const pr_node *node = &sweeper->graph->nodes[parent];
    size_t width = sweeper->tree->levels[node->board_size + (node->kind == PR_NODE_DEAL)].width;
    for (unsigned child = 0; child < node->child_count; child++)
        if (pr_child_of(sweeper, node, child)->last_parent == parent)
            memset(pr_child_of(sweeper, node, child)->column, 0, width * sizeof(uint32_t));
}

void pr_sweeper_follow(pr_sweeper *sweeper, uint32_t begin, uint32_t end, uint32_t weight,
                       uint64_t *deals) {
    PR_ASSERT(begin <= end && end <= sweeper->node_count);
    for (uint32_t i = end; i-- > begin;) {
        const pr_node *node = &sweeper->graph->nodes[i];
        uint32_t *ways = sweeper->spaces[i].column;
        if (i == sweeper->node_count - 1)
            ways[0] = 1;
        clear_new_children(sweeper, i);
        if (node->kind == PR_NODE_FIXED)
            follow_fixed(sweeper, node, ways, weight, deals);
        else if (node->kind == PR_NODE_SHOWDOWN)
            follow_showdown(sweeper, node, ways, weight, deals);
        else if (node->kind == PR_NODE_DEAL)
            follow_deal(sweeper, node, ways);
        else
            follow_branches(sweeper, node, ways, &sweeper->spaces[i]);
    }
}

const uint32_t *pr_sweeper_ways(const pr_sweeper *sweeper, uint32_t node) {
    PR_ASSERT(node < sweeper->node_count);
    return sweeper->spaces[node].column;
}
