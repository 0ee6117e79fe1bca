/* The kernels behind pr_rank_batch, whose arguments they share. Each returns the number of leading
 * rows that it ranked. A vector kernel works in whole blocks, so it stops short of a bad row and
 * of the end; the portable one stops exactly there. */
#ifndef PR_KERNELS_H
#define PR_KERNELS_H

#include <stddef.h>
#include <stdint.h>

typedef size_t pr_batch_kernel(const uint8_t *cards, size_t rows, int size, unsigned deck,
                               uint16_t *ranks);

pr_batch_kernel pr_rank_portable, pr_rank_avx2, pr_rank_avx512;

#endif
