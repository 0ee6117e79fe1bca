/* The backward pass finds what each node is worth on each board.
 *
 * A value is a sum of 64-bit payoffs over fewer than 2^60 deals, so it always fits in 128 bits. In
 * nearly every game it also fits in 64 bits, which is a third faster, and the sweeper is then
 * `narrow`. pr_sweeper_value inlines the functions below twice, once with `narrow` true and once
 * with it false, so that no loop has to test it. */
#include "house/sweep/sweeper.h"

/* Reads a column, whose entries have 64 bits if it is narrow and 128 if not. */
PR_INLINE pr_wide load(const void *column, size_t i, bool narrow) {
    return narrow ? pr_wide_of(((const int64_t *)column)[i]) : ((const pr_wide *)column)[i];
}

PR_INLINE void store(void *column, size_t i, pr_wide value, bool narrow) {
    if (narrow)
        ((int64_t *)column)[i] = (int64_t)pr_wide_low(value);
    else
        ((pr_wide *)column)[i] = value;
}

PR_INLINE pr_wide add_product(pr_wide sum, pr_wide value, int64_t count, bool narrow) {
    if (narrow)
        return pr_wide_of((int64_t)pr_wide_low(sum) + (int64_t)pr_wide_low(value) * count);
    return pr_wide_add_product(sum, value, count);
}

PR_INLINE void value_fixed(const pr_sweeper *sweeper, const pr_node *node, void *values,
                           bool narrow) {
    pr_wide value =
        pr_wide_add_product(pr_wide_of(0), pr_wide_of(sweeper->graph->payoffs[node->first]),
                            (int64_t)sweeper->deals_after[node->board_size]);
    for (uint32_t i = 0, width = pr_level_of(sweeper, node)->width; i < width; i++)
        store(values, i, value, narrow);
}

PR_INLINE void value_showdown(const pr_sweeper *sweeper, const pr_node *node, void *restrict values,
                              size_t length, bool narrow) {
    for (uint32_t i = 0, width = pr_level_of(sweeper, node)->width; i < width; i++) {
        const uint32_t *counts = pr_counts_on(sweeper, i);
        const int64_t *payoffs = sweeper->graph->payoffs + pr_first_payoff(sweeper, node, i);
        pr_wide value = pr_wide_of(0);
        for (size_t n = 0; n < length; n++)
            value = add_product(value, pr_wide_of(payoffs[n]), counts[n], narrow);
        store(values, i, value, narrow);
    }
}

PR_INLINE void value_run_out(const pr_sweeper *sweeper, const pr_node *node, void *values,
                             bool narrow) {
    PR_ASSERT(node->board_size == sweeper->tree->known_size);
    const int64_t *payoffs = sweeper->graph->payoffs + node->first;
    pr_wide value = pr_wide_of(0);
    for (size_t n = 0; n < pr_showdown_size(sweeper); n++)
        value = add_product(value, pr_wide_of(payoffs[n]), (int64_t)sweeper->run_out[n], narrow);
    store(values, 0, value, narrow);
}

PR_INLINE void sum_edges(const pr_sweeper *sweeper, const pr_tree_level *level,
                         const void *restrict next, void *restrict values, bool narrow) {
    for (uint32_t i = 0, width = level->width; i < width; i++) {
        pr_wide value = pr_wide_of(0);
        PR_UNROLL_BY_4
        for (uint32_t e = level->first_edge[i], end = level->first_edge[i + 1]; e < end; e++)
            value = add_product(value, load(next, level->children[e], narrow),
                                sweeper->copies_left[level->labels[e]], narrow);
        store(values, i, value, narrow);
    }
}

/* A plain board keeps its value, and any other gets what its suit adds to the plain one's. */
PR_INLINE void split_full_boards(const pr_board_tree *tree, const void *restrict values,
                                 void *restrict added, bool narrow) {
    for (uint32_t i = 0, width = pr_full_boards(tree)->width; i < width; i++) {
        uint32_t plain = tree->plain_of[i];
        pr_wide own = load(values, i, narrow), less = load(values, plain, narrow);
        store(added, i, add_product(own, less, -(int64_t)(plain != i), narrow), narrow);
    }
}

PR_INLINE void value_deal(const pr_sweeper *sweeper, const pr_node *node, pr_node_space *space,
                          bool narrow) {
    const pr_board_tree *tree = sweeper->tree;
    const pr_node_space *child = pr_child_of(sweeper, node, 0);
    const void *next = child->column;
    if (!pr_deals_by_parts(tree, node->board_size, child->holds_parts)) {
        sum_edges(sweeper, pr_level_of(sweeper, node), next, space->column, narrow);
        return;
    }
    if (node->board_size + 1 == tree->full_size) {
        split_full_boards(tree, next, sweeper->added, narrow);
        next = sweeper->added;
    }
    void *parts = space->holds_parts ? space->column : sweeper->parts;
    sum_edges(sweeper, &tree->parts[node->board_size], next, parts, narrow);
    if (!space->holds_parts)
        sum_edges(sweeper, &tree->sums[node->board_size], parts, space->column, narrow);
}

