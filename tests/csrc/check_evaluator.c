/* Checks the evaluator without Python, for the sanitizers and for other processors.
 *
 * The arguments name the checks to run: `edges`, which is the default, `every-5`, `every-6` and
 * `every-7`. Each covers every kernel that the machine has, and the exit status is 1 if one
 * fails. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/batch.h"
#include "kernels/kernels.h"
#include "rank/card_text.h"
#include "rank/evaluator.h"

#ifdef EMULATE_AVX512
#define FIRST_KERNEL PR_KERNEL_AVX512
#define LAST_KERNEL PR_KERNEL_AVX512
#else
#define FIRST_KERNEL PR_KERNEL_PORTABLE
#define LAST_KERNEL pr_best_kernel()
#endif

#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, __VA_ARGS__);                                                          \
            fprintf(stderr, ": not %s\n", #condition);                                             \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

enum { BATCH = 4096, LONGEST_EDGE = 200, ROYAL_FACES = 0x1f00, UNWRITTEN = 0xabab };

static unsigned random_below(unsigned limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)((state >> 32) * limit >> 32);
}

static unsigned scalar_rank(const uint8_t *cards, int size) {
    pr_hand hand = pr_hand_empty();
    for (int i = 0; i < size; i++)
        hand = pr_hand_add(hand, cards[i]);
    return pr_hand_rank(hand);
}

static void require_ranks(enum pr_kernel kernel, const uint16_t *ranks, const uint16_t *expected,
                          size_t rows) {
    for (size_t row = 0; row < rows; row++)
        REQUIRE(ranks[row] == expected[row], "kernel %d gave %u for %u in row %zu", kernel,
                ranks[row], expected[row], row);
}

/* ---- Every hand ---- */

/* The known counts of five-, six- and seven-card hands, from high card to royal flush. */
static const int32_t TOTALS[3][10] = {
    {1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4},
    {6612900, 9730740, 2532816, 732160, 361620, 205792, 165984, 14664, 1656, 188},
    {23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324},
};

static void require_totals(const int32_t *by_rank, int size) {
    static const int LOWEST[11] = {1, 1278, 4138, 4996, 5854, 5864, 7141, 7297, 7453, 7462, 7463};
    for (int category = 0; category < 10; category++) {
        int32_t total = 0;
        for (int rank = LOWEST[category]; rank < LOWEST[category + 1]; rank++)
            total += by_rank[rank];
        REQUIRE(total == TOTALS[size - 5][category], "category %d has %d", category, total);
    }
}

static bool next_hand(uint8_t *hand, int size) {
    int i = size - 1;
    while (i >= 0 && hand[i] == PR_CARDS - size + i)
        i--;
    if (i < 0)
        return false;
    for (uint8_t card = hand[i]; i < size; i++)
        hand[i] = ++card;
    return true;
}

static void shuffle(uint8_t *values, int size) {
    for (int i = size - 1; i > 0; i--) {
        unsigned other = random_below((unsigned)i + 1);
        uint8_t value = values[i];
        values[i] = values[other];
        values[other] = value;
    }
}

static void check_every_hand(int size) {
    static uint8_t cards[BATCH * 7];
    static uint16_t ranks[BATCH], expected[BATCH];
    int32_t by_rank[PR_ROYAL_FLUSH + 1] = {0};
    uint8_t hand[7] = {0, 1, 2, 3, 4, 5, 6}, places[7] = {0, 1, 2, 3, 4, 5, 6};
    for (bool more = true; more;) {
        shuffle(places, size); /* so that the kernels meet the cards in every order */
        size_t rows = 0;
        for (uint8_t *row = cards; more && rows < BATCH; rows++, row += size) {
            for (int i = 0; i < size; i++)
                row[places[i]] = hand[i];
            expected[rows] = (uint16_t)scalar_rank(hand, size);
            by_rank[expected[rows]]++;
            more = next_hand(hand, size);
        }
        for (enum pr_kernel kernel = FIRST_KERNEL; kernel <= LAST_KERNEL; kernel++) {
            memset(ranks, 0, sizeof ranks);
            size_t done = pr_rank_batch(kernel, cards, rows, size, PR_ALL_FACES, ranks);
            REQUIRE(done == rows, "kernel %d refused row %zu", kernel, done);
            require_ranks(kernel, ranks, expected, rows);
        }
    }
    require_totals(by_rank, size);
}

/* ---- The edges of buffers, each allocated to the byte for the sanitizers' sake ---- */

static void deal(uint8_t *hand, int size, unsigned deck) {
    for (int dealt = 0; dealt < size;) {
        uint8_t card = (uint8_t)random_below(PR_CARDS);
        if ((deck >> card / 4 & 1) && !memchr(hand, card, (size_t)dealt))
            hand[dealt++] = card;
    }
}

