/* Runs the house solver without Python, for the sanitizers and for other processors. */
#include <stdio.h>
#include <stdlib.h>

#include "api/library.h"
#include "check.h"
#include "house/solver.h"

enum { BANDS = 2, PAYOFFS = 1 + BANDS * PR_RESULTS, MOST_NODES = 12, SLICES = 3 };

typedef struct {
    pr_plan plan;
    pr_node nodes[MOST_NODES];
    uint32_t children[2 * MOST_NODES], child_count;
    int64_t payoffs[PAYOFFS];
    uint16_t band_of_rank[PR_ROYAL_FLUSH + 1];
} game;

/* A node's first child is the node before it, and its second is `other`. */
static uint32_t add(game *g, enum pr_node_kind kind, uint32_t size, uint32_t other) {
    uint32_t place = g->plan.node_count++;
    uint32_t count = kind == PR_NODE_DEAL ? 1 : kind > PR_NODE_DEAL ? 2 : 0;
    uint32_t first = count ? g->child_count : kind == PR_NODE_SHOWDOWN;
    g->nodes[place] = (pr_node){kind, size, first, count};
    for (uint32_t i = 0; i < count; i++)
        g->children[g->child_count++] = i ? other : place - 1;
    return place;
}

/* With three cards on the board, trips or better must go on; a lesser hand may fold instead. */
static void define(game *g, unsigned full_size, int64_t largest) {
    *g = (game){.plan = {g->nodes, 0, g->children, g->payoffs, (uint64_t)largest, g->band_of_rank,
                         PR_TWO_PAIR}};
    const int64_t win_tie_loss[] = {largest, 0, -largest};
    g->payoffs[0] = -largest / 5;
    for (unsigned i = 1; i < PAYOFFS; i++)
        g->payoffs[i] = win_tie_loss[(i - 1) % 3];
    for (unsigned rank = PR_TRIPS; rank <= PR_ROYAL_FLUSH; rank++)
        g->band_of_rank[rank] = 1;
    uint32_t go_on = add(g, PR_NODE_SHOWDOWN, full_size, 0);
    for (unsigned size = full_size; size-- > 3;)
        go_on = add(g, PR_NODE_DEAL, size, 0);
    add(g, PR_NODE_FIXED, 3, 0);
    add(g, PR_NODE_CHOICE, 3, go_on);
    add(g, PR_NODE_READING, 3, go_on);
    for (unsigned size = 3; size-- > 0;)
        add(g, PR_NODE_DEAL, size, 0);
}

/* Solves a hole. The forward pass must count every deal, and the payoffs of those deals must add up
 * to the value from the backward pass. */
static pr_wide solve(const game *g, const pr_board_tree *tree, const pr_showdown_table *table,
                     pr_hole hole) {
    uint32_t count = g->plan.node_count;
    pr_total totals[MOST_NODES];
    uint64_t deals[PAYOFFS] = {0}, all = 0;
    pr_solver *solver = pr_solver_new(&g->plan, tree, table);
    pr_solver_start(solver, hole.first, hole.second);
    pr_solver_value(solver, 0, count, totals);
    pr_solver_follow(solver, 0, count, 1, deals);
    pr_wide value = pr_wide_of(0);
    for (unsigned i = 0; i < PAYOFFS; i++) {
        all += deals[i];
        value = pr_wide_add_product(value, pr_wide_of(g->payoffs[i]), (int64_t)deals[i]);
    }
    CHECK(all == solver->endings[tree->known_size]);
    CHECK(pr_wide_low(value) == totals[count - 1].low &&
          pr_wide_high(value) == totals[count - 1].high);
    pr_solver_free(solver);
    return value;
}

static bool equal(pr_wide a, pr_wide b) {
    return pr_wide_low(a) == pr_wide_low(b) && pr_wide_high(a) == pr_wide_high(b);
}

/* The table of showdowns must agree with counting them for the one hole. */
static void check_deck(unsigned deck, unsigned full_size, int64_t largest) {
    static game g;
    define(&g, full_size, largest);
    pr_showdown_table *table = pr_showdown_table_new(deck, full_size, g.plan.qualifier);
    for (unsigned slice = 0; slice < SLICES; slice++)
        pr_showdown_table_fill(table, slice, SLICES);
    const pr_hole holes[] = {{48, 44}, {48, 45}, {49, 48}}; /* AKs, AKo and AA */
    for (unsigned i = 0; i < 3; i++) {
        pr_board_tree *tree = pr_board_tree_new(deck, full_size, 0, i ? 0xC : 0xE);
        CHECK(equal(solve(&g, tree, table, holes[i]), solve(&g, tree, NULL, holes[i])));
        pr_board_tree_free(tree);
    }
    pr_showdown_table_free(table);
}

static void check_known_flop(void) {
    static game g;
    define(&g, 5, INT64_MAX);
    g.plan.node_count -= 3;
    pr_board_tree *tree = pr_board_tree_new(PR_ALL_FACES, 5, 0x700, 0xE); /* Qc Jc Tc */
    pr_wide always_wins = pr_wide_add_product(pr_wide_of(0), pr_wide_of(INT64_MAX), 47 * 46 * 990);
    CHECK(equal(solve(&g, tree, NULL, (pr_hole){48, 44}), always_wins));
    pr_board_tree_free(tree);
}

int main(void) {
    CHECK(pr_start(PR_KERNEL_PORTABLE));
    check_deck(PR_ALL_FACES, 5, INT64_MAX / (50 * 49 * 48 * 47 * 46) / 990); /* fills 64 bits */
    check_deck(0x1C00, 5, INT64_MAX);
    check_deck(0x1800, 4, 10);
    check_deck(0x180F, 3, 10);
    check_known_flop();
    static uint64_t counts[PR_ROYAL_FLUSH + 1];
    pr_count_ranks(0x1F00, 7, counts);
    CHECK(counts[PR_ROYAL_FLUSH] == 4 * (15 * 14 / 2));
    pr_board_tree_free(pr_board_tree_new(PR_ALL_FACES, 5, 0, 0)); /* the widest that there is */
    puts("solver passes");
}
