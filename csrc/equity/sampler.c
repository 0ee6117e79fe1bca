/* Sampled equity. Each trial first picks the hands of the players who have ranges. Players who may
 * hold any hand, and then the board, take their cards from the shuffled stub. Those cards cannot
 * collide, and there are equally many ways to deal them whatever the ranges took, so this order
 * adds no bias.
 *
 * "Sampled equity" (docs/sampling.rst) specifies how each random number is used. That must never
 * change, because seeded results depend on it. */
#include <stdlib.h>
#include <string.h>

#include "equity/picker.h"
#include "equity/showdown.h"
#include "equity/stub.h"

enum { BLOCK = 1024 };

struct pr_sampler {
    const pr_scenario *scenario;
    uint64_t key_a, key_b;
    pr_hand known_holes[PR_MOST_PLAYERS];
    pr_stub unknown;
    unsigned open_count;
    uint8_t open_players[PR_MOST_PLAYERS];   /* those who may hold any hand, all equally likely */
    uint8_t ranged_players[PR_MOST_PLAYERS]; /* those whose hands the picker picks */
    pr_picker picker;
};

PR_INLINE pr_hand deal_card(pr_stub *cards, unsigned *dealt, uint64_t taken, pr_random *random) {
    return pr_tables.card[pr_stub_deal(cards, dealt, taken, random)];
}

/* Picks a hole for each player who has a range, and returns the set of their cards. */
PR_INLINE uint64_t deal_ranges(const pr_sampler *sampler, pr_random *random, pr_hand *holes) {
    pr_hole dealt[PR_MOST_PLAYERS];
    pr_random lent = *random; /* a copy, so that the original can stay in registers */
    pr_picker_pick(&sampler->picker, &lent, dealt);
    *random = lent;
    uint64_t taken = 0;
    for (unsigned i = 0; i < sampler->picker.count; i++) {
        holes[sampler->ranged_players[i]] = pr_hole_hand(dealt[i]);
        taken |= pr_hole_cards(dealt[i]);
    }
    return taken;
}

PR_INLINE void count_showdown(const pr_hand *holes, pr_hand board, unsigned players,
                              bool categories, pr_counts *counts) {
    pr_lead lead = {0};
    for (unsigned player = 0; player < players; player++) {
        unsigned rank = pr_hand_rank(pr_hand_join(board, holes[player]));
        pr_show(&lead, player, rank);
        if (categories)
            counts->categories[player][pr_category_of(rank)]++;
    }
    counts->winners[lead.players]++;
}

PR_INLINE pr_hand deal_board(const pr_scenario *scenario, pr_stub *cards, unsigned dealt,
                             uint64_t taken, pr_random *random) {
    pr_hand board = scenario->board;
    for (unsigned i = 0; i < scenario->missing; i++)
        board = pr_hand_join(board, deal_card(cards, &dealt, taken, random));
    return board;
}

static void play_block(const pr_sampler *sampler, pr_random random, size_t trials,
                       pr_counts *counts) {
    const pr_scenario *scenario = sampler->scenario;
    pr_stub cards = sampler->unknown;
    pr_hand holes[PR_MOST_PLAYERS];
    memcpy(holes, sampler->known_holes, sizeof holes);
    for (size_t trial = 0; trial < trials; trial++) {
        uint64_t taken = sampler->picker.count ? deal_ranges(sampler, &random, holes) : 0;
        unsigned dealt = 0;
        for (unsigned i = 0; i < sampler->open_count; i++) {
            pr_hand first = deal_card(&cards, &dealt, taken, &random);
            holes[sampler->open_players[i]] =
                pr_hand_join(first, deal_card(&cards, &dealt, taken, &random));
        }
        pr_hand board = deal_board(scenario, &cards, dealt, taken, &random);
        count_showdown(holes, board, scenario->players, scenario->categories, counts);
    }
}

/* A faster play_block for when every hand is known. It deals all the boards first, so that a
 * mispredicted flush does not hold up the shuffle. */
