/* Works backwards through a plan for the value of each node on every board, and then forwards for
 * the number of deals that reach it under best play. Either is a column: an entry to a board. */
#include <stdlib.h>
#include <string.h>

#include "showdown.h"

/* A payoff has 64 bits, and is added up over fewer than 2^38 deals. */
__extension__ typedef __int128 wide;

/* Where the table has a board's showdowns. */
typedef struct {
    uint32_t place : 24, flush_suit : 8;
} table_entry;

typedef struct {
    void *column;
    uint16_t *picks;      /* for a choice or a reading, the child taken on each board */
    uint32_t last_parent; /* the column is this node's from its own turn to that of this parent */
} node_space;

struct pr_solver {
    const pr_plan *plan;
    const pr_board_tree *tree;
    const pr_showdown_table *table;
    node_space *spaces;
    void **columns;
    size_t column_count;
    table_entry *entries;
    unsigned dealer_holes;
    uint64_t endings[PR_LARGEST_BOARD + 1]; /* the deals that can follow a board of each size */

    pr_hole hole;
    pr_showdown *showdowns;
    uint8_t copies_left[PR_DRAWS];
};

static const pr_tree_level *level_of(const pr_solver *solver, const pr_node *node) {
    return &solver->tree->levels[node->board_size];
}

static node_space *child_of(const pr_solver *solver, const pr_node *node, unsigned child) {
    return &solver->spaces[solver->plan->children[node->first + child]];
}

/* ---- The workspace ---- */

/* Nodes whose turns do not overlap share a column, so a large plan takes few. */
static bool share_out_columns(pr_solver *solver, uint32_t *busy_until) {
    const pr_plan *plan = solver->plan;
    size_t widest = 0;
    for (unsigned size = 0; size <= PR_LARGEST_BOARD; size++)
        if (solver->tree->levels[size].width > widest)
            widest = solver->tree->levels[size].width;
    for (uint32_t i = 0; i < plan->node_count; i++) {
        solver->spaces[i].last_parent = i;
        for (unsigned child = 0; child < plan->nodes[i].child_count; child++)
            child_of(solver, &plan->nodes[i], child)->last_parent = i;
    }
    for (uint32_t i = 0; i < plan->node_count; i++) {
        size_t column = 0;
        while (column < solver->column_count && busy_until[column] >= i)
            column++;
        if (column == solver->column_count)
            solver->columns[solver->column_count++] = malloc(widest * sizeof(wide));
        busy_until[column] = solver->spaces[i].last_parent;
        if (!(solver->spaces[i].column = solver->columns[column]))
            return false;
    }
    return true;
}

static bool make_room(pr_solver *solver) {
    uint32_t nodes = solver->plan->node_count, width = pr_full_boards(solver->tree)->width;
    solver->spaces = calloc(nodes, sizeof *solver->spaces);
    solver->columns = calloc(nodes, sizeof *solver->columns);
    solver->entries = malloc(width * sizeof *solver->entries);
    solver->showdowns = malloc(width * sizeof *solver->showdowns);
    uint32_t *busy_until = malloc(nodes * sizeof *busy_until);
    bool enough = solver->spaces && solver->columns && solver->entries && solver->showdowns &&
                  busy_until && share_out_columns(solver, busy_until);
    free(busy_until);
    for (uint32_t i = 0; enough && i < nodes; i++) {
        const pr_node *node = &solver->plan->nodes[i];
        if (node->kind == PR_NODE_CHOICE || node->kind == PR_NODE_READING) {
            solver->spaces[i].picks = malloc(level_of(solver, node)->width * sizeof(uint16_t));
            enough = solver->spaces[i].picks != NULL;
        }
    }
    return enough;
}

