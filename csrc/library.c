#include "compiler.h"
#include "rank/evaluator.h"

static bool started;
static enum pr_kernel kernel_in_force;

enum pr_kernel pr_best_kernel(void) {
#if PR_X86
    /* These read XCR0 as well as CPUID: the system must save the wide registers too. */
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        bool wide = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
        return wide ? PR_KERNEL_AVX512 : PR_KERNEL_AVX2;
    }
#endif
    return PR_KERNEL_PORTABLE;
}

void pr_start(enum pr_kernel kernel) {
    if (started)
        return;
    pr_compute_tables();
    kernel_in_force = kernel;
    started = true;
}

enum pr_kernel pr_kernel_in_force(void) {
    return kernel_in_force;
}
