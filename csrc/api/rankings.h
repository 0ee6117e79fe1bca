/* Rankings, which put hands in order, and hand rules, which say what cards may play. */
#ifndef PR_API_RANKINGS_H
#define PR_API_RANKINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In the order of pokerrules.Ranking. */
enum pr_ranking {
    PR_RANKING_HIGH,
    PR_RANKING_SHORT_DECK,
    PR_RANKING_SHORT_DECK_TRIPS,
    PR_RANKING_ACE_TO_FIVE,
    PR_RANKING_DEUCE_TO_SEVEN,
    PR_RANKING_BADUGI,
    PR_RANKING_THREE_CARD,
    PR_RANKING_FOUR_CARD,
    PR_RANKINGS
};

/* The most cards that a rule reads: in all if any may play, and otherwise in each place. */
#define PR_RULE_MOST_CARDS 11
#define PR_RULE_MOST_HOLE 6
#define PR_RULE_MOST_BOARD 5

/* No rule has more ranks than the high ranking with five of each face and five wild cards. */
#define PR_RULE_MOST_RANKS 7476

typedef struct pr_rule_table pr_rule_table;

typedef struct {
    enum pr_ranking ranking;
    int from_hole;              /* exactly this many hole cards play; 0 if any may */
    unsigned lowest_rank;       /* a weaker hand does not qualify, and gets the rank 0 */
    const pr_rule_table *table; /* NULL unless the rule has wild cards or an order of its own */
} pr_rule;

/* The number of cards in a hand, and the lowest face of the deck. Neither needs any table. */
int pr_ranking_hand_size(enum pr_ranking ranking);
int pr_ranking_lowest_face(enum pr_ranking ranking);

/* Whether a rule can rank a hole and a board of these sizes. It needs no table. */
bool pr_rule_fits(const pr_rule *rule, int hole_size, int board_size);

/* Everything below needs the tables that pr_rule_prepare, in rank/rankings.h, computes. */

/* Ranks run from 1 to this count, and the higher rank wins. */
int pr_ranking_count(enum pr_ranking ranking);

/* The hand of each rank, from the weakest. Bits 20-23 hold the value of its Category. Below them
 * are five groups of four bits. Each holds a face plus 1, the most significant face first, or 0
 * if the hand has no more cards. */
const uint32_t *pr_ranking_hands(enum pr_ranking ranking);

/* The table of a rule, or NULL if memory runs out. It never changes, so threads may share it.
 *
 * `wild_cards` has bit 16 * suit + face for each wild card. The joker is the card 52, and so has
 * bit 13. `rank_of` holds 0, and then the rule's rank for each of `count` hands in their usual
 * order. Those are the ranking's hands, which five of each face and five wilds may follow. */
pr_rule_table *pr_rule_table_new(enum pr_ranking ranking, uint64_t wild_cards,
                                 const uint16_t *rank_of, unsigned count);
void pr_rule_table_free(pr_rule_table *table);

/* No hand in which any cards may play, and `wilds` of them are wild, has a lower rank than this. */
unsigned pr_rule_table_weakest(const pr_rule_table *table, unsigned wilds);

/* Ranks `rows` holes, each on its own board. The sizes must fit the rule. Returns the index of the
 * first row that is not distinct cards that the rule knows, or `rows` if there is none.
 *
 * The call is safe whatever bytes the rows hold, even if another thread is changing them. */
size_t pr_rule_rank_batch(const pr_rule *rule, const uint8_t *holes, int hole_size,
                          const uint8_t *boards, int board_size, size_t rows, uint16_t *ranks);

#endif
