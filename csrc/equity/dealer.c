#include "equity/dealer.h"

#include <math.h>

/* A way of dealing is tried out with a generator of its own, so the choice depends only on the
 * spot. Seeded results depend on these numbers. */
enum { ENOUGH_DEALS = 16, UNAIDED_ATTEMPTS = 1 << 12, GUIDED_ATTEMPTS = 1 << 15, GOOD_GUIDE = 32 };

static unsigned draw_hand(const pr_dealer *dealer, unsigned player, pr_random *random) {
    const double *totals = dealer->totals[player];
    unsigned count = dealer->ranges[player]->count, hand = 0;
    PR_ASSERT(count > 0);
    if (totals[count - 1] == count) /* every weight is 1 */
        return pr_random_below(random, count);
    double point = pr_random_fraction(random) * totals[count - 1];
    for (; count > 1; count -= count / 2)
        hand += count / 2 & (0u - (totals[hand + count / 2 - 1] <= point));
    PR_ASSERT(hand < dealer->ranges[player]->count);
    return hand;
}

static bool attempt(const pr_dealer *dealer, const pr_guide *guide, pr_random *random,
                    pr_hole *holes) {
    if (guide)
        return pr_guide_draw(guide, random, holes);
    uint64_t taken = 0;
    for (unsigned player = 0; player < dealer->count; player++) {
        holes[player] = dealer->ranges[player]->holes[draw_hand(dealer, player, random)];
        uint64_t cards = pr_hole_cards(holes[player]);
        if (cards & taken)
            return false;
        taken |= cards;
    }
    return true;
}

/* Infinite if so few attempts succeed that the figure would be a guess. */
static double attempts_per_deal(const pr_dealer *dealer, const pr_guide *guide) {
    pr_random random = pr_random_start(0, 0, 0);
    pr_hole holes[PR_MOST_PLAYERS];
    unsigned deals = 0, attempts = 0, most = guide ? GUIDED_ATTEMPTS : UNAIDED_ATTEMPTS;
    for (; deals < ENOUGH_DEALS && attempts < most; attempts++)
        deals += attempt(dealer, guide, &random, holes);
    return deals < ENOUGH_DEALS ? INFINITY : (double)attempts / deals;
}

/* Keeps the guide that fails least, if either will do. */
static bool choose_guide(pr_dealer *dealer) {
    double fewest = INFINITY;
    for (pr_grouping by = PR_BY_FACE; by <= PR_BY_CARD && fewest > GOOD_GUIDE; by++) {
        pr_guide *guide = pr_guide_new(dealer->ranges, dealer->count, by);
        if (!guide)
            return false;
        double attempts = attempts_per_deal(dealer, guide);
        pr_guide_free(attempts < fewest ? dealer->guide : guide);
        if (attempts < fewest) {
            dealer->guide = guide;
            fewest = attempts;
        }
    }
    dealer->seconds = 200e-9 * dealer->count * fewest;
    return true;
}

bool pr_dealer_prepare(pr_dealer *dealer) {
    PR_ASSERT(dealer->count <= PR_MOST_PLAYERS);
    for (unsigned player = 0; player < dealer->count; player++) {
        double total = 0;
        for (unsigned hand = 0; hand < dealer->ranges[player]->count; hand++)
            dealer->totals[player][hand] = total += dealer->ranges[player]->weights[hand];
    }
    dealer->guide = NULL;
    dealer->seconds = 10e-9 * dealer->count * attempts_per_deal(dealer, NULL);
    return isfinite(dealer->seconds) || choose_guide(dealer);
}

void pr_dealer_deal(const pr_dealer *dealer, pr_random *random, pr_hole *holes) {
    while (!attempt(dealer, dealer->guide, random, holes))
        continue;
}
