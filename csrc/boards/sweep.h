/* The board sweep: on one board, rank a list of holes and put them in order, in linear time.
 *
 * Walking that order with a running total for each card gives every hole's wins and ties against
 * all the others: the weaker holes, less those that hold its first card or its second. */
#ifndef PR_BOARDS_SWEEP_H
#define PR_BOARDS_SWEEP_H

#include <stddef.h>

#include "boards/boards.h"

enum { PR_HOLES = PR_CHOOSE_2(PR_CARDS) };
_Static_assert(PR_HOLES <= UINT16_MAX, "holes are counted and numbered in 16 bits");

typedef struct {
    uint8_t first, second;
} pr_hole;

/* Holes of one rank. They end before `order[end]`, and start where the last group ended. */
typedef struct {
    uint16_t rank, end;
} pr_tie_group;

/* Zero it once; it then serves any number of boards, on one thread. */
typedef struct {
    size_t group_count;
    pr_tie_group groups[PR_HOLES]; /* weakest first */
    uint16_t order[PR_HOLES];      /* indexes into the list of holes */
    uint16_t rank[PR_HOLES];       /* by index; 0 for a hole that shares a card with the board */
    uint16_t cursor[PR_ROYAL_FLUSH + 1]; /* scratch, all zero between boards */
} pr_sweep;

/* Orders up to PR_HOLES holes on a five-card board, leaving out those that share a card with it.
 * Returns how many it ordered. */
size_t pr_sweep_board(pr_sweep *sweep, pr_hand board, const pr_hole *holes, size_t count);

#endif
