/* Ranking many hands in one call. */
#ifndef PR_API_BATCH_H
#define PR_API_BATCH_H

#include <stddef.h>
#include <stdint.h>

#include "api/library.h"

/* Ranks `rows` hands of `size` cards, 5 to 7, stored one after another. `deck` is the set of faces
 * that may appear, and `kernel` is at most pr_best_kernel(). Returns the index of the first row
 * that is not a valid hand, or `rows` if all are valid. No rank is written for that row or any
 * later one.
 *
 * The call is safe whatever bytes `cards` holds, even if another thread is changing them. */
size_t pr_rank_batch(enum pr_kernel kernel, const uint8_t *cards, size_t rows, int size,
                     unsigned deck, uint16_t *ranks);

#endif
