/* Drawing one hand from each of several ranges, so that each deal's chance is in proportion to the
 * product of its weights. On a collision everyone draws again: to redraw only the later hand would
 * favour the earlier players. */
#ifndef PR_EQUITY_DEALER_H
#define PR_EQUITY_DEALER_H

#include "equity/crowded/guide.h"

typedef struct {
    unsigned count;
    const pr_range *ranges[PR_MOST_PLAYERS];
    double totals[PR_MOST_PLAYERS][PR_HOLES]; /* of each hand's weight and those before it */
    pr_guide *guide;                          /* NULL where unaided draws fit often enough */
    double seconds;                           /* for a deal; infinite if none could be drawn */
} pr_dealer;

/* Picks a way to deal the `count` `ranges`, which the caller has set. False if memory ran out.
 * The caller frees the guide. */
bool pr_dealer_prepare(pr_dealer *dealer);

/* Draws a hole from each range. The dealer's `seconds` must be finite. */
void pr_dealer_deal(const pr_dealer *dealer, pr_random *random, pr_hole *holes);

#endif
