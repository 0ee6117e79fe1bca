#include "equity/spot.h"

#include <stdlib.h>

static pr_hand join_cards(const uint8_t *cards, size_t count) {
    pr_hand hand = pr_hand_empty();
    for (size_t i = 0; i < count; i++)
        hand = pr_hand_add(hand, cards[i]);
    return hand;
}

static void read_range(pr_range *range, const uint64_t *weights) {
    range->count = 0;
    for (uint8_t high = 1; high < PR_CARDS; high++)
        for (uint8_t low = 0; low < high; low++, weights++)
            if (*weights) {
                PR_ASSERT(range->count < PR_HOLES);
                PR_ASSERT(*weights <= (UINT64_C(1) << 53) / PR_HOLES);
                range->holes[range->count] = (pr_hole){high, low};
                range->weights[range->count++] = (double)*weights;
            }
}

static void remove_cards(pr_range *range, uint64_t cards) {
    unsigned kept = 0;
    for (unsigned i = 0; i < range->count; i++)
        if (!(pr_hole_cards(range->holes[i]) & cards)) {
            range->holes[kept] = range->holes[i];
            range->weights[kept++] = range->weights[i];
        }
    range->count = kept;
}

/* A range of one hand takes its cards from the others, which may leave another with one hand. */
static void remove_known_hands(pr_spot *spot) {
    for (unsigned pass = 0, done = 0; pass < spot->players; pass++)
        for (unsigned player = 0; player < spot->players; player++) {
            if (spot->ranges[player].count != 1 || done >> player & 1)
                continue;
            done |= 1u << player;
            for (unsigned other = 0; other < spot->players; other++)
                if (other != player)
                    remove_cards(&spot->ranges[other],
                                 pr_hole_cards(spot->ranges[player].holes[0]));
        }
}

static void reduce_weights(pr_range *range) {
    uint64_t factor = 0;
    for (unsigned i = 0; i < range->count; i++)
        for (uint64_t rest = (uint64_t)range->weights[i]; rest && rest != factor;) {
            uint64_t remainder = factor % rest;
            factor = rest;
            rest = remainder;
        }
    for (unsigned i = 0; i < range->count; i++)
        range->weights[i] /= (double)factor;
}

static unsigned swap_suits(unsigned card, unsigned a, unsigned b) {
    return card % 4 == a || card % 4 == b ? card ^ a ^ b : card;
}

static bool suits_alike(const pr_spot *spot, const uint64_t *weights, unsigned a, unsigned b) {
    pr_hand live = {.cards = spot->live};
    if (pr_hand_suit(live, a) != pr_hand_suit(live, b) ||
        pr_hand_suit(spot->board, a) != pr_hand_suit(spot->board, b))
        return false;
    for (unsigned player = 0; player < spot->players; player++, weights += PR_HOLES)
        for (unsigned i = 0; i < spot->ranges[player].count; i++) {
            pr_hole hole = spot->ranges[player].holes[i];
            unsigned twin =
                pr_hole_index(swap_suits(hole.first, a, b), swap_suits(hole.second, a, b));
            if (weights[twin] != weights[pr_hole_index(hole.first, hole.second)])
                return false;
        }
    return true;
}

static void group_suits(pr_spot *spot, const uint64_t *weights) {
    for (uint8_t suit = 0; suit < PR_SUITS; suit++) {
        uint8_t first = 0;
        while (first < suit && !suits_alike(spot, weights, first, suit))
            first++;
        spot->suit_group[suit] = first;
    }
}

static void order_players(pr_spot *spot) {
    for (uint8_t player = 0; player < spot->players; player++) {
        unsigned place = player, count = spot->ranges[player].count;
        for (; place > 0 && spot->ranges[spot->narrowest[place - 1]].count > count; place--)
            spot->narrowest[place] = spot->narrowest[place - 1];
        spot->narrowest[place] = player;
    }
}

pr_spot *pr_spot_new(const uint8_t *live, size_t live_count, const uint8_t *board,
                     size_t board_count, const uint64_t *weights, unsigned players,
                     bool categories) {
    PR_ASSERT(players >= 2 && players <= PR_MOST_PLAYERS);
    PR_ASSERT(board_count <= PR_LARGEST_BOARD && live_count + board_count <= PR_CARDS);
    pr_spot *spot = malloc(sizeof *spot);
    if (!spot)
        return NULL;
    spot->players = players;
    spot->missing = PR_LARGEST_BOARD - (unsigned)board_count;
    spot->categories = categories;
    spot->board = join_cards(board, board_count);
    spot->live = join_cards(live, live_count).cards;
    for (unsigned player = 0; player < players; player++) {
        read_range(&spot->ranges[player], weights + player * PR_HOLES);
        remove_cards(&spot->ranges[player], ~spot->live);
    }
    group_suits(spot, weights);
    remove_known_hands(spot);
    for (unsigned player = 0; player < players; player++)
        reduce_weights(&spot->ranges[player]);
    order_players(spot);
    return spot;
}

void pr_spot_free(pr_spot *spot) {
    free(spot);
}

int pr_spot_empty_range(const pr_spot *spot) {
    unsigned player = spot->narrowest[0];
    return spot->ranges[player].count == 0 ? (int)player : -1;
}
