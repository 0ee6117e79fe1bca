/* Giving back uncalled bets, cutting the pots and paying them, as poker/pots.py does. */
#ifndef PR_ENGINE_POTS_H
#define PR_ENGINE_POTS_H

#include "engine/betting.h"

/* Gives back what no opponent matched, or nobody still in could win. */
void pr_return_uncalled(const pr_poker_rules *rules, pr_betting *betting);

/* Adds what each player wins to their stack. `cards` holds each position's hole, then the board. */
void pr_award_pots(const pr_poker_rules *rules, pr_betting *betting, const uint8_t *cards);

#endif
