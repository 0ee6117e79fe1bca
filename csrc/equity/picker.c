#include "equity/picker.h"

#include <math.h>

/* Each way of picking, with a guide or without, is first tried out with a fixed generator. So the
 * choice between them depends on the scenario and not on the seed. Changing these numbers would
 * change seeded results. */
enum { ENOUGH_DEALS = 16, UNAIDED_ATTEMPTS = 1 << 12, GUIDED_ATTEMPTS = 1 << 15, GOOD_GUIDE = 32 };

static unsigned pick_hand(const pr_picker *picker, unsigned player, pr_random *random) {
    const double *totals = picker->totals[player];
    unsigned count = picker->ranges[player]->count, hand = 0;
    PR_ASSERT(count > 0);
    if (totals[count - 1] == count) /* every weight is 1 */
        return pr_random_below(random, count);
    double point = pr_random_fraction(random) * totals[count - 1];
    for (; count > 1; count -= count / 2)
        hand += count / 2 & (0u - (totals[hand + count / 2 - 1] <= point));
    PR_ASSERT(hand < picker->ranges[player]->count);
    return hand;
}

static bool attempt(const pr_picker *picker, const pr_guide *guide, pr_random *random,
                    pr_hole *holes) {
    if (guide)
        return pr_guide_pick(guide, random, holes);
    uint64_t taken = 0;
    for (unsigned player = 0; player < picker->count; player++) {
        holes[player] = picker->ranges[player]->holes[pick_hand(picker, player, random)];
        uint64_t cards = pr_hole_cards(holes[player]);
        if (cards & taken)
            return false;
        taken |= cards;
    }
    return true;
}

/* The average number of attempts that a deal takes. It is infinite if too few succeed to measure
 * it. */
static double attempts_per_deal(const pr_picker *picker, const pr_guide *guide) {
    pr_random random = pr_random_start(0, 0, 0);
    pr_hole holes[PR_MOST_PLAYERS];
    unsigned deals = 0, attempts = 0, most = guide ? GUIDED_ATTEMPTS : UNAIDED_ATTEMPTS;
    for (; deals < ENOUGH_DEALS && attempts < most; attempts++)
        deals += attempt(picker, guide, &random, holes);
    return deals < ENOUGH_DEALS ? INFINITY : (double)attempts / deals;
}

/* Tries a guide by faces and, unless that one is good, a guide by cards. Keeps the one that fails
 * less often, or neither if both nearly always fail. Returns false if memory runs out. */
static bool choose_guide(pr_picker *picker) {
    double fewest = INFINITY;
    for (pr_grouping by = PR_BY_FACE; by <= PR_BY_CARD && fewest > GOOD_GUIDE; by++) {
        pr_guide *guide = pr_guide_new(picker->ranges, picker->count, by);
        if (!guide)
            return false;
        double attempts = attempts_per_deal(picker, guide);
        pr_guide_free(attempts < fewest ? picker->guide : guide);
        if (attempts < fewest) {
            picker->guide = guide;
            fewest = attempts;
        }
    }
    picker->seconds = 200e-9 * picker->count * fewest;
    return true;
}

bool pr_picker_prepare(pr_picker *picker) {
    PR_ASSERT(picker->count <= PR_MOST_PLAYERS);
    for (unsigned player = 0; player < picker->count; player++) {
        double total = 0;
        for (unsigned hand = 0; hand < picker->ranges[player]->count; hand++)
            picker->totals[player][hand] = total += picker->ranges[player]->weights[hand];
    }
    picker->guide = NULL;
    picker->seconds = 10e-9 * picker->count * attempts_per_deal(picker, NULL);
    return isfinite(picker->seconds) || choose_guide(picker);
}

void pr_picker_pick(const pr_picker *picker, pr_random *random, pr_hole *holes) {
    while (!attempt(picker, picker->guide, random, holes))
        continue;
}
