#include "equity/scenario.h"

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

/* A range of one hand is known, so its cards are removed from the other ranges. That may leave
 * another range with one hand, so the removal is repeated. */
static void remove_known_hands(pr_scenario *scenario) {
    for (unsigned pass = 0, done = 0; pass < scenario->players; pass++)
        for (unsigned player = 0; player < scenario->players; player++) {
            if (scenario->ranges[player].count != 1 || done >> player & 1)
                continue;
            done |= 1u << player;
            for (unsigned other = 0; other < scenario->players; other++)
                if (other != player)
                    remove_cards(&scenario->ranges[other],
                                 pr_hole_cards(scenario->ranges[player].holes[0]));
        }
}

/* Divides the weights by their greatest common factor. */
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

static bool suits_alike(const pr_scenario *scenario, const uint64_t *weights, unsigned a,
                        unsigned b) {
    pr_hand live = {.cards = scenario->live};
    if (pr_hand_suit(live, a) != pr_hand_suit(live, b) ||
        pr_hand_suit(scenario->board, a) != pr_hand_suit(scenario->board, b))
        return false;
    for (unsigned player = 0; player < scenario->players; player++, weights += PR_HOLES)
        for (unsigned i = 0; i < scenario->ranges[player].count; i++) {
            pr_hole hole = scenario->ranges[player].holes[i];
            unsigned twin =
                pr_hole_index(swap_suits(hole.first, a, b), swap_suits(hole.second, a, b));
            if (weights[twin] != weights[pr_hole_index(hole.first, hole.second)])
                return false;
        }
    return true;
}

static void group_suits(pr_scenario *scenario, const uint64_t *weights) {
    for (uint8_t suit = 0; suit < PR_SUITS; suit++) {
        uint8_t first = 0;
        while (first < suit && !suits_alike(scenario, weights, first, suit))
            first++;
        scenario->suit_group[suit] = first;
    }
}

static void order_players(pr_scenario *scenario) {
    for (uint8_t player = 0; player < scenario->players; player++) {
        unsigned place = player, count = scenario->ranges[player].count;
        for (; place > 0 && scenario->ranges[scenario->narrowest[place - 1]].count > count; place--)
            scenario->narrowest[place] = scenario->narrowest[place - 1];
        scenario->narrowest[place] = player;
    }
}

pr_scenario *pr_scenario_new(const uint8_t *live, size_t live_count, const uint8_t *board,
                             size_t board_count, const uint64_t *weights, unsigned players,
                             bool categories) {
    PR_ASSERT(players >= 1 && players <= PR_MOST_PLAYERS);
    PR_ASSERT(board_count <= PR_LARGEST_BOARD && live_count + board_count <= PR_CARDS);
    pr_scenario *scenario = malloc(sizeof *scenario);
    if (!scenario)
        return NULL;
    scenario->players = players;
    scenario->missing = PR_LARGEST_BOARD - (unsigned)board_count;
    scenario->categories = categories;
    scenario->board = join_cards(board, board_count);
    scenario->live = join_cards(live, live_count).cards;
    for (unsigned player = 0; player < players; player++) {
        read_range(&scenario->ranges[player], weights + player * PR_HOLES);
        remove_cards(&scenario->ranges[player], ~scenario->live);
    }
    group_suits(scenario, weights);
    remove_known_hands(scenario);
    for (unsigned player = 0; player < players; player++)
        reduce_weights(&scenario->ranges[player]);
    order_players(scenario);
    return scenario;
}

void pr_scenario_free(pr_scenario *scenario) {
    free(scenario);
}

int pr_scenario_empty_range(const pr_scenario *scenario) {
    unsigned player = scenario->narrowest[0];
    return scenario->ranges[player].count == 0 ? (int)player : -1;
}
