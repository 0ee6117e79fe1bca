/* Reading the rows and the sets of cards that api/equity_arrays.h describes. */
#ifndef PR_EQUITY_ARRAYS_ROWS_H
#define PR_EQUITY_ARRAYS_ROWS_H

#include "boards/boards.h"

typedef struct {
    pr_hand hole, board;
} pr_row;

PR_INLINE pr_row pr_read_row(const uint8_t *cards, unsigned size) {
    PR_ASSERT(size >= PR_HOLE_CARDS && size <= PR_MOST_CARDS);
    pr_row row = {pr_hand_add(pr_tables.card[cards[0]], cards[1]), pr_hand_empty()};
    for (unsigned i = PR_HOLE_CARDS; i < size; i++)
        row.board = pr_hand_add(row.board, cards[i]);
    return row;
}

PR_INLINE pr_hand pr_hand_of(uint64_t cards) {
    pr_hand hand = pr_hand_empty();
    for (; cards; cards &= cards - 1)
        hand = pr_hand_add(hand, pr_card_at(pr_lowest_bit(cards)));
    return hand;
}

/* How many cards of a face the set has. The product adds the face's four bits in its top 16 bits.
 */
PR_INLINE unsigned pr_count_face(uint64_t cards, unsigned face) {
    return (unsigned)((cards >> face & pr_deck_cards(1)) * pr_deck_cards(1) >> 48);
}

#endif
