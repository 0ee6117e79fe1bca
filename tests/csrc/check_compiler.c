/* Checks the arithmetic of compiler.h, whichever form it takes, against the slow and obvious way.
 */
#include "check.h"
#include "compiler.h"
#include "equity/random.h"

enum { SAMPLES = 20000 };

static void check_bits(uint64_t bits) {
    unsigned count = 0, lowest = 0, highest = 0;
    for (unsigned bit = 0; bit < 64; bit++)
        if (bits >> bit & 1) {
            lowest = count++ ? lowest : bit;
            highest = bit;
        }
    CHECK(pr_count_bits(bits) == count);
    CHECK(!bits || (pr_lowest_bit(bits) == lowest && pr_highest_bit(bits) == highest));
}

/* A 128-bit number in two's complement, as bytes with the lowest first. */
typedef struct {
    uint8_t at[16];
} digits;

static digits digits_of(pr_wide value) {
    digits number;
    for (int i = 0; i < 8; i++) {
        number.at[i] = (uint8_t)(pr_wide_low(value) >> 8 * i);
        number.at[i + 8] = (uint8_t)((uint64_t)pr_wide_high(value) >> 8 * i);
    }
    return number;
}

static pr_wide checked_add_product(pr_wide sum, pr_wide value, int64_t count) {
    pr_wide result = pr_wide_add_product(sum, value, count);
    digits start = digits_of(sum), a = digits_of(value), b = digits_of(pr_wide_of(count));
    unsigned column = 0;
    for (int i = 0; i < 16; i++, column /= 256) {
        column += start.at[i];
        for (int j = 0; j <= i; j++)
            column += a.at[j] * b.at[i - j];
        CHECK(digits_of(result).at[i] == column % 256);
    }
    int sign = (pr_wide_above(value, pr_wide_of(0)) - pr_wide_above(pr_wide_of(0), value)) *
               ((count > 0) - (count < 0));
    CHECK(pr_wide_above(result, sum) == (sign > 0) && pr_wide_above(sum, result) == (sign < 0));
    return result;
}

/* A number of either sign, and of any length up to `most_bits`. */
static int64_t any_number(pr_random *random, unsigned most_bits) {
    int64_t size = (int64_t)(pr_random_next(random) >> (63 - pr_random_below(random, most_bits)));
    return pr_random_below(random, 2) ? size : -size - 1;
}

int main(void) {
    pr_random random = pr_random_start(1, 2, 3);
    CHECK(pr_wide_high(pr_wide_of(-1)) == -1 && pr_wide_high(pr_wide_of(INT64_MAX)) == 0);
    checked_add_product(pr_wide_of(INT64_MIN), pr_wide_of(INT64_MIN), INT64_MIN);
    for (int i = 0; i < SAMPLES; i++) {
        check_bits((uint64_t)any_number(&random, 63) << i % 64);
        pr_wide value = pr_wide_of(any_number(&random, 63));
        pr_wide sum = checked_add_product(pr_wide_of(0), value, any_number(&random, 62));
        value = checked_add_product(value, value, any_number(&random, 30));
        checked_add_product(sum, value, any_number(&random, 30));
    }
    puts("compiler.h passes");
}
