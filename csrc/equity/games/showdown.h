/* The showdown of one deal of a scenario: every hand is ranked, and the pot is shared out.
 *
 * A contest is one hand rule on one board. Each has its own winners. */
#ifndef PR_EQUITY_GAMES_SHOWDOWN_H
#define PR_EQUITY_GAMES_SHOWDOWN_H

#include "api/game_equity.h"
#include "equity/showdown.h"
#include "rank/rule.h"

enum { PR_MOST_CONTESTS = PR_GAME_MOST_BOARDS * PR_GAME_MOST_RULES, PR_OUTCOME_BITS = 12 };
_Static_assert(PR_GAME_MOST_PILES == PR_MOST_PLAYERS + PR_GAME_MOST_BOARDS, "holes and boards");

typedef struct {
    const pr_game_scenario *scenario;
    pr_game_tally *tally;
    int contests;
    pr_rule_hole holes[PR_GAME_MOST_RULES][PR_MOST_PLAYERS];
    pr_rule_board boards[PR_GAME_MOST_RULES][PR_GAME_MOST_BOARDS];
    unsigned ranks[PR_MOST_CONTESTS][PR_MOST_PLAYERS]; /* by pr_contest, then by player */
    /* An outcome is every contest's set of winners, side by side. If it has few enough bits, deals
     * are counted here by outcome, so that the pot is shared out only once for each. */
    bool counts_outcomes;
    double outcomes[1 << PR_OUTCOME_BITS];
} pr_game_showdown;

/* Starts with every pile that is already complete in its place. */
void pr_start_showdown(pr_game_showdown *showdown, const pr_game_scenario *scenario,
                       pr_game_tally *tally);

/* Brings the tally up to date. Call it once, after the last deal. */
void pr_finish_showdown(pr_game_showdown *showdown);

/* The estimated time to rank one player's hand in every contest. */
double pr_rank_player_seconds(const pr_game_scenario *scenario);

/* Adds some deals to the tally. `winners` has a set of players for each contest. */
void pr_share_pot(pr_game_showdown *showdown, const unsigned *winners, double deals);

/* Counts some deals in which a player has this rank under the first rule, on one board. */
void pr_count_category(pr_game_showdown *showdown, int player, unsigned rank, double deals);

PR_INLINE int pr_pile_count(const pr_game_scenario *scenario) {
    return scenario->players + scenario->boards;
}

/* How many cards a pile takes from the stub. */
PR_INLINE int pr_pile_missing(const pr_pile *pile) {
    return pile->is_range ? 0 : pile->size - pile->known;
}

PR_INLINE int pr_contest(const pr_game_scenario *scenario, int board, int rule) {
    return board * scenario->rule_count + rule;
}

/* Puts all the cards of a hole or a board in its place. */
PR_INLINE void pr_place_pile(pr_game_showdown *showdown, int pile, const uint8_t *cards) {
    const pr_game_scenario *scenario = showdown->scenario;
    PR_ASSERT(pile >= 0 && pile < pr_pile_count(scenario));
    int size = scenario->piles[pile].size, board = pile - scenario->players;
    for (int rule = 0; rule < scenario->rule_count; rule++)
        if (board < 0)
            pr_rule_read_hole(&scenario->rules[rule], &showdown->holes[rule][pile], cards, size);
        else
            pr_rule_read_board(&scenario->rules[rule], &showdown->boards[rule][board], cards, size);
}

PR_INLINE void pr_rank_player(pr_game_showdown *showdown, int player) {
    const pr_game_scenario *scenario = showdown->scenario;
    for (int board = 0; board < scenario->boards; board++)
        for (int rule = 0; rule < scenario->rule_count; rule++)
            showdown->ranks[pr_contest(scenario, board, rule)][player] =
                pr_rule_rank(&scenario->rules[rule], &showdown->holes[rule][player],
                             &showdown->boards[rule][board]);
}

PR_INLINE void pr_rank_players(pr_game_showdown *showdown) {
    for (int player = 0; player < showdown->scenario->players; player++)
        pr_rank_player(showdown, player);
}

/* The set of players with the best rank. It is empty if nobody qualifies. */
PR_INLINE unsigned pr_winners(const unsigned *ranks, int players) {
    pr_lead lead = {.rank = 1};
    for (int player = 0; player < players; player++)
        pr_show(&lead, (unsigned)player, ranks[player]);
    return lead.players;
}

/* Has the effect of pr_share_pot once the showdown is finished, and is usually quicker. */
PR_INLINE void pr_count_winners(pr_game_showdown *showdown, const unsigned *winners, double deals) {
    if (!showdown->counts_outcomes) {
        pr_share_pot(showdown, winners, deals);
        return;
    }
    unsigned outcome = 0;
    for (int contest = 0; contest < showdown->contests; contest++)
        outcome |= winners[contest] << contest * showdown->scenario->players;
    PR_ASSERT(outcome < 1u << PR_OUTCOME_BITS);
    showdown->outcomes[outcome] += deals;
}

/* Counts some deals that all end with the present ranks. */
PR_INLINE void pr_count_deals(pr_game_showdown *showdown, double deals) {
    const pr_game_scenario *scenario = showdown->scenario;
    for (int board = 0; PR_UNLIKELY(scenario->categories) && board < scenario->boards; board++)
        for (int player = 0; player < scenario->players; player++)
            pr_count_category(showdown, player,
                              showdown->ranks[pr_contest(scenario, board, 0)][player], deals);
    unsigned winners[PR_MOST_CONTESTS];
    for (int contest = 0; contest < showdown->contests; contest++)
        winners[contest] = pr_winners(showdown->ranks[contest], scenario->players);
    pr_count_winners(showdown, winners, deals);
}

#endif
