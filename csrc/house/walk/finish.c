#include "house/walk/finish.h"

#include <stdlib.h>
#include <string.h>

#include "house/walk/subsets.h"

enum { WIN, TIE, LOSS, RESULTS };

/* Holes with the same faces are solved one after another, and ask about the same few sets at the
 * same rank. So a small cache of rows spares nearly every search of the running totals. */
enum { ROW_BITS = 14 };

/* A row counts some hands: those that the seat beats, those that it beats or ties, and then those
 * in each band. Rows are added and subtracted modulo 2^32, and the final sum is in range. */
enum { BEATEN, MATCHED, BANDS };

/* What a cached row counts: the hands that contain `set`, against a seat of this rank. A free tag
 * has the rank 0, which no hand has. */
typedef struct {
    uint64_t set;
    unsigned rank;
} row_tag;

struct pr_finisher {
    const pr_walk *walk;
    const pr_subsets *subsets;
    row_tag *tags;
    uint32_t *rows, *sum;
    uint32_t *ways; /* by band and result */
    pr_finish *finishes;

    /* The count in progress. */
    const pr_reader *reader;
    unsigned seat; /* its rank; with no dealer, one that beats every hand */
    bool to_board;
    pr_hand other_side, cards[PR_CARDS];
};

static unsigned grid_class(pr_hand two) {
    if (two.cards == 0)
        return 0;
    unsigned a = pr_set_first(two.cards), b = pr_set_first(two.cards & (two.cards - 1));
    unsigned high = pr_higher(a, b) / PR_SUITS, low = a / PR_SUITS + b / PR_SUITS - high;
    return a % PR_SUITS == b % PR_SUITS ? PR_FACES * high + low : PR_FACES * low + high;
}

static int card_numbers(pr_hand hand, uint8_t cards[PR_RULE_MOST_CARDS]) {
    int count = 0;
    for (uint64_t left = hand.cards; left; left &= left - 1) {
        PR_ASSERT(count < PR_RULE_MOST_CARDS);
        cards[count++] = pr_set_first(left);
    }
    return count;
}

unsigned pr_read_apart(const pr_reader *reader, pr_hand hole, pr_hand board) {
    if (reader->kind == PR_READER_GRID)
        return PR_WALK_GRID * grid_class(hole) + grid_class(board);
    uint8_t cards[PR_RULE_MOST_CARDS];
    pr_rule_hole own;
    pr_rule_board shared;
    int size = card_numbers(hole, cards);
    pr_rule_read_hole(&reader->rule, &own, cards, size);
    size = card_numbers(board, cards);
    pr_rule_read_board(&reader->rule, &shared, cards, size);
    return pr_rule_rank(&reader->rule, &own, &shared);
}

PR_INLINE void count_hand(pr_finisher *f, pr_hand side) {
    pr_hand hole = f->to_board ? f->other_side : side, board = f->to_board ? side : f->other_side;
    unsigned value = pr_read_hand(f->reader, hole, board);
    f->ways[RESULTS * f->reader->band_of[value] + (value >= f->seat) + (value > f->seat)]++;
}

/* Tries each way to add `more` of the first `end` cards. */
static void count_each(pr_finisher *f, pr_hand side, int end, int more) {
    if (more == 0)
        count_hand(f, side);
    else if (more == 1)
        for (int i = 0; i < end; i++)
            count_hand(f, pr_hand_join(side, f->cards[i]));
    else
        for (int i = more - 1; i < end; i++)
            count_each(f, pr_hand_join(side, f->cards[i]), i, more - 1);
}

static void fill_row(const pr_finisher *f, uint64_t set, uint32_t *row) {
    pr_running_totals totals = pr_subsets_find(f->subsets, set);
    row[BEATEN] = pr_hands_below(totals, f->seat);
    row[MATCHED] = pr_hands_below(totals, f->seat + 1);
    for (uint32_t band = 0, before = 0; band < f->reader->band_count; band++) {
        row[BANDS + band] = pr_hands_below(totals, f->reader->band_starts[band + 1]) - before;
        before += row[BANDS + band];
    }
}

/* Adds `sign` times the row of the hands that contain `part`, which lacks `lacking` cards. */
PR_INLINE void add_row(pr_finisher *f, pr_hand part, int lacking, uint32_t sign) {
    uint32_t *restrict sum = f->sum;
    if (lacking == 0) {
        unsigned rank = pr_ranking_rank(f->reader->rule.ranking, part);
        sum[BEATEN] += sign * (rank < f->seat);
        sum[MATCHED] += sign * (rank <= f->seat);
        sum[BANDS + f->reader->band_of[rank]] += sign;
        return;
    }
    uint64_t set = pr_set_class(part.cards);
    size_t place = pr_set_hash(set, ROW_BITS), width = BANDS + f->reader->band_count;
    uint32_t *row = f->rows + place * width;
    if (PR_UNLIKELY(f->tags[place].set != set || f->tags[place].rank != f->seat)) {
        f->tags[place] = (row_tag){set, f->seat};
        fill_row(f, set, row);
    }
    for (size_t i = 0; i < width; i++)
        sum[i] += sign * row[i];
}

