/* Where every chip of a hand is, who is still in, and what the next player may do. It knows no
 * cards. It follows poker/betting_round.py and poker/betting.py, and keeps their names. */
#ifndef PR_ENGINE_BETTING_H
#define PR_ENGINE_BETTING_H

#include "api/engine.h"
#include "bounds.h"
#include "compiler.h"

enum { PR_NOBODY = -1 };

typedef struct {
    int64_t stack;
    int64_t paid; /* in the whole hand, with an ordinary ante and without dead money */
    int64_t bet;  /* on this street */
} pr_player;

/* A set of players has a bit for each position. */
typedef uint16_t pr_players;
_Static_assert(PR_MOST_SEATS <= 16, "a set holds every position");

typedef struct {
    int64_t dead;
    int64_t bet;
    int64_t pot;            /* as pot limit counts it, before the call */
    int64_t full_raise;     /* the size of one */
    int64_t last_full;      /* in fixed limit, the last bet that counted as a full one */
    int32_t raises;         /* on this street, short all-ins included */
    int32_t full_bets_left; /* before fixed limit is capped */
    pr_players live;        /* those who have not folded */
    pr_players able;        /* those who are not all in either */
    pr_players waiting;     /* those who have yet to answer the current bet */
    pr_players acted;       /* those who have had a turn on this street */
    int street;
    int to_act;
    pr_player at[]; /* by position */
} pr_betting;

typedef struct {
    int64_t to_call;
    int64_t smallest, largest; /* the totals that a raise may have, or 0 if none is legal */
} pr_bet_menu;

PR_INLINE int64_t pr_least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

PR_INLINE int64_t pr_most(int64_t a, int64_t b) {
    return a > b ? a : b;
}

PR_INLINE bool pr_is_several(unsigned players) {
    return (players & (players - 1)) != 0;
}

PR_INLINE int64_t pr_whole_pot(const pr_poker_rules *rules, const pr_betting *betting) {
    int64_t pot = betting->dead;
    for (int position = 0; position < rules->seats; position++)
        pot += betting->at[position].paid;
    return pot;
}

/* What a player owes when nobody else can bet. A short blind then counts only as paid. */
PR_INLINE int64_t pr_owed(const pr_betting *betting, int position) {
    int64_t highest = 0;
    for (unsigned rest = betting->live; rest; rest &= rest - 1)
        highest = pr_most(highest, betting->at[pr_lowest_bit(rest)].bet);
    return highest - betting->at[position].bet;
}

/* Gives the turn to the first who waits, clockwise from a position, or else to nobody. */
PR_INLINE void pr_pass_turn(pr_betting *betting, int from) {
    unsigned waiting = betting->waiting, later = waiting >> from << from;
    betting->to_act = PR_NOBODY;
    if (waiting) {
        int next = (int)pr_lowest_bit(later | waiting << 16) % 16;
        if (pr_is_several(betting->able) || pr_owed(betting, next) > 0)
            betting->to_act = next;
    }
}

/* Starts a street's betting, after any forced bets. */
PR_INLINE void pr_take_turns(const pr_poker_rules *rules, pr_betting *betting, int opener) {
    int cap = pr_count_bits(betting->able) == 2 ? rules->heads_up_cap : rules->cap;
    betting->full_bets_left = cap + (betting->bet == 0);
    betting->last_full = betting->bet;
    betting->raises = 0;
    betting->acted = 0;
    betting->waiting = rules->streets[betting->street].has_betting ? betting->able : 0;
    pr_pass_turn(betting, opener);
}

PR_INLINE void pr_take_chips(pr_betting *betting, int position, int64_t chips) {
    pr_player *player = &betting->at[position];
    PR_ASSERT(chips >= 0 && chips <= player->stack);
    player->stack -= chips;
    betting->able &= (pr_players) ~((unsigned)(player->stack == 0) << position);
}

/* Starts a hand whose players have their stacks and nothing else, and posts the forced bets. */
PR_INLINE void pr_open_hand(const pr_poker_rules *rules, pr_betting *betting) {
    betting->live = betting->able = (pr_players)((1u << rules->seats) - 1);
    betting->dead = betting->bet = betting->pot = 0;
    betting->street = 0;
    betting->full_raise = rules->streets[0].smallest;
    int opener = rules->opener;
    for (const pr_post *post = rules->posts; post < rules->posts + rules->post_count; post++) {
        PR_ASSERT(post->position >= 0 && post->position < rules->seats);
        pr_player *player = &betting->at[post->position];
        int64_t chips = pr_least(post->amount, player->stack);
        if (post->kind == PR_STRADDLE) {
            if (chips < post->amount)
                continue;
            opener = rules->straddled_opener;
            if (rules->structure == PR_NO_LIMIT || rules->structure == PR_POT_LIMIT)
                betting->full_raise = post->amount;
        }
        pr_take_chips(betting, post->position, chips);
        *(post->kind == PR_DEAD_ANTE ? &betting->dead : &player->paid) += chips;
        if (post->kind == PR_BLIND || post->kind == PR_STRADDLE) {
            player->bet += chips;
            /* A short blind counts in full for the price of a call, and for the pot limit. */
            betting->pot += post->amount;
            betting->bet = pr_most(betting->bet, post->amount);
        }
    }
    /* Antes count toward the first pot limit only in a game that has no blinds. */
    if (betting->bet == 0)
        betting->pot = pr_whole_pot(rules, betting);
    pr_take_turns(rules, betting, opener);
}

