/* Counts every way to fill the last pile of a deal, without dealing each one.
 *
 * Suits matter only to flushes. So the hands are ranked once for each pattern, which is a choice of
 * faces without suits, and only the ways to make a flush are then looked at apart. In Omaha before
 * the flop, about 6,000 patterns and their flushes stand for 1,086,008 boards. */
#ifndef PR_EQUITY_GAMES_LAST_PILE_H
#define PR_EQUITY_GAMES_LAST_PILE_H

#include "equity/games/showdown.h"

/* The pile that is best left for last, or -1 if the method suits none. */
int pr_last_pile(const pr_game_scenario *scenario);

/* The estimated time of one pr_count_last_pile. */
double pr_last_pile_seconds(const pr_game_scenario *scenario, int pile);

/* Fills the pile from the set of `available` cards in every way, and counts each as `weight` deals.
 * All the other piles must be in their places. */
void pr_count_last_pile(pr_game_showdown *showdown, int pile, uint64_t available, double weight);

#endif