/* Repeats a card, or puts in a byte that is no card of the deck. */
static void spoil(uint8_t *hand, int size, unsigned deck) {
    unsigned place = random_below((unsigned)size), byte;
    if (random_below(2))
        byte = hand[(place + 1 + random_below((unsigned)size - 1)) % (unsigned)size];
    else
        do
            byte = random_below(random_below(2) ? 56 : 256);
        while (byte < PR_CARDS && (deck >> byte / 4 & 1));
    hand[place] = (uint8_t)byte;
}

/* Spoils each row in turn, from the last: ranking must stop there and write no further. */
static void check_length(enum pr_kernel kernel, size_t rows, int size, unsigned deck) {
    uint8_t *cards = malloc(rows * (size_t)size);
    uint16_t *ranks = malloc(rows * sizeof *ranks), expected[LONGEST_EDGE];
    for (size_t row = 0; row < rows; row++) {
        deal(cards + row * (size_t)size, size, deck);
        expected[row] = (uint16_t)scalar_rank(cards + row * (size_t)size, size);
    }
    for (size_t bad = rows + 1; bad-- > 0;) {
        if (bad < rows)
            spoil(cards + bad * (size_t)size, size, deck);
        for (size_t row = 0; row < rows; row++)
            ranks[row] = UNWRITTEN;
        size_t done = pr_rank_batch(kernel, cards, rows, size, deck, ranks);
        REQUIRE(done == bad, "kernel %d stopped at %zu of %zu, for %zu", kernel, done, rows, bad);
        require_ranks(kernel, ranks, expected, done);
        for (size_t row = done; row < rows; row++)
            REQUIRE(ranks[row] == UNWRITTEN, "kernel %d wrote row %zu of %zu", kernel, row, rows);
        if (bad < rows)
            deal(cards + bad * (size_t)size, size, deck);
    }
    free(cards);
    free(ranks);
}

/* A kernel that refused good rows would go unseen above, since the scalar path takes over. */
static void check_no_good_block_is_refused(enum pr_kernel kernel, int size, unsigned deck) {
#if PR_X86
    static pr_batch_kernel *const KERNELS[] = {pr_rank_portable, pr_rank_avx2, pr_rank_avx512};
#else
    static pr_batch_kernel *const KERNELS[] = {pr_rank_portable};
#endif
    static uint8_t cards[(BATCH + 2) * 7];
    static uint16_t ranks[BATCH + 2];
    for (int row = 0; row < BATCH + 2; row++)
        deal(cards + row * size, size, deck);
    size_t done = KERNELS[kernel](cards, BATCH + 2, size, deck, ranks);
    REQUIRE(done >= BATCH, "kernel %d gave up at row %zu", kernel, done);
}

static void check_text_prefixes(void) {
    static const char TEXT[] = "As,10hKd 2c3c4c5c6c";
    static const int COUNTS[] = {0,  -1, 1,  1, -1, -1, 2,  -1, 3,  3,
                                 -1, 4,  -1, 5, -1, 6,  -1, 7,  -1, -1};
    for (size_t length = 1; length < sizeof TEXT; length++) {
        char *text = memcpy(malloc(length), TEXT, length);
        uint8_t cards[7];
        int count = pr_read_cards(text, length, cards, 7);
        REQUIRE(count == COUNTS[length], "%zu characters gave %d cards", length, count);
        free(text);
    }
}

static void check_edges(void) {
    for (enum pr_kernel kernel = FIRST_KERNEL; kernel <= LAST_KERNEL; kernel++)
        for (int size = 5; size <= 7; size++) {
            check_no_good_block_is_refused(kernel, size, PR_ALL_FACES);
            check_no_good_block_is_refused(kernel, size, ROYAL_FACES);
            for (size_t rows = 0; rows <= LONGEST_EDGE; rows++) {
                check_length(kernel, rows, size, PR_ALL_FACES);
                check_length(kernel, rows, size, ROYAL_FACES | random_below(1 << 8) >> rows % 9);
            }
        }
    check_text_prefixes();
}

static void run_check(const char *name) {
    if (strcmp(name, "edges") == 0) {
        check_edges();
    } else {
        int size = 0;
        REQUIRE(sscanf(name, "every-%d", &size) && size >= 5 && size <= 7, "%s", name);
        check_every_hand(size);
    }
    printf("%s: kernels %d to %d pass\n", name, FIRST_KERNEL, LAST_KERNEL);
}

int main(int count, char **checks) {
    REQUIRE(pr_start(PR_KERNEL_PORTABLE), "the tables do not fit");
    if (count == 1)
        run_check("edges");
    for (int i = 1; i < count; i++)
        run_check(checks[i]);
    return 0;
}
