/* Every rule, at every size that it takes, equals the best of its subsets, alone and in batches. */
#include "api/library.h"
#include "check.h"
#include "rank/best.h"
#include "rank/rule.h"

enum { ROWS = 70 }; /* one block of a batch, and some rows after it */

static uint64_t state = 1;

static unsigned random_below(unsigned bound) {
    state = state * UINT64_C(6364136223846793005) + 1442695040888963407;
    return (unsigned)(state >> 33) % bound;
}

/* Deals from fewer suits in some rows, so that long flushes are common. */
static void deal(enum pr_ranking ranking, uint8_t *cards, int size) {
    unsigned lowest = (unsigned)pr_ranking_lowest_face(ranking), faces = PR_FACES - lowest;
    unsigned suits = 1 + random_below(PR_SUITS), first_suit = random_below(PR_SUITS);
    if (suits * faces < (unsigned)size)
        suits++;
    uint64_t dealt = 0;
    for (int i = 0; i < size;) {
        unsigned card = 4 * (lowest + random_below(faces));
        card += (first_suit + random_below(suits)) % PR_SUITS;
        if (!(dealt >> card & 1))
            cards[i++] = (uint8_t)card;
        dealt |= UINT64_C(1) << card;
    }
}

static unsigned best_of_subsets(const pr_rule *rule, const uint8_t *cards, int hole_size,
                                int size) {
    unsigned best = 0, hand_size = (unsigned)pr_ranking_hand_size(rule->ranking);
    for (unsigned subset = 0; subset < 1u << size; subset++) {
        if (pr_count_bits(subset) != hand_size)
            continue;
        if (rule->from_hole && (int)pr_count_bits(subset % (1u << hole_size)) != rule->from_hole)
            continue;
        pr_hand hand = pr_hand_empty();
        for (unsigned left = subset; left; left &= left - 1)
            hand = pr_hand_add(hand, cards[pr_lowest_bit(left)]);
        best = pr_higher(best, pr_ranking_rank(rule->ranking, hand));
    }
    CHECK(best >= 1 && (int)best <= pr_ranking_count(rule->ranking));
    return best >= rule->lowest_rank ? best : 0;
}

static void check_sizes(const pr_rule *rule, int hole_size, int board_size) {
    uint8_t *holes = malloc((size_t)(ROWS * hole_size));
    uint8_t *boards = malloc((size_t)(ROWS * board_size + !board_size));
    uint16_t expected[ROWS], ranks[ROWS];
    for (int row = 0; row < ROWS; row++) {
        uint8_t cards[PR_RULE_MOST_CARDS];
        deal(rule->ranking, cards, hole_size + board_size);
        for (int i = 0; i < hole_size; i++)
            holes[row * hole_size + i] = cards[i];
        for (int i = 0; i < board_size; i++)
            boards[row * board_size + i] = cards[hole_size + i];
        expected[row] = (uint16_t)best_of_subsets(rule, cards, hole_size, hole_size + board_size);
        CHECK(pr_rule_rank_checked(rule, cards, hole_size, cards + hole_size, board_size) ==
              expected[row]);
        if (expected[row]) {
            uint8_t best[PR_LARGEST_HAND];
            uint32_t hand = pr_ranking_hands(rule->ranking)[expected[row] - 1];
            int size = pr_rule_best(rule, cards, hole_size, hole_size + board_size,
                                    (int)expected[row], hand, best);
            CHECK(size > 0);
            for (int i = 0; i < size; i++)
                CHECK(best[i] / 4u + 1 == (hand >> (16 - 4 * i) & 15));
        }
    }
    CHECK(pr_rule_rank_batch(rule, holes, hole_size, boards, board_size, ROWS, ranks) == ROWS);
    for (int row = 0; row < ROWS; row++)
        CHECK(ranks[row] == expected[row]);

    size_t bad = random_below(ROWS);
    uint8_t *hole = holes + bad * (size_t)hole_size;
    uint8_t repeat = board_size ? boards[bad * (size_t)board_size] : hole[1];
    hole[0] = bad % 2 ? repeat : (uint8_t)(PR_CARDS + random_below(256 - PR_CARDS));
    CHECK(pr_rule_rank_batch(rule, holes, hole_size, boards, board_size, ROWS, ranks) == bad);
    free(holes);
    free(boards);
}

int main(void) {
    CHECK(pr_start(PR_KERNEL_PORTABLE));
    CHECK(sizeof pr_rankings < 9000000);
    for (enum pr_ranking ranking = 0; ranking < PR_RANKINGS; ranking++)
        for (int from_hole = 0; from_hole <= pr_ranking_hand_size(ranking); from_hole++) {
            pr_rule rule = {ranking, from_hole, 1};
            pr_rule_prepare(&rule);
            for (int hole = 1; hole <= PR_RULE_MOST_CARDS; hole++)
                for (int board = 0; board <= PR_RULE_MOST_BOARD; board++) {
                    unsigned half = (unsigned)pr_ranking_count(ranking) / 2;
                    rule.lowest_rank = random_below(4) ? 1 : half;
                    if (pr_rule_fits(&rule, hole, board))
                        check_sizes(&rule, hole, board);
                }
        }
    puts("rankings pass");
    return 0;
}
