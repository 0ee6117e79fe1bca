/* Ranks a hole on a board under any hand rule.
 *
 * Prepare the rule with pr_rule_prepare. Then read each hole with pr_rule_read_hole and each board
 * with pr_rule_read_board, once, and call pr_rule_rank for any hole and board that share no card.
 * Only pr_rule_rank_checked checks the cards, and their numbers must satisfy pr_rule_fits. */
#ifndef PR_RANK_RULE_H
#define PR_RANK_RULE_H

#include "rank/rule_table.h"

typedef struct {
    pr_hand sum;
    int size;
    uint8_t at[PR_RULE_MOST_CARDS];
} pr_rule_cards;

/* The fields after `cards` are set only if pr_rule_is_by_pairs. `flush_suits` has bit 4 * suit + 3
 * for each suit in which this side holds its share of a flush. */
typedef struct {
    pr_rule_cards cards;
    unsigned flush_suits;
    int pair_count;
    uint8_t pairs[PR_CHOOSE_2(PR_RULE_MOST_HOLE)];
} pr_rule_hole;

typedef struct {
    pr_rule_cards cards;
    unsigned flush_suits;
    const uint16_t *by_pair; /* the rank of each pair of faces, if suits are ignored */
} pr_rule_board;

/* What pr_rule_rank_checked returns for cards that it refuses. */
enum { PR_NOT_A_HAND = -1 };

/* The rank of any bytes: 0 if the hand does not qualify, and PR_NOT_A_HAND unless they are distinct
 * cards of the ranking's deck, or a joker that is wild. */
int pr_rule_rank_checked(const pr_rule *rule, const uint8_t *hole, int hole_size,
                         const uint8_t *board, int board_size);

/* The slower cases of the functions below. None of them applies the qualifier. */
unsigned pr_rank_badugi(pr_hand hand);
unsigned pr_rank_deuce_to_seven_flush(pr_hand hand);
unsigned pr_rank_pair_flush(enum pr_ranking ranking, unsigned hole_faces, unsigned board_faces);
unsigned pr_rank_subsets(const pr_rule *rule, const pr_rule_cards *hole,
                         const pr_rule_cards *board);

/* The best rank in a hand's worth of cards or more, up to seven, if any of them may play. */
PR_INLINE unsigned pr_ranking_rank(enum pr_ranking ranking, pr_hand hand) {
    if (ranking == PR_RANKING_HIGH)
        return pr_hand_rank(hand);
    if (ranking == PR_RANKING_BADUGI)
        return pr_rank_badugi(hand);
    const pr_ranking_tables *tables = &pr_rankings.of[ranking];
    unsigned rank = tables->by_pattern[pr_pattern_number(pr_rankings.pattern_row, hand.key)];
    unsigned suits = ((unsigned)(hand.key >> 32) + tables->flush_carry) & 0x8888;
    for (; PR_UNLIKELY(suits); suits &= suits - 1) {
        if (ranking == PR_RANKING_DEUCE_TO_SEVEN)
            return pr_rank_deuce_to_seven_flush(hand);
        rank = pr_higher(rank, tables->by_set[pr_hand_suit(hand, pr_lowest_bit(suits) / 4)]);
    }
    return rank;
}

/* The same under a rule's wild cards and order. Its other fields are not read. */
PR_INLINE unsigned pr_rule_rank_any(const pr_rule *rule, pr_hand hand) {
    if (PR_UNLIKELY(rule->table != NULL))
        return pr_table_rank(rule->table, pr_table_hand(rule->table, hand));
    return pr_ranking_rank(rule->ranking, hand);
}

/* The value of the Category of a rank, which must not be 0. */
PR_INLINE unsigned pr_rule_category(const pr_rule *rule, unsigned rank) {
    PR_ASSERT(rank >= 1 && rank <= PR_RULE_MOST_RANKS);
    return rule->table ? rule->table->category[rank]
                       : pr_ranking_hands(rule->ranking)[rank - 1] >> 20;
}

