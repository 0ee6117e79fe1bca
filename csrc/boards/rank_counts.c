#include "api/sweep.h"
#include "boards/boards.h"

static void count_hand(void *counts, pr_hand hand, unsigned multiplicity) {
    ((uint64_t *)counts)[pr_hand_rank(hand)] += multiplicity;
}

void pr_count_ranks(unsigned deck, unsigned size, uint64_t *counts) {
    PR_ASSERT(size >= PR_FEWEST_CARDS);
    static const uint8_t all_alike[PR_SUITS] = {0};
    pr_each_board(pr_hand_empty(), pr_deck_cards(deck), size, all_alike, count_hand, counts);
}
