#include "api/single.h"
#include "evaluator.h"

unsigned pr_rank_cards(const char *cards, int n) {
    pr_hand hand = pr_hand_empty();
    for (int i = 0; i < n; i++)
        hand = pr_hand_add(hand, (uint8_t)cards[i]);
    return pr_hand_rank(hand);
}
