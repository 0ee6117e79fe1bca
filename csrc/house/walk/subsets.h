/* The running totals of a subset table. */
#ifndef PR_HOUSE_WALK_SUBSETS_H
#define PR_HOUSE_WALK_SUBSETS_H

#include "house/walk/sets.h"

/* So many of the hands that contain some set have this rank or a lower one. */
typedef struct {
    uint32_t rank, hands;
} pr_running_total;

/* One set's totals, for the ranks that its hands have, from the lowest. The total before
 * the first has no hands, and the one after the last has the rank 0, so both may be read. */
typedef struct {
    const pr_running_total *at;
    uint32_t count;
} pr_running_totals;

/* `set` must stand for its class, and be smaller than a hand. */
pr_running_totals pr_subsets_find(const pr_subsets *subsets, uint64_t set);

/* The first of the totals whose rank is `rank` or more, or else the end of them. The search has no
 * branch on the ranks, which a processor could not predict. */
PR_INLINE const pr_running_total *pr_totals_from(pr_running_totals totals, unsigned rank) {
    const pr_running_total *at = totals.at;
    for (uint32_t left = totals.count; left > 1; left -= left / 2)
        at += (at[left / 2 - 1].rank < rank) * (left / 2);
    return at + (at->rank < rank);
}

#endif