PR_INLINE void value_choice(const pr_sweeper *sweeper, const pr_node *node, pr_node_space *space,
                            bool narrow) {
    uint32_t width = pr_level_of(sweeper, node)->width;
    void *values = space->column;
    uint8_t *restrict choices = space->choices;
    const void *best = pr_child_of(sweeper, node, 0)->column;
    memset(choices, 0, width);
    /* A lone child is compared with itself, which copies it. */
    for (uint8_t child = node->child_count > 1; child < node->child_count; child++, best = values) {
        const void *offers = pr_child_of(sweeper, node, child)->column;
        for (uint32_t i = 0; i < width; i++) {
            pr_wide offer = load(offers, i, narrow), held = load(best, i, narrow);
            bool is_better = pr_wide_above(offer, held);
            store(values, i, is_better ? offer : held, narrow);
            choices[i] = (uint8_t)pr_higher(choices[i], is_better * child);
        }
    }
}

static void read_bands(const pr_sweeper *sweeper, const pr_node *node, uint16_t *bands) {
    const pr_tree_level *level = pr_level_of(sweeper, node);
    const pr_seat_reader *reader = &sweeper->graph->readers[node->reader];
    for (uint32_t i = 0; i < level->width; i++) {
        pr_open_board open;
        pr_open(&open, reader->ranker, level->boards[i], sweeper->tree->merged);
        bands[i] = reader->band_of_rank[pr_rank_hole(&open, sweeper->seat.hole)];
    }
}

PR_INLINE void value_reading(const pr_sweeper *sweeper, const pr_node *node, pr_node_space *space,
                             bool narrow) {
    if (space->owns_bands)
        read_bands(sweeper, node, space->bands);
    for (uint32_t i = 0, width = pr_level_of(sweeper, node)->width; i < width; i++) {
        const void *next = pr_child_of(sweeper, node, space->bands[i])->column;
        store(space->column, i, load(next, i, narrow), narrow);
    }
}

PR_INLINE pr_wide value_node(const pr_sweeper *sweeper, const pr_node *node, pr_node_space *space,
                             bool narrow) {
    if (node->kind == PR_NODE_FIXED)
        value_fixed(sweeper, node, space->column, narrow);
    else if (node->kind == PR_NODE_SHOWDOWN && sweeper->count_length == PR_USUAL_BANDS * PR_RESULTS)
        value_showdown(sweeper, node, space->column, PR_USUAL_BANDS * PR_RESULTS, narrow);
    else if (node->kind == PR_NODE_SHOWDOWN)
        value_showdown(sweeper, node, space->column, sweeper->count_length, narrow);
    else if (node->kind == PR_NODE_RUN_OUT)
        value_run_out(sweeper, node, space->column, narrow);
    else if (node->kind == PR_NODE_DEAL)
        value_deal(sweeper, node, space, narrow);
    else if (node->kind == PR_NODE_CHOICE)
        value_choice(sweeper, node, space, narrow);
    else
        value_reading(sweeper, node, space, narrow);
    return load(space->column, 0, narrow);
}

void pr_sweeper_value(pr_sweeper *sweeper, uint32_t begin, uint32_t end, pr_total *totals) {
    PR_ASSERT(begin <= end && end <= sweeper->node_count);
    for (uint32_t i = begin; i < end; i++) {
        const pr_node *node = &sweeper->graph->nodes[i];
        pr_wide value = sweeper->narrow ? value_node(sweeper, node, &sweeper->spaces[i], true)
                                        : value_node(sweeper, node, &sweeper->spaces[i], false);
        if (node->board_size == sweeper->tree->known_size)
            totals[i] = (pr_total){pr_wide_low(value), pr_wide_high(value)};
    }
}

void pr_sweeper_impose(pr_sweeper *sweeper, uint32_t node, const int32_t *children) {
    PR_ASSERT(node < sweeper->node_count && sweeper->graph->nodes[node].kind == PR_NODE_CHOICE);
    const pr_node *choice = &sweeper->graph->nodes[node];
    pr_node_space *space = &sweeper->spaces[node];
    for (uint32_t i = 0, width = pr_level_of(sweeper, choice)->width; i < width; i++) {
        if (children[i] == PR_PLAY_BEST)
            continue;
        const void *next = pr_child_of(sweeper, choice, (unsigned)children[i])->column;
        store(space->column, i, load(next, i, sweeper->narrow), sweeper->narrow);
        space->choices[i] = (uint8_t)children[i];
    }
}

void pr_sweeper_means(const pr_sweeper *sweeper, uint32_t node, double *means) {
    PR_ASSERT(node < sweeper->node_count);
    const pr_node *at = &sweeper->graph->nodes[node];
    for (uint32_t i = 0, width = pr_level_of(sweeper, at)->width; i < width; i++)
        means[i] = pr_wide_as_double(load(sweeper->spaces[node].column, i, sweeper->narrow)) /
                   (double)sweeper->deals_after[at->board_size];
}
