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

PR_INLINE bool is_above(pr_wide a, pr_wide b, bool narrow) {
    return narrow ? (int64_t)pr_wide_low(a) > (int64_t)pr_wide_low(b) : pr_wide_above(a, b);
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
                              bool narrow) {
    void *by_case = sweeper->scratch;
    for (uint32_t i = 0, count = sweeper->case_count; i < count; i++) {
        const uint32_t *counts = pr_counts_of(sweeper, i);
        const int64_t *payoffs =
            sweeper->graph->payoffs + node->first + pr_first_payoff(sweeper, i);
        pr_wide value = pr_wide_of(0);
        for (size_t n = 0; n < sweeper->count_length; n++)
            value = add_product(value, pr_wide_of(payoffs[n]), counts[n], narrow);
        store(by_case, i, value, narrow);
    }
    const uint32_t *case_of = sweeper->case_of;
    PR_UNROLL_BY_4
    for (size_t i = 0, width = pr_level_of(sweeper, node)->width; i < width; i++)
        store(values, i, load(by_case, case_of[i], narrow), narrow);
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

/* Adds to `count` rows of a level's values, from rows of `next_width` values one card later. */
PR_INLINE void sum_edges(const pr_sweeper *sweeper, const pr_tree_level *level, size_t count,
                         const void *restrict next, size_t next_width, void *restrict values,
                         bool narrow) {
    for (size_t i = 0, width = level->width; i < width; i++) {
        pr_wide sums[PR_ROWS_AT_ONCE];
        for (size_t row = 0; row < count; row++)
            sums[row] = load(values, row * width + i, narrow);
        PR_UNROLL_BY_4
        for (size_t e = level->first_edge[i], end = level->first_edge[i + 1]; e < end; e++)
            for (size_t row = 0; row < count; row++)
                sums[row] = add_product(sums[row],
                                        load(next, row * next_width + level->children[e], narrow),
                                        sweeper->copies_left[level->labels[e]], narrow);
        for (size_t row = 0; row < count; row++)
            store(values, row * width + i, sums[row], narrow);
    }
}

/* The address of an entry of a column. */
PR_INLINE void *entry_at(const void *column, size_t i, bool narrow) {
    return (char *)column + i * (narrow ? sizeof(int64_t) : sizeof(pr_wide));
}

PR_INLINE void *cleared(void *column, const pr_tree_level *level, bool narrow) {
    return memset(column, 0, level->width * (narrow ? sizeof(int64_t) : sizeof(pr_wide)));
}

/* Adds to a grid's values what the cards outside its suit lead to. */
PR_INLINE void sum_other_cards(const pr_sweeper *sweeper, const pr_grid *grid, const void *next,
                               void *parts, bool narrow) {
    const pr_grid *after = grid->after_other;
    size_t height = grid->rows->width, width = grid->columns->width;
    for (size_t row = 0; after && row < height;) {
        size_t next_width = after->columns->width;
        const void *from = entry_at(next, after->first + row * next_width, narrow);
        void *to = entry_at(parts, grid->first + row * width, narrow);
        if (row + PR_ROWS_AT_ONCE <= height) {
            sum_edges(sweeper, grid->columns, PR_ROWS_AT_ONCE, from, next_width, to, narrow);
            row += PR_ROWS_AT_ONCE;
        } else {
            sum_edges(sweeper, grid->columns, 1, from, next_width, to, narrow);
            row++;
        }
    }
}

/* Adds `count` values from each of some rows to as many sums. */
PR_INLINE void add_rows(const void *const *rows, size_t row_count, size_t first, size_t count,
                        void *restrict sums, bool narrow) {
    for (size_t row = 0; row < row_count; row++)
        for (size_t i = first; i < first + count; i++)
            store(sums, i,
                  add_product(load(sums, i, narrow), load(rows[row], i, narrow), 1, narrow),
                  narrow);
}

/* Adds what the cards of the grid's suit lead to. */
PR_INLINE void sum_suited_cards(const pr_sweeper *sweeper, const pr_grid *grid, const void *next,
                                void *parts, bool narrow) {
    enum { AT_ONCE = 12 }; /* three vectors of four, and all but one of a row of 13 */
    size_t width = grid->columns->width;
    if (!grid->after_suited)
        return;
    if (width == 1) {
        sum_edges(sweeper, grid->rows, 1, entry_at(next, grid->after_suited->first, narrow), 0,
                  entry_at(parts, grid->first, narrow), narrow);
        return;
    }
    for (size_t row = 0; row < grid->rows->width; row++) {
        uint32_t places[PR_FACES];
        size_t count = pr_rows_after(sweeper, grid, row, places), i = 0;
        const void *rows[PR_FACES];
        for (size_t n = 0; n < count; n++)
            rows[n] = entry_at(next, places[n], narrow);
        void *sums = entry_at(parts, grid->first + row * width, narrow);
        for (; i + AT_ONCE <= width; i += AT_ONCE)
            add_rows(rows, count, i, AT_ONCE, sums, narrow);
        for (; i < width; i++)
            add_rows(rows, count, i, 1, sums, narrow);
    }
}

/* A plain board keeps its value, and any other gets what its suit adds to the plain one's. */
PR_INLINE void split_full_boards(const pr_board_tree *tree, const void *restrict values,
                                 void *restrict added, bool narrow) {
    uint32_t i = 0, width = pr_full_boards(tree)->width;
    for (uint32_t plain = pr_plain_count(tree); i < plain; i++)
        store(added, i, load(values, i, narrow), narrow);
    for (; i < width; i++) {
        pr_wide own = load(values, i, narrow), plain = load(values, tree->plain_of[i], narrow);
        store(added, i, add_product(own, plain, -1, narrow), narrow);
    }
}

PR_INLINE void value_deal(const pr_sweeper *sweeper, const pr_node *node, pr_node_space *space,
                          bool narrow) {
    const pr_board_tree *tree = sweeper->tree;
    const pr_node_space *child = pr_child_of(sweeper, node, 0);
    const pr_tree_level *level = pr_level_of(sweeper, node);
    const void *next = child->column;
    if (!pr_deals_by_parts(tree, node->board_size, child->holds_parts)) {
        sum_edges(sweeper, level, 1, next, 0, cleared(space->column, level, narrow), narrow);
        return;
    }
    if (node->board_size + 1 == tree->full_size) {
        split_full_boards(tree, next, sweeper->scratch, narrow);
        next = sweeper->scratch;
    }
    void *parts = cleared(space->holds_parts ? space->column : sweeper->parts,
                          &tree->parts[node->board_size], narrow);
    for (unsigned i = 0; i < tree->grid_count; i++) {
        sum_other_cards(sweeper, &tree->grids[node->board_size][i], next, parts, narrow);
        sum_suited_cards(sweeper, &tree->grids[node->board_size][i], next, parts, narrow);
    }
    if (!space->holds_parts)
        sum_edges(sweeper, &tree->sums[node->board_size], 1, parts, 0,
                  cleared(space->column, level, narrow), narrow);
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
        for (size_t i = 0; i < width; i++) {
            pr_wide offer = load(offers, i, narrow), held = load(best, i, narrow);
            bool is_better = is_above(offer, held, narrow);
            store(values, i, is_better ? offer : held, narrow);
            choices[i] = is_better ? child : choices[i];
        }
    }
}

