/* Every board for one set of known hands. */
#ifndef PR_EQUITY_MATCHUP_H
#define PR_EQUITY_MATCHUP_H

#include "equity/showdown.h"

/* Counts each way to finish the spot's board. `hands` are the players' holes, each joined to the
 * board so far, and `stub` is the set of cards that are left. */
void pr_matchup_count(const pr_spot *spot, const pr_hand *hands, uint64_t stub, pr_counts *counts);

/* About how long that takes. */
double pr_matchup_seconds(const pr_spot *spot, const pr_hand *hands, uint64_t stub);

#endif
