/* The board sweep ranks a list of holes on one board and sorts them, in linear time.
 *
 * A caller then walks from the weakest hole to the strongest, with a running count of all the holes
 * passed and of those that hold each card. A hole beats all the weaker holes, less those that hold
 * its first card or its second. So one walk gives every hole's wins and ties. */
#ifndef PR_BOARDS_SWEEP_H
#define PR_BOARDS_SWEEP_H

#include <stddef.h>

#include "api/rankings.h"
#include "boards/boards.h"

enum { PR_HOLES = PR_CHOOSE_2(PR_CARDS) };
_Static_assert(PR_HOLES <= UINT16_MAX, "holes are counted and numbered in 16 bits");

typedef struct {
    uint8_t first, second;
} pr_hole;

/* The holes of one rank. In `order`, they start where the previous group ends and stop just before
 * index `end`. */
typedef struct {
    uint16_t rank, end;
} pr_tie_group;

/* A sweep's result and its workspace. Set it to zero once, and one thread can then reuse it for any
 * number of boards. */
typedef struct {
    size_t group_count;
    pr_tie_group groups[PR_HOLES]; /* weakest first */
    uint16_t order[PR_HOLES];      /* indexes into the list of holes */
    uint16_t rank[PR_HOLES];       /* by index; 0 for a hole that shares a card with the board */
    uint16_t cursor[PR_RULE_MOST_RANKS + 1]; /* scratch, all zero between boards */
} pr_sweep;

/* Orders up to PR_HOLES holes on a five-card board, leaving out those that share a card with it.
 * Returns how many it ordered. */
size_t pr_sweep_board(pr_sweep *sweep, pr_hand board, const pr_hole *holes, size_t count);

/* The second half of a sweep, for a caller that has written its own ranks to `rank`. It orders the
 * holes whose indexes are in `live`. */
void pr_sweep_sort(pr_sweep *sweep, const uint16_t *live, size_t live_count);

#endif
