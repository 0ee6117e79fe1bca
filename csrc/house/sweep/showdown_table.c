/* Tallies every hole at once, by sweeping each board. For the standard deck and two bands of the
 * dealer's, a merged table has 42,783 boards and takes 120 MB. */
#include <stdlib.h>

#include "house/sweep/showdown.h"

/* The kinds of hole that a board allows, and how many cards there are of each kind. */
typedef struct {
    int left[PR_KINDS];
    size_t count;
    pr_hole kinds[PR_HOLES];
} hole_list;

static void sweep_holes(hole_list *list, const pr_open_board *open, unsigned deck,
                        pr_sweep *sweep) {
    pr_lanes left[PR_SUITS];
    pr_count_kinds(open, pr_deck_cards(deck) & ~open->cards, left);
    uint8_t present[PR_KINDS];
    uint16_t all[PR_HOLES];
    size_t present_count = 0, count = 0;
    for (uint8_t kind = 0; kind < PR_LANES * open->class_count; kind++)
        if ((list->left[kind] = left[kind / PR_LANES][kind % PR_LANES]))
            present[present_count++] = kind;
    for (size_t high = 0; high < present_count; high++)
        for (size_t low = 0; low < high + (list->left[present[high]] > 1); low++, count++) {
            PR_ASSERT(count < PR_HOLES);
            list->kinds[count] = (pr_hole){present[high], present[low]};
            sweep->rank[count] = (uint16_t)pr_rank_kinds(open, present[high], present[low]);
            all[count] = (uint16_t)count;
        }
    list->count = count;
    pr_sweep_sort(sweep, all, count);
}

/* A running count of holes. holding[k] counts those that contain one particular card of kind k. */
typedef struct {
    int16_t all, holding[PR_KINDS];
} hole_count;

static void add_holes(hole_count *count, const int *left, pr_hole kind) {
    int firsts = left[kind.first], seconds = left[kind.second];
    if (kind.first == kind.second) {
        count->all += (int16_t)(firsts * (firsts - 1) / 2);
        count->holding[kind.first] += (int16_t)(firsts - 1);
    } else {
        count->all += (int16_t)(firsts * seconds);
        count->holding[kind.first] += (int16_t)seconds;
        count->holding[kind.second] += (int16_t)firsts;
    }
}

/* How many of the counted holes share no card with a hole of this kind. If that hole was itself
 * `counted`, it is subtracted once for each of its cards, so 1 is added back. */
static uint16_t apart_from(const hole_count *count, pr_hole kind, bool counted) {
    return (uint16_t)(count->all - count->holding[kind.first] - count->holding[kind.second] +
                      counted);
}

/* Counts the holes that are below each of the dealer's bands. */
static void count_below_bands(const pr_graph *graph, const hole_list *list, const pr_sweep *sweep,
                              hole_count *below) {
    below[0] = (hole_count){0};
    for (size_t band = 1, i = 0; band < graph->dealer_band_count; band++) {
        below[band] = below[band - 1];
        for (; i < list->count && sweep->rank[sweep->order[i]] < graph->dealer_bands[band]; i++)
            add_holes(&below[band], list->left, list->kinds[sweep->order[i]]);
    }
}

static void fill_board(pr_showdown_table *table, uint32_t place, pr_sweep *sweep) {
    const pr_graph *graph = table->graph;
    const pr_board_tree *tree = table->tree;
    PR_ASSERT(place < pr_full_boards(tree)->width);
    pr_open_board open;
    pr_open(&open, graph->readers[0].ranker, pr_full_boards(tree)->boards[place], tree->merged);
    hole_list list;
    sweep_holes(&list, &open, tree->deck, sweep);
    hole_count weaker = {0}, no_stronger = {0}, below[PR_MOST_DEALER_BANDS];
    count_below_bands(graph, &list, sweep, below);

    size_t offset = place * pr_tally_length(graph);
    for (size_t group = 0, begin = 0; group < sweep->group_count; group++) {
        pr_tie_group equals = sweep->groups[group];
        for (size_t i = begin; i < equals.end; i++)
            add_holes(&no_stronger, list.left, list.kinds[sweep->order[i]]);
        for (; begin < equals.end; begin++) {
            pr_hole kind = list.kinds[sweep->order[begin]];
            if (!table->rows[kind.first][kind.second])
                continue;
            uint16_t *tally = table->rows[kind.first][kind.second] + offset;
            tally[PR_TALLY_RANK] = equals.rank;
            tally[PR_TALLY_WEAKER] = apart_from(&weaker, kind, false);
            tally[PR_TALLY_NO_STRONGER] = apart_from(&no_stronger, kind, true);
            for (unsigned band = 1; band < graph->dealer_band_count; band++)
                tally[PR_TALLY_BELOW + band - 1] =
                    apart_from(&below[band], kind, equals.rank < graph->dealer_bands[band]);
        }
        weaker = no_stronger;
    }
}

void pr_showdown_table_fill(pr_showdown_table *table, unsigned slice, unsigned slices) {
    PR_ASSERT(slice < slices);
    uint64_t width = pr_full_boards(table->tree)->width;
    pr_sweep sweep = {0};
    for (uint64_t place = width * slice / slices; place < width * (slice + 1) / slices; place++)
        fill_board(table, (uint32_t)place, &sweep);
}

pr_table_entry pr_showdown_table_entry(const pr_showdown_table *table, pr_hand board) {
    pr_open_board open;
    pr_open(&open, table->graph->readers[0].ranker, board, table->tree->merged);
    pr_table_entry entry = {.place =
                                pr_board_tree_find(table->tree, board, table->tree->full_size)};
    memcpy(entry.class_of_suit, open.class_of_suit, sizeof entry.class_of_suit);
    return entry;
}

static unsigned class_count(const pr_board_tree *tree) {
    return tree->merged ? 2 : PR_SUITS;
}

static size_t row_bytes(const pr_graph *graph, const pr_board_tree *tree) {
    return pr_full_boards(tree)->width * pr_tally_length(graph) * sizeof(uint16_t);
}

size_t pr_showdown_table_bytes(const pr_graph *graph, const pr_board_tree *tree) {
    return class_count(tree) * class_count(tree) * row_bytes(graph, tree);
}

pr_showdown_table *pr_showdown_table_new(const pr_graph *graph, const pr_board_tree *tree,
                                         const uint16_t wanted[PR_FACES]) {
    pr_showdown_table *table = calloc(1, sizeof *table);
    if (!table)
        return NULL;
    table->graph = graph;
    table->tree = tree;
    for (unsigned kind = 0; kind < PR_LANES * class_count(tree); kind++)
        for (unsigned other = 0; other <= kind; other++) {
            unsigned high = pr_higher(kind % PR_LANES, other % PR_LANES);
            unsigned low = kind % PR_LANES + other % PR_LANES - high;
            if (high >= PR_FACES || !(wanted[high] >> low & 1))
                continue;
            table->rows[kind][other] = table->rows[other][kind] = calloc(1, row_bytes(graph, tree));
            if (!table->rows[kind][other]) {
                pr_showdown_table_free(table);
                return NULL;
            }
        }
    return table;
}

void pr_showdown_table_free(pr_showdown_table *table) {
    for (unsigned kind = 0; table && kind < PR_KINDS; kind++)
        for (unsigned other = 0; other <= kind; other++)
            free(table->rows[kind][other]);
    free(table);
}
