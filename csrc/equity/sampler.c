/* Sampled equity. Ranges are dealt first. Players who may hold any hand, and the board, then take
 * cards off the shuffled stub, which never collides and leaves as many choices after every deal of
 * the ranges. docs/guides/equity.rst documents the order of the draws, which must never change. */
#include <stdlib.h>
#include <string.h>

#include "equity/dealer.h"
#include "equity/showdown.h"

enum { BLOCK = 1024 };

/* Cards that are shuffled only as far as they are dealt. */
typedef struct {
    unsigned size;
    uint16_t cards[PR_CARDS]; /* not bytes, since a store to one could alias anything */
} stub;

struct pr_sampler {
    const pr_spot *spot;
    uint64_t key_a, key_b;
    pr_hand known_holes[PR_MOST_PLAYERS];
    stub unknown;
    unsigned open_count;
    uint8_t open_players[PR_MOST_PLAYERS];   /* those who hold any hand, all with one weight */
    uint8_t ranged_players[PR_MOST_PLAYERS]; /* those of the dealer's ranges */
    pr_dealer dealer;
};

/* The next card of the stub that is not `taken`. */
PR_INLINE pr_hand draw_card(stub *cards, unsigned *dealt, uint64_t taken, pr_random *random) {
    for (;;) {
        PR_ASSERT(*dealt < cards->size);
        unsigned top = (*dealt)++, place = top + pr_random_below(random, cards->size - top);
        uint16_t card = cards->cards[place];
        cards->cards[place] = cards->cards[top];
        cards->cards[top] = card;
        if (!(pr_tables.card[card].cards & taken))
            return pr_tables.card[card];
    }
}

/* Returns the cards that the ranges took. */
PR_INLINE uint64_t deal_ranges(const pr_sampler *sampler, pr_random *random, pr_hand *holes) {
    pr_hole dealt[PR_MOST_PLAYERS];
    pr_random lent = *random; /* so that the caller's can stay in registers */
    pr_dealer_deal(&sampler->dealer, &lent, dealt);
    *random = lent;
    uint64_t taken = 0;
    for (unsigned i = 0; i < sampler->dealer.count; i++) {
        holes[sampler->ranged_players[i]] = pr_hole_hand(dealt[i]);
        taken |= pr_hole_cards(dealt[i]);
    }
    return taken;
}

PR_INLINE void count_showdown(const pr_hand *holes, pr_hand board, unsigned players,
                              bool categories, pr_counts *counts) {
    pr_lead lead = {0};
    for (unsigned player = 0; player < players; player++) {
        unsigned rank = pr_hand_rank(pr_hand_join(board, holes[player]));
        pr_show(&lead, player, rank);
        if (categories)
            counts->categories[player][pr_category_of(rank)]++;
    }
    counts->winners[lead.players]++;
}

PR_INLINE pr_hand deal_board(const pr_spot *spot, stub *cards, unsigned dealt, uint64_t taken,
                             pr_random *random) {
    pr_hand board = spot->board;
    for (unsigned i = 0; i < spot->missing; i++)
        board = pr_hand_join(board, draw_card(cards, &dealt, taken, random));
    return board;
}

static void play_block(const pr_sampler *sampler, pr_random random, size_t trials,
                       pr_counts *counts) {
    const pr_spot *spot = sampler->spot;
    stub cards = sampler->unknown;
    pr_hand holes[PR_MOST_PLAYERS];
    memcpy(holes, sampler->known_holes, sizeof holes);
    for (size_t trial = 0; trial < trials; trial++) {
        uint64_t taken = sampler->dealer.count ? deal_ranges(sampler, &random, holes) : 0;
        unsigned dealt = 0;
        for (unsigned i = 0; i < sampler->open_count; i++) {
            pr_hand first = draw_card(&cards, &dealt, taken, &random);
            holes[sampler->open_players[i]] =
                pr_hand_join(first, draw_card(&cards, &dealt, taken, &random));
        }
        pr_hand board = deal_board(spot, &cards, dealt, taken, &random);
        count_showdown(holes, board, spot->players, spot->categories, counts);
    }
}

