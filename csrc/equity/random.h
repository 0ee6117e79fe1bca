/* Chris Doty-Humphrey's SFC64 generator. Seeded results depend on every detail of this file, and
 * the manual promises that they never change. */
#ifndef PR_EQUITY_RANDOM_H
#define PR_EQUITY_RANDOM_H

#include <stdint.h>

#include "bounds.h"
#include "compiler.h"

typedef struct {
    uint64_t a, b, c, counter;
} pr_random;

PR_INLINE uint64_t pr_random_next(pr_random *random) {
    uint64_t word = random->a + random->b + random->counter++;
    random->a = random->b ^ random->b >> 11;
    random->b = random->c * 9;
    random->c = (random->c << 24 | random->c >> 40) + word;
    return word;
}

/* Starts a block's generator. Its first words are dropped, because neighbouring blocks start from
 * nearly the same state. */
PR_INLINE pr_random pr_random_start(uint64_t key_a, uint64_t key_b, uint64_t block) {
    pr_random random = {key_a, key_b, block, 1};
    for (int i = 0; i < 20; i++)
        pr_random_next(&random);
    return random;
}

/* A number from 0 to `bound` - 1, all exactly as likely, by Daniel Lemire's method. It scales a
 * random word by `bound`, and tries again on the few words that would cause a bias. */
PR_INLINE uint32_t pr_random_below(pr_random *random, uint32_t bound) {
    PR_ASSERT(bound > 0);
    uint64_t product;
    do
        product = (pr_random_next(random) >> 32) * bound;
    while (PR_UNLIKELY((uint32_t)product < bound) && (uint32_t)product < (0u - bound) % bound);
    return (uint32_t)(product >> 32);
}

/* From 0 up to, but not including, 1. */
PR_INLINE double pr_random_fraction(pr_random *random) {
    return (double)(int64_t)(pr_random_next(random) >> 11) * (1.0 / (UINT64_C(1) << 53));
}

#endif
