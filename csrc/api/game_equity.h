/* Equity in any game without a draw. A scenario is the question: the hand rules, what is known of
 * each hole and board, and the cards that are left. Its deals are either all counted or sampled, in
 * slices that any number of threads may share. Hold'em has quicker paths, in api/equity.h. */
#ifndef PR_API_GAME_EQUITY_H
#define PR_API_GAME_EQUITY_H

#include "api/equity.h"
#include "api/rankings.h"

#define PR_GAME_MOST_RULES 4
#define PR_GAME_MOST_BOARDS 3
#define PR_GAME_MOST_PILES 13

/* A board's part of the pot is counted in this many units, which any number of hand rules and then
 * any number of players can share without a remainder. */
#define PR_BOARD_UNITS 30240

/* A hole or a board. The first `known` of its `size` cards are in `cards`. */
typedef struct {
    int size, known;
    bool is_range; /* a hole of two cards, none of them known, that comes from a range */
    uint8_t cards[PR_RULE_MOST_CARDS];
} pr_pile;

/* The rules must be prepared, and fit the deck and the sizes of the piles. One of them must have no
 * qualifier. No card may come twice, and there must be enough live cards to fill every pile. */
typedef struct {
    int players, boards, rule_count; /* a game without a board has one board of no cards */
    pr_rule rules[PR_GAME_MOST_RULES];
    pr_pile piles[PR_GAME_MOST_PILES]; /* the holes, and then the boards */
    int live_count;
    uint8_t live[53]; /* in no pile and not dead, in rising order */
    /* The ranges in the players' order, set up on the same live cards; NULL if there is none. It
     * must be possible to deal them together. */
    const pr_scenario *ranges;
    bool categories;
} pr_game_scenario;

/* One player's weighted counts of deals. */
typedef struct {
    double units, squared_units; /* of the pot that the player took, summed over the deals */
    double scoops, splits;       /* the player took all of the pot, or only some of it */
    /* The rest count a deal once for each board. */
    double by_rule[PR_GAME_MOST_RULES]; /* the player had the best hand, or tied for it */
    /* Under the first rule, if the scenario asks for them. The last is five of a kind. */
    double categories[PR_CATEGORY_COUNT + 1];
} pr_player_tally;

/* A function that takes a tally adds to the counts already there. */
typedef struct {
    double deals;
    pr_player_tally players[PR_MOST_PLAYERS];
} pr_game_tally;

/* Exact equity. The estimate is for one thread of a typical processor, and reads no clock. A
 * scenario may be run only if its estimate is under a year, since its deals are numbered in 64
 * bits. */
double pr_game_deals_seconds(const pr_game_scenario *scenario);

/* A number of slices that makes each take about this long. */
uint64_t pr_game_deals_slices(const pr_game_scenario *scenario, double slice_seconds);
void pr_game_deals_run(const pr_game_scenario *scenario, uint64_t slice, uint64_t slices,
                       pr_game_tally *tally);

/* Sampled equity. These work as the pr_sampler functions do. The scenario must outlive the sampler.
 */
typedef struct pr_game_sampler pr_game_sampler;
pr_game_sampler *pr_game_sampler_new(const pr_game_scenario *scenario, uint64_t key_a,
                                     uint64_t key_b);
void pr_game_sampler_free(pr_game_sampler *sampler);
double pr_game_sampler_seconds(const pr_game_sampler *sampler);
uint64_t pr_game_sampler_block(const pr_game_sampler *sampler);
void pr_game_sampler_run(const pr_game_sampler *sampler, uint64_t first, uint64_t end,
                         pr_game_tally *tally);

#endif