/* Sets bit 4 * suit + 3 for each suit that has at least `count` of the hand's cards. */
PR_INLINE unsigned pr_suits_with(pr_hand hand, unsigned count) {
    return ((unsigned)(hand.key >> 32) + (8 - count) * 0x1111) & 0x8888;
}

PR_INLINE void pr_rule_read_cards(pr_rule_cards *into, const uint8_t *cards, int size) {
    PR_ASSERT(size >= 0 && size <= PR_RULE_MOST_CARDS);
    pr_hand sum = pr_hand_empty();
    for (int i = 0; i < size; i++)
        sum = pr_hand_add(sum, into->at[i] = cards[i]);
    into->sum = sum;
    into->size = size;
}

PR_INLINE void pr_rule_read_hole(const pr_rule *rule, pr_rule_hole *hole, const uint8_t *cards,
                                 int size) {
    pr_rule_read_cards(&hole->cards, cards, size);
    hole->flush_suits = 0;
    hole->pair_count = 0;
    if (!pr_rule_is_by_pairs(rule))
        return;
    PR_ASSERT(size <= PR_RULE_MOST_HOLE);
    hole->flush_suits = pr_suits_with(hole->cards.sum, 2);
    for (int i = 1; i < size; i++)
        for (int j = 0; j < i; j++)
            hole->pairs[hole->pair_count++] = pr_rankings.pair[cards[i]][cards[j]];
}

/* The rank of each pair of faces on a board of three to five cards, if suits are ignored. */
PR_INLINE const uint16_t *pr_ranks_by_pair(enum pr_ranking ranking, pr_hand board) {
    PR_ASSERT((int)ranking < PR_PAIRS_TABLES);
    return pr_rankings.pairs[ranking][pr_pattern_number(pr_rankings.board_row, board.key)];
}

PR_INLINE void pr_rule_read_board(const pr_rule *rule, pr_rule_board *board, const uint8_t *cards,
                                  int size) {
    pr_rule_read_cards(&board->cards, cards, size);
    board->flush_suits = 0;
    board->by_pair = NULL;
    if (!pr_rule_is_by_pairs(rule))
        return;
    PR_ASSERT(size >= 3 && size <= PR_RULE_MOST_BOARD);
    if (pr_rankings.of[rule->ranking].flush_carry)
        board->flush_suits = pr_suits_with(board->cards.sum, 3);
    board->by_pair = pr_ranks_by_pair(rule->ranking, board->cards.sum);
}

/* The best flush of two hole cards and three of the board, in the suit that `suits` marks. Five
 * board cards have three of only one suit. */
PR_INLINE unsigned pr_rank_flush_by_pairs(enum pr_ranking ranking, pr_hand hole, pr_hand board,
                                          unsigned suits) {
    unsigned suit = pr_lowest_bit(suits) / 4;
    return pr_rank_pair_flush(ranking, pr_hand_suit(hole, suit), pr_hand_suit(board, suit));
}

/* The hand's rank, or 0 if it does not qualify. */
PR_INLINE unsigned pr_rule_rank(const pr_rule *rule, const pr_rule_hole *hole,
                                const pr_rule_board *board) {
    unsigned rank = 0;
    if (pr_rule_is_by_pairs(rule)) {
        unsigned suits = hole->flush_suits & board->flush_suits;
        if (PR_UNLIKELY(suits))
            rank = pr_rank_flush_by_pairs(rule->ranking, hole->cards.sum, board->cards.sum, suits);
        for (int i = 0; i < hole->pair_count; i++)
            rank = pr_higher(rank, board->by_pair[hole->pairs[i]]);
    } else if (rule->from_hole == 0 && hole->cards.size + board->cards.size <= PR_MOST_CARDS) {
        rank = pr_rule_rank_any(rule, pr_hand_join(hole->cards.sum, board->cards.sum));
    } else {
        rank = pr_rank_subsets(rule, &hole->cards, &board->cards);
    }
    return rank >= rule->lowest_rank ? rank : 0;
}

#endif
