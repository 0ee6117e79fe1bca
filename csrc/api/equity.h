/* Equity. A spot is set up once, and is then either enumerated or sampled, in slices that any
 * number of threads may work on. Whatever a *_new function returns is NULL if memory ran out. */
#ifndef PR_API_EQUITY_H
#define PR_API_EQUITY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PR_MOST_PLAYERS 10
#define PR_CATEGORY_COUNT 10
#define PR_MOST_SLICES 16384

/* Weighted counts of deals. The functions that take one add to it. */
typedef struct {
    double deals;
    double splits[PR_MOST_PLAYERS][PR_MOST_PLAYERS];       /* [player][others who share the pot] */
    double categories[PR_MOST_PLAYERS][PR_CATEGORY_COUNT]; /* only if the spot asks for them */
} pr_tally;

typedef struct pr_spot pr_spot;

/* `live` lists the cards that are neither on the board nor dead, enough for a whole deal. `weights`
 * has 1,326 whole numbers, none above 10^12, for each of 2 to 10 players: that of the cards
 * high > low is at high * (high - 1) / 2 + low. */
pr_spot *pr_spot_new(const uint8_t *live, size_t live_count, const uint8_t *board,
                     size_t board_count, const uint64_t *weights, unsigned players,
                     bool categories);
void pr_spot_free(pr_spot *spot);

/* A player whom the known cards leave no hand, or -1. */
int pr_spot_empty_range(const pr_spot *spot);

/* Whether every player can have a hand at once. All that follows needs a spot where they can. */
bool pr_spot_can_deal(const pr_spot *spot);

/* Exact, by playing out each way to deal the players their hands. Estimates of time are for one
 * thread of a typical processor, and read no clock, so a spot gets the same one everywhere.
 * There are at most 2^14 slices. */
double pr_deals_seconds(const pr_spot *spot);
void pr_deals_run(const pr_spot *spot, uint64_t slice, uint64_t slices, pr_tally *tally);

/* Exact for two players, by sweeping each board. The spot must outlive the duel. */
typedef struct pr_duel pr_duel;
double pr_duel_seconds(const pr_spot *spot);
pr_duel *pr_duel_new(const pr_spot *spot);
void pr_duel_free(pr_duel *duel);
void pr_duel_run(const pr_duel *duel, uint64_t slice, uint64_t slices, pr_tally *tally);

/* Sampled. The spot must outlive the sampler. */
typedef struct pr_sampler pr_sampler;
pr_sampler *pr_sampler_new(const pr_spot *spot, uint64_t key_a, uint64_t key_b);
void pr_sampler_free(pr_sampler *sampler);

/* The estimated time of a trial; infinite if no way was found to deal in a reasonable time. */
double pr_sampler_seconds(const pr_sampler *sampler);

/* Trials come in blocks of this many, each with a generator of its own. */
uint64_t pr_sampler_block(const pr_sampler *sampler);

/* Plays the trials from `first`, which starts a block, up to `end`. */
void pr_sampler_run(const pr_sampler *sampler, uint64_t first, uint64_t end, pr_tally *tally);

#endif
