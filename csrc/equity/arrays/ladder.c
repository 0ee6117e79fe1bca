#include "equity/arrays/ladder.h"

#include <string.h>

void pr_ladder_start(pr_ladder *ladder, const uint64_t *weights) {
    for (uint8_t low = 0; low < PR_CARDS; low++)
        for (uint8_t high = low + 1; high < PR_CARDS; high++, weights++)
            if (*weights) {
                ladder->holes[ladder->count] = (pr_hole){high, low};
                ladder->weights[ladder->count++] = *weights;
            }
}

void pr_ladder_build(pr_ladder *ladder, pr_hand board, uint64_t times) {
    pr_sweep *sweep = &ladder->sweep;
    pr_sweep_board(sweep, board, ladder->holes, ladder->count);
    PR_ASSERT(sweep->group_count <= PR_MOST_RUNGS);
    uint64_t all = 0;
    for (size_t group = 0, i = 0; group < sweep->group_count; group++) {
        uint64_t *rung = ladder->rungs[group + 1];
        memcpy(rung, ladder->rungs[group], sizeof ladder->rungs[group]);
        for (size_t end = sweep->groups[group].end; i < end; i++) {
            pr_hole hole = ladder->holes[sweep->order[i]];
            uint64_t weight = times * ladder->weights[sweep->order[i]];
            all += weight;
            rung[hole.first] += weight;
            rung[hole.second] += weight;
        }
        rung[PR_ANY_CARD] = all;
    }
}
