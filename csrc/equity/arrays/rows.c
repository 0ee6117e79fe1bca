#include "api/equity_arrays.h"
#include "rank/evaluator.h"

size_t pr_first_bad_row(const uint8_t *rows, size_t count, unsigned size) {
    for (size_t row = 0; row < count; row++) {
        uint64_t left = pr_deck_cards(PR_ALL_FACES);
        for (unsigned i = 0; i < size; i++) {
            uint64_t card = pr_tables.card[rows[row * size + i]].cards;
            if (!(card & left))
                return row;
            left -= card;
        }
    }
    return count;
}
