/* Allocates a solver's workspace, and prepares it for each hole. */
#include "house/solver.h"

#include <stdlib.h>

/* Allocates one entry for each board of this size, and adds it to the solver's count of bytes. */
static void *take(pr_solver *solver, unsigned board_size, size_t entry_size) {
    size_t bytes = solver->tree->levels[board_size].width * entry_size;
    solver->bytes += bytes;
    return malloc(bytes);
}

/* Gives each node a column. A node needs its column only until its last parent has been valued. A
 * later node of the same board size then reuses it, so even a large plan needs few columns. */
static bool share_out_columns(pr_solver *solver, uint32_t *last_user) {
    const pr_plan *plan = solver->plan;
    size_t value_size = solver->narrow ? sizeof(int64_t) : sizeof(pr_wide);
    for (uint32_t i = 0; i < plan->node_count; i++) {
        solver->spaces[i].last_parent = i;
        for (unsigned child = 0; child < plan->nodes[i].child_count; child++)
            pr_child_of(solver, &plan->nodes[i], child)->last_parent = i;
    }
    for (uint32_t i = 0; i < plan->node_count; i++) {
        const pr_node *node = &plan->nodes[i];
        PR_ASSERT(node->child_count <= UINT16_MAX); /* a branch has 16 bits */
        PR_ASSERT(solver->column_count < plan->node_count);
        size_t column = 0;
        while (column < solver->column_count &&
               (solver->spaces[last_user[column]].last_parent >= i ||
                plan->nodes[last_user[column]].board_size != node->board_size))
            column++;
        if (column == solver->column_count)
            solver->columns[solver->column_count++] = take(solver, node->board_size, value_size);
        last_user[column] = i;
        if (!(solver->spaces[i].column = solver->columns[column]))
            return false;
    }
    return true;
}

static bool make_room(pr_solver *solver) {
    uint32_t nodes = solver->node_count, full_size = solver->tree->full_size;
    solver->spaces = calloc(nodes, sizeof *solver->spaces);
    solver->columns = calloc(nodes, sizeof *solver->columns);
    solver->entries = take(solver, full_size, sizeof *solver->entries);
    solver->showdowns = take(solver, full_size, sizeof *solver->showdowns);
    uint32_t *last_user = malloc(nodes * sizeof *last_user);
    bool enough = solver->spaces && solver->columns && solver->entries && solver->showdowns &&
                  last_user && share_out_columns(solver, last_user);
    free(last_user);
    for (uint32_t i = 0; enough && i < nodes; i++) {
        const pr_node *node = &solver->plan->nodes[i];
        if (node->kind == PR_NODE_CHOICE || node->kind == PR_NODE_READING) {
            solver->spaces[i].branches = take(solver, node->board_size, sizeof(uint16_t));
            enough = solver->spaces[i].branches != NULL;
        }
    }
    return enough;
}

pr_solver *pr_solver_new(const pr_plan *plan, const pr_board_tree *tree,
                         const pr_showdown_table *table) {
    pr_solver *solver = malloc(sizeof *solver);
    if (!solver)
        return NULL;
    *solver =
        (pr_solver){.plan = plan, .tree = tree, .table = table, .node_count = plan->node_count};
    unsigned unseen = PR_SUITS * pr_count_bits(tree->deck) - 2 - tree->full_size;
    solver->endings[tree->full_size] = solver->dealer_holes = unseen * (unseen - 1) / 2;
    for (unsigned size = tree->full_size; size > 0; size--)
        solver->endings[size - 1] = solver->endings[size] * ++unseen;
    /* The forward pass counts the orders of the board in 32 bits. */
    PR_ASSERT(solver->endings[0] / solver->dealer_holes <= UINT32_MAX);
    solver->narrow = plan->largest_payoff <= INT64_MAX / solver->endings[tree->known_size];
    if (!make_room(solver)) {
        pr_solver_free(solver);
        return NULL;
    }
    const pr_tree_level *full = pr_full_boards(tree);
    for (uint32_t i = 0; table && i < full->width; i++)
        solver->entries[i] = (pr_table_entry){pr_showdown_table_place(table, full->boards[i]),
                                              pr_flush_suit(full->boards[i])};
    return solver;
}

size_t pr_solver_bytes(const pr_solver *solver) {
    return solver->bytes;
}

void pr_solver_free(pr_solver *solver) {
    if (!solver)
        return;
    for (uint32_t i = 0; solver->spaces && i < solver->node_count; i++)
        free(solver->spaces[i].branches);
    for (size_t i = 0; i < solver->column_count; i++)
        free(solver->columns[i]);
    free(solver->spaces);
    free(solver->columns);
    free(solver->entries);
    free(solver->showdowns);
    free(solver);
}

static void count_copies_left(pr_solver *solver) {
    pr_hole hole = solver->hole;
    for (unsigned face = 0; face < PR_FACES; face++)
        for (unsigned suits = 0; suits < 1 << PR_SUITS; suits++) {
            unsigned held = (hole.first / 4 == face && suits >> hole.first % 4 & 1) +
                            (hole.second / 4 == face && suits >> hole.second % 4 & 1);
            for (unsigned copies = 1; copies <= PR_SUITS; copies++)
                solver->copies_left[pr_edge_label(face, suits, copies)] =
                    (uint8_t)(copies > held ? copies - held : 0);
        }
}

void pr_solver_start(pr_solver *solver, uint8_t first_card, uint8_t second_card) {
    PR_ASSERT(first_card < PR_CARDS && second_card < PR_CARDS);
    pr_hole hole = solver->hole = (pr_hole){first_card, second_card};
    count_copies_left(solver);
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
