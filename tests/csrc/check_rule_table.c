/* A rule's table equals the best that any cards make in place of the wild ones, and any bytes are
 * safe to rank by it. */
#include "api/library.h"
#include "check.h"
#include "house/walk/sets.h"
#include "rank/grades.h"

static uint64_t state = 1;

static unsigned random_below(unsigned bound) {
    state = state * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (unsigned)(state >> 33) % bound;
}

/* Tries each card of the ranking's deck, from `card` up, for each wild one. */
static unsigned best_stand_in(enum pr_ranking ranking, const uint16_t *rank_of, pr_hand hand,
                              int wilds, int card) {
    unsigned best = wilds ? 0 : rank_of[pr_ranking_rank(ranking, hand)];
    for (; wilds && card < PR_CARDS; card++)
        if (!(hand.cards & pr_tables.card[card].cards)) {
            pr_hand more = pr_hand_add(hand, (uint8_t)card);
            best = pr_higher(best, best_stand_in(ranking, rank_of, more, wilds - 1, card + 1));
        }
    return best;
}

static void check_ranking(enum pr_ranking ranking) {
    pr_rule rule = {ranking, 0, 1, NULL};
    pr_rule_prepare(&rule);
    unsigned count = (unsigned)pr_ranking_count(ranking);
    uint16_t rank_of[PR_RULE_MOST_RANKS + 1] = {0};
    for (unsigned rank = 1; rank <= count; rank++) {
        /* A badugi's cards may be left out under another order, which the reference never tries. */
        unsigned other = ranking == PR_RANKING_BADUGI ? rank : 1 + random_below(rank);
        rank_of[rank] = rank_of[other];
        rank_of[other] = (uint16_t)rank;
    }
    uint64_t wild = pr_deck_set(PR_JOKER_BIT | 1u << 11); /* the kings and the joker */
    pr_rule_table *table = pr_rule_table_new(ranking, wild, rank_of, count);
    CHECK(table);
    rule.table = table;

    int size = pr_ranking_hand_size(ranking), first = PR_SUITS * pr_ranking_lowest_face(ranking);
    for (int row = 0; row < 2000; row++) {
        uint8_t cards[PR_RULE_MOST_CARDS];
        for (int i = 0; i < PR_RULE_MOST_CARDS; i++)
            cards[i] = (uint8_t)random_below(row % 8 ? PR_LARGEST_DECK + 1 : 256);
        pr_hand naturals = pr_hand_empty();
        uint64_t seen = 0;
        int wilds = 0;
        bool is_hand = true;
        for (int i = 0; i < size; i++) {
            uint64_t bit = pr_tables.card[cards[i]].cards;
            is_hand &= cards[i] >= first && cards[i] <= PR_JOKER && !(seen & bit);
            seen |= bit;
            wilds += (bit & wild) != 0;
            naturals = bit & wild ? naturals : pr_hand_add(naturals, cards[i]);
        }
        uint16_t rank;
        CHECK(pr_rule_rank_batch(&rule, cards, size, cards, 0, 1, &rank) == is_hand);
        if (is_hand && wilds < 3) {
            CHECK(rank == best_stand_in(ranking, rank_of, naturals, wilds, first));
            CHECK(rank >= pr_rule_table_weakest(table, (unsigned)wilds));
        }
        if (is_hand) { /* with no spare card, every wild card counts */
            uint32_t grade = rank + (uint32_t)wilds * PR_GRADE_ONE_WILD,
                     all = ~(uint32_t)PR_GRADE_RANK;
            CHECK(pr_grade_any(&rule, PR_GRADE_WILDS, pr_set_hand(seen)) == grade);
            CHECK((uint16_t)pr_grade(&rule, all, seen, 0) == grade);
            CHECK((uint16_t)pr_grade(&rule, all, seen & (seen - 1), 0) == 1);
        }
        for (int more = size + 1; more <= PR_RULE_MOST_CARDS; more++) {
            int found = pr_rule_rank_checked(&rule, cards, more, cards, 0);
            CHECK(found == PR_NOT_A_HAND || (is_hand && found >= rank && found <= (int)count));
        }
    }
    pr_rule_table_free(table);
}

/* The classes of five cards from 53 hold all 2,869,685 hands. */
static void check_classes_with_a_joker(void) {
    unsigned deck = PR_ALL_FACES | PR_JOKER_BIT;
    size_t count = pr_sets_up_to_suits(deck, 5, NULL), hands = 0;
    uint64_t *sets = malloc(count * sizeof *sets);
    pr_sets_up_to_suits(deck, 5, sets);
    for (size_t i = 0; i < count; i++)
        hands += pr_class_size(sets[i]);
    CHECK(hands == 2869685);
    free(sets);
}

int main(void) {
    CHECK(pr_start(PR_KERNEL_PORTABLE));
    for (enum pr_ranking ranking = 0; ranking < PR_RANKINGS; ranking++)
        check_ranking(ranking);
    check_classes_with_a_joker();
    puts("rule tables pass");
    return 0;
}
