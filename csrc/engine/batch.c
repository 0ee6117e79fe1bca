/* Dealing, stepping and ending the hands of a batch. */
#include "engine/batch.h"

#include <stdlib.h>
#include <string.h>

#include "engine/pots.h"

/* ---- One row ---- */

/* Goes on to the next street on which somebody can act. Pays the pots if there is none. */
static void end_street(const pr_hand_batch *batch, size_t row) {
    const pr_poker_rules *rules = &batch->rules;
    pr_betting *betting = pr_betting_of(batch, row);
    pr_return_uncalled(rules, betting);
    while (pr_is_several(betting->live) && betting->street + 1 < rules->street_count) {
        pr_open_next_street(rules, betting);
        if (betting->to_act != PR_NOBODY)
            return;
    }
    pr_award_pots(rules, betting, batch->dealers[row].deck);
}

/* Shuffles only the cards that will be dealt. The order that the last hand left does not matter. */
static void shuffle(const pr_hand_batch *batch, pr_dealer *dealer) {
    const pr_poker_rules *rules = &batch->rules;
    int size = batch->deck_size;
    int count =
        rules->seats * rules->hole_size + rules->streets[rules->street_count - 1].board_size;
    PR_ASSERT(count <= size);
    pr_random random = dealer->random;
    for (int i = 0; i < count; i++) {
        int other = i + (int)pr_random_below(&random, (uint32_t)(size - i));
        uint8_t card = dealer->deck[other];
        dealer->deck[other] = dealer->deck[i];
        dealer->deck[i] = card;
    }
    dealer->random = random;
}

static void deal(pr_hand_batch *batch, size_t row) {
    const pr_poker_rules *rules = &batch->rules;
    pr_betting *betting = pr_betting_of(batch, row);
    const int64_t *stacks = batch->stacks + row * (size_t)rules->seats;
    shuffle(batch, &batch->dealers[row]);
    for (int position = 0; position < rules->seats; position++) {
        int seat = pr_left_of(batch->progress[row].button, position + 1, rules->seats);
        betting->at[position] = (pr_player){stacks[seat], 0, 0};
    }
    pr_open_hand(rules, betting);
    if (betting->to_act == PR_NOBODY)
        end_street(batch, row);
}

/* Reports a hand whose pots are paid, and deals the next. */
static void end_hand(pr_hand_batch *batch, size_t row) {
    int seats = batch->rules.seats;
    const pr_betting *betting = pr_betting_of(batch, row);
    pr_progress *progress = &batch->progress[row];
    for (int position = 0; position < seats; position++) {
        size_t at = row * (size_t)seats + (size_t)pr_left_of(progress->button, position + 1, seats);
        batch->arrays.payoffs[at] = betting->at[position].stack - batch->stacks[at];
    }
    batch->arrays.done[row] = true;
    pr_dealer *dealer = &batch->dealers[row];
    if (PR_UNLIKELY(dealer->older)) {
        free(dealer->older);
        dealer->older = NULL;
        dealer->older_capacity = 0;
    }
    progress->move_count = 0;
    progress->button = (uint8_t)pr_left_of(progress->button, 1, seats);
    deal(batch, row);
}

PR_INLINE void publish_turn(const pr_hand_batch *batch, size_t row, const pr_betting *betting) {
    pr_bet_menu menu = {0, 0, 0};
    int seat = PR_NOBODY;
    if (betting->to_act != PR_NOBODY) {
        menu = pr_open_menu(&batch->rules, betting);
        seat = pr_left_of(batch->progress[row].button, betting->to_act + 1, batch->rules.seats);
    }
    batch->arrays.to_act[row] = seat;
    batch->arrays.to_call[row] = menu.to_call;
    batch->arrays.min_raise_to[row] = menu.smallest;
    batch->arrays.max_raise_to[row] = menu.largest;
}

PR_INLINE void record(pr_hand_batch *batch, size_t row, pr_move move) {
    pr_progress *progress = &batch->progress[row];
    pr_move *slot = pr_recent_move(batch, row, progress->steps);
    if (PR_UNLIKELY(progress->move_count >= PR_RECENT_MOVES)) {
        PR_ASSERT(progress->move_count - PR_RECENT_MOVES < batch->dealers[row].older_capacity);
        batch->dealers[row].older[progress->move_count - PR_RECENT_MOVES] = *slot;
    }
    *slot = move;
    progress->move_count++;
}

/* Makes room for the move that the next one will push out of the ring. */
static bool reserve(pr_dealer *dealer, uint32_t move_count) {
    if (move_count - PR_RECENT_MOVES < dealer->older_capacity)
        return true;
    uint32_t capacity = dealer->older_capacity + dealer->older_capacity / 2 + 32;
    pr_move *older = realloc(dealer->older, capacity * sizeof *older);
    if (older == NULL)
        return false;
    dealer->older = older;
    dealer->older_capacity = capacity;
    return true;
}

/* ---- A step ---- */

pr_batch_answer pr_batch_accept(pr_hand_batch *batch, const int64_t *actions) {
    memcpy(batch->actions, actions, batch->rows * sizeof *actions);
    const int64_t *smallest = batch->arrays.min_raise_to, *largest = batch->arrays.max_raise_to;
    for (size_t row = 0; row < batch->rows; row++) {
        int64_t action = batch->actions[row];
        /* Unsigned differences test each range at once, with no branch on the kind of action. */
        int ranges = ((uint64_t)action - (uint64_t)PR_FOLD <= PR_CALL - PR_FOLD) +
                     ((uint64_t)action - (uint64_t)smallest[row] <=
                      (uint64_t)(largest[row] - smallest[row]));
        if (PR_UNLIKELY(ranges == 0))
            return (pr_batch_answer){PR_ILLEGAL, row, action};
        uint32_t count = batch->progress[row].move_count;
        if (PR_UNLIKELY(count >= PR_RECENT_MOVES) && !reserve(&batch->dealers[row], count))
            return (pr_batch_answer){PR_NO_MEMORY, row, action};
    }
    batch->steps++;
    return (pr_batch_answer){PR_ACCEPTED, 0, 0};
}

