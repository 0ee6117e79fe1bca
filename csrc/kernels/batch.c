#include "api/batch.h"
#include "kernels/kernels.h"
#include "rank/evaluator.h"

static pr_batch_kernel *const KERNELS[] = {
    [PR_KERNEL_PORTABLE] = pr_rank_portable,
#if PR_X86
    [PR_KERNEL_AVX2] = pr_rank_avx2,
    [PR_KERNEL_AVX512] = pr_rank_avx512,
#endif
};

size_t pr_rank_batch(enum pr_kernel kernel, const uint8_t *cards, size_t rows, int size,
                     unsigned deck, uint16_t *ranks) {
    PR_ASSERT((size_t)kernel < sizeof KERNELS / sizeof *KERNELS);
    PR_ASSERT(size >= PR_FEWEST_CARDS && size <= PR_MOST_CARDS);
    size_t done = KERNELS[kernel](cards, rows, size, deck, ranks);
    PR_ASSERT(done <= rows);
    for (; done < rows; done++) {
        unsigned rank = pr_rank_checked(cards + done * (size_t)size, size, pr_deck_cards(deck));
        if (rank == 0)
            break;
        ranks[done] = (uint16_t)rank;
    }
    return done;
}
