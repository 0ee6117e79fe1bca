/* Dealing ranges that nearly always collide, without bias.
 *
 * A guide follows the most contested cards, in groups. For each player, and each count of the cards
 * left in each group, it knows a ceiling on the total weight of the ways to finish the deal. A draw
 * picks the groups of each hand in proportion to that ceiling and then a hand within them, and
 * fails by as much as the ceiling was too high. So every deal comes with a chance of exactly its
 * weight over the first ceiling: the guide decides only how often a draw fails. */
#ifndef PR_EQUITY_CROWDED_GUIDE_H
#define PR_EQUITY_CROWDED_GUIDE_H

#include "equity/random.h"
#include "equity/spot.h"

/* Groups of a face reach more cards; groups of one card suit ranges that favour certain suits. */
typedef enum { PR_BY_FACE, PR_BY_CARD } pr_grouping;

typedef struct pr_guide pr_guide;

/* The ranges must outlive the guide. NULL if memory ran out. */
pr_guide *pr_guide_new(const pr_range *const *ranges, unsigned count, pr_grouping grouping);
void pr_guide_free(pr_guide *guide);

/* One attempt to draw a hole from each range. */
bool pr_guide_draw(const pr_guide *guide, pr_random *random, pr_hole *holes);

#endif
