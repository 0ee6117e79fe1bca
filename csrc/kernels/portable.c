/* The kernel for any processor: the scalar evaluator, arranged for throughput.
 *
 * A block is summed and checked first, and looked up afterwards. Two short loops keep more loads
 * in flight than one long one, and a wrongly predicted flush throws less work away. */
#include <string.h>

#include "rank/evaluator.h"
#include "kernels/kernels.h"

enum { BLOCK = 64 };

/* A pr_hand as one value, which SSE2 and NEON add in one step. */
typedef uint64_t packed_hand __attribute__((vector_size(sizeof(pr_hand))));

/* The check is that of pr_rank_checked. Says whether every row passed. */
PR_INLINE bool sum_block(const volatile uint8_t *cards, int size, unsigned deck, pr_hand *hands) {
    packed_hand allowed = {0, pr_deck_cards(deck)}, faults = {0, 0};
    for (int row = 0; row < BLOCK; row++) {
        packed_hand sum = {0, 0}, seen = {0, 0};
        for (int i = 0; i < size; i++) {
            packed_hand card;
            memcpy(&card, &pr_tables.card[*cards++], sizeof card);
            sum += card;
            seen |= card;
        }
        faults |= sum ^ (seen & allowed);
        memcpy(&hands[row], &sum, sizeof sum);
    }
    return faults[1] == 0;
}

PR_INLINE size_t rank_blocks(const uint8_t *cards, size_t rows, int size, unsigned deck,
                             uint16_t *ranks) {
    pr_hand hands[BLOCK];
    size_t done = 0;
    for (; rows - done >= BLOCK && sum_block(cards, size, deck, hands); done += BLOCK) {
#pragma GCC unroll 4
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
