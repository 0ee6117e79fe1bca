#include "api/library.h"
#include "compiler.h"
#include "rank/evaluator.h"

static bool started;
static enum pr_kernel kernel_in_force;

bool pr_is_plain_c(void) {
    return !PR_EXTENSIONS;
}

enum pr_kernel pr_best_kernel(void) {
#if PR_X86
    if (pr_has_avx2())
        return pr_has_avx512() ? PR_KERNEL_AVX512 : PR_KERNEL_AVX2;
#endif
    return PR_KERNEL_PORTABLE;
}

bool pr_start(enum pr_kernel kernel) {
    PR_ASSERT(kernel <= pr_best_kernel());
    if (!started && pr_compute_tables()) {
        kernel_in_force = kernel;
        started = true;
    }
    return started;
}

enum pr_kernel pr_kernel_in_force(void) {
    return kernel_in_force;
}
