/* Runs csrc/equity/games/ without Python, for the sanitizers and for other processors. */
#include <string.h>

#include "api/library.h"
#include "check.h"
#include "equity/games/showdown.h"

static const pr_rule HIGH = {PR_RANKING_HIGH, 0, 1}, OMAHA = {PR_RANKING_HIGH, 2, 1},
                     OMAHA_LOW = {PR_RANKING_ACE_TO_FIVE, 2, 6120},
                     BADUGI = {PR_RANKING_BADUGI, 0, 1};

/* `piles` has the known cards of each hole and then of each board, with a slash after each. */
static pr_game_scenario set_up(int players, int hole_size, int board_size, const char *piles) {
    static const char faces[] = "23456789TJQKA", suits[] = "cdhs";
    pr_game_scenario scenario = {.players = players, .boards = -players, .categories = true};
    bool is_known[PR_CARDS] = {0};
    for (pr_pile *pile = scenario.piles; *piles; piles++, pile++, scenario.boards++) {
        pile->size = scenario.boards < 0 ? hole_size : board_size;
        for (; *piles != '/'; piles += 2) {
            int card =
                (int)(4 * (strchr(faces, piles[0]) - faces) + (strchr(suits, piles[1]) - suits));
            is_known[pile->cards[pile->known++] = (uint8_t)card] = true;
        }
    }
    for (uint8_t card = 0; card < PR_CARDS; card++)
        if (!is_known[card])
            scenario.live[scenario.live_count++] = card;
    return scenario;
}

static void add_rule(pr_game_scenario *scenario, pr_rule rule) {
    pr_rule_prepare(&rule);
    scenario->rules[scenario->rule_count++] = rule;
}

/* Checks that there are this many deals, and that a sample comes near the first player's share,
 * which it returns in whole pots. */
static double check(const pr_game_scenario *scenario, double deals) {
    enum { TRIALS = 3000 };
    pr_game_tally exact = {0}, sample = {0};
    uint64_t slices = pr_game_deals_slices(scenario, 1e-3);
    for (uint64_t slice = 0; slice < slices; slice++)
        pr_game_deals_run(scenario, slice, slices, &exact);
    pr_game_sampler *sampler = pr_game_sampler_new(scenario, 1, 2);
    CHECK(pr_game_sampler_seconds(sampler) < 1);
    pr_game_sampler_run(sampler, 0, TRIALS, &sample);
    pr_game_sampler_free(sampler);
    CHECK(exact.deals == deals && sample.deals == TRIALS);
    double pot = PR_BOARD_UNITS * scenario->boards;
    double gap = (exact.players[0].units / deals - sample.players[0].units / TRIALS) / pot;
    CHECK(gap > -0.04 && gap < 0.04);
    return exact.players[0].units / pot;
}

static void check_most_contests(void) {
    pr_game_scenario most = set_up(10, 2, 5,
                                   "AsAh/KsKh/QsQh/JsJh/TsTh/9s9h/8s8h/7s7h/6s6h/5s/"
                                   "AcKcQcJcTc/AdKdQdJdTd/2s3s4s2h/");
    add_rule(&most, HIGH);
    add_rule(&most, OMAHA);
    add_rule(&most, OMAHA_LOW);
    add_rule(&most, HIGH);
    check(&most, 19 * 18);
    most.rules[3] = BADUGI;
    pr_rule_prepare(&BADUGI);
    check(&most, 19 * 18);
}

/* The first player holds any of the six pairs of aces. */
static void check_range(void) {
    pr_game_scenario scenario = set_up(2, 2, 5, "/Kd/2c3d7h/");
    add_rule(&scenario, OMAHA);
    uint64_t weights[PR_HOLES] = {0};
    for (unsigned high = 49; high < PR_CARDS; high++)
        for (unsigned low = 48; low < high; low++)
            weights[pr_hole_index(high, low)] = 1;
    pr_scenario *ranges =
        pr_scenario_new(scenario.live, (size_t)scenario.live_count, NULL, 0, weights, 1, false);
    scenario.ranges = ranges;
    scenario.piles[0].is_range = true;
    check(&scenario, 6 * 46 * PR_CHOOSE_2(45));
    pr_scenario_free(ranges);
}

/* The shares are those that the poker-equity package counts. */
int main(void) {
    CHECK(pr_start(PR_KERNEL_PORTABLE));
    pr_game_scenario omaha = set_up(2, 4, 5, "AsAh2s3h/KdKcQdJc//");
    add_rule(&omaha, OMAHA);
    add_rule(&omaha, OMAHA_LOW);
    CHECK(check(&omaha, 1086008) == 753423);
    pr_game_scenario stud = set_up(2, 7, 0, "AsAh7d4c2s/KhQh9h5h3c//");
    add_rule(&stud, HIGH);
    CHECK(check(&stud, 671580) == 400605);
    check_most_contests();
    check_range();
    puts("game equity passes");
}
