#include "rank/grades.h"

_Static_assert(PR_RULE_MOST_RANKS <= PR_GRADE_RANK, "a grade has room for any rank");

enum { FLUSH = 5, STRAIGHT_FLUSH = 8, ROYAL_FLUSH = 9 }; /* values of Category */

static int card_numbers(uint64_t set, uint8_t cards[PR_RULE_MOST_CARDS]) {
    int count = 0;
    for (; set; set &= set - 1) {
        PR_ASSERT(count < PR_RULE_MOST_CARDS);
        cards[count++] = pr_set_first(set);
    }
    return count;
}

static unsigned rank_sets(const pr_rule *rule, uint64_t hole, uint64_t board) {
    uint8_t cards[PR_RULE_MOST_CARDS];
    pr_rule_hole own;
    pr_rule_board shared;
    pr_rule_read_hole(rule, &own, cards, card_numbers(hole, cards));
    pr_rule_read_board(rule, &shared, cards, card_numbers(board, cards));
    return pr_rule_rank(rule, &own, &shared);
}

static bool fits(const pr_rule *rule, uint64_t hole, uint64_t board) {
    return pr_rule_fits(rule, (int)pr_count_bits(hole), (int)pr_count_bits(board));
}

static bool has_rank(const pr_rule *rule, uint64_t hole, uint64_t board, unsigned rank) {
    return fits(rule, hole, board) && rank_sets(rule, hole, board) == rank;
}

static bool is_flush(const pr_rule *rule, unsigned rank) {
    unsigned category = rank ? pr_rule_category(rule, rank) : 0;
    return category == FLUSH || category == STRAIGHT_FLUSH || category == ROYAL_FLUSH;
}

static uint64_t suit_cards(unsigned suit) {
    return (uint64_t)PR_ALL_FACES << 16 * suit;
}

static uint32_t colours(uint64_t cards) {
    uint64_t red = suit_cards(1) | suit_cards(2), black = suit_cards(0) | suit_cards(3);
    return (cards & ~red ? 0 : PR_GRADE_RED) | (cards & ~black ? 0 : PR_GRADE_BLACK);
}

static unsigned wild_trait(unsigned wilds) {
    return wilds * PR_GRADE_ONE_WILD < PR_GRADE_WILDS ? wilds * PR_GRADE_ONE_WILD : PR_GRADE_WILDS;
}

uint32_t pr_grade_fitting(const pr_rule *rule, uint32_t traits, uint64_t hole, uint64_t board) {
    unsigned rank = rank_sets(rule, hole, board);
    if (!traits)
        return rank;
    uint64_t wild = rule->table ? rule->table->wild_cards & (hole | board) : 0;
    uint32_t found = colours(hole | board);
    if (traits & PR_GRADE_WILDS && wild && !has_rank(rule, hole & ~wild, board & ~wild, rank))
        found |= wild_trait(pr_count_bits(wild));
    if (traits & PR_GRADE_SUITS && is_flush(rule, rank))
        for (unsigned suit = 0; suit < PR_SUITS; suit++) {
            uint64_t kept = suit_cards(suit) | wild;
            if (has_rank(rule, hole & kept, board & kept, rank))
                found |= (uint32_t)PR_GRADE_CLUBS << suit;
        }
    return rank | (found & traits);
}

uint32_t pr_grade(const pr_rule *rule, uint32_t traits, uint64_t hole, uint64_t board) {
    return fits(rule, hole, board) ? pr_grade_fitting(rule, traits, hole, board)
                                   : 1 | (colours(hole | board) & traits);
}

void pr_grade_batch(const pr_rule *rule, uint32_t traits, const uint64_t *holes,
                    const uint64_t *boards, size_t count, uint32_t *grades) {
    for (size_t i = 0; i < count; i++)
        grades[i] = pr_grade(rule, traits, holes[i], boards[i]);
}

unsigned pr_grade_by_table(const pr_rule *rule, uint32_t traits, pr_hand hand) {
    const pr_rule_table *table = rule->table;
    hand = pr_table_hand(table, hand);
    unsigned rank = pr_table_rank(table, hand), wilds = (unsigned)(hand.key >> PR_WILD_SHIFT);
    if (!traits || !wilds)
        return rank;
    pr_hand naturals = {hand.key - ((uint64_t)wilds << PR_WILD_SHIFT),
                        hand.cards & ~table->wild_cards};
    bool is_natural = (int)pr_count_bits(naturals.cards) >= pr_ranking_hand_size(rule->ranking) &&
                      pr_table_rank(table, naturals) == rank;
    return is_natural ? rank : rank | wild_trait(wilds);
}
