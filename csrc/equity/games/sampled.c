/* Sampled equity. Each trial picks the hands of the ranges, and then fills the other holes and the
 * boards from the shuffled stub, which adds no bias for the reason that equity/sampler.c gives.
 *
 * "Sampled equity" (docs/sampling.rst) specifies how each random number is used. That must never
 * change, because seeded results depend on it. */
#include <stdlib.h>
#include <string.h>

#include "equity/games/showdown.h"
#include "equity/picker.h"
#include "equity/stub.h"

/* Trials are dealt, ranked and counted a batch at a time, because three short loops overlap more
 * memory reads than one long one. */
enum { BLOCK = 1024, BATCH = 64 };

/* A place that the stub fills, in a pile of this size. */
typedef struct {
    int pile, size, place;
} gap;

struct pr_game_sampler {
    const pr_game_scenario *scenario;
    uint64_t key_a, key_b;
    pr_stub stub;
    pr_picker picker;
    int gap_count;
    gap gaps[PR_LARGEST_DECK];
};

/* A batch of trials. Each pile has a row of all its cards for each trial, with no gaps between. */
typedef uint8_t pile_rows[PR_GAME_MOST_PILES][BATCH * PR_RULE_MOST_CARDS];

/* Picks a hole for each player who has a range, and returns the set of their cards. */
static uint64_t deal_ranges(const pr_game_sampler *sampler, pr_random *random, pile_rows rows,
                            int trial) {
    pr_hole holes[PR_MOST_PLAYERS], *hole = holes;
    pr_picker_pick(&sampler->picker, random, holes);
    uint64_t taken = 0;
    for (int player = 0; player < sampler->scenario->players; player++)
        if (sampler->scenario->piles[player].is_range) {
            rows[player][PR_HOLE_CARDS * trial] = hole->first;
            rows[player][PR_HOLE_CARDS * trial + 1] = hole->second;
            taken |= pr_hole_cards(*hole++);
        }
    return taken;
}

/* Fills one trial's gaps. */
PR_INLINE void deal_gaps(const gap *gaps, int count, pr_stub *stub, uint64_t taken,
                         pr_random *random, pile_rows rows, int trial) {
    unsigned dealt = 0;
    for (const gap *next = gaps; next < gaps + count; next++) {
        uint8_t card = (uint8_t)pr_stub_deal(stub, &dealt, taken, random);
        rows[next->pile][next->size * trial + next->place] = card;
    }
}

static void deal_batch(const pr_game_sampler *sampler, pr_random *random, pr_stub *stub,
                       pile_rows rows, int trials) {
    int gaps = sampler->gap_count;
    if (sampler->picker.count) {
        for (int trial = 0; trial < trials; trial++) {
            uint64_t taken = deal_ranges(sampler, random, rows, trial);
            deal_gaps(sampler->gaps, gaps, stub, taken, random, rows, trial);
        }
        return;
    }
    /* Storing a card's byte could change the originals, as far as the compiler knows. */
    pr_random own_random = *random;
    pr_stub own_stub = *stub;
    for (int trial = 0; trial < trials; trial++)
        deal_gaps(sampler->gaps, gaps, &own_stub, 0, &own_random, rows, trial);
    *random = own_random;
    *stub = own_stub;
}

/* Does what pr_winners does for a whole batch, in loops that the compiler turns into vectors. */
static void find_winners(uint16_t ranks[][BATCH], int players, uint16_t *restrict winners) {
    uint16_t best[BATCH];
    for (int trial = 0; trial < BATCH; trial++)
        best[trial] = 1, winners[trial] = 0;
    for (int player = 0; player < players; player++)
        for (int trial = 0; trial < BATCH; trial++)
            best[trial] = ranks[player][trial] > best[trial] ? ranks[player][trial] : best[trial];
    for (int player = 0; player < players; player++)
        for (int trial = 0; trial < BATCH; trial++)
            winners[trial] |= ranks[player][trial] == best[trial] ? (uint16_t)(1u << player) : 0;
}