pr_solver *pr_solver_new(const pr_plan *plan, const pr_board_tree *tree,
                         const pr_showdown_table *table) {
    pr_solver *solver = malloc(sizeof *solver);
    if (!solver)
        return NULL;
    *solver = (pr_solver){.plan = plan, .tree = tree, .table = table};
    if (!make_room(solver)) {
        pr_solver_free(solver);
        return NULL;
    }
    unsigned unseen = PR_SUITS * (unsigned)__builtin_popcount(tree->deck) - 2 - tree->full_size;
    solver->endings[tree->full_size] = solver->dealer_holes = unseen * (unseen - 1) / 2;
    for (unsigned size = tree->full_size; size > 0; size--)
        solver->endings[size - 1] = solver->endings[size] * ++unseen;
    const pr_tree_level *full = pr_full_boards(tree);
    for (uint32_t i = 0; table && i < full->width; i++)
        solver->entries[i] = (table_entry){pr_showdown_table_place(table, full->boards[i]),
                                           pr_flush_suit(full->boards[i])};
    return solver;
}

void pr_solver_free(pr_solver *solver) {
    if (!solver)
        return;
    for (uint32_t i = 0; solver->spaces && i < solver->plan->node_count; i++)
        free(solver->spaces[i].picks);
    for (size_t i = 0; i < solver->column_count; i++)
        free(solver->columns[i]);
    free(solver->spaces);
    free(solver->columns);
    free(solver->entries);
    free(solver->showdowns);
    free(solver);
}

/* ---- One hole ---- */

static void take_hole_from_draws(pr_solver *solver) {
    pr_hole hole = solver->hole;
    for (unsigned face = 0; face < PR_FACES; face++)
        for (unsigned suits = 0; suits < 1 << PR_SUITS; suits++) {
            unsigned held = (hole.first / 4 == face && suits >> hole.first % 4 & 1) +
                            (hole.second / 4 == face && suits >> hole.second % 4 & 1);
            for (unsigned copies = 1; copies <= PR_SUITS; copies++)
                solver->copies_left[pr_draw(face, suits, copies)] =
                    (uint8_t)(copies > held ? copies - held : 0);
        }
}

void pr_solver_start(pr_solver *solver, uint8_t first_card, uint8_t second_card) {
    pr_hole hole = solver->hole = (pr_hole){first_card, second_card};
    take_hole_from_draws(solver);
    const pr_tree_level *full = pr_full_boards(solver->tree);
    if (!solver->table) {
        for (uint32_t i = 0; i < full->width; i++)
            solver->showdowns[i] = pr_count_showdown(solver->tree->deck, full->boards[i], hole,
                                                     solver->plan->qualifier);
        return;
    }
    const pr_showdown *rows[PR_NO_SUIT + 1];
    for (unsigned suit = 0; suit <= PR_NO_SUIT; suit++)
        rows[suit] = pr_showdown_table_row(solver->table, hole, suit);
    for (uint32_t i = 0; i < full->width; i++)
        solver->showdowns[i] = rows[solver->entries[i].flush_suit][solver->entries[i].place];
}

/* Splits the dealer's holes by result, and returns where those results' payoffs are. */
PR_INLINE size_t split_results(const pr_solver *solver, const pr_node *node, uint32_t board,
                               int64_t holes[PR_RESULTS]) {
    pr_showdown showdown = solver->showdowns[board];
    int beaten = showdown.beaten, no_better = beaten + showdown.tied, weak = showdown.unqualified;
    holes[0] = beaten < weak ? beaten : weak;
    holes[1] = (no_better < weak ? no_better : weak) - holes[0];
    holes[2] = weak - holes[0] - holes[1];
    holes[3] = beaten - holes[0];
    holes[4] = showdown.tied - holes[1];
    holes[5] = (int)solver->dealer_holes - no_better - holes[2];
    return node->first + PR_RESULTS * (size_t)solver->plan->band_of_rank[showdown.rank];
}

/* ---- Backwards: values ---- */

/* A column of values. Nearly every game's fit in 64 bits, which is a third faster, so this section
 * is compiled twice with `narrow` as a constant. */
PR_INLINE wide load(const void *column, size_t i, bool narrow) {
    return narrow ? ((const int64_t *)column)[i] : ((const wide *)column)[i];
}

