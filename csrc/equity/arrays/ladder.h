/* A ladder is the opponent's range on one full board, sorted by rank. It tells in a few look-ups
 * how many points a hole of any rank scores there. */
#ifndef PR_EQUITY_ARRAYS_LADDER_H
#define PR_EQUITY_ARRAYS_LADDER_H

#include "boards/sweep.h"

enum {
    /* On one board, a rank comes from two faces, or from one or two cards of the flush suit. */
    PR_MOST_RANKS = PR_CHOOSE_2(PR_FACES + 1) + PR_CHOOSE_2(PR_FACES - 3),
    PR_ANY_CARD = PR_CARDS
};

typedef struct {
    size_t count;
    pr_hole holes[PR_HOLES]; /* those that have any weight */
    uint64_t weights[PR_HOLES];
    pr_sweep sweep;
    /* [rung][card] is the points that a rank on that rung scores against the holes with the card,
     * or against all for PR_ANY_CARD. A rank that beats k of the range's ranks is on rung 2k, or on
     * rung 2k + 1 if it ties with the next. */
    uint64_t rungs[2 * PR_MOST_RANKS + 1][PR_ANY_CARD + 1];
} pr_ladder;

/* Gives a ladder, which must be all zero, its range. */
void pr_ladder_start(pr_ladder *ladder, const uint64_t *weights);

/* Sorts the range on a board, with every weight multiplied by `times`. */
void pr_ladder_build(pr_ladder *ladder, pr_hand board, uint64_t times);

/* The rung of a rank. */
PR_INLINE const uint64_t *pr_ladder_find(const pr_ladder *ladder, unsigned rank) {
    const pr_tie_group *groups = ladder->sweep.groups;
    size_t count = ladder->sweep.group_count, weaker = 0;
    /* A binary search without branches, since the processor could not predict them. */
    for (size_t left = count; left > 1; left -= left / 2)
        weaker += groups[weaker + left / 2].rank < rank ? left / 2 : 0;
    weaker += count > 0 && groups[weaker].rank < rank;
    size_t equal = (weaker < count) & (groups[weaker].rank == rank);
    return ladder->rungs[2 * weaker + equal];
}

/* The points scored against the holes that hold neither card. The hole of both cards is subtracted
 * twice, so the caller must add its weight back once. */
PR_INLINE uint64_t pr_points_without(const uint64_t *rung, size_t first, size_t second) {
    return rung[PR_ANY_CARD] - rung[first] - rung[second];
}

#endif
