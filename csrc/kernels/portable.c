/* The kernel for any processor. It is the scalar evaluator, rearranged to rank many hands quickly.
 *
 * One loop sums and checks a block of hands, and a second looks up their ranks. With two short
 * loops the processor overlaps more memory reads than with one long one, and it loses less work
 * when it mispredicts a flush. */
#include <string.h>

#include "kernels/kernels.h"
#include "rank/evaluator.h"

enum { BLOCK = 64 };

/* A pr_hand is treated as two words, its key and its cards, so that one step adds both. */
_Static_assert(sizeof(pr_two_words) == sizeof(pr_hand), "a hand is copied to two words and back");
#define BOTH(a, op, b) PR_BOTH(pr_two_words, a, op, b)

/* Sums each row of a block, and returns whether all pass the check that pr_rank_checked makes. */
PR_INLINE bool sum_block(const volatile uint8_t *cards, int size, unsigned deck, pr_hand *hands) {
    pr_two_words allowed = PR_TWO(pr_two_words, 0, pr_deck_cards(deck)), faults = {0};
    for (int row = 0; row < BLOCK; row++) {
        pr_two_words sum = {0}, seen = {0};
        for (int i = 0; i < size; i++) {
            pr_two_words card;
            memcpy(&card, &pr_tables.card[*cards++], sizeof card);
            sum = BOTH(sum, +, card);
            seen = BOTH(seen, |, card);
        }
        pr_two_words valid = BOTH(seen, &, allowed), difference = BOTH(sum, ^, valid);
        faults = BOTH(faults, |, difference);
        memcpy(&hands[row], &sum, sizeof sum);
    }
    return PR_AT(faults, 1) == 0;
}

PR_INLINE size_t rank_blocks(const uint8_t *cards, size_t rows, int size, unsigned deck,
                             uint16_t *ranks) {
    pr_hand hands[BLOCK];
    size_t done = 0;
    for (; rows - done >= BLOCK && sum_block(cards, size, deck, hands); done += BLOCK) {
        PR_UNROLL_BY_4
        for (size_t row = 0; row < BLOCK; row++)
            ranks[done + row] = (uint16_t)pr_hand_rank(hands[row]);
        cards += BLOCK * size;
    }
    return done;
}

size_t pr_rank_portable(const uint8_t *cards, size_t rows, int size, unsigned deck,
                        uint16_t *ranks) {
    return PR_WITH_CONSTANT_SIZE(rank_blocks, cards, rows, size, deck, ranks);
}
