/* Plays batches of hands, and reads all that a batch can tell at every turn.
 *
 * With `--replay FILE`, the games and the right answers come from a transcript of Python's Hand,
 * which tests/batch/lockstep.py writes. Otherwise it plays one long game, in which no chip may be
 * made or lost. */
#include <string.h>

#include "api/engine.h"
#include "api/library.h"
#include "check.h"
#include "rank/rankings.h"

enum { HISTORY = 70, FRACTIONS = 3, CHOICES = 2 + FRACTIONS };

/* Each buffer has exactly the size that it needs, so that the sanitizer sees any overrun. */
static void *allocate(size_t count, size_t size) {
    void *buffer = malloc(count ? count * size : 1);
    CHECK(buffer != NULL);
    return buffer;
}

static void read_everything(const pr_hand_batch *batch, size_t rows) {
    static const double fractions[FRACTIONS] = {0, 0.5, 1e300};
    float *seen = allocate(rows * (size_t)pr_batch_layout(batch)->end, sizeof *seen);
    int64_t *actions = allocate(rows * CHOICES, sizeof *actions);
    bool *mask = allocate(rows * CHOICES, sizeof *mask);
    pr_batch_observe(batch, 0, rows, seen);
    pr_batch_menu(batch, 0, rows, fractions, FRACTIONS, actions, mask);
    for (size_t row = 0; row < rows; row++) {
        CHECK(actions[row * CHOICES + 2] == pr_batch_arrays_of(batch)->min_raise_to[row]);
        CHECK(actions[row * CHOICES + 4] == pr_batch_arrays_of(batch)->max_raise_to[row]);
        int64_t *moves = allocate(pr_batch_deal_of(batch, row).move_count, sizeof *moves);
        pr_batch_moves_of(batch, row, moves);
        free(moves);
    }
    free(seen);
    free(actions);
    free(mask);
}

/* Tries a raise that is too large in the last row, and then takes the step. */
static void step(pr_hand_batch *batch, size_t rows, int64_t *actions) {
    int64_t last = actions[rows - 1];
    actions[rows - 1] = pr_batch_arrays_of(batch)->max_raise_to[rows - 1] + 1;
    pr_batch_answer answer = pr_batch_accept(batch, actions);
    CHECK(answer.verdict == PR_ILLEGAL && answer.row == rows - 1);
    actions[rows - 1] = last;
    CHECK(pr_batch_accept(batch, actions).verdict == PR_ACCEPTED);
    pr_batch_play(batch, rows / 2, rows);
    pr_batch_play(batch, 0, rows);
    read_everything(batch, rows);
}

static void play_a_long_game(void) {
    enum { ROWS = 3, SEATS = 3 };
    static const pr_poker_rules rules = {
        .seats = SEATS,
        .hole_size = 2,
        .deck_faces = PR_ALL_FACES,
        .big_blind = 2,
        .post_count = 2,
        .posts = {{0, PR_BLIND, 1}, {1, PR_BLIND, 2}},
        .opener = 2,
        .street_count = 4,
        .streets = {{0, true, 2}, {3, true, 2}, {4, true, 2}, {5, true, 2}},
        .structure = PR_NO_LIMIT,
        .most_raises = 10000,
        .hand_rule_count = 1,
        .hand_rules = {{PR_RANKING_HIGH, 0, 1}},
    };
    static const int64_t stacks[ROWS * SEATS] = {1, 1, 1, 5, 90, 33, 400, 500, 600};
    pr_hand_batch *batch = pr_batch_new(&rules, ROWS, stacks, 1, 2, HISTORY);
    CHECK(batch != NULL);
    const pr_batch_arrays *arrays = pr_batch_arrays_of(batch);
    int long_hands = 0;
    for (int turn = 0; turn < 1000; turn++) {
        int64_t actions[ROWS];
        memcpy(actions, arrays->min_raise_to, sizeof actions);
        step(batch, ROWS, actions);
        for (const int64_t *won = arrays->payoffs; won < arrays->payoffs + ROWS * SEATS;
             won += SEATS)
            CHECK(won[0] + won[1] + won[2] == 0);
        long_hands += arrays->done[ROWS - 1];
    }
    CHECK(long_hands == 3); /* each has some 250 raises */
    pr_batch_free(batch);
}

static int64_t read_number(FILE *file) {
    int64_t number;
    CHECK(fread(&number, sizeof number, 1, file) == 1);
    return number;
}

static void replay_game(const pr_poker_rules *rules, FILE *file) {
    uint64_t key_a = (uint64_t)read_number(file), key_b = (uint64_t)read_number(file);
    size_t rows = (size_t)read_number(file), seats = (size_t)rules->seats;
    int64_t steps = read_number(file);
    int64_t *stacks = allocate(rows * seats, sizeof *stacks);
    int64_t *actions = allocate(rows, sizeof *actions);
    CHECK(fread(stacks, sizeof *stacks, rows * seats, file) == rows * seats);
    for (int i = 0; i < rules->hand_rule_count; i++)
        pr_rule_prepare(&rules->hand_rules[i]);
    pr_hand_batch *batch = pr_batch_new(rules, rows, stacks, key_a, key_b, HISTORY);
    CHECK(batch != NULL);
    const pr_batch_arrays *arrays = pr_batch_arrays_of(batch);
    while (steps--) {
        for (size_t row = 0; row < rows; row++) {
            CHECK(arrays->to_act[row] == read_number(file));
            CHECK(arrays->to_call[row] == read_number(file));
            CHECK(arrays->min_raise_to[row] == read_number(file));
            CHECK(arrays->max_raise_to[row] == read_number(file));
            actions[row] = read_number(file);
        }
        step(batch, rows, actions);
        for (size_t row = 0; row < rows; row++) {
            CHECK(arrays->done[row] == read_number(file));
            for (size_t seat = 0; seat < seats; seat++)
                CHECK(arrays->payoffs[row * seats + seat] == read_number(file));
        }
    }
    pr_batch_free(batch);
    free(stacks);
    free(actions);
}

int main(int argc, char **argv) {
    CHECK(pr_start(PR_KERNEL_PORTABLE));
    if (argc == 3 && strcmp(argv[1], "--replay") == 0) {
        FILE *file = fopen(argv[2], "rb");
        CHECK(file != NULL);
        int games = 0;
        for (pr_poker_rules rules; fread(&rules, sizeof rules, 1, file) == 1; games++)
            replay_game(&rules, file);
        fclose(file);
        printf("%d games pass\n", games);
    } else {
        play_a_long_game();
        puts("engine: pass");
    }
    return 0;
}