void pr_batch_play(pr_hand_batch *batch, size_t first, size_t end) {
    PR_ASSERT(first <= end && end <= batch->rows);
    const pr_poker_rules *rules = &batch->rules;
    size_t seats = (size_t)rules->seats;
    for (size_t row = first; row < end; row++) {
        if (batch->progress[row].steps == batch->steps)
            continue;
        if (batch->arrays.done[row]) {
            batch->arrays.done[row] = false;
            memset(batch->arrays.payoffs + row * seats, 0, seats * sizeof(int64_t));
        }
        pr_betting *betting = pr_betting_of(batch, row);
        int position = betting->to_act;
        if (position != PR_NOBODY) {
            int64_t action = batch->actions[row];
            int64_t chips = pr_act(rules, betting, action, batch->arrays.to_call[row]);
            enum pr_move_kind kind = PR_CALLED + (action > PR_CALL) - (action == PR_FOLD);
            record(batch, row, pr_move_of(kind, position, betting->street, chips));
            if (betting->to_act == PR_NOBODY)
                end_street(batch, row);
        }
        if (betting->to_act == PR_NOBODY)
            end_hand(batch, row);
        publish_turn(batch, row, betting);
        batch->progress[row].steps = batch->steps;
    }
}

/* ---- The batch ---- */

static bool allocate(pr_hand_batch *batch) {
    size_t rows = batch->rows, seats = (size_t)batch->rules.seats;
    pr_batch_arrays *arrays = &batch->arrays;
    batch->betting_size = sizeof(pr_betting) + seats * sizeof(pr_player);
    /* An odd number of cache lines, or else one row's moves would compete for one set of them. */
    batch->line_length = ((rows / 8 + 1) | 1) * 8;
    return (arrays->to_act = calloc(rows, sizeof(int64_t))) &&
           (arrays->to_call = calloc(rows, sizeof(int64_t))) &&
           (arrays->min_raise_to = calloc(rows, sizeof(int64_t))) &&
           (arrays->max_raise_to = calloc(rows, sizeof(int64_t))) &&
           (arrays->payoffs = calloc(rows, seats * sizeof(int64_t))) &&
           (arrays->done = calloc(rows, sizeof(bool))) &&
           (batch->actions = calloc(rows, sizeof(int64_t))) &&
           (batch->stacks = calloc(rows, seats * sizeof(int64_t))) &&
           (batch->progress = calloc(rows, sizeof(pr_progress))) &&
           (batch->dealers = calloc(rows, sizeof(pr_dealer))) &&
           (batch->bettings = calloc(rows, batch->betting_size)) &&
           (batch->recent = calloc(batch->line_length, PR_RECENT_MOVES * sizeof(pr_move)));
}

pr_hand_batch *pr_batch_new(const pr_poker_rules *rules, size_t rows, const int64_t *stacks,
                            uint64_t key_a, uint64_t key_b, int history) {
    PR_ASSERT(rows > 0 && rules->seats >= 2 && rules->seats <= PR_MOST_SEATS);
    PR_ASSERT(rules->street_count >= 1 && rules->street_count <= PR_MOST_STREETS);
    PR_ASSERT(rules->post_count <= PR_MOST_POSTS && rules->hand_rule_count <= PR_MOST_HAND_RULES);
    pr_hand_batch *batch = malloc(sizeof *batch);
    if (batch == NULL)
        return NULL;
    *batch = (pr_hand_batch){.rules = *rules, .layout = pr_lay_out(rules, history), .rows = rows};
    if (!allocate(batch)) {
        pr_batch_free(batch);
        return NULL;
    }
    memcpy(batch->stacks, stacks, rows * (size_t)rules->seats * sizeof *stacks);
    pr_dealer fresh = {.older = NULL};
    for (uint8_t card = 0; card < PR_CARDS; card++)
        if (rules->deck_faces >> card / PR_SUITS & 1)
            fresh.deck[batch->deck_size++] = card;
    for (size_t row = 0; row < rows; row++) {
        fresh.random = pr_random_start(key_a, key_b, row);
        batch->dealers[row] = fresh;
        deal(batch, row);
        publish_turn(batch, row, pr_betting_of(batch, row));
    }
    return batch;
}

void pr_batch_reshuffle(pr_hand_batch *batch, uint64_t key_a, uint64_t key_b) {
    for (size_t row = 0; row < batch->rows; row++) {
        batch->dealers[row].random = pr_random_start(key_a, key_b, row);
        if (pr_betting_of(batch, row)->to_act == PR_NOBODY)
            deal(batch, row); /* it ended at the deal, and its pots went by the old cards */
        else
            shuffle(batch, &batch->dealers[row]);
    }
}

void pr_batch_free(pr_hand_batch *batch) {
    for (size_t row = 0; batch->dealers != NULL && row < batch->rows; row++)
        free(batch->dealers[row].older);
    free(batch->arrays.to_act);
    free(batch->arrays.to_call);
    free(batch->arrays.min_raise_to);
    free(batch->arrays.max_raise_to);
    free(batch->arrays.payoffs);
    free(batch->arrays.done);
    free(batch->actions);
    free(batch->stacks);
    free(batch->progress);
    free(batch->dealers);
    free(batch->bettings);
    free(batch->recent);
    free(batch);
}