static void read_bands(const pr_sweeper *sweeper, const pr_node *node, uint16_t *bands) {
    const pr_tree_level *level = pr_level_of(sweeper, node);
    const pr_seat_reader *reader = &sweeper->graph->readers[node->reader];
    for (uint32_t i = 0; i < level->width; i++)
        bands[i] = (uint16_t)pr_band_read(reader, sweeper->seat.hole, level->boards[i],
                                          sweeper->tree->merged);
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
    else if (node->kind == PR_NODE_SHOWDOWN)
        value_showdown(sweeper, node, space->column, narrow);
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

PR_INLINE void value_nodes(pr_sweeper *sweeper, uint32_t begin, uint32_t end, pr_total *totals) {
    PR_ASSERT(begin <= end && end <= sweeper->node_count);
    for (uint32_t i = begin; i < end; i++) {
        const pr_node *node = &sweeper->graph->nodes[i];
        pr_wide value = sweeper->narrow ? value_node(sweeper, node, &sweeper->spaces[i], true)
                                        : value_node(sweeper, node, &sweeper->spaces[i], false);
        if (node->board_size == sweeper->tree->known_size)
            totals[i] = (pr_total){pr_wide_low(value), pr_wide_high(value)};
    }
}

PR_WITH_WIDE_VECTORS(pr_sweeper_value, value_nodes,
                     (pr_sweeper * sweeper, uint32_t begin, uint32_t end, pr_total *totals),
                     (sweeper, begin, end, totals))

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
