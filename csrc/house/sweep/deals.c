/* The forward pass counts the orders of the board's cards by which best play reaches each node and
 * board. No count exceeds 50 * 49 * 48 * 47 * 46, so each fits in 32 bits. */
#include <string.h>

#include "house/sweep/sweeper.h"

static uint32_t *cleared(void *column, uint32_t width) {
    return memset(column, 0, width * sizeof(uint32_t));
}

PR_INLINE void follow_fixed(const pr_sweeper *sweeper, const pr_node *node, const uint32_t *ways,
                            uint64_t weight, uint64_t *deals) {
    uint64_t all = 0;
    for (uint32_t i = 0, width = pr_level_of(sweeper, node)->width; i < width; i++)
        all += ways[i];
    deals[node->first] += weight * all * sweeper->deals_after[node->board_size];
}

/* `deals` has a place for each of a showdown's payoffs. */
static void follow_showdown(const pr_sweeper *sweeper, const uint32_t *ways, uint64_t weight,
                            uint64_t *restrict deals) {
    uint32_t *by_case = cleared(sweeper->scratch, sweeper->case_count);
    const uint32_t *case_of = sweeper->case_of;
    PR_UNROLL_BY_4
    for (size_t i = 0, width = pr_full_boards(sweeper->tree)->width; i < width; i++)
        by_case[case_of[i]] += ways[i];
    for (uint32_t i = 0; i < sweeper->case_count; i++) {
        const uint32_t *counts = pr_counts_of(sweeper, i);
        uint64_t *ended = deals + pr_first_payoff(sweeper, i), times = weight * by_case[i];
        for (size_t n = 0; times && n < sweeper->count_length; n++)
            ended[n] += times * counts[n];
    }
}

