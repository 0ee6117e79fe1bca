/* The picker picks one hand at random from each of several ranges, so that a deal's chance is in
 * proportion to the product of its hands' weights. If two hands share a card, it starts again for
 * every player. Replacing only the later hand would favour the earlier players. */
#ifndef PR_EQUITY_PICKER_H
#define PR_EQUITY_PICKER_H

#include "equity/crowded/guide.h"

typedef struct {
    unsigned count;
    const pr_range *ranges[PR_MOST_PLAYERS];
    double totals[PR_MOST_PLAYERS][PR_HOLES]; /* running totals of each range's weights */
    pr_guide *guide;                          /* NULL if hands seldom collide without one */
    double seconds; /* estimated for one deal; infinite if too few attempts succeed */
} pr_picker;

/* Decides whether the picker needs a guide. The caller first sets `count` and `ranges`, and later
 * frees the guide. Returns false if memory runs out. */
bool pr_picker_prepare(pr_picker *picker);

/* Picks a hole from each range. The picker's `seconds` must be finite. */
void pr_picker_pick(const pr_picker *picker, pr_random *random, pr_hole *holes);

#endif
