/* Hold'em equity. A scenario is the question: the players' ranges, the board so far and the cards
 * that are left. It is set up once, and then its deals are either all counted or sampled. The work
 * is divided into slices, which any number of threads may share. Every *_new function returns NULL
 * if memory runs out. */
#ifndef PR_API_EQUITY_H
#define PR_API_EQUITY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PR_MOST_PLAYERS 10
#define PR_CATEGORY_COUNT 10
#define PR_MOST_SLICES 16384

/* Weighted counts of deals. A function that takes a tally adds to the counts already there. */
typedef struct {
    double deals;
    double splits[PR_MOST_PLAYERS][PR_MOST_PLAYERS];       /* [player][others who share the pot] */
    double categories[PR_MOST_PLAYERS][PR_CATEGORY_COUNT]; /* only if the scenario asks for them */
} pr_tally;

typedef struct pr_scenario pr_scenario;

/* `live` lists the cards that are neither on the board nor dead. There must be enough for a whole
 * deal. `weights` has 1,326 whole numbers, none above 10^12, for each of 1 to 10 players. The
 * weight of the hole with cards high > low is at index high * (high - 1) / 2 + low. */
pr_scenario *pr_scenario_new(const uint8_t *live, size_t live_count, const uint8_t *board,
                             size_t board_count, const uint64_t *weights, unsigned players,
                             bool categories);
void pr_scenario_free(pr_scenario *scenario);

/* A player whose range is empty once the known cards are removed, or -1 if there is none. */
int pr_scenario_empty_range(const pr_scenario *scenario);

/* Whether the players can all hold a hand of their ranges at once, with no card used twice. The
 * functions below may be called only if they can. */
bool pr_scenario_can_deal(const pr_scenario *scenario);

/* Exact equity, by playing out each way to deal the players their hands. `slices` is at most
 * PR_MOST_SLICES. Each *_seconds function estimates the time on one thread of a typical processor.
 * It reads no clock, so a scenario gets the same estimate on every machine. */
double pr_deals_seconds(const pr_scenario *scenario);
void pr_deals_run(const pr_scenario *scenario, uint64_t slice, uint64_t slices, pr_tally *tally);

/* Exact equity of known hands, which needs no scenario. `holes` has two cards for each player.
 * `board` and `stub`, the cards that are left, are sets with bit 16 * suit + face for each card. No
 * card may come twice. */
void pr_known_run(const uint8_t *holes, unsigned players, uint64_t board, uint64_t stub,
                  pr_tally *tally);

/* Exact equity for two players, by sorting their holes on each board. The scenario must outlive the
 * duel. pr_duel_new also returns NULL if it finds more boards than it made room for. */
typedef struct pr_duel pr_duel;
double pr_duel_seconds(const pr_scenario *scenario);
pr_duel *pr_duel_new(const pr_scenario *scenario);
void pr_duel_free(pr_duel *duel);
void pr_duel_run(const pr_duel *duel, uint64_t slice, uint64_t slices, pr_tally *tally);

/* Sampled equity. The two keys fix every deal. The scenario must outlive the sampler. */
typedef struct pr_sampler pr_sampler;
pr_sampler *pr_sampler_new(const pr_scenario *scenario, uint64_t key_a, uint64_t key_b);
void pr_sampler_free(pr_sampler *sampler);

/* The estimated time of a trial; infinite if no way was found to deal in a reasonable time. */
double pr_sampler_seconds(const pr_sampler *sampler);

/* The number of trials in a block. Each block has a random generator of its own. */
uint64_t pr_sampler_block(const pr_sampler *sampler);

/* Plays trials `first` to `end` - 1. `first` must be the start of a block. */
void pr_sampler_run(const pr_sampler *sampler, uint64_t first, uint64_t end, pr_tally *tally);

#endif
