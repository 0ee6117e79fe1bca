/* How a batch keeps its hands.
 *
 * A large batch does not fit in the cache, so what every step needs is packed together, apart from
 * what only a deal or a showdown needs. */
#ifndef PR_ENGINE_BATCH_H
#define PR_ENGINE_BATCH_H

#include "engine/betting.h"
#include "equity/random.h"
#include "rank/evaluator.h"

/* A move is an action as it was played. From the lowest bit up, it holds its kind (2 bits), the
 * player's position (4), the street (4), and the chips that it added. */
typedef uint64_t pr_move;
enum pr_move_kind { PR_FOLDED = 1, PR_CALLED, PR_RAISED };
_Static_assert(PR_MOST_STREETS <= 16 && PR_MOST_CHIPS < INT64_C(1) << 54, "a move fits its bits");

/* How many of each row's moves are kept in `recent`. */
enum { PR_RECENT_MOVES = 64 };

typedef struct {
    pr_random random;
    uint8_t deck[PR_CARDS]; /* each position's hole, then the board, then the rest */
    uint32_t older_capacity;
    pr_move *older; /* the first moves of a hand that has outgrown `recent`, or NULL */
} pr_dealer;

/* The little that a step needs besides the betting. */
typedef struct {
    uint32_t move_count; /* in this hand */
    uint8_t steps;       /* that the row has played, modulo 256 */
    uint8_t button;
} pr_progress;
_Static_assert(256 % PR_RECENT_MOVES == 0, "the count of steps wraps around with the ring");

struct pr_hand_batch {
    pr_poker_rules rules;
    pr_layout layout;
    pr_batch_arrays arrays;
    size_t rows;
    int deck_size;
    uint8_t steps;    /* that have been accepted, modulo 256 */
    int64_t *actions; /* of the last of them */
    int64_t *stacks;  /* with which each seat of each row starts every hand */
    pr_progress *progress;
    pr_dealer *dealers;
    char *bettings; /* one for each row, whose size depends on the number of seats */
    size_t betting_size;
    /* A ring with a line for each step. Every row moves once in a step, so a step writes one line
     * from start to end. */
    pr_move *recent;
    size_t line_length;
};

PR_INLINE pr_betting *pr_betting_of(const pr_hand_batch *batch, size_t row) {
    PR_ASSERT(row < batch->rows);
    return (pr_betting *)(batch->bettings + row * batch->betting_size);
}

/* The seat or position that lies `places` to the left of another. */
PR_INLINE int pr_left_of(int start, int places, int seats) {
    PR_ASSERT(start >= 0 && places >= 0 && start + places < 2 * seats);
    return start + places - (start + places >= seats ? seats : 0);
}

PR_INLINE pr_move pr_move_of(enum pr_move_kind kind, int position, int street, int64_t chips) {
    return (pr_move)chips << 10 | (pr_move)(street << 6 | position << 2 | (int)kind);
}

PR_INLINE enum pr_move_kind pr_move_kind_of(pr_move move) {
    return (enum pr_move_kind)(move & 3);
}

PR_INLINE int pr_move_position(pr_move move) {
    return (int)(move >> 2 & 15);
}

PR_INLINE int pr_move_street(pr_move move) {
    return (int)(move >> 6 & 15);
}

PR_INLINE int64_t pr_move_chips(pr_move move) {
    return (int64_t)(move >> 10);
}

PR_INLINE pr_move *pr_recent_move(const pr_hand_batch *batch, size_t row, unsigned step) {
    return &batch->recent[step % PR_RECENT_MOVES * batch->line_length + row];
}

/* A move of the row's hand. The latest has the age 0. */
PR_INLINE pr_move pr_past_move(const pr_hand_batch *batch, size_t row, uint32_t age) {
    pr_progress progress = batch->progress[row];
    PR_ASSERT(age < progress.move_count);
    if (PR_UNLIKELY(age >= PR_RECENT_MOVES))
        return batch->dealers[row].older[progress.move_count - 1 - age];
    return *pr_recent_move(batch, row, progress.steps - 1u - age);
}

/* Lays out an observation that holds the last `history` moves. */
pr_layout pr_lay_out(const pr_poker_rules *rules, int history);

#endif
