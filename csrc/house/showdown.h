/* How a hole fares on a full board against every hole that the dealer may have.
 *
 * On a given board, only two things matter about a card: its face, and whether it is of the suit
 * that can make a flush. Together they are the card's kind. There are 26 kinds of card, and at most
 * 266 kinds of hole on a board, in place of 1,081 holes. */
#ifndef PR_HOUSE_SHOWDOWN_H
#define PR_HOUSE_SHOWDOWN_H

#include "boards/sweep.h"
#include "house/board_tree.h"

/* The hole's rank, and how many of the dealer's holes are weaker, equal, and below the qualifier.
 * All are 0 if the hole cannot be dealt with the board. */
typedef struct {
    uint16_t rank, beaten, tied, unqualified;
} pr_showdown;

enum {
    PR_CARD_KINDS = 2 * PR_FACES,
    PR_HOLE_KINDS = PR_CHOOSE_2(PR_CARD_KINDS + 1),
    PR_NO_SUIT = PR_SUITS,
};

/* The suit that can make a flush on a full board, or PR_NO_SUIT. */
PR_INLINE unsigned pr_flush_suit(pr_hand board) {
    unsigned suit = pr_longest_suit(board);
    return pr_suit_length(board, suit) >= PR_FLUSH_ON_BOARD ? suit : PR_NO_SUIT;
}

PR_INLINE unsigned pr_card_kind(unsigned card, unsigned flush_suit) {
    PR_ASSERT(card < PR_CARDS);
    return card / 4 + (card % 4 == flush_suit ? PR_FACES : 0);
}

/* The rank of a hole with a tree's board of three cards or more. Such a board may share a card with
 * the hole, so their sets of cards are joined with | and not added. */
PR_INLINE unsigned pr_rank_on_tree(pr_hand board, pr_hole hole) {
    pr_hand hand = pr_hand_add(pr_tables.card[hole.first], hole.second);
    hand = (pr_hand){board.key + hand.key, board.cards | hand.cards};
    return pr_rank_with_suit(hand, pr_longest_suit(board));
}

/* Counts one showdown, on a board taken from a board tree. */
pr_showdown pr_count_showdown(unsigned deck, pr_hand board, pr_hole hole, unsigned qualifier);

/* The index of the table's board that this board was merged into. */
uint32_t pr_showdown_table_place(const pr_showdown_table *table, pr_hand board);

/* A hole's showdowns, indexed by pr_showdown_table_place. Only the entries of boards that have this
 * flush suit apply to the hole. */
const pr_showdown *pr_showdown_table_row(const pr_showdown_table *table, pr_hole hole,
                                         unsigned flush_suit);

#endif