static void follow_run_out(const pr_sweeper *sweeper, uint64_t times, uint64_t *deals) {
    for (size_t n = 0; n < pr_showdown_size(sweeper); n++)
        deals[n] += times * sweeper->run_out[n];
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

/* Deals a card to `count` rows of a level's boards. They lead to rows of `next_width` boards. */
PR_INLINE void follow_edges(const pr_sweeper *sweeper, const pr_tree_level *level, size_t count,
                            const uint32_t *restrict ways, uint32_t *restrict next,
                            size_t next_width) {
    for (size_t i = 0, width = level->width; i < width; i++) {
        uint32_t here[PR_ROWS_AT_ONCE], any = 0;
        for (size_t row = 0; row < count; row++)
            any |= here[row] = ways[row * width + i];
        if (!any)
            continue;
        PR_UNROLL_BY_4
        for (size_t e = level->first_edge[i], end = level->first_edge[i + 1]; e < end; e++) {
            size_t child = level->children[e];
            uint32_t copies = sweeper->copies_left[level->labels[e]];
            for (size_t row = 0; row < count; row++)
                next[row * next_width + child] += here[row] * copies;
        }
    }
}

PR_INLINE void add_row(uint32_t *restrict sums, const uint32_t *restrict row, size_t width) {
    for (size_t i = 0; i < width; i++)
        sums[i] += row[i];
}

PR_INLINE void deal_other_cards(const pr_sweeper *sweeper, const pr_grid *grid,
                                const uint32_t *parts, uint32_t *next) {
    const pr_grid *after = grid->after_other;
    for (size_t row = 0, height = grid->rows->width; after && row < height;) {
        size_t next_width = after->columns->width;
        const uint32_t *from = parts + grid->first + row * grid->columns->width;
        uint32_t *to = next + after->first + row * next_width;
        if (row + PR_ROWS_AT_ONCE <= height) {
            follow_edges(sweeper, grid->columns, PR_ROWS_AT_ONCE, from, to, next_width);
            row += PR_ROWS_AT_ONCE;
        } else {
            follow_edges(sweeper, grid->columns, 1, from, to, next_width);
            row++;
        }
    }
}

PR_INLINE void deal_suited_cards(const pr_sweeper *sweeper, const pr_grid *grid,
                                 const uint32_t *parts, uint32_t *next) {
    size_t width = grid->columns->width;
    if (!grid->after_suited)
        return;
    if (width == 1) {
        follow_edges(sweeper, grid->rows, 1, parts + grid->first, next + grid->after_suited->first,
                     0);
        return;
    }
    for (size_t row = 0; row < grid->rows->width; row++) {
        uint32_t places[PR_FACES];
        for (size_t n = 0, count = pr_rows_after(sweeper, grid, row, places); n < count; n++)
            add_row(next + places[n], parts + grid->first + row * width, width);
    }
}

PR_INLINE void follow_grids(const pr_sweeper *sweeper, unsigned size, const uint32_t *parts,
                            uint32_t *next) {
    for (unsigned i = 0; i < sweeper->tree->grid_count; i++) {
        deal_other_cards(sweeper, &sweeper->tree->grids[size][i], parts, next);
        deal_suited_cards(sweeper, &sweeper->tree->grids[size][i], parts, next);
    }
}

/* By parts, a plain board gets the ways to all the boards with its faces, and so must give up those
 * that have a live suit. The counts may wrap around meanwhile. */
PR_INLINE void join_full_boards(const pr_board_tree *tree, const uint32_t *restrict ways,
                                uint32_t *restrict next) {
    uint32_t width = pr_full_boards(tree)->width;
    add_row(next, ways, width);
    PR_UNROLL_BY_4
    for (uint32_t i = pr_plain_count(tree); i < width; i++)
        next[tree->plain_of[i]] -= ways[i];
}

/* The ways to each board of one size, or to each part. */
typedef struct {
    uint32_t *ways;
    bool holds_parts;
} column;

PR_INLINE void deal_card(const pr_sweeper *sweeper, unsigned size, column from, column to) {
    const pr_board_tree *tree = sweeper->tree;
    if (!pr_deals_by_parts(tree, size, to.holds_parts)) {
        follow_edges(sweeper, &tree->levels[size], 1, from.ways, to.ways, 0);
        return;
    }
    const pr_tree_level *parts = &tree->parts[size];
    uint32_t *ways = from.ways;
    if (!from.holds_parts) {
        ways = cleared(sweeper->parts, parts->width);
        follow_edges(sweeper, &tree->sums[size], 1, from.ways, ways, 0);
    }
    if (to.holds_parts) {
        follow_grids(sweeper, size, ways, to.ways);
        return;
    }
    follow_grids(sweeper, size, ways, cleared(sweeper->scratch, pr_full_boards(tree)->width));
    join_full_boards(tree, sweeper->scratch, to.ways);
}

PR_INLINE void follow_deal(const pr_sweeper *sweeper, const pr_node *node,
                           const pr_node_space *space) {
    column to = {reach(sweeper, node, 0), pr_child_of(sweeper, node, 0)->holds_parts};
    deal_card(sweeper, node->board_size, (column){space->column, space->holds_parts}, to);
}

PR_INLINE void count_run_out(pr_sweeper *sweeper) {
    const pr_board_tree *tree = sweeper->tree;
    column from = {sweeper->run_out_ways[tree->known_size], false};
    from.ways[0] = 1;
    for (unsigned size = tree->known_size + 1; size <= tree->full_size; size++) {
        column to = {sweeper->run_out_ways[size], tree->plain_of && size + 1 == tree->full_size};
        cleared(to.ways, (to.holds_parts ? tree->parts : tree->levels)[size].width);
        deal_card(sweeper, size - 1, from, to);
        from = to;
    }
    memset(sweeper->run_out, 0, pr_showdown_size(sweeper) * sizeof *sweeper->run_out);
    follow_showdown(sweeper, from.ways, 1, sweeper->run_out);
}

PR_WITH_WIDE_VECTORS(pr_count_run_out, count_run_out, (pr_sweeper * sweeper), (sweeper))

PR_INLINE void follow_choice(const pr_sweeper *sweeper, const pr_node *node,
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

PR_INLINE void follow_nodes(pr_sweeper *sweeper, uint32_t begin, uint32_t end, uint32_t weight,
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
            follow_showdown(sweeper, ways, weight, deals + node->first);
        else if (node->kind == PR_NODE_RUN_OUT)
            follow_run_out(sweeper, (uint64_t)weight * ways[0], deals + node->first);
        else if (node->kind == PR_NODE_DEAL)
            follow_deal(sweeper, node, space);
        else if (node->kind == PR_NODE_CHOICE)
            follow_choice(sweeper, node, ways, space->choices);
        else
            follow_reading(sweeper, node, ways, space->bands);
    }
}

PR_WITH_WIDE_VECTORS(pr_sweeper_follow, follow_nodes,
                     (pr_sweeper * sweeper, uint32_t begin, uint32_t end, uint32_t weight,
                      uint64_t *deals),
                     (sweeper, begin, end, weight, deals))

const uint32_t *pr_sweeper_ways(const pr_sweeper *sweeper, uint32_t node) {
    PR_ASSERT(node < sweeper->node_count);
    const pr_node_space *space = &sweeper->spaces[node];
    PR_ASSERT(!space->holds_parts);
    uint32_t width = pr_level_of(sweeper, &sweeper->graph->nodes[node])->width;
    return space->is_reached ? space->column : cleared(space->column, width);
}