/* The same when every hand is known. With the boards dealt beforehand, an unexpected flush no
 * longer holds up the shuffle. */
static void play_known_hands(const pr_sampler *sampler, pr_random random, size_t trials,
                             pr_counts *counts) {
    PR_ASSERT(trials <= BLOCK);
    const pr_spot *spot = sampler->spot;
    stub cards = sampler->unknown;
    pr_hand boards[BLOCK];
    for (size_t trial = 0; trial < trials; trial++)
        boards[trial] = deal_board(spot, &cards, 0, 0, &random);
    for (size_t trial = 0; trial < trials; trial++)
        if (spot->players == 2 && !spot->categories)
            count_showdown(sampler->known_holes, boards[trial], 2, false, counts);
        else
            count_showdown(sampler->known_holes, boards[trial], spot->players, spot->categories,
                           counts);
}

void pr_sampler_run(const pr_sampler *sampler, uint64_t first, uint64_t end, pr_tally *tally) {
    PR_ASSERT(first % pr_sampler_block(sampler) == 0);
    pr_counts counts = {0};
    for (uint64_t size = pr_sampler_block(sampler); first < end; first += size) {
        pr_random random = pr_random_start(sampler->key_a, sampler->key_b, first / size);
        size_t trials = (size_t)(end - first < size ? end - first : size);
        if (sampler->dealer.count || sampler->open_count)
            play_block(sampler, random, trials, &counts);
        else
            play_known_hands(sampler, random, trials, &counts);
    }
    pr_tally_take(tally, &counts, sampler->spot, 1);
}

/* A guided trial can take milliseconds, so a long block of them could not be interrupted. */
uint64_t pr_sampler_block(const pr_sampler *sampler) {
    return sampler->dealer.guide ? 1 : BLOCK;
}

double pr_sampler_seconds(const pr_sampler *sampler) {
    return sampler->dealer.seconds + 1e-9 * (10 + 10 * sampler->spot->players);
}

static void set_known_hands_aside(pr_sampler *sampler) {
    const pr_spot *spot = sampler->spot;
    uint64_t unknown = spot->live;
    for (unsigned player = 0; player < spot->players; player++)
        if (spot->ranges[player].count == 1) {
            sampler->known_holes[player] = pr_hole_hand(spot->ranges[player].holes[0]);
            unknown &= ~sampler->known_holes[player].cards;
        }
    for (uint16_t card = 0; card < PR_CARDS; card++)
        if (pr_tables.card[card].cards & unknown)
            sampler->unknown.cards[sampler->unknown.size++] = card;
}

static bool is_open(const pr_range *range, unsigned unknown_cards) {
    bool open = range->count == pr_choices(unknown_cards, 2);
    for (unsigned hand = 0; open && hand < range->count; hand++)
        open = range->weights[hand] == 1;
    return open;
}

pr_sampler *pr_sampler_new(const pr_spot *spot, uint64_t key_a, uint64_t key_b) {
    pr_sampler *sampler = calloc(1, sizeof *sampler);
    if (!sampler)
        return NULL;
    sampler->spot = spot;
    sampler->key_a = key_a;
    sampler->key_b = key_b;
    set_known_hands_aside(sampler);
    for (uint8_t player = 0; player < spot->players; player++) {
        const pr_range *range = &spot->ranges[player];
        if (range->count == 1)
            continue;
        if (is_open(range, sampler->unknown.size)) {
            sampler->open_players[sampler->open_count++] = player;
        } else {
            sampler->ranged_players[sampler->dealer.count] = player;
            sampler->dealer.ranges[sampler->dealer.count++] = range;
        }
    }
    if (pr_dealer_prepare(&sampler->dealer))
        return sampler;
    pr_sampler_free(sampler);
    return NULL;
}

void pr_sampler_free(pr_sampler *sampler) {
    pr_guide_free(sampler->dealer.guide);
    free(sampler);
}
