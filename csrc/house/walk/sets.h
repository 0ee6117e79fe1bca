/* Sets of cards, and their classes up to suits. */
#ifndef PR_HOUSE_WALK_SETS_H
#define PR_HOUSE_WALK_SETS_H

#include "api/walk.h"
#include "rank/rankings.h"

enum { PR_SUIT_ORDERS = 24 };

/* The cards of a deck, with its joker.
 *
 * The joker lies among the clubs. A set that holds it keeps its clubs in place, so its class has
 * only the sets that exchange the other three suits. */
PR_INLINE uint64_t pr_deck_set(unsigned deck) {
    return pr_deck_cards(deck) | (deck & PR_JOKER_BIT);
}

/* Writes each card of a set as a hand of its own, and returns how many there are. */
PR_INLINE int pr_set_list(uint64_t set, pr_hand cards[PR_LARGEST_DECK]) {
    int count = 0;
    for (; set; set &= set - 1) {
        PR_ASSERT(count < PR_LARGEST_DECK);
        cards[count++] = pr_tables.card[pr_set_first(set)];
    }
    return count;
}

PR_INLINE pr_hand pr_set_hand(uint64_t set) {
    pr_hand hand = pr_hand_empty();
    for (; set; set &= set - 1)
        hand = pr_hand_add(hand, pr_set_first(set));
    return hand;
}

PR_INLINE void pr_higher_first(uint32_t *a, uint32_t *b) {
    uint32_t high = *a > *b ? *a : *b;
    *b ^= *a ^ high;
    *a = high;
}

/* The one set that stands for this one's class: that whose suits' faces are in falling order. */
PR_INLINE uint64_t pr_set_class(uint64_t set) {
    uint32_t a = (uint16_t)set, b = (uint16_t)(set >> 16), c = (uint16_t)(set >> 32),
             d = (uint16_t)(set >> 48);
    pr_higher_first(&a, &b);
    pr_higher_first(&c, &d);
    pr_higher_first(&a, &c);
    pr_higher_first(&b, &d);
    pr_higher_first(&b, &c);
    return (a | b << 16) | (uint64_t)(c | d << 16) << 32;
}

/* A number below 1 << bits, for a hash table. */
PR_INLINE size_t pr_set_hash(uint64_t set, unsigned bits) {
    return (size_t)((set ^ set >> 29) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits));
}

/* How many sets are in this one's class. */
unsigned pr_class_size(uint64_t set);

#endif
