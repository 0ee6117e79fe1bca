/* Everything that depends on the compiler, each with a fallback in plain C11.
 *
 * GCC and Clang get their builtins, attributes, 128-bit integers and vectors, which are faster.
 * Any other compiler gets the fallbacks, and so does a build with -DPR_PLAIN_C. Both give the same
 * results. Outside this header, only kernels/x86/ may use an extension of the language.
 *
 * The rest of the code also avoids `long`, which has 32 bits on Windows, and the optional features
 * of C11, which Microsoft's compiler lacks. tests/csrc/test_plain_c.py enforces all of this. */
#ifndef PR_COMPILER_H
#define PR_COMPILER_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(PR_PLAIN_C)
#define PR_EXTENSIONS 1
#else
#define PR_EXTENSIONS 0
#endif

/* A seed must give the same result everywhere, so the compiler must not fuse a multiplication with
 * an addition, which rounds differently. GCC has no such pragma, and gets a flag from setup.py. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* ---- Hints, which change only the speed ---- */

#if PR_EXTENSIONS
/* The function is compiled into each caller, with that caller's constants and instruction set. */
#define PR_INLINE static inline __attribute__((always_inline))
/* The variable is private to the library, so the code can reach it without an indirection. */
#define PR_HIDDEN __attribute__((visibility("hidden")))
#define PR_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PR_PREFETCH(address) __builtin_prefetch(address)
#define PR_UNROLL_BY_4 _Pragma("GCC unroll 4")
#define PR_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define PR_INLINE static inline
#define PR_HIDDEN
#define PR_UNLIKELY(condition) (condition)
#define PR_PREFETCH(address) ((void)(address))
#define PR_UNROLL_BY_4
#define PR_KEEP_LOOP
#endif

/* ---- Newer x86-64 processors ----
 *
 * Single functions are compiled for AVX2 or AVX-512, so that one binary runs on any x86-64. Call a
 * PR_TARGET_AVX2 function only if pr_has_avx2(), and likewise for AVX-512. */

#if PR_EXTENSIONS && defined(__x86_64__)
#define PR_X86 1
#define PR_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define PR_TARGET_AVX512 __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw")))

/* The builtins also check that the operating system saves the wide registers. */
PR_INLINE bool pr_has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

PR_INLINE bool pr_has_avx512(void) {
    return pr_has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
}

/* Defines a function `name` that calls `inlined`, which returns nothing and is compiled a second
 * time for AVX2. `parameters` and `arguments` are lists in brackets. */
#define PR_WITH_WIDE_VECTORS(name, inlined, parameters, arguments)                                 \
    PR_TARGET_AVX2 static void name##_avx2 parameters {                                            \
        inlined arguments;                                                                         \
    }                                                                                              \
    void name parameters {                                                                         \
        if (pr_has_avx2())                                                                         \
            name##_avx2 arguments;                                                                 \
        else                                                                                       \
            inlined arguments;                                                                     \
    }
#else
#define PR_X86 0
#define PR_WITH_WIDE_VECTORS(name, inlined, parameters, arguments)                                 \
    void name parameters {                                                                         \
        inlined arguments;                                                                         \
    }
#endif

/* ---- Bits ----
 *
 * pr_lowest_bit and pr_highest_bit give the position of a bit that is set, so `bits` must not be 0.
 * For binary 10100 they give 2 and 4. */

#if PR_EXTENSIONS
PR_INLINE unsigned pr_count_bits(uint64_t bits) {
    return (unsigned)__builtin_popcountll(bits);
}

PR_INLINE unsigned pr_lowest_bit(uint64_t bits) {
    return (unsigned)__builtin_ctzll(bits);
}

PR_INLINE unsigned pr_highest_bit(uint64_t bits) {
    return 63 - (unsigned)__builtin_clzll(bits);
}
#else
/* Counts within each 2 bits, then each 4, then each byte. The product adds up the bytes. */
PR_INLINE unsigned pr_count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (unsigned)(bits * UINT64_C(0x0101010101010101) >> 56);
}

PR_INLINE unsigned pr_lowest_bit(uint64_t bits) {
    return pr_count_bits(~bits & (bits - 1));
}

