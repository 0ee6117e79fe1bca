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

/* Gives a choice or a reading somewhere to note the child that it takes on each board. */
static bool give_branches(pr_solver *solver, uint32_t place) {
    const pr_node *nodes = solver->plan->nodes, *node = &nodes[place];
    pr_node_space *space = &solver->spaces[place];
    if (node->kind == PR_NODE_CHOICE) {
        PR_ASSERT(node->child_count <= UINT8_MAX);
        return (space->choices = take(solver, node->board_size, sizeof *space->choices)) != NULL;
    }
    if (node->kind != PR_NODE_READING)
        return true;
    uint32_t first = 0;
    while (nodes[first].kind != PR_NODE_READING || nodes[first].reader != node->reader)
        first++;
    PR_ASSERT(nodes[first].board_size == node->board_size && node->child_count <= UINT16_MAX);
    space->owns_bands = first == place;
    space->bands = space->owns_bands ? take(solver, node->board_size, sizeof *space->bands)
                                     : solver->spaces[first].bands;
    return space->bands != NULL;
}

static bool make_room(pr_solver *solver) {
    uint32_t nodes = solver->node_count, full_size = solver->tree->full_size;
    solver->spaces = calloc(nodes, sizeof *solver->spaces);
    solver->columns = calloc(nodes, sizeof *solver->columns);
    solver->entries = take(solver, full_size, sizeof *solver->entries);
    solver->seat_bands = take(solver, full_size, sizeof *solver->seat_bands);
    solver->counts = take(solver, full_size, solver->count_length * sizeof *solver->counts);
    uint32_t *last_user = malloc(nodes * sizeof *last_user);
    bool enough = solver->spaces && solver->columns && solver->entries && solver->seat_bands &&
                  solver->counts && last_user && share_out_columns(solver, last_user);
    free(last_user);
    for (uint32_t i = 0; enough && i < nodes; i++)
        enough = give_branches(solver, i);
    return enough;
}

pr_solver *pr_solver_new(const pr_plan *plan, const pr_board_tree *tree,
                         const pr_showdown_table *table) {
    pr_solver *solver = malloc(sizeof *solver);
    if (!solver)
        return NULL;
    *solver = (pr_solver){
        .plan = plan,
        .tree = tree,
        .table = table,
        .node_count = plan->node_count,
        .count_length = (size_t)plan->group_count * plan->dealer_band_count * PR_RESULTS,
    };
    unsigned seen = PR_HOLE_CARDS + plan->dealer_up + plan->dead + tree->full_size;
    unsigned unseen = PR_SUITS * pr_count_bits(tree->deck) - seen;
    solver->endings[tree->full_size] = plan->hidden_deals;
    for (unsigned size = tree->full_size; size > 0; size--)
        solver->endings[size - 1] = solver->endings[size] * ++unseen;
    /* The forward pass counts the orders of the board in 32 bits. */
    PR_ASSERT(solver->endings[0] / plan->hidden_deals <= UINT32_MAX);
    solver->narrow = plan->largest_payoff <= INT64_MAX / solver->endings[tree->known_size];
    if (!make_room(solver)) {
        pr_solver_free(solver);
        return NULL;
    }
    const pr_tree_level *full = pr_full_boards(tree);
    for (uint32_t i = 0; table && i < full->width; i++)
        solver->entries[i] = pr_showdown_table_entry(table, full->boards[i]);
    return solver;
}

size_t pr_solver_bytes(const pr_solver *solver) {
    return solver->bytes;
}

void pr_solver_free(pr_solver *solver) {
    if (!solver)
        return;
    for (uint32_t i = 0; solver->spaces && i < solver->node_count; i++) {
        free(solver->spaces[i].choices);
        if (solver->spaces[i].owns_bands)
            free(solver->spaces[i].bands);
    }
    for (size_t i = 0; i < solver->column_count; i++)
        free(solver->columns[i]);
    free(solver->spaces);
    free(solver->columns);
    free(solver->entries);
    free(solver->seat_bands);
    free(solver->counts);
    free(solver);
}

