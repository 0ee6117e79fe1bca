/* Finds the cards that make a hand, once its rank is known. */
#ifndef PR_RANK_BEST_H
#define PR_RANK_BEST_H

#include "api/rankings.h"

enum { PR_LARGEST_HAND = 5 };

/* `cards` is a hole and then a board, which the rule gives this rank. `hand` is that rank's hand,
 * packed as by pr_ranking_hands. Writes the cards that play to `best`, the most significant first,
 * and returns their number. As few wild cards play as can, and then the earliest cards. */
int pr_rule_best(const pr_rule *rule, const uint8_t *cards, int hole_size, int size, int rank,
                 uint32_t hand, uint8_t best[PR_LARGEST_HAND]);

#endif
