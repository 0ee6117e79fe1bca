/* Exact equity of one range against another, by the board sweep. */
#include <stdlib.h>

#include "boards/boards.h"
#include "equity/showdown.h"

/* One number for each of the two players. */
typedef pr_two_doubles both;

PR_INLINE both plus(both a, both b) {
    return PR_BOTH(both, a, +, b);
}

PR_INLINE both minus(both a, both b) {
    return PR_BOTH(both, a, -, b);
}

typedef struct {
    uint8_t cards[PR_LARGEST_BOARD], multiplicity;
} packed_board;

struct pr_duel {
    const pr_scenario *scenario;
    size_t hole_count, board_count, board_room;
    pr_hole holes[PR_HOLES]; /* those of either range */
    both weights[PR_HOLES];
    packed_board boards[];
};

/* The weight of the holes passed so far: of them all, and of those that hold each card. */
typedef struct {
    both all, with_card[PR_CARDS];
} running_totals;

/* The weight of the holes passed so far that share no card with this hole. If this hole has itself
 * been passed, it is subtracted twice, once for each card, and the caller must add it back once. */
PR_INLINE both rivals_of(const running_totals *passed, pr_hole hole) {
    return minus(minus(passed->all, passed->with_card[hole.first]), passed->with_card[hole.second]);
}

/* For each player, the weight of the deals in which that player holds this hole and the other
 * player holds one of its rivals. */
PR_INLINE both against(both weight, both rivals) {
    both swapped = PR_TWO(both, PR_AT(rivals, 1), PR_AT(rivals, 0));
    return PR_BOTH(both, weight, *, swapped);
}

static void tally_categories(const pr_duel *duel, const pr_sweep *sweep, size_t count,
                             const running_totals *passed, unsigned boards, pr_tally *tally) {
    for (size_t i = 0; i < count; i++) {
        unsigned hole = sweep->order[i], category = pr_category_of(sweep->rank[hole]);
        both weight = duel->weights[hole];
        both deals = against(weight, plus(rivals_of(passed, duel->holes[hole]), weight));
        for (unsigned player = 0; player < 2; player++)
            tally->categories[player][category] += boards * PR_AT(deals, player);
    }
}

static void tally_board(const pr_duel *duel, pr_sweep *sweep, packed_board packed,
                        pr_tally *tally) {
    pr_hand board = pr_hand_empty();
    for (int i = 0; i < PR_LARGEST_BOARD; i++)
        board = pr_hand_add(board, packed.cards[i]);
    size_t count = pr_sweep_board(sweep, board, duel->holes, duel->hole_count);
    running_totals passed = {0};
    both weaker[PR_HOLES], wins = {0}, ties = {0};
    for (size_t group = 0, start = 0; group < sweep->group_count; group++) {
        size_t end = sweep->groups[group].end;
        for (size_t i = start; i < end; i++)
            weaker[i] = rivals_of(&passed, duel->holes[sweep->order[i]]);
        /* Each tie is counted once, when the later of its two holes is passed. */
        for (size_t i = start; i < end; i++) {
            pr_hole hole = duel->holes[sweep->order[i]];
            both weight = duel->weights[sweep->order[i]];
            wins = plus(wins, against(weight, weaker[i]));
            ties = plus(ties, against(weight, minus(rivals_of(&passed, hole), weaker[i])));
            passed.all = plus(passed.all, weight);
            passed.with_card[hole.first] = plus(passed.with_card[hole.first], weight);
            passed.with_card[hole.second] = plus(passed.with_card[hole.second], weight);
        }
        start = end;
    }
    pr_tally_add(tally, 1, packed.multiplicity * PR_AT(wins, 0));
    pr_tally_add(tally, 2, packed.multiplicity * PR_AT(wins, 1));
    pr_tally_add(tally, 3, packed.multiplicity * (PR_AT(ties, 0) + PR_AT(ties, 1)));
    if (duel->scenario->categories)
        tally_categories(duel, sweep, count, &passed, packed.multiplicity, tally);
}

void pr_duel_run(const pr_duel *duel, uint64_t slice, uint64_t slices, pr_tally *tally) {
    PR_ASSERT(slice < slices);
    pr_sweep sweep = {0};
    uint64_t end = duel->board_count * (slice + 1) / slices;
    for (uint64_t i = duel->board_count * slice / slices; i < end; i++)
        tally_board(duel, &sweep, duel->boards[i], tally);
}

static void list_holes(pr_duel *duel) {
    PR_ASSERT(duel->scenario->players == 2);
    uint16_t places[PR_HOLES] = {0}; /* counted from 1 */
    duel->hole_count = 0;
    for (unsigned player = 0; player < 2; player++) {
        const pr_range *range = &duel->scenario->ranges[player];
        for (unsigned i = 0; i < range->count; i++) {
            uint16_t *place = &places[pr_hole_index(range->holes[i].first, range->holes[i].second)];
            if (*place == 0) {
                PR_ASSERT(duel->hole_count < PR_HOLES);
                duel->holes[duel->hole_count] = range->holes[i];
                duel->weights[duel->hole_count] = (both){0};
                *place = (uint16_t)++duel->hole_count;
            }
            PR_AT(duel->weights[*place - 1], player) = range->weights[i];
        }
    }
}

static void list_board(void *context, pr_hand board, unsigned multiplicity) {
    pr_duel *duel = context;
    size_t place = duel->board_count++;
    if (place >= duel->board_room)
        return; /* pr_duel_new sees the count, and fails */
    PR_ASSERT(multiplicity <= UINT8_MAX);
    packed_board *packed = &duel->boards[place];
    packed->multiplicity = (uint8_t)multiplicity;
    for (int i = 0; i < PR_LARGEST_BOARD; i++, board.cards &= board.cards - 1)
        packed->cards[i] = pr_card_at(pr_lowest_bit(board.cards));
}

static double count_boards(const pr_scenario *scenario) {
    return pr_choices(pr_count_cards(scenario->live), scenario->missing);
}

pr_duel *pr_duel_new(const pr_scenario *scenario) {
    size_t room = (size_t)count_boards(scenario);
    pr_duel *duel = malloc(sizeof *duel + room * sizeof(packed_board));
    if (!duel)
        return NULL;
    duel->scenario = scenario;
    duel->board_count = 0;
    duel->board_room = room;
    list_holes(duel);
    pr_each_board(scenario->board, scenario->live, scenario->missing, scenario->suit_group,
                  list_board, duel);
    if (duel->board_count <= room)
        return duel;
    free(duel);
    return NULL;
}

void pr_duel_free(pr_duel *duel) {
    free(duel);
}

/* The constants are nanoseconds, as in pr_matchup_seconds. */
double pr_duel_seconds(const pr_scenario *scenario) {
    pr_duel duel = {.scenario = scenario};
    list_holes(&duel);
    unsigned group_sizes[PR_SUITS] = {0}, relabellings = 1;
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        relabellings *= ++group_sizes[scenario->suit_group[suit]];
    double each_board = 300 + (scenario->categories ? 19 : 14) * (double)duel.hole_count;
    return 1e-9 * each_board * count_boards(scenario) / relabellings;
}
