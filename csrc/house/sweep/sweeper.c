/* Allocates a sweeper's workspace, and prepares it for each hole. */
#include "house/sweep/sweeper.h"

#include <stdlib.h>

enum { MOST_CASE_SLOTS = 1 << 14 }; /* a hole has a few thousand cases in the usual games */

/* Allocates an entry for each board or part of this size, and adds to the sweeper's bytes. */
static void *take(pr_sweeper *sweeper, unsigned board_size, size_t entry_size) {
    const pr_board_tree *tree = sweeper->tree;
    uint32_t parts = board_size < tree->full_size ? tree->parts[board_size].width : 0;
    size_t bytes = pr_higher(tree->levels[board_size].width, parts) * entry_size;
    sweeper->bytes += bytes;
    return malloc(bytes);
}

static size_t value_size(const pr_sweeper *sweeper) {
    return sweeper->narrow ? sizeof(int64_t) : sizeof(pr_wide);
}

/* A deal of the last card leaves its values in parts, unless a choice or a reading needs them. */
static bool arrange_parts(pr_sweeper *sweeper) {
    const pr_node *nodes = sweeper->graph->nodes;
    unsigned full_size = sweeper->tree->full_size;
    for (uint32_t i = 0; i < sweeper->node_count; i++) {
        sweeper->spaces[i].holds_parts =
            nodes[i].kind == PR_NODE_DEAL && nodes[i].board_size + 1 == full_size;
        for (unsigned child = 0; child < nodes[i].child_count; child++)
            pr_child_of(sweeper, &nodes[i], child)->holds_parts &= nodes[i].kind == PR_NODE_DEAL;
    }
    /* A larger board need not have more parts, if the deck is small. */
    const pr_tree_level *parts = &sweeper->tree->parts[full_size - PR_CARDS_BY_PARTS];
    unsigned widest = full_size - PR_CARDS_BY_PARTS + (parts[1].width > parts[0].width);
    sweeper->parts = take(sweeper, widest, value_size(sweeper));
    return sweeper->parts != NULL;
}

/* Gives each node a column. A node needs its column only until its last parent has been valued. A
 * later node of the same board size then reuses it, so even a large graph needs few columns. */
static bool share_out_columns(pr_sweeper *sweeper, uint32_t *last_user) {
    const pr_graph *graph = sweeper->graph;
    for (uint32_t i = 0; i < graph->node_count; i++) {
        sweeper->spaces[i].last_parent = i;
        for (unsigned child = 0; child < graph->nodes[i].child_count; child++)
            pr_child_of(sweeper, &graph->nodes[i], child)->last_parent = i;
    }
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const pr_node *node = &graph->nodes[i];
        PR_ASSERT(sweeper->column_count < graph->node_count);
        size_t column = 0;
        while (column < sweeper->column_count &&
               (sweeper->spaces[last_user[column]].last_parent >= i ||
                graph->nodes[last_user[column]].board_size != node->board_size))
            column++;
        if (column == sweeper->column_count)
            sweeper->columns[sweeper->column_count++] =
                take(sweeper, node->board_size, value_size(sweeper));
        last_user[column] = i;
        if (!(sweeper->spaces[i].column = sweeper->columns[column]))
            return false;
    }
    return true;
}

/* Gives a choice or a reading somewhere to note the child that it takes on each board. */
static bool give_branches(pr_sweeper *sweeper, uint32_t place) {
    const pr_node *nodes = sweeper->graph->nodes, *node = &nodes[place];
    pr_node_space *space = &sweeper->spaces[place];
    if (node->kind == PR_NODE_CHOICE) {
        PR_ASSERT(node->child_count <= UINT8_MAX);
        return (space->choices = take(sweeper, node->board_size, sizeof *space->choices)) != NULL;
    }
    if (node->kind != PR_NODE_READING)
        return true;
    uint32_t first = 0;
    while (nodes[first].kind != PR_NODE_READING || nodes[first].reader != node->reader)
        first++;
    PR_ASSERT(nodes[first].board_size == node->board_size && node->child_count <= UINT16_MAX);
    space->owns_bands = first == place;
    space->bands = space->owns_bands ? take(sweeper, node->board_size, sizeof *space->bands)
                                     : sweeper->spaces[first].bands;
    return space->bands != NULL;
}