static void count_copies_left(pr_solver *solver) {
    for (unsigned face = 0; face < PR_FACES; face++) {
        unsigned seen_suits = 0;
        for (unsigned suit = 0; suit < PR_SUITS; suit++)
            seen_suits |= (unsigned)(solver->seat.seen >> (16 * suit + face) & 1) << suit;
        for (unsigned suits = 0; suits < 1 << PR_SUITS; suits++) {
            unsigned seen = pr_count_bits(suits & seen_suits);
            for (unsigned copies = 1; copies <= PR_SUITS; copies++)
                solver->copies_left[pr_edge_label(face, suits, copies)] =
                    (uint8_t)(copies > seen ? copies - seen : 0);
        }
    }
}

void pr_solver_start(pr_solver *solver, const uint8_t *cards, const uint32_t *group_of_hole) {
    pr_seat *seat = &solver->seat;
    *seat = (pr_seat){{cards[0], cards[1]}, {0}, 0, solver->tree->deck, group_of_hole};
    PR_ASSERT(solver->plan->dealer_up <= PR_HOLE_CARDS);
    memcpy(seat->up, cards + PR_HOLE_CARDS, solver->plan->dealer_up);
    for (unsigned i = 0; i < PR_HOLE_CARDS + solver->plan->dealer_up + solver->plan->dead; i++) {
        PR_ASSERT(cards[i] < PR_CARDS);
        seat->seen |= pr_tables.card[cards[i]].cards;
    }
    count_copies_left(solver);
}

/* Turns a tally into counts by [dealer's band][result]. In order of rank, each band is a run of the
 * dealer's holes, and so is each result. A count is where two such runs overlap. */
PR_INLINE void split_tally(const uint16_t *tally, unsigned bands, uint32_t all, uint32_t *counts) {
    uint32_t weaker = tally[PR_TALLY_WEAKER], no_stronger = tally[PR_TALLY_NO_STRONGER];
    uint32_t wins = 0, wins_and_ties = 0, start = 0; /* in the bands so far */
    for (unsigned band = 0; band < bands; band++, counts += PR_RESULTS) {
        uint32_t end = band + 1 < bands ? tally[PR_TALLY_BELOW + band] : all;
        counts[0] = (weaker < end ? weaker : end) - wins;
        counts[1] = (no_stronger < end ? no_stronger : end) - wins_and_ties - counts[0];
        counts[2] = end - start - counts[0] - counts[1];
        wins += counts[0];
        wins_and_ties += counts[0] + counts[1];
        start = end;
    }
}

PR_INLINE void count_from_tallies(pr_solver *solver, uint32_t begin, uint32_t end, unsigned bands) {
    const pr_plan *plan = solver->plan;
    const pr_hand *boards = pr_full_boards(solver->tree)->boards;
    for (uint32_t i = begin; i < end; i++) {
        uint16_t counted[PR_LONGEST_TALLY];
        const uint16_t *tally = counted;
        if (solver->table)
            tally = pr_look_up_tally(solver->table, &solver->entries[i], solver->seat.hole);
        else
            pr_tally_showdown(plan, &solver->seat, boards[i], solver->tree->merged, counted);
        solver->seat_bands[i] = plan->readers[0].band_of_rank[tally[PR_TALLY_RANK]];
        split_tally(tally, bands, plan->hidden_deals, pr_counts_on(solver, i));
    }
}

void pr_solver_count(pr_solver *solver, uint32_t begin, uint32_t end) {
    const pr_plan *plan = solver->plan;
    const pr_tree_level *full = pr_full_boards(solver->tree);
    PR_ASSERT(begin <= end && end <= full->width);
    if (plan->group_count > 1 || plan->hidden_reader_count) {
        PR_ASSERT(!solver->tree->merged);
        for (uint32_t i = begin; i < end; i++) {
            unsigned rank = pr_count_hidden_deals(plan, &solver->seat, full->boards[i],
                                                  pr_counts_on(solver, i));
            solver->seat_bands[i] = plan->readers[0].band_of_rank[rank];
        }
    } else if (plan->dealer_band_count == PR_USUAL_BANDS) {
        count_from_tallies(solver, begin, end, PR_USUAL_BANDS);
    } else {
        count_from_tallies(solver, begin, end, plan->dealer_band_count);
    }
}
