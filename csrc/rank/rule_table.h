/* Ranks hands by a table that was filled for one rule, which has wild cards or an order of its own.
 *
 * A hand is still decided by the pattern of its natural cards, by the faces that they have in one
 * suit, and by how many cards are wild. So there is a pair of look-ups for each number of those. */
#ifndef PR_RANK_RULE_TABLE_H
#define PR_RANK_RULE_TABLE_H

#include "rank/rankings.h"

enum { PR_WILD_SHIFT = 48, PR_FIVE_OF_A_KIND = 10 };

/* 1.4 MB, of which a rule touches only what its wild cards can reach. */
struct pr_rule_table {
    /* Like the evaluator's, except that a wild card's key only adds 1 << PR_WILD_SHIFT. */
    pr_hand card[256];
    uint64_t wild_cards;
    enum pr_ranking ranking;
    unsigned flush_carry;
    /* Whether some faces rank lower when they are suited, as in deuce to seven. */
    bool flushes_hurt;
    uint8_t category[PR_RULE_MOST_RANKS + 1]; /* by rank */
    /* As in pr_ranking_tables, for each number of wild cards. */
    struct {
        uint16_t by_pattern[PR_PATTERNS(PR_FACES)], by_set[1 << PR_FACES];
        uint16_t weakest; /* of the patterns' ranks; 0 if there are none */
    } with[PR_MOST_CARDS + 1];
};

/* The slower cases of pr_table_rank. */
unsigned pr_table_rank_badugi(const pr_rule_table *table, pr_hand hand);
unsigned pr_table_rank_natural_flush(const pr_rule_table *table, pr_hand hand);

/* The best rank in a hand's worth of cards or more, up to seven, summed from the table's cards. */
PR_INLINE unsigned pr_table_rank(const pr_rule_table *table, pr_hand hand) {
    if (PR_UNLIKELY(table->ranking == PR_RANKING_BADUGI))
        return pr_table_rank_badugi(table, hand);
    unsigned wilds = (unsigned)(hand.key >> PR_WILD_SHIFT);
    PR_ASSERT(wilds <= PR_MOST_CARDS);
    unsigned rank =
        table->with[wilds].by_pattern[pr_pattern_number(pr_rankings.pattern_row, hand.key)];
    unsigned counts = (unsigned)(hand.key >> 32) + table->flush_carry;
    unsigned suits = (counts + wilds * 0x1111) & 0x8888;
    for (; PR_UNLIKELY(suits); suits &= suits - 1) {
        if (table->flushes_hurt && counts & 0x8888)
            return pr_table_rank_natural_flush(table, hand);
        pr_hand naturals = {0, hand.cards & ~table->wild_cards};
        unsigned faces = pr_hand_suit(naturals, pr_lowest_bit(suits) / 4);
        rank = pr_higher(rank, table->with[wilds].by_set[faces]);
    }
    return rank;
}

/* Turns a sum of the evaluator's cards into the sum of the same cards of the table. */
PR_INLINE pr_hand pr_table_hand(const pr_rule_table *table, pr_hand hand) {
    for (uint64_t left = hand.cards & table->wild_cards; left; left &= left - 1)
        hand.key += (UINT64_C(1) << PR_WILD_SHIFT) - pr_tables.card[pr_set_first(left)].key;
    return hand;
}

#endif
