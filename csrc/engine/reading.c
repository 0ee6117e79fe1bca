/* What a batch tells Python: observations, menus of raises, and the record of one hand. */
#include <string.h>

#include "engine/batch.h"

enum { MOVE_COLUMNS = 4 };

const pr_batch_arrays *pr_batch_arrays_of(const pr_hand_batch *batch) {
    return &batch->arrays;
}

/* ---- Observations ---- */

pr_layout pr_lay_out(const pr_poker_rules *rules, int history) {
    pr_layout at = {.hole = 0};
    at.board = at.hole + PR_CARDS;
    int board_size = rules->streets[rules->street_count - 1].board_size;
    at.board_order = at.board + (board_size ? PR_CARDS : 0);
    at.street = at.board_order + board_size;
    at.position = at.street + rules->street_count;
    at.pot = at.position + rules->seats;
    at.to_call = at.pot + 1;
    at.min_raise_to = at.to_call + 1;
    at.max_raise_to = at.min_raise_to + 1;
    at.stacks = at.max_raise_to + 1;
    at.bets = at.stacks + rules->seats;
    at.paid = at.bets + rules->seats;
    at.folded = at.paid + rules->seats;
    at.history = at.folded + rules->seats;
    at.end = at.history + history * MOVE_COLUMNS;
    return at;
}

const pr_layout *pr_batch_layout(const pr_hand_batch *batch) {
    return &batch->layout;
}

/* This is the only reader of cards for an observation. It takes one hole, and the board so far. */
PR_INLINE void observe_cards(const pr_hand_batch *batch, size_t row, int position, int street,
                             float *out) {
    const pr_poker_rules *rules = &batch->rules;
    const uint8_t *deck = batch->dealers[row].deck;
    const uint8_t *hole = deck + position * rules->hole_size;
    const uint8_t *board = deck + rules->seats * rules->hole_size;
    for (int i = 0; i < rules->hole_size; i++)
        out[batch->layout.hole + hole[i]] = 1;
    for (int i = 0; i < rules->streets[street].board_size; i++) {
        out[batch->layout.board + board[i]] = 1;
        out[batch->layout.board_order + i] = (float)(board[i] + 1);
    }
}

/* Fills in a row of zeros for the player to act. */
PR_INLINE void observe(const pr_hand_batch *batch, size_t row, const pr_betting *betting,
                       float *out) {
    const pr_layout *at = &batch->layout;
    int seats = batch->rules.seats, own = betting->to_act;
    double per_chip = 1 / (double)batch->rules.big_blind;
    observe_cards(batch, row, own, betting->street, out);
    out[at->street + betting->street] = 1;
    out[at->position + own] = 1;
    out[at->pot] = (float)(per_chip * (double)pr_whole_pot(&batch->rules, betting));
    out[at->to_call] = (float)(per_chip * (double)batch->arrays.to_call[row]);
    out[at->min_raise_to] = (float)(per_chip * (double)batch->arrays.min_raise_to[row]);
    out[at->max_raise_to] = (float)(per_chip * (double)batch->arrays.max_raise_to[row]);
    for (int places = 0; places < seats; places++) {
        int position = pr_left_of(own, places, seats);
        const pr_player *player = &betting->at[position];
        out[at->stacks + places] = (float)(per_chip * (double)player->stack);
        out[at->bets + places] = (float)(per_chip * (double)player->bet);
        out[at->paid + places] = (float)(per_chip * (double)player->paid);
        out[at->folded + places] = (float)(~betting->live >> position & 1);
    }
    int64_t count =
        pr_least(batch->progress[row].move_count, (at->end - at->history) / MOVE_COLUMNS);
    float *columns = out + at->history;
    for (uint32_t age = 0; age < count; age++, columns += MOVE_COLUMNS) {
        pr_move move = pr_past_move(batch, row, age);
        columns[0] = (float)(int)pr_move_kind_of(move);
        columns[1] = (float)pr_left_of(pr_move_position(move), seats - own, seats);
        columns[2] = (float)pr_move_street(move);
        columns[3] = (float)(per_chip * (double)pr_move_chips(move));
    }
}

void pr_batch_observe(const pr_hand_batch *batch, size_t first, size_t end, float *out) {
    size_t width = (size_t)batch->layout.end;
    for (size_t row = first; row < end; row++) {
        const pr_betting *betting = pr_betting_of(batch, row);
        memset(out + row * width, 0, width * sizeof *out);
        if (betting->to_act != PR_NOBODY)
            observe(batch, row, betting, out + row * width);
    }
}

/* ---- Menus ---- */

void pr_batch_menu(const pr_hand_batch *batch, size_t first, size_t end, const double *fractions,
                   int count, int64_t *actions, bool *mask) {
    size_t width = 2 + (size_t)count;
    for (size_t row = first; row < end; row++) {
        const pr_betting *betting = pr_betting_of(batch, row);
        int64_t *action = actions + row * width, to_call = batch->arrays.to_call[row];
        int64_t smallest = batch->arrays.min_raise_to[row];
        int64_t largest = batch->arrays.max_raise_to[row];
        bool *offered = mask + row * width;
        action[0] = PR_FOLD;
        action[1] = PR_CALL;
        offered[0] = to_call > 0;
        offered[1] = true;
        double pot = (double)(pr_whole_pot(&batch->rules, betting) + to_call);
        for (size_t i = 2; i < width; i++) {
            double size = fractions[i - 2] * pot + 0.5;
            int64_t total = size < (double)largest ? betting->bet + (int64_t)size : largest;
            action[i] = pr_least(pr_most(total, smallest), largest);
            /* Where no raise is legal the total is 0, which repeats the call. */
            offered[i] = true;
            for (size_t earlier = 1; earlier < i; earlier++)
                offered[i] &= action[earlier] != action[i];
        }
    }
}

/* ---- The record of a hand ---- */

pr_batch_deal pr_batch_deal_of(const pr_hand_batch *batch, size_t row) {
    PR_ASSERT(row < batch->rows);
    size_t seats = (size_t)batch->rules.seats;
    pr_progress progress = batch->progress[row];
    pr_batch_deal deal = {.button = progress.button, .move_count = progress.move_count};
    _Static_assert(sizeof deal.cards == sizeof batch->dealers->deck, "both hold a whole deck");
    memcpy(deal.stacks, batch->stacks + row * seats, seats * sizeof(int64_t));
    memcpy(deal.cards, batch->dealers[row].deck, sizeof deal.cards);
    return deal;
}

void pr_batch_moves_of(const pr_hand_batch *batch, size_t row, int64_t *moves) {
    uint32_t count = batch->progress[row].move_count;
    for (uint32_t i = 0; i < count; i++) {
        pr_move move = pr_past_move(batch, row, count - 1 - i);
        enum pr_move_kind kind = pr_move_kind_of(move);
        moves[i] = kind == PR_RAISED ? pr_move_chips(move) : kind == PR_CALLED ? PR_CALL : PR_FOLD;
    }
}
