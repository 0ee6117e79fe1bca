/* Counts a hole's showdowns on the full boards, and sorts those boards into cases. */
#include "house/sweep/sweeper.h"

/* Most games tell only two bands of the dealer's hands apart, those that qualify and those that do
 * not. The loops over the bands are compiled a second time for that number, and so unrolled. */
enum { USUAL_BANDS = 2 };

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

PR_INLINE uint32_t add_case(pr_sweeper *sweeper) {
    PR_ASSERT(sweeper->case_count < pr_full_boards(sweeper->tree)->width);
    return sweeper->case_count++;
}

/* Finds or makes the case of each board from `begin` to `end` - 1, given their tallies in a row. A
 * new case takes over its slot, so the old one may be made again, which costs only time. */
PR_INLINE void keep_tallies(pr_sweeper *sweeper, uint32_t begin, uint32_t end,
                            const uint16_t *tally, unsigned bands) {
    const pr_seat_reader reader = sweeper->graph->readers[0];
    const pr_hand *boards = pr_full_boards(sweeper->tree)->boards;
    const size_t length = PR_TALLY_BELOW + bands - 1, slot_count = sweeper->slot_count;
    for (size_t board = begin; board < end; board++, tally += length) {
        uint32_t band = pr_band_of(&reader, boards[board], tally[PR_TALLY_RANK]), mixed;
        memcpy(&mixed, tally + PR_TALLY_WEAKER, sizeof mixed);
        mixed = (mixed + (band << 11) + ((uint32_t)tally[length - 1] << 24)) * UINT32_C(0x9E3779B1);
        size_t slot = (size_t)((uint64_t)mixed * slot_count >> 32);
        uint16_t *kept = sweeper->slot_tallies + slot * length;
        if (PR_UNLIKELY(!sweeper->slot_cases[slot] || kept[PR_TALLY_RANK] != band ||
                        memcmp(kept + PR_TALLY_WEAKER, tally + PR_TALLY_WEAKER,
                               (length - PR_TALLY_WEAKER) * sizeof *tally))) {
            uint32_t which = add_case(sweeper);
            sweeper->slot_cases[slot] = which + 1;
            memcpy(kept, tally, length * sizeof *tally);
            sweeper->seat_bands[which] = kept[PR_TALLY_RANK] = (uint16_t)band;
            split_tally(tally, bands, sweeper->graph->hidden_deals, pr_counts_of(sweeper, which));
        }
        sweeper->case_of[board] = sweeper->slot_cases[slot] - 1;
    }
}

/* The table's tree has grids of the same shapes, so the tallies of a grid lie together. */
PR_INLINE void look_up_grids(pr_sweeper *sweeper, uint32_t begin, uint32_t end, unsigned bands) {
    const pr_board_tree *tree = sweeper->tree;
    for (const pr_grid *grid = tree->grids[tree->full_size]; begin < end; grid++) {
        PR_ASSERT(grid < tree->grids[tree->full_size] + tree->grid_count);
        uint32_t stop = grid->first + grid->rows->width * grid->columns->width;
        if (stop <= begin)
            continue;
        stop = stop < end ? stop : end;
        pr_table_entry entry =
            pr_showdown_table_entry(sweeper->table, pr_full_boards(tree)->boards[begin]);
        PR_ASSERT(entry.place + stop - begin <= pr_full_boards(sweeper->table->tree)->width);
        keep_tallies(sweeper, begin, stop,
                     pr_look_up_tally(sweeper->table, &entry, sweeper->seat.hole), bands);
        begin = stop;
    }
}

/* The table is larger than a processor's caches. Many tallies are asked for before any is read, so
 * that the waits for memory overlap. */
PR_INLINE void look_up_boards(pr_sweeper *sweeper, uint32_t begin, uint32_t end, unsigned bands) {
    const uint16_t *found[256];
    while (begin < end) {
        size_t room = sizeof found / sizeof *found, count = end - begin < room ? end - begin : room;
        for (size_t i = 0; i < count; i++) {
            found[i] =
                pr_look_up_tally(sweeper->table, &sweeper->entries[begin + i], sweeper->seat.hole);
            PR_PREFETCH(found[i]);
        }
        for (size_t i = 0; i < count; i++, begin++)
            keep_tallies(sweeper, begin, begin + 1, found[i], bands);
    }
}

