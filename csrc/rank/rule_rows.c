/* Ranks cards that have not been checked: one row, or a batch of them. */
#include <string.h>

#include "rank/rule.h"

enum { BLOCK = 64 };

#define BOTH(a, op, b) PR_BOTH(pr_two_words, a, op, b)

static uint64_t deck_cards(const pr_rule *rule) {
    uint64_t cards = pr_deck_cards((unsigned)PR_ALL_FACES << pr_ranking_lowest_face(rule->ranking));
    return rule->table ? cards | (rule->table->wild_cards & PR_JOKER_BIT) : cards;
}

/* Sums some bytes, and adds their bits to `seen`. Each is read only once, into `copy`, so another
 * thread cannot change it between the check and the look-up. */
PR_INLINE pr_hand read_row(const pr_hand *by_byte, const volatile uint8_t *cards, int size,
                           uint8_t *copy, pr_two_words *seen) {
    pr_two_words sum = {0};
    for (int i = 0; i < size; i++) {
        pr_two_words card;
        copy[i] = cards[i];
        memcpy(&card, &by_byte[copy[i]], sizeof card);
        sum = BOTH(sum, +, card);
        *seen = BOTH(*seen, |, card);
    }
    return (pr_hand){PR_AT(sum, 0), PR_AT(sum, 1)};
}

/* If a card repeats, the sum of the cards' bits differs from their union. */
PR_INLINE bool is_valid(pr_hand hole, pr_hand board, pr_two_words seen, uint64_t deck) {
    return hole.cards + board.cards == (PR_AT(seen, 1) & deck);
}

int pr_rule_rank_checked(const pr_rule *rule, const uint8_t *hole, int hole_size,
                         const uint8_t *board, int board_size) {
    PR_ASSERT(pr_rule_fits(rule, hole_size, board_size));
    uint8_t hole_copy[PR_RULE_MOST_CARDS], board_copy[PR_RULE_MOST_CARDS];
    pr_two_words seen = {0};
    pr_hand hole_sum = read_row(pr_tables.card, hole, hole_size, hole_copy, &seen);
    pr_hand board_sum = read_row(pr_tables.card, board, board_size, board_copy, &seen);
    if (!is_valid(hole_sum, board_sum, seen, deck_cards(rule)))
        return PR_NOT_A_HAND;
    pr_rule_hole read_hole;
    pr_rule_board read_board;
    pr_rule_read_hole(rule, &read_hole, hole_copy, hole_size);
    pr_rule_read_board(rule, &read_board, board_copy, board_size);
    return (int)pr_rule_rank(rule, &read_hole, &read_board);
}

/* Ranks one block as pr_rule_rank does by pairs, or returns false if a row is bad. Three short
 * loops overlap more memory reads than one long one, and leave no branch on a flush to guess. */
PR_INLINE bool rank_block_by_pairs(pr_rule rule, const uint8_t *holes, int hole_size,
                                   const uint8_t *boards, int board_size, uint16_t *ranks) {
    uint64_t deck = deck_cards(&rule);
    unsigned suits_that_count = pr_rankings.of[rule.ranking].flush_carry ? 0x8888 : 0;
    uint8_t cards[BLOCK][8], unused[PR_RULE_MOST_BOARD];
    const uint16_t *by_pair[BLOCK];
    struct {
        uint64_t hole, board;
        unsigned suits, row;
    } flushes[BLOCK], *next = flushes;

    for (unsigned row = 0; row < BLOCK; row++, holes += hole_size, boards += board_size) {
        pr_two_words seen = {0};
        pr_hand hole = read_row(pr_tables.card, holes, hole_size, cards[row], &seen);
        pr_hand board = read_row(pr_tables.card, boards, board_size, unused, &seen);
        if (PR_UNLIKELY(!is_valid(hole, board, seen, deck)))
            return false;
        by_pair[row] = pr_ranks_by_pair(rule.ranking, board);
        next->hole = hole.cards;
        next->board = board.cards;
        next->row = row;
        next->suits = pr_suits_with(hole, 2) & pr_suits_with(board, 3) & suits_that_count;
        next += next->suits != 0;
    }
    for (int row = 0; row < BLOCK; row++) {
        unsigned rank = 0;
        for (int i = 1; i < hole_size; i++)
            for (int j = 0; j < i; j++)
                rank =
                    pr_higher(rank, by_pair[row][pr_rankings.pair[cards[row][i]][cards[row][j]]]);
        ranks[row] = (uint16_t)(rank >= rule.lowest_rank ? rank : 0);
    }
    while (next != flushes) {
        next--;
        unsigned rank = pr_rank_flush_by_pairs(rule.ranking, (pr_hand){0, next->hole},
                                               (pr_hand){0, next->board}, next->suits);
        if (rank >= rule.lowest_rank)
            ranks[next->row] = (uint16_t)pr_higher(rank, ranks[next->row]);
    }
    return true;
}