static void play_known_hands(const pr_sampler *sampler, pr_random random, size_t trials,
                             pr_counts *counts) {
    PR_ASSERT(trials <= BLOCK);
    const pr_scenario *scenario = sampler->scenario;
    pr_stub cards = sampler->unknown;
    pr_hand boards[BLOCK];
    for (size_t trial = 0; trial < trials; trial++)
        boards[trial] = deal_board(scenario, &cards, 0, 0, &random);
    for (size_t trial = 0; trial < trials; trial++)
        if (scenario->players == 2 && !scenario->categories)
            count_showdown(sampler->known_holes, boards[trial], 2, false, counts);
        else
            count_showdown(sampler->known_holes, boards[trial], scenario->players,
                           scenario->categories, counts);
}

void pr_sampler_run(const pr_sampler *sampler, uint64_t first, uint64_t end, pr_tally *tally) {
    PR_ASSERT(first % pr_sampler_block(sampler) == 0);
    pr_counts counts = {0};
    for (uint64_t size = pr_sampler_block(sampler); first < end; first += size) {
        pr_random random = pr_random_start(sampler->key_a, sampler->key_b, first / size);
        size_t trials = (size_t)(end - first < size ? end - first : size);
        if (sampler->picker.count || sampler->open_count)
            play_block(sampler, random, trials, &counts);
        else
            play_known_hands(sampler, random, trials, &counts);
    }
    pr_tally_take(tally, &counts, sampler->scenario, 1);
}

/* A guided trial can take milliseconds, and Ctrl-C must wait for a block to end, so each guided
 * trial is a block by itself. */
uint64_t pr_sampler_block(const pr_sampler *sampler) {
    return sampler->picker.guide ? 1 : BLOCK;
}

double pr_sampler_seconds(const pr_sampler *sampler) {
    return sampler->picker.seconds + 1e-9 * (10 + 10 * sampler->scenario->players);
}

static void set_known_hands_aside(pr_sampler *sampler) {
    const pr_scenario *scenario = sampler->scenario;
    uint64_t unknown = scenario->live;
    for (unsigned player = 0; player < scenario->players; player++)
        if (scenario->ranges[player].count == 1) {
            sampler->known_holes[player] = pr_hole_hand(scenario->ranges[player].holes[0]);
            unknown &= ~sampler->known_holes[player].cards;
        }
    for (uint16_t card = 0; card < PR_CARDS; card++)
        if (pr_tables.card[card].cards & unknown)
            sampler->unknown.cards[sampler->unknown.size++] = card;
}

static bool is_open(const pr_range *range, unsigned unknown_cards) {
    bool open = range->count == pr_choices(unknown_cards, 2);
    for (unsigned hand = 0; open && hand < range->count; hand++)
        open = range->weights[hand] == 1;
    return open;
}

pr_sampler *pr_sampler_new(const pr_scenario *scenario, uint64_t key_a, uint64_t key_b) {
    pr_sampler *sampler = calloc(1, sizeof *sampler);
    if (!sampler)
        return NULL;
    sampler->scenario = scenario;
    sampler->key_a = key_a;
    sampler->key_b = key_b;
    set_known_hands_aside(sampler);
    for (uint8_t player = 0; player < scenario->players; player++) {
        const pr_range *range = &scenario->ranges[player];
        if (range->count == 1)
            continue;
        if (is_open(range, sampler->unknown.size)) {
            sampler->open_players[sampler->open_count++] = player;
        } else {
            sampler->ranged_players[sampler->picker.count] = player;
            sampler->picker.ranges[sampler->picker.count++] = range;
        }
    }
    if (pr_picker_prepare(&sampler->picker))
        return sampler;
    pr_sampler_free(sampler);
    return NULL;
}

void pr_sampler_free(pr_sampler *sampler) {
    pr_guide_free(sampler->picker.guide);
    free(sampler);
}
