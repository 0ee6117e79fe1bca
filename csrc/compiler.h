/* Compiling single functions for newer processors, so that one binary runs on any x86-64.
 *
 * Call a PR_TARGET_AVX2 function only if pr_kernel_in_force() >= PR_KERNEL_AVX2, and likewise for
 * AVX-512. Off x86-64 the attributes are empty and the kernel is always the portable one, so only
 * code that uses intrinsics needs `#if PR_X86`. */
#ifndef PR_COMPILER_H
#define PR_COMPILER_H

#include "api/library.h"

#if defined(__x86_64__)
#define PR_X86 1
#define PR_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define PR_TARGET_AVX512 __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw")))
#else
#define PR_X86 0
#define PR_TARGET_AVX2
#define PR_TARGET_AVX512
#endif

/* A body that is compiled afresh, for the caller's instruction set, wherever it is called. */
#define PR_INLINE static inline __attribute__((always_inline))

#define PR_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#endif
