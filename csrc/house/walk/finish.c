#include "house/walk/finish.h"

#include <stdlib.h>
#include <string.h>

#include "house/walk/exclusion.h"

enum { WIN, TIE, LOSS, RESULTS };

struct pr_finisher {
    const pr_walk *walk;
    pr_excluder *excluder; /* NULL if there is no table */
    uint32_t *ways;        /* by band and result */
    pr_finish *finishes;

    /* The count in progress. */
    const pr_reader *reader;
    unsigned seat; /* its rank; with no dealer, one that beats every hand */
    bool to_board;
    pr_hand other_side, cards[PR_LARGEST_DECK];
};

static unsigned grid_class(pr_hand two) {
    if (two.cards == 0)
        return 0;
    unsigned a = pr_set_first(two.cards), b = pr_set_first(two.cards & (two.cards - 1));
    unsigned high = pr_higher(a, b) / PR_SUITS, low = a / PR_SUITS + b / PR_SUITS - high;
    return a % PR_SUITS == b % PR_SUITS ? PR_FACES * high + low : PR_FACES * low + high;
}

unsigned pr_read_apart(const pr_reader *reader, pr_hand hole, pr_hand board) {
    if (reader->kind == PR_READER_UNRANKED)
        return 0;
    if (reader->kind == PR_READER_GRID)
        return PR_WALK_GRID * grid_class(hole) + grid_class(board);
    return pr_grade_fitting(&reader->rule, reader->traits, hole.cards, board.cards);
}

uint32_t pr_listed_band(const pr_reader *reader, uint64_t hole, uint64_t board,
                        uint32_t otherwise) {
    const pr_listed_hand *at = reader->listed, *end = at + reader->listed_count;
    for (uint32_t left = reader->listed_count; left > 1; left -= left / 2)
        at += at[left / 2 - 1].cards < (hole | board) ? left / 2 : 0;
    for (; at < end && at->cards == (hole | board); at++)
        if (!(at->hole & ~hole))
            return (uint32_t)at->band;
    return otherwise;
}

PR_INLINE unsigned result_against(const pr_finisher *f, unsigned value) {
    unsigned rank = value & PR_GRADE_RANK;
    return (rank >= f->seat) + (rank > f->seat);
}

PR_INLINE void count_hand(pr_finisher *f, pr_hand side) {
    pr_hand hole = f->to_board ? f->other_side : side, board = f->to_board ? side : f->other_side;
    unsigned value = pr_read_hand(f->reader, hole, board);
    f->ways[RESULTS * pr_read_band(f->reader, value, hole, board) + result_against(f, value)]++;
}

/* Tries each way to add `more` of the first `end` cards. */
static void count_each(pr_finisher *f, pr_hand side, int end, int more) {
    if (more == 1)
        for (int i = 0; i < end; i++)
            count_hand(f, pr_hand_join(side, f->cards[i]));
    else
        for (int i = more - 1; i < end; i++)
            count_each(f, pr_hand_join(side, f->cards[i]), i, more - 1);
}

/* How many of a band's `hands` are among the weakest `weakest`, if `before` are in lower bands. */
static uint32_t share(uint32_t weakest, uint32_t before, uint32_t hands) {
    return weakest <= before ? 0 : weakest - before < hands ? weakest - before : hands;
}

static void split_by_result(pr_finisher *f, const uint32_t *row) {
    uint32_t beaten = row[PR_ROW_BEATEN], matched = row[PR_ROW_MATCHED];
    for (uint32_t band = 0, before = 0; band < f->reader->band_count; band++) {
        uint32_t hands = row[PR_ROW_BANDS + band], *ways = f->ways + RESULTS * band;
        ways[WIN] = share(beaten, before, hands);
        ways[LOSS] = hands - share(matched, before, hands);
        ways[TIE] = hands - ways[WIN] - ways[LOSS];
        before += hands;
    }
}

/* A subset table counts by value alone. This moves each listed hand that can still be made of
 * `part` to its own band. */
static void move_listed(pr_finisher *f, uint64_t part, uint64_t excluded) {
    const pr_reader *reader = f->reader;
    for (uint32_t i = 0; i < reader->listed_count; i++) {
        const pr_listed_hand *hand = &reader->listed[i];
        if ((hand->cards & (part | excluded)) != part)
            continue;
        unsigned value = pr_read_hand(reader, pr_set_hand(hand->cards), pr_hand_empty());
        f->ways[RESULTS * reader->band_of[value] + result_against(f, value)]--;
        f->ways[RESULTS * hand->band + result_against(f, value)]++;
    }
}

const pr_finish *pr_finishes(pr_finisher *f, const pr_step *step, const pr_layout *layout) {
    const pr_reader *reader = f->reader = &f->walk->readers[step->reader];
    bool has_dealer = step->source >= 0;
    f->seat = has_dealer ? pr_read_piles(&f->walk->readers[step->source], layout) & PR_GRADE_RANK
                         : UINT16_MAX;
    pr_hand hole = pr_layout_join(layout, reader->hole_piles);
    pr_hand board = pr_layout_join(layout, reader->board_piles);
    pr_finish *end = f->finishes;
    if (step->cards == 0) { /* there is one way, so the other bands need no count */
        unsigned value = pr_read_hand(reader, hole, board);
        uint32_t band = pr_read_band(reader, value, hole, board);
        end[0] = (pr_finish){has_dealer ? RESULTS * band + result_against(f, value) : band, 1};
        end[1].ways = 0;
        return end;
    }
    uint64_t excluded = layout->seen & ~(hole.cards | board.cards);
    if (f->excluder && pr_count_bits(excluded) <= PR_WALK_MOST_EXCLUDED) {
        pr_hand part = pr_hand_join(hole, board);
        split_by_result(f, pr_count_excluding(f->excluder, part, step->cards, excluded, f->seat));
        move_listed(f, part.cards, excluded);
    } else {
        memset(f->ways, 0, RESULTS * reader->band_count * sizeof *f->ways);
        f->to_board = reader->board_piles >> step->pile & 1;
        f->other_side = f->to_board ? hole : board;
        int unseen = pr_set_list(layout->unseen, f->cards);
        count_each(f, f->to_board ? board : hole, unseen, step->cards);
    }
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
    uint32_t most_bands = 0;
    const pr_reader *reader = NULL;
    for (const pr_step *step = walk->steps; step < walk->steps + walk->step_count; step++)
        if (step->kind == PR_STEP_FINISH) {
            reader = step->cards ? &walk->readers[step->reader] : reader;
            most_bands = pr_higher(most_bands, walk->readers[step->reader].band_count);
        }
    PR_ASSERT(reader || !subsets);
    f->walk = walk;
    f->excluder = subsets ? pr_excluder_new(subsets, reader) : NULL;
    f->ways = malloc((RESULTS * most_bands + 1) * sizeof *f->ways);
    f->finishes = malloc((RESULTS * most_bands + 1) * sizeof *f->finishes);
    if ((f->excluder || !subsets) && f->ways && f->finishes)
        return f;
    pr_finisher_free(f);
    return NULL;
}

void pr_finisher_free(pr_finisher *f) {
    if (!f)
        return;
    pr_excluder_free(f->excluder);
    free(f->ways);
    free(f->finishes);
    free(f);
}