/* Constant sizes let the compiler unroll the loops for the usual games. */
static bool rank_block(const pr_rule *rule, const uint8_t *holes, int hole_size,
                       const uint8_t *boards, int board_size, uint16_t *ranks) {
    if (hole_size == 4 && board_size == 5)
        return rank_block_by_pairs(*rule, holes, 4, boards, 5, ranks);
    if (hole_size == 5 && board_size == 5)
        return rank_block_by_pairs(*rule, holes, 5, boards, 5, ranks);
    return rank_block_by_pairs(*rule, holes, hole_size, boards, board_size, ranks);
}

/* Ranks rows of up to seven cards, any of which may play, by the rule's table. Returns the index of
 * the first bad row, or `rows`. */
PR_INLINE size_t rank_by_table(pr_rule rule, const uint8_t *holes, int hole_size,
                               const uint8_t *boards, int board_size, size_t rows,
                               uint16_t *ranks) {
    uint64_t deck = deck_cards(&rule);
    for (size_t row = 0; row < rows; row++, holes += hole_size, boards += board_size) {
        uint8_t unused[PR_MOST_CARDS];
        pr_two_words seen = {0};
        pr_hand hole = read_row(rule.table->card, holes, hole_size, unused, &seen);
        pr_hand board = read_row(rule.table->card, boards, board_size, unused, &seen);
        if (PR_UNLIKELY(!is_valid(hole, board, seen, deck)))
            return row;
        unsigned rank = pr_table_rank(rule.table, pr_hand_join(hole, board));
        ranks[row] = (uint16_t)(rank >= rule.lowest_rank ? rank : 0);
    }
    return rows;
}

size_t pr_rule_rank_batch(const pr_rule *rule, const uint8_t *holes, int hole_size,
                          const uint8_t *boards, int board_size, size_t rows, uint16_t *ranks) {
    PR_ASSERT(pr_rule_fits(rule, hole_size, board_size));
    if (rule->table && rule->from_hole == 0 && hole_size + board_size <= PR_MOST_CARDS) {
        if (hole_size == 7)
            return rank_by_table(*rule, holes, 7, boards, 0, rows, ranks);
        if (hole_size == 2 && board_size == 5)
            return rank_by_table(*rule, holes, 2, boards, 5, rows, ranks);
        return rank_by_table(*rule, holes, hole_size, boards, board_size, rows, ranks);
    }
    size_t done = 0, hole_step = (size_t)hole_size, board_step = (size_t)board_size;
    while (pr_rule_is_by_pairs(rule) && rows - done >= BLOCK &&
           rank_block(rule, holes + done * hole_step, hole_size, boards + done * board_step,
                      board_size, ranks + done))
        done += BLOCK;
    for (; done < rows; done++) {
        int rank = pr_rule_rank_checked(rule, holes + done * hole_step, hole_size,
                                        boards + done * board_step, board_size);
        if (rank == PR_NOT_A_HAND)
            break;
        ranks[done] = (uint16_t)rank;
    }
    return done;
}
