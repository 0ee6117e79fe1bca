/* Decides whether the ranges can be dealt together. A search can take hours to find that they
 * cannot, as when nine players each need an ace or a king, so this uses algebra, in a few
 * milliseconds. The method holds only for hands of two cards, and is not meant to be extended to
 * other games.
 *
 * All arithmetic is modulo PRIME.
 *   1. Card c gets the vector (1, c, c^2, ...), with two entries for each player. The vectors of
 *      a whole deal's cards are independent unless a card repeats (Vandermonde).
 *   2. A hand is the wedge product of its two vectors, and a range is a sum of its hands with
 *      random coefficients. Each range is stored as a skew-symmetric matrix.
 *   3. The wedge product of all the ranges has one term for each way to give everyone a hand. A
 *      term is zero exactly when it holds a card twice.
 *   4. That product is computed from Pfaffians, by inclusion and exclusion over the players.
 *
 * If the product is not zero, a deal exists. If a deal exists, the product is zero with a chance of
 * at most 10 / PRIME (Schwartz and Zippel). Three rounds make that chance less than 1e-24. */
#include "equity/random.h"
#include "equity/scenario.h"

enum { PRIME = 2147483647, ROUNDS = 3, MOST_ROWS = 2 * PR_MOST_PLAYERS };

typedef struct {
    uint32_t at[MOST_ROWS][MOST_ROWS];
} matrix;

static uint32_t plus(uint64_t a, uint64_t b) {
    return (uint32_t)((a + b) % PRIME);
}

static uint32_t times(uint64_t a, uint64_t b) {
    return (uint32_t)(a * b % PRIME);
}

static uint32_t minus(uint64_t a, uint64_t b) {
    return plus(a, PRIME - b);
}

static uint32_t inverse(uint32_t value) {
    uint32_t result = 1;
    for (uint32_t power = PRIME - 2; power; power /= 2, value = times(value, value))
        if (power % 2)
            result = times(result, value);
    return result;
}

/* Adds one row and its column to another, which leaves the Pfaffian as it was. */
static void add_line(matrix *m, unsigned rows, unsigned from, unsigned to) {
    for (unsigned i = 0; i < rows; i++)
        if (i != to) {
            m->at[to][i] = plus(m->at[to][i], m->at[from][i]);
            m->at[i][to] = minus(0, m->at[to][i]);
        }
}

static uint32_t pfaffian(matrix m, unsigned rows) {
    PR_ASSERT(rows <= MOST_ROWS && rows % 2 == 0);
    uint32_t result = 1;
    for (unsigned top = 0; top < rows && result; top += 2) {
        const uint32_t *first = m.at[top], *second = m.at[top + 1];
        for (unsigned other = top + 2; other < rows && !first[top + 1]; other++)
            add_line(&m, rows, other, top + 1);
        result = times(result, first[top + 1]);
        uint32_t scale = inverse(first[top + 1]);
        for (unsigned i = top + 2; i < rows; i++)
            for (unsigned j = i + 1; j < rows; j++) {
                uint32_t cross = minus(times(second[i], first[j]), times(first[i], second[j]));
                m.at[i][j] = plus(m.at[i][j], times(cross, scale));
                m.at[j][i] = minus(0, m.at[i][j]);
            }
    }
    return result;
}

static matrix range_matrix(const pr_range *range, unsigned rows, pr_random *random) {
    PR_ASSERT(rows <= MOST_ROWS);
    matrix m = {0};
    for (unsigned hand = 0; hand < range->count; hand++) {
        uint32_t first[MOST_ROWS] = {pr_random_below(random, PRIME)}, second[MOST_ROWS] = {1};
        for (unsigned i = 1; i < rows; i++) {
            first[i] = times(first[i - 1], range->holes[hand].first);
            second[i] = times(second[i - 1], range->holes[hand].second);
            for (unsigned j = 0; j < i; j++) {
                uint32_t cross = minus(times(first[i], second[j]), times(first[j], second[i]));
                m.at[i][j] = plus(m.at[i][j], cross);
                m.at[j][i] = minus(0, m.at[i][j]);
            }
        }
    }
    return m;
}

/* Sums the Pfaffians of `sum` plus each subset of the `count` ranges, with alternating signs. */
static uint32_t wedge(const matrix *ranges, unsigned count, const matrix *sum, unsigned rows) {
    if (count == 0)
        return pfaffian(*sum, rows);
    matrix with_first = *sum;
    for (unsigned i = 0; i < rows; i++)
        for (unsigned j = 0; j < rows; j++)
            with_first.at[i][j] = plus(sum->at[i][j], ranges->at[i][j]);
    return minus(wedge(ranges + 1, count - 1, &with_first, rows),
                 wedge(ranges + 1, count - 1, sum, rows));
}

/* A shortcut that settles most scenarios: give each player the first of their hands that is
 * free. */
static bool first_hands_fit(const pr_scenario *scenario) {
    uint64_t taken = 0;
    for (unsigned depth = 0; depth < scenario->players; depth++) {
        const pr_range *range = &scenario->ranges[scenario->narrowest[depth]];
        unsigned hand = 0;
        while (hand < range->count && pr_hole_cards(range->holes[hand]) & taken)
            hand++;
        if (hand == range->count)
            return false;
        taken |= pr_hole_cards(range->holes[hand]);
    }
    return true;
}

bool pr_scenario_can_deal(const pr_scenario *scenario) {
    if (first_hands_fit(scenario))
        return true;
    pr_random random = pr_random_start(0, 0, 0);
    unsigned rows = 2 * scenario->players;
    for (int round = 0; round < ROUNDS; round++) {
        matrix ranges[PR_MOST_PLAYERS], zero = {0};
        for (unsigned player = 0; player < scenario->players; player++)
            ranges[player] = range_matrix(&scenario->ranges[player], rows, &random);
        if (wedge(ranges, scenario->players, &zero, rows))
            return true;
    }
    return false;
}
