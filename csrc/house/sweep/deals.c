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

static uint32_t *cleared(void *column, uint32_t width) {
    return memset(column, 0, width * sizeof(uint32_t));
}

/* A child's column, which the first deal to reach the child finds empty. */
static uint32_t *reach(const pr_sweeper *sweeper, const pr_node *node, unsigned child) {
    pr_node_space *space = pr_child_of(sweeper, node, child);
    if (!space->is_reached) {
        const pr_tree_level *levels =
            space->holds_parts ? sweeper->tree->parts : sweeper->tree->levels;
        cleared(space->column, levels[node->board_size + (node->kind == PR_NODE_DEAL)].width);
        space->is_reached = true;
    }
    return space->column;
}

static void follow_edges(const pr_sweeper *sweeper, const pr_tree_level *level,
                         const uint32_t *restrict ways, uint32_t *restrict next) {
    for (uint32_t i = 0, width = level->width; i < width; i++) {
        uint32_t here = ways[i];
        if (!here)
            continue;
        PR_UNROLL_BY_4
        for (uint32_t e = level->first_edge[i], end = level->first_edge[i + 1]; e < end; e++)
            next[level->children[e]] += here * sweeper->copies_left[level->labels[e]];
    }
}

/* By parts, a plain board gets the ways to all the boards with its faces, and so must give up those
 * that have a live suit. The counts may wrap around meanwhile. */
static void join_full_boards(const pr_board_tree *tree, const uint32_t *restrict ways,
                             uint32_t *restrict next) {
    for (uint32_t i = 0, width = pr_full_boards(tree)->width; i < width; i++) {
        uint32_t plain = tree->plain_of[i];
        next[i] += ways[i];
        next[plain] -= ways[i] * (plain != i);
    }
}

static void follow_deal(const pr_sweeper *sweeper, const pr_node *node,
                        const pr_node_space *space) {
    const pr_board_tree *tree = sweeper->tree;
    uint32_t *ways = space->column, *next = reach(sweeper, node, 0);
    if (!pr_deals_by_parts(sweeper, node)) {
        follow_edges(sweeper, pr_level_of(sweeper, node), ways, next);
        return;
    }
    const pr_tree_level *parts = &tree->parts[node->board_size];
    if (!space->holds_parts) {
        ways = cleared(sweeper->parts, parts->width);
        follow_edges(sweeper, &tree->sums[node->board_size], space->column, ways);
    }
    if (node->board_size + 1 < tree->full_size) {
        follow_edges(sweeper, parts, ways, next);
        return;
    }
    follow_edges(sweeper, parts, ways, cleared(sweeper->added, pr_full_boards(tree)->width));
    join_full_boards(tree, sweeper->added, next);
}

static void follow_choice(const pr_sweeper *sweeper, const pr_node *node,
                          const uint32_t *restrict ways, const uint8_t *restrict choices) {
    uint32_t width = pr_level_of(sweeper, node)->width;
    for (uint8_t child = 0; child < node->child_count; child++) {
        if (!memchr(choices, child, width))
            continue;
        uint32_t *restrict next = reach(sweeper, node, child);
        for (uint32_t i = 0; i < width; i++)
            next[i] += ways[i] & (0u - (choices[i] == child));
    }
}

static void follow_reading(const pr_sweeper *sweeper, const pr_node *node, const uint32_t *ways,
                           const uint16_t *bands) {
    for (uint32_t i = 0, width = pr_level_of(sweeper, node)->width; i < width; i++)
        if (ways[i])
            reach(sweeper, node, bands[i])[i] += ways[i];
}

void pr_sweeper_follow(pr_sweeper *sweeper, uint32_t begin, uint32_t end, uint32_t weight,
                       uint64_t *deals) {
    PR_ASSERT(begin <= end && end <= sweeper->node_count);
    for (uint32_t i = end; i-- > begin;) {
        const pr_node *node = &sweeper->graph->nodes[i];
        const pr_node_space *space = &sweeper->spaces[i];
        uint32_t *ways = space->column;
        if (i == sweeper->node_count - 1) {
            ways[0] = 1;
            for (uint32_t other = 0; other <= i; other++)
                sweeper->spaces[other].is_reached = other == i;
        }
        if (!space->is_reached)
            continue;
        if (node->kind == PR_NODE_FIXED)
            follow_fixed(sweeper, node, ways, weight, deals);
        else if (node->kind == PR_NODE_SHOWDOWN)
            follow_showdown(sweeper, node, ways, weight, deals);
        else if (node->kind == PR_NODE_DEAL)
            follow_deal(sweeper, node, space);
        else if (node->kind == PR_NODE_CHOICE)
            follow_choice(sweeper, node, ways, space->choices);
        else
            follow_reading(sweeper, node, ways, space->bands);
    }
}

const uint32_t *pr_sweeper_ways(const pr_sweeper *sweeper, uint32_t node) {
    PR_ASSERT(node < sweeper->node_count);
    const pr_node_space *space = &sweeper->spaces[node];
    PR_ASSERT(!space->holds_parts);
    uint32_t width = pr_level_of(sweeper, &sweeper->graph->nodes[node])->width;
    return space->is_reached ? space->column : cleared(space->column, width);
}
