/* Counts hands by their faces, as if none were a flush, and then moves the flushes. */
#include "api/sweep.h"
#include "boards/boards.h"

/* Adds `left` more cards of the first `suits` suits, with any of these faces. If that leaves a suit
 * out, the hand holds a flush in it. `ways` is how many hands this one stands for. */
static void add_faces(uint64_t *counts, pr_hand hand, unsigned faces, unsigned suits, unsigned left,
                      uint64_t ways) {
    if (!left) {
        counts[pr_rank_faces(hand.key)] += suits == PR_SUITS ? ways : 0 - ways;
        if (suits < PR_SUITS)
            counts[pr_rank_with_suit(hand, suits)] += ways;
        return;
    }
    for (; faces; faces &= faces - 1) {
        pr_hand longer = hand;
        uint64_t longer_ways = ways;
        for (unsigned copies = 1; copies <= suits && copies <= left; copies++) {
            longer = pr_hand_add(longer, (uint8_t)(4 * pr_lowest_bit(faces) + copies - 1));
            longer_ways = longer_ways * (suits - copies + 1) / copies;
            add_faces(counts, longer, faces & (faces - 1), suits, left - copies, longer_ways);
        }
    }
}

void pr_count_ranks(unsigned deck, unsigned size, uint64_t *counts) {
    PR_ASSERT(size >= PR_FEWEST_CARDS && size <= PR_MOST_CARDS);
    add_faces(counts, pr_hand_empty(), deck, PR_SUITS, size, 1);
    for (unsigned suited = deck; suited; suited = (suited - 1) & deck) {
        unsigned length = pr_count_bits(suited);
        if (length < PR_FEWEST_CARDS || length > size)
            continue;
        pr_hand flush = pr_hand_empty();
        for (unsigned rest = suited; rest; rest &= rest - 1)
            flush = pr_hand_add(flush, (uint8_t)(4 * pr_lowest_bit(rest) + PR_SUITS - 1));
        add_faces(counts, flush, deck, PR_SUITS - 1, size - length, PR_SUITS);
    }
}
