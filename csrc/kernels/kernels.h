/* The kernels behind pr_rank_batch, which take the same arguments. Each returns the number of rows
 * that it ranked, counted from the first. A kernel works in whole blocks, so it stops before a
 * block with a bad row, and may leave some rows at the end. pr_rank_batch finishes those one at a
 * time. */
#ifndef PR_KERNELS_KERNELS_H
#define PR_KERNELS_KERNELS_H

#include <stddef.h>
#include <stdint.h>

typedef size_t pr_batch_kernel(const uint8_t *cards, size_t rows, int size, unsigned deck,
                               uint16_t *ranks);

pr_batch_kernel pr_rank_portable, pr_rank_avx2, pr_rank_avx512;

/* Compiles an inline kernel once for each size, so that its loops over the cards unroll. */
#define PR_WITH_CONSTANT_SIZE(kernel, cards, rows, size, deck, ranks)                              \
    ((size) == 5   ? kernel(cards, rows, 5, deck, ranks)                                           \
     : (size) == 6 ? kernel(cards, rows, 6, deck, ranks)                                           \
                   : kernel(cards, rows, 7, deck, ranks))

#endif
