/* Reads every feature of many deals under every ranking, and counts the outs the plain way. */
#include "api/features.h"
#include "api/library.h"
#include "check.h"
#include "house/walk/finish.h"

enum { DEALS = 200, HOLE = 2, BOARD = 5 };

/* Takes a card from `left`, at a place that a simple generator picks. */
static uint64_t take(uint64_t *left) {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    uint64_t rest = *left;
    for (unsigned skip = (state >> 8) % pr_count_bits(rest); skip; skip--)
        rest &= rest - 1;
    *left ^= rest & (0 - rest);
    return rest & (0 - rest);
}

static void check_rule(pr_rule rule) {
    pr_rule_prepare(&rule);
    unsigned deck = PR_ALL_FACES & ~((1u << pr_ranking_lowest_face(rule.ranking)) - 1);
    uint64_t holes[DEALS] = {0}, boards[DEALS] = {0}, dealers[DEALS], left[DEALS];
    for (int i = 0; i < DEALS; i++) {
        left[i] = pr_deck_cards(deck);
        for (int n = 0; n < HOLE + BOARD; n++)
            *(n < HOLE ? &holes[i] : &boards[i]) |= take(&left[i]);
        dealers[i] = take(&left[i]);
    }
    pr_spots spots = {rule, deck, 1, DEALS, holes, boards, dealers};
    int16_t answers[PR_FEATURE_OUTS + 1][DEALS];
    for (int feature = 0; feature <= PR_FEATURE_OUTS; feature++)
        pr_spots_feature(&spots, (enum pr_feature)feature, answers[feature]);
    uint8_t cards[DEALS][BOARD];
    pr_list_sets(boards, DEALS, BOARD, (uint8_t *)cards);
    for (int i = 0; i < DEALS; i++) {
        int outs = 0;
        for (uint64_t rest = left[i]; rest; rest &= rest - 1) {
            uint8_t dealer[] = {pr_set_first(dealers[i]), pr_set_first(rest)};
            outs += pr_rule_rank_checked(&rule, dealer, 2, cards[i], BOARD) >
                    answers[PR_FEATURE_HAND][i];
        }
        CHECK(outs == answers[PR_FEATURE_OUTS][i]);
        for (int n = 1; n < BOARD; n++)
            CHECK(cards[i][n - 1] > cards[i][n]);
    }
}

static void check_bins(void) {
    const int16_t bins[] = {0, 2, 1, 2};
    const pr_bins table = {bins, 2, 2, 3};
    const size_t rows[] = {1, 0, 1, 2}, groups[] = {0, 0, 1, 0};
    const double amounts[] = {1, 10, 100, 0}, wanted[] = {10, 1, 11, 0, 100, 100};
    double totals[6] = {0};
    CHECK(pr_add_to_bins(table, 3, rows, groups, amounts, 2, totals));
    for (unsigned i = 0; i < 6; i++)
        CHECK(totals[i] == wanted[i]);
    CHECK(!pr_add_to_bins(table, 4, rows, groups, amounts, 2, totals));
    CHECK(!pr_add_to_bins(table, 3, rows, groups, amounts, 1, totals));
}

int main(void) {
    check_bins();
    CHECK(pr_start(PR_KERNEL_PORTABLE));
    for (int ranking = 0; ranking < PR_RANKINGS; ranking++)
        check_rule((pr_rule){(enum pr_ranking)ranking, 0, 1});
    check_rule((pr_rule){PR_RANKING_HIGH, 2, 1});
    puts("pass");
    return 0;
}
