#include "api/batch.h"
#include "cpu.h"
#include "kernels.h"

static pr_batch_kernel *const KERNELS[] = {
    [PR_KERNEL_PORTABLE] = pr_rank_portable,
#if PR_X86
    [PR_KERNEL_AVX2] = pr_rank_avx2,
    [PR_KERNEL_AVX512] = pr_rank_avx512,
#endif
};

size_t pr_rank_batch(enum pr_kernel kernel, const uint8_t *cards, size_t rows, int size,
                     unsigned deck, uint16_t *ranks) {
    size_t done = KERNELS[kernel](cards, rows, size, deck, ranks);
    if (done < rows)
        done +=
            pr_rank_portable(cards + done * (size_t)size, rows - done, size, deck, ranks + done);
    return done;
}