PR_INLINE void tally_boards(pr_sweeper *sweeper, uint32_t begin, uint32_t end, unsigned bands) {
    const pr_graph *graph = sweeper->graph;
    const pr_hand *boards = pr_full_boards(sweeper->tree)->boards;
    bool merged = sweeper->tree->merged;
    uint16_t tallies[8 * PR_LONGEST_TALLY];
    uint32_t length = (uint32_t)pr_tally_length(graph), room = 8 * PR_LONGEST_TALLY / length;
    while (begin < end) {
        uint32_t count = end - begin < room ? end - begin : room;
        if (merged && graph->dealer_up == 1)
            pr_tally_with_up_card(graph, &sweeper->seat, boards + begin, count, tallies);
        else
            for (uint32_t i = 0; i < count; i++)
                pr_tally_showdown(graph, &sweeper->seat, boards[begin + i], merged,
                                  tallies + i * length);
        keep_tallies(sweeper, begin, begin + count, tallies, bands);
        begin += count;
    }
}

PR_INLINE void count_from_tallies(pr_sweeper *sweeper, uint32_t begin, uint32_t end,
                                  unsigned bands) {
    if (!sweeper->table)
        tally_boards(sweeper, begin, end, bands);
    else if (sweeper->tree->plain_of)
        look_up_grids(sweeper, begin, end, bands);
    else
        look_up_boards(sweeper, begin, end, bands);
}

/* Each board is then a case of its own. */
static void count_hidden_deals(pr_sweeper *sweeper, uint32_t begin, uint32_t end) {
    PR_ASSERT(!sweeper->tree->merged);
    const pr_hand *boards = pr_full_boards(sweeper->tree)->boards;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t which = sweeper->case_of[i] = add_case(sweeper);
        unsigned rank = pr_count_hidden_deals(sweeper->graph, &sweeper->seat, boards[i],
                                              pr_counts_of(sweeper, which));
        sweeper->seat_bands[which] = (uint16_t)pr_band_of(sweeper->graph->readers, boards[i], rank);
    }
}

void pr_sweeper_count(pr_sweeper *sweeper, uint32_t begin, uint32_t end) {
    const pr_graph *graph = sweeper->graph;
    uint32_t width = pr_full_boards(sweeper->tree)->width;
    PR_ASSERT(begin <= end && end <= width);
    if (graph->group_count > 1 || graph->hidden_reader_count)
        count_hidden_deals(sweeper, begin, end);
    else if (graph->dealer_band_count == USUAL_BANDS)
        count_from_tallies(sweeper, begin, end, USUAL_BANDS);
    else
        count_from_tallies(sweeper, begin, end, graph->dealer_band_count);
    if (sweeper->run_out && end == width)
        pr_count_run_out(sweeper);
}

/* After `case_of` come the cases' bands and counts, and then any `run_out`. */
typedef struct {
    uint32_t case_count;
    bool has_run_out;
    uint16_t case_of[];
} saved_cases;

typedef struct {
    size_t bands, counts, run_out;
} saved_bytes;

static saved_bytes bytes_to_save(const pr_sweeper *sweeper) {
    return (saved_bytes){
        sweeper->case_count * sizeof *sweeper->seat_bands,
        sweeper->case_count * sweeper->count_length * sizeof *sweeper->counts,
        sweeper->run_out ? pr_showdown_size(sweeper) * sizeof *sweeper->run_out : 0,
    };
}

size_t pr_sweeper_save(const pr_sweeper *sweeper, void *into) {
    size_t width = pr_full_boards(sweeper->tree)->width;
    saved_bytes bytes = bytes_to_save(sweeper);
    saved_cases *saved = into;
    if (sweeper->case_count > UINT16_MAX)
        return 0;
    if (saved) {
        saved->case_count = sweeper->case_count;
        saved->has_run_out = sweeper->run_out != NULL;
        for (size_t i = 0; i < width; i++)
            saved->case_of[i] = (uint16_t)sweeper->case_of[i];
        char *rest = memcpy(saved->case_of + width, sweeper->seat_bands, bytes.bands);
        memcpy(rest + bytes.bands, sweeper->counts, bytes.counts);
        if (sweeper->run_out)
            memcpy(rest + bytes.bands + bytes.counts, sweeper->run_out, bytes.run_out);
    }
    return sizeof *saved + width * sizeof(uint16_t) + bytes.bands + bytes.counts + bytes.run_out;
}

void pr_sweeper_restore(pr_sweeper *sweeper, const void *from) {
    const saved_cases *saved = from;
    size_t width = pr_full_boards(sweeper->tree)->width;
    PR_ASSERT(saved->case_count <= width);
    sweeper->case_count = saved->case_count;
    for (size_t i = 0; i < width; i++)
        sweeper->case_of[i] = saved->case_of[i];
    saved_bytes bytes = bytes_to_save(sweeper);
    const char *rest = (const char *)(saved->case_of + width);
    memcpy(sweeper->seat_bands, rest, bytes.bands);
    memcpy(sweeper->counts, rest + bytes.bands, bytes.counts);
    if (sweeper->run_out && saved->has_run_out)
        memcpy(sweeper->run_out, rest + bytes.bands + bytes.counts, bytes.run_out);
    else if (sweeper->run_out)
        pr_count_run_out(sweeper);
}
