/* Checks csrc/equity/arrays/ under the sanitizers: every hole at once against one at a time. */
#include <string.h>

#include "api/equity_arrays.h"
#include "api/library.h"
#include "boards/sweep.h"
#include "check.h"

enum { BINS = 7, RUN_OUTS = 48 };

static void check_turn(const uint8_t turn[4], const uint64_t *weights, bool is_random) {
    static const uint8_t ALL_DIFFERENT[PR_SUITS] = {0, 1, 2, 3};
    uint64_t board = 0;
    for (int i = 0; i < 4; i++)
        board |= pr_tables.card[turn[i]].cards;
    pr_run_out run_outs[RUN_OUTS];
    CHECK(pr_list_run_outs(board, pr_deck_cards(PR_ALL_FACES), ALL_DIFFERENT, run_outs, RUN_OUTS) ==
          RUN_OUTS);
    double points[PR_HOLES] = {0}, histograms[PR_HOLES * BINS] = {0};
    CHECK(pr_score_every_hole(run_outs, RUN_OUTS, weights, points));
    CHECK(pr_bin_every_hole(run_outs, RUN_OUTS, weights, BINS, histograms));
    unsigned hole = 0;
    for (uint8_t low = 0; low < PR_CARDS; low++)
        for (uint8_t high = low + 1; high < PR_CARDS; high++, hole++) {
            uint8_t row[6] = {low, high, turn[0], turn[1], turn[2], turn[3]};
            if (pr_first_bad_row(row, 1, 6) == 0) {
                CHECK(points[hole] == 0);
            } else if (hole % 37 == 0) {
                double totals[2] = {0}, histogram[BINS] = {0};
                pr_total_rows(row, 1, 6, 0, is_random ? NULL : weights, 0, totals);
                pr_total_rows(row, 1, 6, 0, is_random ? NULL : weights, BINS, histogram);
                CHECK(totals[0] == points[hole]);
                CHECK(memcmp(histogram, histograms + hole * BINS, sizeof histogram) == 0);
                pr_outcomes outcomes = pr_against_random(row, 6, 0);
                CHECK(outcomes.deals == 46 * PR_CHOOSE_2(45));
                CHECK(!is_random || (double)(2 * outcomes.wins + outcomes.ties) == points[hole]);
            }
        }
}

static void check_indexes(void) {
    static const int64_t COUNTS[] = {[2] = 169, [5] = 1286792, 13960050, 123156254};
    for (unsigned size = 2; size <= PR_MOST_CARDS; size += size == 2 ? 3 : 1)
        for (unsigned step = 1; step <= 7; step++)
            for (unsigned first = 0; first < PR_CARDS; first += 3) {
                uint8_t rows[2 * PR_MOST_CARDS];
                for (unsigned i = 0; i < size; i++) {
                    rows[i] = (uint8_t)((first + i * step) % PR_CARDS);
                    rows[size + i] = rows[i] ^ 3;
                }
                int64_t indexes[2];
                pr_canonical_rows(rows, 2, size, PR_FACES, indexes);
                CHECK(indexes[0] == indexes[1] && indexes[0] >= 0 && indexes[0] < COUNTS[size]);
            }
}

/* Two faces make four holes: two pairs, and the two together, suited or not. */
static void check_the_smallest_deck(void) {
    int64_t indexes[4], seen = 0;
    pr_canonical_rows((const uint8_t[]){0, 1, 4, 5, 0, 4, 0, 5}, 4, 2, 2, indexes);
    for (unsigned row = 0; row < 4; row++)
        seen |= 1 << indexes[row];
    CHECK(seen == 15);
}

int main(void) {
    CHECK(pr_start(0));
    static const uint8_t TURNS[][4] = {
        {0, 21, 30, 47}, {3, 23, 31, 44}, {14, 18, 22, 26}, {48, 49, 50, 51}, {0, 1, 2, 4}};
    uint64_t even[PR_HOLES], uneven[PR_HOLES], empty[PR_HOLES] = {0};
    for (unsigned hole = 0; hole < PR_HOLES; hole++) {
        even[hole] = 1;
        uneven[hole] = hole % 5 * UINT64_C(1000000);
    }
    for (size_t i = 0; i < sizeof TURNS / sizeof *TURNS; i++) {
        check_turn(TURNS[i], even, true);
        check_turn(TURNS[i], uneven, false);
    }
    check_turn(TURNS[0], empty, false);
    check_indexes();
    check_the_smallest_deck();
    CHECK(pr_first_bad_row((const uint8_t[]){0, 1, 2, 255}, 2, 2) == 1);
    puts("equity arrays pass");
    return 0;
}