PR_INLINE void store(void *column, size_t i, wide value, bool narrow) {
    if (narrow)
        ((int64_t *)column)[i] = (int64_t)value;
    else
        ((wide *)column)[i] = value;
}

PR_INLINE wide add_product(wide sum, wide value, int64_t count, bool narrow) {
    return narrow ? (int64_t)sum + (int64_t)value * count : sum + value * count;
}

PR_INLINE void value_fixed(const pr_solver *solver, const pr_node *node, void *values,
                           bool narrow) {
    wide value = (wide)solver->plan->payoffs[node->first] * solver->endings[node->board_size];
    for (uint32_t i = 0, width = level_of(solver, node)->width; i < width; i++)
        store(values, i, value, narrow);
}

PR_INLINE void value_showdown(const pr_solver *solver, const pr_node *node, void *values,
                              bool narrow) {
    for (uint32_t i = 0, width = level_of(solver, node)->width; i < width; i++) {
        int64_t holes[PR_RESULTS];
        const int64_t *payoffs = solver->plan->payoffs + split_results(solver, node, i, holes);
        wide value = 0;
        for (unsigned result = 0; result < PR_RESULTS; result++)
            value = add_product(value, payoffs[result], holes[result], narrow);
        store(values, i, value, narrow);
    }
}

PR_INLINE void value_deal(const pr_solver *solver, const pr_node *node, void *values, bool narrow) {
    const pr_tree_level *level = level_of(solver, node);
    const void *next = child_of(solver, node, 0)->column;
    for (uint32_t i = 0; i < level->width; i++) {
        wide value = 0;
        for (uint32_t e = level->first_edge[i]; e < level->first_edge[i + 1]; e++) {
            uint32_t edge = level->edges[e];
            value = add_product(value, load(next, edge >> PR_DRAW_BITS, narrow),
                                solver->copies_left[edge % PR_DRAWS], narrow);
        }
        store(values, i, value, narrow);
    }
}

PR_INLINE void value_choice(const pr_solver *solver, const pr_node *node, node_space *space,
                            bool narrow) {
    uint32_t width = level_of(solver, node)->width;
    for (uint16_t child = 0; child < node->child_count; child++) {
        const void *offers = child_of(solver, node, child)->column;
        for (uint32_t i = 0; i < width; i++)
            if (child == 0 || load(offers, i, narrow) > load(space->column, i, narrow)) {
                store(space->column, i, load(offers, i, narrow), narrow);
                space->picks[i] = child;
            }
    }
}

/* Whether a face would appear five times, which the evaluator must never be asked about. */
static bool overdrawn(pr_hand board, pr_hole hole) {
    unsigned first = hole.first / 4, second = hole.second / 4, pair = first == second;
    return __builtin_popcountll(board.cards & pr_deck_cards(1u << first)) + pair >= PR_SUITS ||
           __builtin_popcountll(board.cards & pr_deck_cards(1u << second)) + pair >= PR_SUITS;
}

PR_INLINE void value_reading(const pr_solver *solver, const pr_node *node, node_space *space,
                             bool narrow) {
    const pr_tree_level *level = level_of(solver, node);
    for (uint32_t i = 0; i < level->width; i++) {
        pr_hand board = level->boards[i];
        unsigned rank = overdrawn(board, solver->hole) ? 0 : pr_rank_on_tree(board, solver->hole);
        uint16_t band = space->picks[i] = solver->plan->band_of_rank[rank];
        store(space->column, i, load(child_of(solver, node, band)->column, i, narrow), narrow);
    }
}

PR_INLINE wide value_node(const pr_solver *solver, const pr_node *node, node_space *space,
                          bool narrow) {
    if (node->kind == PR_NODE_FIXED)
        value_fixed(solver, node, space->column, narrow);
    else if (node->kind == PR_NODE_SHOWDOWN)
        value_showdown(solver, node, space->column, narrow);
    else if (node->kind == PR_NODE_DEAL)
        value_deal(solver, node, space->column, narrow);
    else if (node->kind == PR_NODE_CHOICE)
        value_choice(solver, node, space, narrow);
    else
        value_reading(solver, node, space, narrow);
    return load(space->column, 0, narrow);
}

