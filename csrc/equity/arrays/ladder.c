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
    PR_ASSERT(sweep->group_count <= PR_MOST_RANKS);
    for (size_t group = 0, i = 0; group < sweep->group_count; group++) {
        size_t tie = 2 * group + 1;
        uint64_t *rung = ladder->rungs[tie], all = 0;
        memcpy(rung, ladder->rungs[tie - 1], sizeof ladder->rungs[tie]);
        for (size_t end = sweep->groups[group].end; i < end; i++) {
            pr_hole hole = ladder->holes[sweep->order[i]];
            uint64_t weight = times * ladder->weights[sweep->order[i]];
            all += weight;
            rung[hole.first] += weight;
            rung[hole.second] += weight;
        }
        rung[PR_ANY_CARD] += all;
        /* Beating these holes is worth as much again as tying with them. */
        for (size_t card = 0; card <= PR_ANY_CARD; card++)
            ladder->rungs[tie + 1][card] = 2 * rung[card] - ladder->rungs[tie - 1][card];
    }
}
