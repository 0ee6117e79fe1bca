/* Finds real cards for the boards of a tree, which may share a card with the seat if merged. */
#include "house/sweep/sweeper.h"

/* Adds the faces of the `loose` cards to `board`, in cards of `allowed`, with at most `longest` in
 * a suit. Returns PR_NO_BOARD if that cannot be done. */
static uint64_t find_suits(uint64_t board, uint64_t loose, uint64_t allowed, unsigned longest) {
    if (!loose)
        return board;
    uint64_t cards = allowed & ~board & pr_deck_cards(1u << pr_lowest_bit(loose) % 16);
    for (; cards; cards &= cards - 1) {
        unsigned bit = pr_lowest_bit(cards);
        if (pr_count_bits((uint16_t)(board >> bit / 16 * 16)) == longest)
            continue;
        uint64_t found =
            find_suits(board | UINT64_C(1) << bit, loose & (loose - 1), allowed, longest);
        if (found != PR_NO_BOARD)
            return found;
    }
    return PR_NO_BOARD;
}

/* Cards may move between the suits that are not live, as long as those suits stay so. */
static uint64_t real_board(const pr_board_tree *tree, pr_hand board, unsigned size, uint64_t seen) {
    if (!(board.cards & seen))
        return board.cards;
    int longest = PR_FLUSH_ON_BOARD - 1 - (int)(tree->full_size - size);
    uint64_t free_suits = 0;
    for (unsigned suit = 0; tree->merged && suit < PR_SUITS; suit++)
        if ((int)pr_suit_length(board, suit) <= longest)
            free_suits |= (uint64_t)PR_ALL_FACES << 16 * suit;
    uint64_t live = board.cards & ~free_suits;
    if (live & seen)
        return PR_NO_BOARD;
    return find_suits(live, board.cards & free_suits, free_suits & ~seen, (unsigned)longest);
}

void pr_sweeper_real_boards(const pr_sweeper *sweeper, uint32_t node, uint64_t *boards) {
    PR_ASSERT(node < sweeper->node_count);
    const pr_node *at = &sweeper->graph->nodes[node];
    const pr_tree_level *level = pr_level_of(sweeper, at);
    for (uint32_t i = 0; i < level->width; i++)
        boards[i] = real_board(sweeper->tree, level->boards[i], at->board_size, sweeper->seat.seen);
}

uint32_t pr_sweeper_width(const pr_sweeper *sweeper, uint32_t node) {
    PR_ASSERT(node < sweeper->node_count);
    return pr_level_of(sweeper, &sweeper->graph->nodes[node])->width;
}
