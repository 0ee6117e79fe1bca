/* Ranking many hands in one call. */
#ifndef PR_API_BATCH_H
#define PR_API_BATCH_H

#include <stddef.h>
#include <stdint.h>

#include "api/library.h"

/* Ranks `rows` hands of `size` cards, 5 to 7, which lie end to end. `deck` is the set of faces that
 * may appear, and `kernel` is at most pr_best_kernel(). Returns the index of the first row that is
 * not a hand, or `rows`; nothing is written from that row on.
 *
 * The cards may be any bytes, even ones that another thread is changing. */
size_t pr_rank_batch(enum pr_kernel kernel, const uint8_t *cards, size_t rows, int size,
                     unsigned deck, uint16_t *ranks);

#endif
