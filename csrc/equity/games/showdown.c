#include "equity/games/showdown.h"

#include <string.h>

_Static_assert(PR_BOARD_UNITS == 12 * 2520 && PR_GAME_MOST_RULES == 4 && PR_MOST_PLAYERS == 10,
               "1 to 4 divide 12, and 1 to 10 divide 2,520");

void pr_start_showdown(pr_game_showdown *showdown, const pr_game_scenario *scenario,
                       pr_game_tally *tally) {
    PR_ASSERT(scenario->players >= 2 && scenario->players <= PR_MOST_PLAYERS);
    PR_ASSERT(scenario->boards >= 1 && scenario->boards <= PR_GAME_MOST_BOARDS);
    PR_ASSERT(scenario->rule_count >= 1 && scenario->rule_count <= PR_GAME_MOST_RULES);
    showdown->scenario = scenario;
    showdown->tally = tally;
    showdown->contests = scenario->boards * scenario->rule_count;
    int bits = showdown->contests * scenario->players;
    showdown->counts_outcomes = bits <= PR_OUTCOME_BITS;
    if (showdown->counts_outcomes)
        memset(showdown->outcomes, 0, sizeof(double) << bits);
    for (int pile = 0; pile < pr_pile_count(scenario); pile++)
        if (scenario->piles[pile].known == scenario->piles[pile].size)
            pr_place_pile(showdown, pile, scenario->piles[pile].cards);
}

/* Shares one board's part of the pot equally among the rules under which somebody qualifies, and
 * each of those shares among its winners. */
static void share_board(const pr_game_scenario *scenario, const unsigned *winners,
                        unsigned *units) {
    unsigned shares = 0;
    for (int rule = 0; rule < scenario->rule_count; rule++)
        shares += winners[rule] != 0;
    PR_ASSERT(shares > 0);
    for (int rule = 0; rule < scenario->rule_count; rule++)
        for (unsigned left = winners[rule]; left; left &= left - 1)
            units[pr_lowest_bit(left)] += PR_BOARD_UNITS / (shares * pr_count_bits(winners[rule]));
}

void pr_share_pot(pr_game_showdown *showdown, const unsigned *winners, double deals) {
    const pr_game_scenario *scenario = showdown->scenario;
    pr_player_tally *tallies = showdown->tally->players;
    unsigned units[PR_MOST_PLAYERS] = {0}, whole_pot = PR_BOARD_UNITS * (unsigned)scenario->boards;
    for (int board = 0; board < scenario->boards; board++, winners += scenario->rule_count) {
        share_board(scenario, winners, units);
        for (int rule = 0; rule < scenario->rule_count; rule++)
            for (unsigned left = winners[rule]; left; left &= left - 1)
                tallies[pr_lowest_bit(left)].by_rule[rule] += deals;
    }
    showdown->tally->deals += deals;
    for (int player = 0; player < scenario->players; player++) {
        double taken = units[player];
        tallies[player].units += deals * taken;
        tallies[player].squared_units += deals * taken * taken;
        tallies[player].scoops += deals * (units[player] == whole_pot);
        tallies[player].splits += deals * (units[player] > 0 && units[player] < whole_pot);
    }
}

void pr_finish_showdown(pr_game_showdown *showdown) {
    if (!showdown->counts_outcomes)
        return;
    int players = showdown->scenario->players;
    for (unsigned outcome = 0; outcome < 1u << showdown->contests * players; outcome++) {
        if (showdown->outcomes[outcome] == 0)
            continue;
        unsigned winners[PR_MOST_CONTESTS];
        for (int contest = 0; contest < showdown->contests; contest++)
            winners[contest] = outcome >> contest * players & ((1u << players) - 1);
        pr_share_pot(showdown, winners, showdown->outcomes[outcome]);
    }
}

void pr_count_category(pr_game_showdown *showdown, int player, unsigned rank, double deals) {
    double *categories = showdown->tally->players[player].categories;
    if (rank)
        categories[pr_rule_category(&showdown->scenario->rules[0], rank)] += deals;
}

/* This follows the cases of pr_rule_rank. */
static double rank_seconds(const pr_rule *rule, unsigned hole, unsigned board) {
    if (pr_rule_is_by_pairs(rule))
        return 1e-9 * (8 + pr_choices(hole, 2));
    unsigned size = (unsigned)pr_ranking_hand_size(rule->ranking), own = (unsigned)rule->from_hole;
    double hands = 1;
    if (own)
        hands = pr_choices(hole, own) * pr_choices(board, size - own);
    else if (hole + board > PR_MOST_CARDS)
        hands = pr_choices(hole + board, PR_MOST_CARDS);
    return hands * (rule->ranking == PR_RANKING_BADUGI ? 60e-9 : rule->table ? 15e-9 : 10e-9);
}

double pr_rank_player_seconds(const pr_game_scenario *scenario) {
    unsigned hole = (unsigned)scenario->piles[0].size;
    unsigned board = (unsigned)scenario->piles[scenario->players].size;
    double seconds = 0;
    for (int rule = 0; rule < scenario->rule_count; rule++)
        seconds += rank_seconds(&scenario->rules[rule], hole, board);
    return seconds * scenario->boards;
}
