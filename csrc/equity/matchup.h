/* A match-up is one known hand for each player. This counts who wins it on every board. */
#ifndef PR_EQUITY_MATCHUP_H
#define PR_EQUITY_MATCHUP_H

#include "equity/showdown.h"

/* Counts each way to finish the scenario's board. `hands` are the players' holes, each joined to
 * the board so far, and `stub` is the set of cards that are left. */
void pr_matchup_count(const pr_scenario *scenario, const pr_hand *hands, uint64_t stub,
                      pr_counts *counts);

/* The estimated time that pr_matchup_count takes. */
double pr_matchup_seconds(const pr_scenario *scenario, const pr_hand *hands, uint64_t stub);

#endif
