/* Shuffles and deals the rounds of a simulation. */
#include <string.h>

#include "api/rounds.h"
#include "equity/random.h"
#include "rank/evaluator.h"

enum { LARGEST_DECK = 64 }; /* as many cards as a set has bits */

void pr_deal_rounds(const uint8_t *deck, unsigned deck_size, const uint8_t *sizes,
                    unsigned pile_count, const uint64_t key[2], uint64_t batch, size_t rounds,
                    uint64_t *piles) {
    PR_ASSERT(deck_size <= LARGEST_DECK);
    uint64_t cards[LARGEST_DECK];
    for (unsigned i = 0; i < deck_size; i++)
        cards[i] = pr_tables.card[deck[i]].cards;
    pr_random random = pr_random_start(key[0], key[1], batch);
    /* Each round shuffles only as many cards as it deals, by Fisher and Yates's method. That is
     * fair from any order of the deck, so a round starts from the order that the last one left. */
    for (size_t round = 0; round < rounds; round++) {
        unsigned left = deck_size;
        for (unsigned pile = 0; pile < pile_count; pile++) {
            uint64_t set = 0;
            for (unsigned dealt = 0; dealt < sizes[pile]; dealt++) {
                uint32_t place = pr_random_below(&random, left--);
                uint64_t card = cards[place];
                cards[place] = cards[left];
                cards[left] = card;
                set |= card;
            }
            piles[pile * rounds + round] = set;
        }
    }
}
