/* Walks through the boards, visiting only one of each set that differ just by a relabelling of the
 * suits. That leaves 134,459 of the standard deck's 2,598,960 boards.
 *
 * A set of cards is a uint64_t with bit 16 * suit + face for each card, as in pr_hand. */
#ifndef PR_BOARDS_BOARDS_H
#define PR_BOARDS_BOARDS_H

#include "rank/evaluator.h"

enum { PR_HOLE_CARDS = 2, PR_LARGEST_BOARD = 5 };

/* `board` stands for `multiplicity` boards, itself among them. */
typedef void (*pr_board_visitor)(void *context, pr_hand board, unsigned multiplicity);

/* Visits each distinct way to add `count` of the `available` cards to `known`, in a fixed order.
 * Suits with equal entries in `suit_group` are interchangeable, so they must look the same in
 * `available`, in `known` and in whatever else the caller counts. */
void pr_each_board(pr_hand known, uint64_t available, unsigned count,
                   const uint8_t suit_group[PR_SUITS], pr_board_visitor visit, void *context);

/* How many cards of one suit the hand holds. */
PR_INLINE unsigned pr_suit_length(pr_hand hand, unsigned suit) {
    return hand.key >> (32 + 4 * suit) & 15;
}

/* The card that a bit of a set stands for. */
PR_INLINE uint8_t pr_card_at(unsigned bit) {
    return (uint8_t)(4 * (bit % 16) + bit / 16);
}

/* The suit that the board has most of: on a full board, the only one that can make a flush. */
PR_INLINE unsigned pr_longest_suit(pr_hand board) {
    unsigned longest = 0;
    for (unsigned suit = 1; suit < PR_SUITS; suit++)
        if (pr_suit_length(board, suit) > pr_suit_length(board, longest))
            longest = suit;
    return longest;
}

/* The same as pr_hand_rank, given the only suit that can make a flush. It has no branch, because on
 * a board with three of a suit the processor cannot predict which holes make a flush. */
PR_INLINE unsigned pr_rank_with_suit(pr_hand hand, unsigned flush_suit) {
    unsigned plain = pr_rank_faces(hand.key), flush = pr_rank_flush(pr_hand_suit(hand, flush_suit));
    return flush > plain ? flush : plain;
}

#endif
