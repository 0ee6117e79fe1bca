/* The kernel for any processor: the scalar evaluator, a row at a time. */
#include "evaluator.h"
#include "kernels.h"

PR_INLINE size_t rank_rows(const uint8_t *cards, size_t rows, int size, uint64_t deck_cards,
                           uint16_t *ranks) {
    for (size_t row = 0; row < rows; row++, cards += size) {
        unsigned rank = pr_rank_checked(cards, size, deck_cards);
        if (PR_UNLIKELY(rank == 0))
            return row;
        ranks[row] = (uint16_t)rank;
    }
    return rows;
}

size_t pr_rank_portable(const uint8_t *cards, size_t rows, int size, unsigned deck,
                        uint16_t *ranks) {
    /* A constant size lets the compiler unroll the loop over the cards. */
    switch (size) {
    case 5:
        return rank_rows(cards, rows, 5, pr_deck_cards(deck), ranks);
    case 6:
        return rank_rows(cards, rows, 6, pr_deck_cards(deck), ranks);
    default:
        return rank_rows(cards, rows, 7, pr_deck_cards(deck), ranks);
    }
}
