/* Picks hands, without bias, from crowded ranges: those whose hands nearly always collide. The
 * method holds only for hands of two cards, and is not meant to be extended to other games.
 *
 * A guide tracks the cards that most players want, in groups such as the four aces. For each
 * player, and each count of the cards left in every group, it knows a ceiling: an upper bound on
 * the total weight of the ways to finish the deal.
 *
 * An attempt picks the groups of each player's two cards in proportion to those ceilings, and then
 * a hand from those groups. Where a ceiling is higher than the true weight, the attempt fails with
 * a chance that makes up the difference. So each deal's chance is exactly its weight divided by the
 * first player's ceiling. A poor guide fails more often, but is never biased. */
#ifndef PR_EQUITY_CROWDED_GUIDE_H
#define PR_EQUITY_CROWDED_GUIDE_H

#include "equity/random.h"
#include "equity/scenario.h"

/* Grouping by face tracks more cards. Making each card its own group works better for ranges that
 * favour certain suits. */
typedef enum { PR_BY_FACE, PR_BY_CARD } pr_grouping;

typedef struct pr_guide pr_guide;

/* The ranges must outlive the guide. NULL if memory ran out. */
pr_guide *pr_guide_new(const pr_range *const *ranges, unsigned count, pr_grouping grouping);
void pr_guide_free(pr_guide *guide);

/* Makes one attempt to pick a hole from each range, and returns whether it succeeded. */
bool pr_guide_pick(const pr_guide *guide, pr_random *random, pr_hole *holes);

#endif