void pr_solver_value(pr_solver *solver, uint32_t begin, uint32_t end, pr_total *totals) {
    uint64_t deals = solver->endings[solver->tree->known_size];
    bool narrow = solver->plan->largest_payoff <= INT64_MAX / deals;
    for (uint32_t i = begin; i < end; i++) {
        const pr_node *node = &solver->plan->nodes[i];
        wide value = narrow ? value_node(solver, node, &solver->spaces[i], true)
                            : value_node(solver, node, &solver->spaces[i], false);
        if (node->board_size == solver->tree->known_size)
            totals[i] = (pr_total){(uint64_t)value, (int64_t)(value >> 64)};
    }
}

/* ---- Forwards: the ways to reach each board, fewer than 2^28 ---- */

static void follow_fixed(const pr_solver *solver, const pr_node *node, const uint32_t *ways,
                         uint64_t weight, uint64_t *deals) {
    uint64_t all = 0;
    for (uint32_t i = 0, width = level_of(solver, node)->width; i < width; i++)
        all += ways[i];
    deals[node->first] += weight * all * solver->endings[node->board_size];
}

static void follow_showdown(const pr_solver *solver, const pr_node *node, const uint32_t *ways,
                            uint64_t weight, uint64_t *deals) {
    for (uint32_t i = 0, width = level_of(solver, node)->width; i < width; i++) {
        if (!ways[i])
            continue;
        int64_t holes[PR_RESULTS];
        uint64_t *counts = deals + split_results(solver, node, i, holes);
        for (unsigned result = 0; result < PR_RESULTS; result++)
            counts[result] += weight * ways[i] * (uint64_t)holes[result];
    }
}

static void follow_deal(const pr_solver *solver, const pr_node *node, const uint32_t *ways) {
    const pr_tree_level *level = level_of(solver, node);
    uint32_t *next = child_of(solver, node, 0)->column;
    for (uint32_t i = 0; i < level->width; i++) {
        uint32_t here = ways[i];
        for (uint32_t e = level->first_edge[i], end = level->first_edge[i + 1]; here && e < end;
             e++) {
            uint32_t edge = level->edges[e];
            next[edge >> PR_DRAW_BITS] += here * solver->copies_left[edge % PR_DRAWS];
        }
    }
}

static void follow_picks(const pr_solver *solver, const pr_node *node, const uint32_t *ways,
                         const uint16_t *picks) {
    for (uint32_t i = 0, width = level_of(solver, node)->width; i < width; i++)
        ((uint32_t *)child_of(solver, node, picks[i])->column)[i] += ways[i];
}

/* Going forwards, a node's last parent is the first to reach it. */
static void clear_new_children(const pr_solver *solver, uint32_t parent) {
    const pr_node *node = &solver->plan->nodes[parent];
    size_t width = solver->tree->levels[node->board_size + (node->kind == PR_NODE_DEAL)].width;
    for (unsigned child = 0; child < node->child_count; child++)
        if (child_of(solver, node, child)->last_parent == parent)
            memset(child_of(solver, node, child)->column, 0, width * sizeof(uint32_t));
}

void pr_solver_follow(pr_solver *solver, uint32_t begin, uint32_t end, uint32_t weight,
                      uint64_t *deals) {
    for (uint32_t i = end; i-- > begin;) {
        const pr_node *node = &solver->plan->nodes[i];
        uint32_t *ways = solver->spaces[i].column;
        if (i == solver->plan->node_count - 1)
            ways[0] = 1;
        clear_new_children(solver, i);
        if (node->kind == PR_NODE_FIXED)
            follow_fixed(solver, node, ways, weight, deals);
        else if (node->kind == PR_NODE_SHOWDOWN)
            follow_showdown(solver, node, ways, weight, deals);
        else if (node->kind == PR_NODE_DEAL)
            follow_deal(solver, node, ways);
        else
            follow_picks(solver, node, ways, solver->spaces[i].picks);
    }
}
