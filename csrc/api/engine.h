/* Many poker hands in play at once. pokerrules.poker.Hand is the specification of their rules.
 *
 * Inside a hand, players go by position: 0 is left of the button, and the last is the button. The
 * arrays that Python reads go by seat. No two calls on one batch may overlap, except that the calls
 * which take a range of rows may run together on different rows. */
#ifndef PR_API_ENGINE_H
#define PR_API_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "api/rankings.h"

#define PR_MOST_SEATS 10
#define PR_MOST_STREETS 16
#define PR_MOST_HAND_RULES 4
/* An ante for each seat, two blinds, a straddle and a big-blind ante. */
#define PR_MOST_POSTS 14
/* The bound on all the chips in a hand, and on each amount in the rules. A double holds it exactly.
 */
#define PR_MOST_CHIPS 1000000000000000
#define PR_MOST_RAKE_DIVISOR 1000000000

/* Any other action is the total to raise to. */
enum { PR_FOLD = -1, PR_CALL = 0 };

enum pr_structure { PR_NO_LIMIT, PR_POT_LIMIT, PR_SPREAD_LIMIT, PR_FIXED_LIMIT };

/* A straddle is posted only by a player who can pay all of it. */
enum pr_post_kind { PR_ANTE, PR_BLIND, PR_STRADDLE, PR_DEAD_ANTE };

typedef struct {
    int position;
    enum pr_post_kind kind;
    int64_t amount;
} pr_post;

typedef struct {
    int board_size;   /* once this street's cards are dealt */
    bool has_betting; /* the first street always has */
    int64_t smallest; /* the smallest bet, which is the only one in fixed limit */
} pr_street;

typedef struct {
    int seats, hole_size;
    unsigned deck_faces; /* bit 0 for deuces, up to bit 12 for aces */
    int64_t big_blind;

    int post_count;
    pr_post posts[PR_MOST_POSTS]; /* in the order of paying */
    int opener, straddled_opener; /* the position that acts first, without and with a straddle */

    int street_count;
    pr_street streets[PR_MOST_STREETS];

    enum pr_structure structure;
    int64_t spread_maximum;
    int cap, heads_up_cap; /* the raises that may follow a bet in fixed limit */
    int most_raises;       /* on one street, under any structure */

    int hand_rule_count;
    pr_rule hand_rules[PR_MOST_HAND_RULES]; /* each is prepared, and fits the hole and the board */

    int64_t rake_multiplier, rake_divisor, rake_cap;
} pr_poker_rules;

/* The first column of each part of an observation. The parts come in this order. */
typedef struct {
    int hole, board, board_order, street, position, pot, to_call, min_raise_to, max_raise_to;
    int stacks, bets, paid, folded, history, end;
} pr_layout;

/* Each array has an entry for each row, except that `payoffs` has one for each seat of each row. */
typedef struct {
    int64_t *to_act; /* -1 if the hand ended at the deal; the next step then reports it */
    int64_t *to_call, *min_raise_to, *max_raise_to, *payoffs;
    bool *done;
} pr_batch_arrays;

/* How the hand in one row began, and how far it has got. */
typedef struct {
    int button;
    int64_t stacks[PR_MOST_SEATS];
    uint8_t cards[52]; /* each position's hole, and then the whole board */
    uint32_t move_count;
} pr_batch_deal;

typedef struct pr_hand_batch pr_hand_batch;

/* Deals a hand in each row, or returns NULL if memory runs out. `stacks` has an entry for each seat
 * of each row. The keys seed the cards, and an observation holds the last `history` actions. */
pr_hand_batch *pr_batch_new(const pr_poker_rules *rules, size_t rows, const int64_t *stacks,
                            uint64_t key_a, uint64_t key_b, int history);
void pr_batch_free(pr_hand_batch *batch);

/* Gives every row other cards from new keys, in its hand in play too. The betting stands. */
void pr_batch_reshuffle(pr_hand_batch *batch, uint64_t key_a, uint64_t key_b);

const pr_batch_arrays *pr_batch_arrays_of(const pr_hand_batch *batch);
const pr_layout *pr_batch_layout(const pr_hand_batch *batch);

enum pr_verdict { PR_ACCEPTED, PR_ILLEGAL, PR_NO_MEMORY };

typedef struct {
    enum pr_verdict verdict;
    size_t row; /* the first with an illegal action */
    int64_t action;
} pr_batch_answer;

/* The first half of a step, which keeps a copy of an action for each row, or refuses them all. It
 * is safe even if another thread is changing `actions`. Once they are accepted, every row must be
 * played before any other call. */
pr_batch_answer pr_batch_accept(pr_hand_batch *batch, const int64_t *actions);

/* Plays the accepted actions of the rows from `first` up to `end`. It skips a row that has had its
 * action, so a step that was interrupted can be finished. */
void pr_batch_play(pr_hand_batch *batch, size_t first, size_t end);

/* Writes the observations of these rows. `out` is the start of row 0. */
void pr_batch_observe(const pr_hand_batch *batch, size_t first, size_t end, float *out);

/* Writes 2 + `count` actions for each of these rows: fold, call, and a raise by each fraction of
 * the pot. `mask` says which of them are on offer. No fraction may be negative or NaN. */
void pr_batch_menu(const pr_hand_batch *batch, size_t first, size_t end, const double *fractions,
                   int count, int64_t *actions, bool *mask);

pr_batch_deal pr_batch_deal_of(const pr_hand_batch *batch, size_t row);

/* Writes the `move_count` moves of the row's hand, from the first. Each is PR_FOLD, PR_CALL, or the
 * chips that a raise added to its player's bet. */
void pr_batch_moves_of(const pr_hand_batch *batch, size_t row, int64_t *moves);

#endif
