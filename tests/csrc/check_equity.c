/* Runs each method of csrc/equity/ without Python, for the sanitizers and for other processors. */
#include <stdio.h>
#include <stdlib.h>

#include "api/library.h"
#include "check.h"
#include "equity/scenario.h"

enum { TEN = 32, KING = 44, ACE = 48, TRIALS = 3000 };

typedef uint64_t weight_rule(unsigned player, unsigned high, unsigned low);

static uint64_t any_hand(unsigned player, unsigned high, unsigned low) {
    (void)player, (void)high, (void)low;
    return 1;
}

static uint64_t known_hand(unsigned player, unsigned high, unsigned low) {
    return high == 51 - 2 * player && low == 5 + player;
}

static uint64_t lopsided(unsigned player, unsigned high, unsigned low) {
    return low >= TEN ? (high * low + player) % 4 : 0;
}

static uint64_t ace_or_king(unsigned player, unsigned high, unsigned low) {
    return high >= KING ? 1 + (low + player) % 3 : 0;
}

static uint64_t one_favourite(unsigned player, unsigned high, unsigned low) {
    return high == ACE && low == KING ? 1000000000000 : low >= TEN ? 1 + player : 0;
}

/* The board is the lowest cards of the deck. */
static pr_scenario *new_scenario(weight_rule *rule, unsigned players, unsigned board) {
    uint8_t cards[PR_CARDS];
    uint64_t *weights = malloc(players * PR_HOLES * sizeof *weights), *next = weights;
    for (uint8_t card = 0; card < PR_CARDS; card++)
        cards[card] = card;
    for (unsigned player = 0; player < players; player++)
        for (unsigned high = 1; high < PR_CARDS; high++)
            for (unsigned low = 0; low < high; low++)
                *next++ = rule(player, high, low);
    pr_scenario *scenario =
        pr_scenario_new(cards + board, PR_CARDS - board, cards, board, weights, players, true);
    free(weights);
    return scenario;
}

/* Both methods add whole numbers, so they agree to the last bit. */
static void check_exact(weight_rule *rule, unsigned board) {
    pr_scenario *scenario = new_scenario(rule, 2, board);
    pr_duel *duel = pr_duel_new(scenario);
    pr_tally dealt = {0}, swept = {0};
    CHECK(pr_deals_seconds(scenario) > 0 && pr_duel_seconds(scenario) > 0);
    for (unsigned slice = 0; slice < 7; slice++) {
        pr_deals_run(scenario, slice, 7, &dealt);
        pr_duel_run(duel, slice, 7, &swept);
    }
    CHECK(dealt.deals > 0 && dealt.deals == swept.deals);
    for (unsigned player = 0; player < 2; player++)
        for (unsigned i = 0; i < PR_CATEGORY_COUNT; i++) {
            CHECK(dealt.splits[player][i] == swept.splits[player][i]);
            CHECK(dealt.categories[player][i] == swept.categories[player][i]);
        }
    pr_duel_free(duel);
    pr_scenario_free(scenario);
}

/* `wins` are the first player's, as recorded on x86-64: every platform must sample the same deals.
 */
static void check_sample(weight_rule *rule, unsigned players, double wins) {
    pr_scenario *scenario = new_scenario(rule, players, 0);
    CHECK(pr_scenario_can_deal(scenario) && pr_deals_seconds(scenario) > 0);
    pr_sampler *sampler = pr_sampler_new(scenario, 1, 2);
    pr_tally tally = {0};
    CHECK(pr_sampler_seconds(sampler) < 1);
    pr_sampler_run(sampler, 0, TRIALS, &tally);
    CHECK(tally.deals == TRIALS && tally.splits[0][0] == wins);
    pr_sampler_free(sampler);
    pr_scenario_free(scenario);
}

/* Aces against kings on 2c 7c Qc: the kings need one of two kings, and no ace with it. */
static void check_known_hands(void) {
    static const uint8_t HOLES[] = {ACE + 1, ACE + 2, KING + 1, KING + 2};
    uint64_t board = 1 | 1 << 5 | 1 << 10, stub = pr_deck_cards(PR_ALL_FACES) - board;
    for (unsigned i = 0; i < sizeof HOLES; i++)
        stub -= pr_tables.card[HOLES[i]].cards;
    pr_tally tally = {0};
    pr_known_run(HOLES, 2, board, stub, &tally);
    CHECK(tally.deals == PR_CHOOSE_2(45));
    /* Any two of the ten clubs put a flush on the board, which splits the pot. */
    CHECK(tally.splits[0][1] == PR_CHOOSE_2(10) && tally.splits[1][1] == PR_CHOOSE_2(10));
    /* Both kings, or one with any of 41 other cards, less the king of clubs with 8 more clubs. */
    CHECK(tally.splits[1][0] == 1 + 2 * 41 - 8);
}

int main(void) {
    CHECK(pr_start(PR_KERNEL_PORTABLE));
    check_exact(known_hand, 0);
    check_exact(lopsided, 3);
    check_exact(any_hand, 5);
    check_known_hands();
    check_sample(known_hand, 10, 5);
    check_sample(any_hand, 10, 259);
    check_sample(lopsided, 3, 923);
    check_sample(lopsided, 10, 263);
    check_sample(ace_or_king, 8, 333);
    check_sample(one_favourite, 4, 792);
    pr_scenario *crowded = new_scenario(ace_or_king, 10, 0);
    CHECK(!pr_scenario_can_deal(crowded));
    pr_scenario_free(crowded);
    puts("equity passes");
}
