/* The running totals of a subset table. */
#ifndef PR_HOUSE_WALK_SUBSETS_H
#define PR_HOUSE_WALK_SUBSETS_H

#include "house/walk/sets.h"

/* So many of the hands that contain some set have this rank or a lower one. */
typedef struct {
    uint32_t rank, hands;
} pr_running_total;

/* One set's totals, for the ranks that its hands have, from the lowest. */
typedef struct {
    const pr_running_total *at;
    uint32_t count;
} pr_running_totals;

/* `set` must stand for its class, and be smaller than a hand. */
pr_running_totals pr_subsets_find(const pr_subsets *subsets, uint64_t set);

/* How many of the hands are weaker than `rank`. */
PR_INLINE uint32_t pr_hands_below(pr_running_totals totals, unsigned rank) {
    uint32_t low = 0, high = totals.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (totals.at[middle].rank < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? totals.at[low - 1].hands : 0;
}

#endif