static bool prepare_run_out(pr_sweeper *sweeper) {
    sweeper->bytes += pr_showdown_size(sweeper) * sizeof *sweeper->run_out;
    sweeper->run_out = malloc(pr_showdown_size(sweeper) * sizeof *sweeper->run_out);
    for (unsigned size = sweeper->tree->known_size; size <= sweeper->tree->full_size; size++)
        if (!(sweeper->run_out_ways[size] = take(sweeper, size, sizeof(uint32_t))))
            return false;
    return sweeper->run_out != NULL;
}

static bool prepare_cases(pr_sweeper *sweeper) {
    uint32_t full_size = sweeper->tree->full_size, width = pr_full_boards(sweeper->tree)->width;
    sweeper->case_of = take(sweeper, full_size, sizeof *sweeper->case_of);
    sweeper->seat_bands = take(sweeper, full_size, sizeof *sweeper->seat_bands);
    sweeper->counts = take(sweeper, full_size, sweeper->count_length * sizeof *sweeper->counts);
    size_t slots = sweeper->slot_count = width < MOST_CASE_SLOTS ? width : MOST_CASE_SLOTS;
    size_t tally_bytes = pr_tally_length(sweeper->graph) * sizeof *sweeper->slot_tallies;
    sweeper->slot_cases = malloc(slots * sizeof *sweeper->slot_cases);
    sweeper->slot_tallies = malloc(slots * tally_bytes);
    sweeper->bytes += slots * (sizeof *sweeper->slot_cases + tally_bytes);
    return sweeper->case_of && sweeper->seat_bands && sweeper->counts && sweeper->slot_cases &&
           sweeper->slot_tallies;
}

static bool find_entries(pr_sweeper *sweeper) {
    const pr_tree_level *full = pr_full_boards(sweeper->tree);
    if (!(sweeper->entries = take(sweeper, sweeper->tree->full_size, sizeof *sweeper->entries)))
        return false;
    for (uint32_t i = 0; sweeper->table && i < full->width; i++)
        sweeper->entries[i] = pr_showdown_table_entry(sweeper->table, full->boards[i]);
    return true;
}

static bool make_room(pr_sweeper *sweeper) {
    uint32_t nodes = sweeper->node_count;
    sweeper->spaces = calloc(nodes, sizeof *sweeper->spaces);
    sweeper->columns = calloc(nodes, sizeof *sweeper->columns);
    sweeper->scratch = take(sweeper, sweeper->tree->full_size, value_size(sweeper));
    uint32_t *last_user = malloc(nodes * sizeof *last_user);
    bool enough = sweeper->spaces && sweeper->columns && sweeper->scratch && last_user &&
                  share_out_columns(sweeper, last_user) && prepare_cases(sweeper);
    free(last_user);
    enough = enough && (sweeper->tree->plain_of ? arrange_parts(sweeper) : find_entries(sweeper));
    for (uint32_t i = 0; enough && i < nodes; i++) {
        enough = give_branches(sweeper, i);
        if (sweeper->graph->nodes[i].kind == PR_NODE_RUN_OUT && !sweeper->run_out)
            enough = prepare_run_out(sweeper);
    }
    return enough;
}