PR_INLINE void pr_open_next_street(const pr_poker_rules *rules, pr_betting *betting) {
    PR_ASSERT(betting->street + 1 < rules->street_count);
    betting->full_raise = rules->streets[++betting->street].smallest;
    betting->bet = 0;
    betting->pot = pr_whole_pot(rules, betting);
    for (int position = 0; position < rules->seats; position++)
        betting->at[position].bet = 0;
    pr_take_turns(rules, betting, 0);
}

/* Fixed limit counts an all-in of this much as a full bet. */
PR_INLINE int64_t pr_half_bet(const pr_betting *betting) {
    return (betting->full_raise + 1) / 2;
}

/* Plays a legal action for the player to act, and passes the turn. Returns the chips it added.
 *
 * A policy's actions are hard to predict, so this uses arithmetic in place of most branches. */
PR_INLINE int64_t pr_act(const pr_poker_rules *rules, pr_betting *betting, int64_t action,
                         int64_t to_call) {
    int position = betting->to_act;
    PR_ASSERT(position >= 0 && position < rules->seats);
    pr_player *player = &betting->at[position];
    int64_t chips = to_call * (action == PR_CALL);
    if (action > PR_CALL) {
        chips = action - player->bet;
        if (rules->structure != PR_FIXED_LIMIT) {
            betting->full_raise = pr_most(betting->full_raise, action - betting->bet);
        } else if (action - betting->last_full >= pr_half_bet(betting)) {
            betting->last_full = action;
            betting->full_bets_left--;
        }
        betting->bet = action;
        betting->raises++;
        betting->waiting = betting->able;
    }
    pr_take_chips(betting, position, chips);
    player->bet += chips;
    player->paid += chips;
    betting->pot += chips;
    pr_players others = (pr_players) ~(1u << position);
    pr_players staying = (pr_players) ~((unsigned)(action == PR_FOLD) << position);
    betting->live &= staying;
    betting->able &= staying;
    betting->waiting &= others;
    betting->acted |= (pr_players)~others;
    pr_pass_turn(betting, position);
    return chips;
}

PR_INLINE bool pr_could_be_called(const pr_betting *betting) {
    for (unsigned rest = betting->able & ~(1u << betting->to_act); rest; rest &= rest - 1) {
        const pr_player *other = &betting->at[pr_lowest_bit(rest)];
        if (other->bet + other->stack > betting->bet)
            return true;
    }
    return false;
}

PR_INLINE pr_bet_menu pr_open_menu(const pr_poker_rules *rules, const pr_betting *betting) {
    int position = betting->to_act;
    PR_ASSERT(position >= 0 && position < rules->seats);
    const pr_player *player = &betting->at[position];
    int64_t behind = betting->bet - player->bet;
    int64_t to_call = pr_is_several(betting->able) ? behind : pr_owed(betting, position);
    pr_bet_menu menu = {pr_least(to_call, player->stack), 0, 0};

    int64_t size = betting->full_raise, reopening = size, all_in = player->bet + player->stack;
    int64_t smallest = betting->bet + size, largest = all_in;
    switch (rules->structure) {
    case PR_NO_LIMIT:
        break;
    case PR_POT_LIMIT:
        largest = betting->bet + pr_most(size, betting->pot + to_call);
        break;
    case PR_SPREAD_LIMIT:
        largest = betting->bet + rules->spread_maximum;
        break;
    case PR_FIXED_LIMIT:
        if (betting->full_bets_left <= 0)
            return menu;
        smallest = largest = betting->last_full + size;
        reopening = pr_half_bet(betting);
        break;
    }
    /* A player's last turn matched the bet, so it has since grown by what they are behind. */
    bool is_reopened = !(betting->acted >> position & 1) | (behind >= reopening);
    if (is_reopened && to_call < player->stack && betting->raises < rules->most_raises &&
        pr_could_be_called(betting)) {
        menu.smallest = pr_least(smallest, all_in);
        menu.largest = pr_least(largest, all_in);
    }
    return menu;
}

#endif