static void count_batch(pr_game_showdown *showdown, pile_rows rows, int trials) {
    const pr_game_scenario *scenario = showdown->scenario;
    int players = scenario->players, contests = showdown->contests;
    uint16_t ranks[PR_MOST_PLAYERS][BATCH] = {0}, winners[PR_MOST_CONTESTS][BATCH];
    for (int board = 0; board < scenario->boards; board++)
        for (int rule = 0; rule < scenario->rule_count; rule++) {
            for (int player = 0; player < players; player++)
                pr_rule_rank_batch(&scenario->rules[rule], rows[player], scenario->piles[0].size,
                                   rows[players + board], scenario->piles[players].size,
                                   (size_t)trials, ranks[player]);
            find_winners(ranks, players, winners[pr_contest(scenario, board, rule)]);
            for (int player = 0; scenario->categories && rule == 0 && player < players; player++)
                for (int trial = 0; trial < trials; trial++)
                    pr_count_category(showdown, player, ranks[player][trial], 1);
        }
    for (int trial = 0; trial < trials; trial++) {
        unsigned sets[PR_MOST_CONTESTS];
        for (int contest = 0; contest < contests; contest++)
            sets[contest] = winners[contest][trial];
        pr_count_winners(showdown, sets, 1);
    }
}

static void sample_block(const pr_game_sampler *sampler, pr_random random, int trials,
                         pile_rows rows, pr_game_showdown *showdown) {
    pr_stub stub = sampler->stub;
    for (; trials > 0; trials -= BATCH) {
        int batch = trials < BATCH ? trials : BATCH;
        deal_batch(sampler, &random, &stub, rows, batch);
        count_batch(showdown, rows, batch);
    }
}

void pr_game_sampler_run(const pr_game_sampler *sampler, uint64_t first, uint64_t end,
                         pr_game_tally *tally) {
    uint64_t size = pr_game_sampler_block(sampler);
    PR_ASSERT(first % size == 0);
    pile_rows rows;
    for (int number = 0; number < pr_pile_count(sampler->scenario); number++) {
        const pr_pile *pile = &sampler->scenario->piles[number];
        for (int trial = 0; trial < BATCH; trial++)
            memcpy(&rows[number][pile->size * trial], pile->cards, (size_t)pile->known);
    }
    pr_game_showdown showdown;
    pr_start_showdown(&showdown, sampler->scenario, tally);
    for (; first < end; first += size)
        sample_block(sampler, pr_random_start(sampler->key_a, sampler->key_b, first / size),
                     (int)(end - first < size ? end - first : size), rows, &showdown);
    pr_finish_showdown(&showdown);
}

uint64_t pr_game_sampler_block(const pr_game_sampler *sampler) {
    return sampler->picker.guide ? 1 : BLOCK;
}

double pr_game_sampler_seconds(const pr_game_sampler *sampler) {
    const pr_game_scenario *scenario = sampler->scenario;
    return sampler->picker.seconds + 30e-9 + scenario->players * pr_rank_player_seconds(scenario);
}

pr_game_sampler *pr_game_sampler_new(const pr_game_scenario *scenario, uint64_t key_a,
                                     uint64_t key_b) {
    pr_game_sampler *sampler = calloc(1, sizeof *sampler);
    if (!sampler)
        return NULL;
    sampler->scenario = scenario;
    sampler->key_a = key_a;
    sampler->key_b = key_b;
    for (int i = 0; i < scenario->live_count; i++)
        sampler->stub.cards[sampler->stub.size++] = scenario->live[i];
    for (int pile = 0; pile < pr_pile_count(scenario); pile++) {
        int size = scenario->piles[pile].size;
        for (int place = size - pr_pile_missing(&scenario->piles[pile]); place < size; place++) {
            PR_ASSERT(sampler->gap_count < PR_LARGEST_DECK);
            sampler->gaps[sampler->gap_count++] = (gap){pile, size, place};
        }
    }
    for (unsigned i = 0; scenario->ranges && i < scenario->ranges->players; i++)
        sampler->picker.ranges[sampler->picker.count++] = &scenario->ranges->ranges[i];
    if (pr_picker_prepare(&sampler->picker))
        return sampler;
    pr_game_sampler_free(sampler);
    return NULL;
}

void pr_game_sampler_free(pr_game_sampler *sampler) {
    pr_guide_free(sampler->picker.guide);
    free(sampler);
}