pr_sweeper *pr_sweeper_new(const pr_graph *graph, const pr_board_tree *tree,
                           const pr_showdown_table *table) {
    pr_sweeper *sweeper = malloc(sizeof *sweeper);
    if (!sweeper)
        return NULL;
    *sweeper = (pr_sweeper){
        .graph = graph,
        .tree = tree,
        .table = table,
        .node_count = graph->node_count,
        .count_length = (size_t)graph->group_count * graph->dealer_band_count * PR_RESULTS,
    };
    unsigned seen = PR_HOLE_CARDS + graph->dealer_up + graph->dead + tree->full_size;
    unsigned unseen = PR_SUITS * pr_count_bits(tree->deck) - seen;
    sweeper->deals_after[tree->full_size] = graph->hidden_deals;
    for (unsigned size = tree->full_size; size > 0; size--)
        sweeper->deals_after[size - 1] = sweeper->deals_after[size] * ++unseen;
    /* The forward pass counts the orders of the board in 32 bits. */
    PR_ASSERT(sweeper->deals_after[0] / graph->hidden_deals <= UINT32_MAX);
    /* A suit adds the difference of two values, so a sum of parts can reach three times a value. */
    sweeper->narrow =
        graph->largest_payoff <= INT64_MAX / 3 / sweeper->deals_after[tree->known_size];
    if (!make_room(sweeper)) {
        pr_sweeper_free(sweeper);
        return NULL;
    }
    return sweeper;
}

size_t pr_sweeper_bytes(const pr_sweeper *sweeper) {
    return sweeper->bytes;
}

void pr_sweeper_free(pr_sweeper *sweeper) {
    if (!sweeper)
        return;
    for (uint32_t i = 0; sweeper->spaces && i < sweeper->node_count; i++) {
        free(sweeper->spaces[i].choices);
        if (sweeper->spaces[i].owns_bands)
            free(sweeper->spaces[i].bands);
    }
    for (size_t i = 0; i < sweeper->column_count; i++)
        free(sweeper->columns[i]);
    free(sweeper->spaces);
    free(sweeper->columns);
    free(sweeper->entries);
    free(sweeper->scratch);
    free(sweeper->parts);
    free(sweeper->run_out);
    for (unsigned size = 0; size <= PR_LARGEST_BOARD; size++)
        free(sweeper->run_out_ways[size]);
    free(sweeper->seat_bands);
    free(sweeper->counts);
    free(sweeper->case_of);
    free(sweeper->slot_cases);
    free(sweeper->slot_tallies);
    free(sweeper);
}

static void count_copies_left(pr_sweeper *sweeper) {
    for (unsigned face = 0; face < PR_FACES; face++) {
        unsigned seen_suits = 0;
        for (unsigned suit = 0; suit < PR_SUITS; suit++)
            seen_suits |= (unsigned)(sweeper->seat.seen >> (16 * suit + face) & 1) << suit;
        for (unsigned suits = 0; suits < 1 << PR_SUITS; suits++) {
            unsigned seen = pr_count_bits(suits & seen_suits);
            for (unsigned copies = 1; copies <= PR_SUITS; copies++)
                sweeper->copies_left[pr_edge_label(face, suits, copies)] =
                    (uint8_t)(copies > seen ? copies - seen : 0);
        }
    }
}

void pr_sweeper_start(pr_sweeper *sweeper, const uint8_t *cards, const uint32_t *group_of_hole) {
    pr_seat *seat = &sweeper->seat;
    *seat = (pr_seat){{cards[0], cards[1]}, {0}, 0, sweeper->tree->deck, group_of_hole};
    PR_ASSERT(sweeper->graph->dealer_up <= PR_HOLE_CARDS);
    memcpy(seat->up, cards + PR_HOLE_CARDS, sweeper->graph->dealer_up);
    for (unsigned i = 0; i < PR_HOLE_CARDS + sweeper->graph->dealer_up + sweeper->graph->dead;
         i++) {
        PR_ASSERT(cards[i] < PR_CARDS);
        seat->seen |= pr_tables.card[cards[i]].cards;
    }
    count_copies_left(sweeper);
    sweeper->case_count = 0;
    memset(sweeper->slot_cases, 0, sweeper->slot_count * sizeof *sweeper->slot_cases);
}