/* Inclusion and exclusion. Given a sum that counts the hands that contain `part`, this takes out
 * those that also contain any of the first `end` cards. Each goes out with the last that it has. */
static void exclude(pr_finisher *f, pr_hand part, int lacking, int end, uint32_t sign) {
    for (int i = 0; i < end; i++) {
        pr_hand more = pr_hand_join(part, f->cards[i]);
        add_row(f, more, lacking - 1, 0u - sign);
        if (i > 0 && lacking > 1)
            exclude(f, more, lacking - 1, i, 0u - sign);
    }
}

/* How many of a band's `hands` are among the weakest `weakest`, if `before` are in lower bands. */
static uint32_t share(uint32_t weakest, uint32_t before, uint32_t hands) {
    return weakest <= before ? 0 : weakest - before < hands ? weakest - before : hands;
}

static void count_by_subsets(pr_finisher *f, pr_hand part, int lacking, uint64_t seen) {
    memset(f->sum, 0, (BANDS + f->reader->band_count) * sizeof *f->sum);
    add_row(f, part, lacking, 1);
    exclude(f, part, lacking, pr_set_list(seen & ~part.cards, f->cards), 1);
    for (uint32_t band = 0, before = 0; band < f->reader->band_count; band++) {
        uint32_t hands = f->sum[BANDS + band], *ways = f->ways + RESULTS * band;
        ways[WIN] = share(f->sum[BEATEN], before, hands);
        ways[LOSS] = hands - share(f->sum[MATCHED], before, hands);
        ways[TIE] = hands - ways[WIN] - ways[LOSS];
        before += hands;
    }
}

const pr_finish *pr_finishes(pr_finisher *f, const pr_step *step, const pr_layout *layout) {
    const pr_reader *reader = f->reader = &f->walk->readers[step->reader];
    PR_ASSERT(reader->band_count <= f->walk->most_bands);
    bool has_dealer = step->source >= 0;
    f->seat = has_dealer ? pr_read_lots(&f->walk->readers[step->source], layout) : UINT16_MAX;
    pr_hand hole = pr_layout_join(layout, reader->hole_lots);
    pr_hand board = pr_layout_join(layout, reader->board_lots);
    if (f->subsets && step->cards > 0) {
        count_by_subsets(f, pr_hand_join(hole, board), step->cards, layout->seen);
    } else {
        memset(f->ways, 0, RESULTS * reader->band_count * sizeof *f->ways);
        f->to_board = reader->board_lots >> step->lot & 1;
        f->other_side = f->to_board ? hole : board;
        int unseen = step->cards ? pr_set_list(layout->unseen, f->cards) : 0;
        count_each(f, f->to_board ? board : hole, unseen, step->cards);
    }
    pr_finish *end = f->finishes;
    uint32_t payoffs = reader->band_count * (has_dealer ? RESULTS : 1);
    for (uint32_t payoff = 0; payoff < payoffs; payoff++) {
        *end = (pr_finish){payoff, f->ways[has_dealer ? payoff : RESULTS * payoff + WIN]};
        end += end->ways > 0;
    }
    end->ways = 0;
    return f->finishes;
}

pr_finisher *pr_finisher_new(const pr_walk *walk, const pr_subsets *subsets) {
    pr_finisher *f = calloc(1, sizeof *f);
    if (!f)
        return NULL;
    size_t width = BANDS + walk->most_bands, rows = subsets ? (size_t)1 << ROW_BITS : 1;
    f->walk = walk;
    f->subsets = subsets;
    f->tags = calloc(rows, sizeof *f->tags);
    f->rows = malloc(rows * width * sizeof *f->rows);
    f->sum = malloc(width * sizeof *f->sum);
    f->ways = malloc(RESULTS * width * sizeof *f->ways);
    f->finishes = malloc(RESULTS * width * sizeof *f->finishes);
    if (f->tags && f->rows && f->sum && f->ways && f->finishes)
        return f;
    pr_finisher_free(f);
    return NULL;
}

void pr_finisher_free(pr_finisher *f) {
    if (!f)
        return;
    free(f->tags);
    free(f->rows);
    free(f->sum);
    free(f->ways);
    free(f->finishes);
    free(f);
}
