/* What is known before the showdown: the board, the live cards and each player's range. */
#ifndef PR_EQUITY_SCENARIO_H
#define PR_EQUITY_SCENARIO_H

#include "api/equity.h"
#include "boards/sweep.h"

/* The hands of a player's range that hold no known card, sorted by high card and then by low card.
 * The weights are whole numbers with no common factor. Their sum is below 2^53, so a double holds
 * their sums and differences exactly. */
typedef struct {
    unsigned count;
    pr_hole holes[PR_HOLES]; /* the higher card first */
    double weights[PR_HOLES];
} pr_range;

struct pr_scenario {
    unsigned players;
    unsigned missing; /* cards that the board still lacks */
    bool categories;
    pr_hand board;
    uint64_t live;                      /* neither on the board nor dead */
    uint8_t suit_group[PR_SUITS];       /* suits with equal entries are interchangeable */
    uint8_t narrowest[PR_MOST_PLAYERS]; /* the players, from the fewest hands to the most */
    pr_range ranges[PR_MOST_PLAYERS];
};

PR_INLINE pr_hand pr_hole_hand(pr_hole hole) {
    return pr_hand_add(pr_tables.card[hole.first], hole.second);
}

PR_INLINE uint64_t pr_hole_cards(pr_hole hole) {
    return pr_hole_hand(hole).cards;
}

/* The index of a hole among all 1,326. Its two cards may come in either order. */
PR_INLINE unsigned pr_hole_index(unsigned a, unsigned b) {
    PR_ASSERT(a != b && a < PR_CARDS && b < PR_CARDS);
    return a > b ? a * (a - 1) / 2 + b : b * (b - 1) / 2 + a;
}

PR_INLINE unsigned pr_count_cards(uint64_t cards) {
    return pr_count_bits(cards);
}

/* The ways to choose `chosen` of `all` things. */
PR_INLINE double pr_choices(unsigned all, unsigned chosen) {
    double ways = 1;
    for (unsigned i = 0; i < chosen && ways > 0; i++)
        ways = ways * (all - i) / (i + 1);
    return ways;
}

#endif
