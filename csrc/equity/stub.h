/* The cards that nobody is known to hold. They are shuffled one at a time, as they are dealt.
 * Seeded results depend on every detail of this file. */
#ifndef PR_EQUITY_STUB_H
#define PR_EQUITY_STUB_H

#include "equity/random.h"
#include "rank/evaluator.h"

typedef struct {
    unsigned size;
    /* Not bytes, because the compiler must assume that storing a byte can change any variable. */
    uint16_t cards[PR_LARGEST_DECK];
} pr_stub;

/* The next card of the stub that is not `taken`. `dealt` counts the cards that have come off. */
PR_INLINE uint16_t pr_stub_deal(pr_stub *stub, unsigned *dealt, uint64_t taken, pr_random *random) {
    for (;;) {
        PR_ASSERT(*dealt < stub->size);
        unsigned top = (*dealt)++, place = top + pr_random_below(random, stub->size - top);
        uint16_t card = stub->cards[place];
        stub->cards[place] = stub->cards[top];
        stub->cards[top] = card;
        if (!(pr_tables.card[card].cards & taken))
            return card;
    }
}

#endif