PR_INLINE unsigned pr_highest_bit(uint64_t bits) {
    for (unsigned shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return pr_count_bits(bits) - 1;
}
#endif

/* ---- Signed 128-bit integers ----
 *
 * pr_wide_add_product gives sum + value * count, which must fit in 128 bits. */

#if PR_EXTENSIONS
__extension__ typedef __int128 pr_wide;

PR_INLINE pr_wide pr_wide_of(int64_t value) {
    return value;
}

PR_INLINE uint64_t pr_wide_low(pr_wide value) {
    return (uint64_t)value;
}

PR_INLINE int64_t pr_wide_high(pr_wide value) {
    return (int64_t)(value >> 64);
}

PR_INLINE bool pr_wide_above(pr_wide a, pr_wide b) {
    return a > b;
}

PR_INLINE pr_wide pr_wide_add_product(pr_wide sum, pr_wide value, int64_t count) {
    return sum + value * count;
}
#else
/* Two's complement. Both halves are unsigned, so that their arithmetic may wrap around. */
typedef struct {
    uint64_t low, high;
} pr_wide;

PR_INLINE pr_wide pr_wide_of(int64_t value) {
    return (pr_wide){(uint64_t)value, value < 0 ? UINT64_MAX : 0};
}

PR_INLINE uint64_t pr_wide_low(pr_wide value) {
    return value.low;
}

PR_INLINE int64_t pr_wide_high(pr_wide value) {
    return (int64_t)value.high;
}

PR_INLINE bool pr_wide_above(pr_wide a, pr_wide b) {
    return a.high == b.high ? a.low > b.low : pr_wide_high(a) > pr_wide_high(b);
}

/* The top 64 bits of a * b, by long multiplication with 32-bit digits. */
PR_INLINE uint64_t pr_product_high(uint64_t a, uint64_t b) {
    uint64_t a_low = a & UINT32_MAX, a_high = a >> 32, b_low = b & UINT32_MAX, b_high = b >> 32;
    uint64_t first = a_high * b_low + (a_low * b_low >> 32);
    uint64_t second = a_low * b_high + (first & UINT32_MAX);
    return a_high * b_high + (first >> 32) + (second >> 32);
}

PR_INLINE pr_wide pr_wide_add_product(pr_wide sum, pr_wide value, int64_t count) {
    pr_wide factor = pr_wide_of(count);
    uint64_t low = sum.low + value.low * factor.low, carry = low < sum.low;
    uint64_t high =
        pr_product_high(value.low, factor.low) + value.low * factor.high + value.high * factor.low;
    return (pr_wide){low, sum.high + high + carry};
}
#endif

PR_INLINE double pr_wide_as_double(pr_wide value) {
    /* The low half is taken as signed, so that a small negative number loses no digits. */
    int64_t low = (int64_t)pr_wide_low(value);
    return ((double)pr_wide_high(value) + (low < 0)) * 0x1p64 + (double)low;
}

/* ---- Two numbers side by side ----
 *
 * SSE2 and NEON work on both numbers in one instruction. PR_AT(two, 0) is the first number and
 * PR_AT(two, 1) the second. PR_BOTH(pr_two_doubles, a, +, b) adds the two firsts and the two
 * seconds. It may evaluate `a` and `b` twice. */

#if PR_EXTENSIONS
typedef uint64_t pr_two_words __attribute__((vector_size(16)));
typedef double pr_two_doubles __attribute__((vector_size(16), aligned(8)));
#define PR_TWO(type, first, second) ((type){first, second})
#define PR_AT(two, index) ((two)[index])
#define PR_BOTH(type, a, op, b) ((a)op(b))
#else
typedef struct {
    uint64_t at[2];
} pr_two_words;
typedef struct {
    double at[2];
} pr_two_doubles;
#define PR_TWO(type, first, second) ((type){{first, second}})
#define PR_AT(two, index) ((two).at[index])
#define PR_BOTH(type, a, op, b) PR_TWO(type, PR_AT(a, 0) op PR_AT(b, 0), PR_AT(a, 1) op PR_AT(b, 1))
#endif

#endif
