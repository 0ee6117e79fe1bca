/* Runs the house sweeper without Python, for the sanitizers and for other processors. */
#include <stdio.h>
#include <stdlib.h>

#include "api/library.h"
#include "check.h"
#include "house/sweep/sweeper.h"

enum { BANDS = 2, GROUPS = 4, MOST_PAYOFFS = 1 + BANDS * GROUPS * 3 * PR_RESULTS };
enum { MOST_NODES = 12, SLICES = 3 };

static const pr_rule HIGH = {PR_RANKING_HIGH, 0, 1};

typedef struct {
    pr_graph graph;
    pr_node nodes[MOST_NODES];
    uint32_t children[2 * MOST_NODES], child_count;
    int64_t payoffs[MOST_PAYOFFS];
    uint16_t band_of_rank[PR_ROYAL_FLUSH + 1], dealer_bands[3];
    pr_ranker *rankers[2];
    pr_seat_reader readers[2];
} game;

/* A node's first child is the node before it, and its second is `other`. */
static uint32_t add(game *g, enum pr_node_kind kind, uint32_t size, uint32_t other) {
    uint32_t place = g->graph.node_count++;
    uint32_t count = kind == PR_NODE_DEAL ? 1 : kind > PR_NODE_DEAL ? 2 : 0;
    uint32_t first = count ? g->child_count : kind != PR_NODE_FIXED;
    g->nodes[place] = (pr_node){kind, size, first, count, kind == PR_NODE_READING};
    for (uint32_t i = 0; i < count; i++)
        g->children[g->child_count++] = i ? other : place - 1;
    return place;
}

static void forget(game *g) {
    pr_ranker_free(g->rankers[0]);
    pr_ranker_free(g->rankers[1]);
}

/* With three cards on the board, a good hand must go on; a lesser hand may fold instead. */
static void define(game *g, pr_rule rule, unsigned deck, unsigned full_size, int64_t largest) {
    pr_rule_prepare(&rule);
    unsigned ranks = (unsigned)pr_ranking_count(rule.ranking);
    unsigned unseen = PR_SUITS * pr_count_bits(deck) - PR_HOLE_CARDS - full_size;
    *g = (game){
        .graph = {g->nodes, 0, g->children, g->payoffs, (uint64_t)largest, g->readers,
                  g->dealer_bands, 3, NULL, 0, 1, 0, 0, PR_CHOOSE_2(unseen), 2},
        .dealer_bands = {1, (uint16_t)(ranks / 2), (uint16_t)(ranks * 3 / 4)},
        .rankers = {pr_ranker_new(&rule, full_size), pr_ranker_new(&rule, 3)},
    };
    for (unsigned i = 0; i < 2; i++)
        g->readers[i] = (pr_seat_reader){g->rankers[i], g->band_of_rank};
    const int64_t by_band_and_result[] = {largest / 2, 0, 0, largest, 0, -largest, 1, 2, -largest};
    g->payoffs[0] = -largest / 5;
    for (unsigned i = 1; i < MOST_PAYOFFS; i++)
        g->payoffs[i] = by_band_and_result[(i - 1) % 9];
    for (unsigned rank = ranks * 2 / 3; rank <= PR_ROYAL_FLUSH; rank++)
        g->band_of_rank[rank] = 1;
    uint32_t go_on = add(g, PR_NODE_SHOWDOWN, full_size, 0);
    for (unsigned size = full_size; size-- > 3;)
        go_on = add(g, PR_NODE_DEAL, size, 0);
    add(g, PR_NODE_FIXED, 3, 0);
    add(g, PR_NODE_CHOICE, 3, go_on);
    add(g, PR_NODE_READING, 3, go_on);
    for (unsigned size = 3; size-- > 0;)
        add(g, PR_NODE_DEAL, size, 0);
}

/* Solves a hole. The forward pass must count every deal, and the payoffs of those deals must add up
 * to the value from the backward pass. */
static pr_wide solve(const game *g, const pr_board_tree *tree, const pr_showdown_table *table,
                     const uint8_t *cards) {
    uint32_t count = g->graph.node_count;
    pr_total totals[MOST_NODES];
    uint64_t deals[MOST_PAYOFFS] = {0}, all = 0;
    pr_sweeper *sweeper = pr_sweeper_new(&g->graph, tree, table);
    pr_sweeper_start(sweeper, cards, NULL);
    pr_sweeper_count(sweeper, 0, pr_board_tree_width(tree));
    size_t bytes = table ? pr_sweeper_save(sweeper, NULL) : 0;
    if (bytes) { /* another sweeper must be able to go on from the saved counts */
        void *saved = malloc(bytes);
        CHECK(saved && pr_sweeper_save(sweeper, saved) == bytes);
        pr_sweeper_free(sweeper);
        sweeper = pr_sweeper_new(&g->graph, tree, NULL);
        pr_sweeper_start(sweeper, cards, NULL);
        pr_sweeper_restore(sweeper, saved);
        free(saved);
    }
    pr_sweeper_value(sweeper, 0, count, totals);
    pr_sweeper_follow(sweeper, 0, count, 1, deals);
    pr_wide value = pr_wide_of(0);
    for (unsigned i = 0; i < MOST_PAYOFFS; i++) {
        all += deals[i];
        value = pr_wide_add_product(value, pr_wide_of(g->payoffs[i]), (int64_t)deals[i]);
    }
    CHECK(all == sweeper->deals_after[tree->known_size]);
    CHECK(pr_wide_low(value) == totals[count - 1].low &&
          pr_wide_high(value) == totals[count - 1].high);
    pr_sweeper_free(sweeper);
    return value;
}

static bool equal(pr_wide a, pr_wide b) {
    return pr_wide_low(a) == pr_wide_low(b) && pr_wide_high(a) == pr_wide_high(b);
}

/* The table of showdowns must agree with counting them for the one hole. */
static void check_deck(pr_rule rule, unsigned deck, unsigned full_size, int64_t largest) {
    static game g;
    define(&g, rule, deck, full_size, largest);
    bool merged = pr_rule_merges(&rule);
    const uint16_t wanted[PR_FACES] = {[12] = 3 << 11};
    pr_board_tree *boards = pr_board_tree_new(deck, full_size, 0, 0xF, 0, merged);
    pr_showdown_table *table = pr_showdown_table_new(&g.graph, boards, wanted);
    for (unsigned slice = 0; slice < SLICES; slice++)
        pr_showdown_table_fill(table, slice, SLICES);
    const uint8_t holes[][2] = {{48, 44}, {48, 45}, {49, 48}}; /* AKs, AKo and AA */
    for (unsigned i = 0; i < 3; i++) {
        pr_board_tree *tree = pr_board_tree_new(deck, full_size, 0, i ? 0xC : 0xE, 0, merged);
        CHECK(equal(solve(&g, tree, table, holes[i]), solve(&g, tree, NULL, holes[i])));
        pr_board_tree_free(tree);
    }
    pr_showdown_table_free(table);
    pr_board_tree_free(boards);
    forget(&g);
}

/* Makes the seat fold on every flop with a king. The real boards must hold none of its cards, and
 * stand for every deal, and the merged tree must give the value that the full tree does. */
static pr_wide solve_with_given_choices(const game *g, bool merged) {
    const uint8_t cards[] = {48, 45, 40}; /* the hole, and a dead card */
    const uint32_t count = g->graph.node_count, choice = count - 5, river = 0;
    pr_board_tree *tree = pr_board_tree_new(0x1F00, 5, 0, 0xC, 0, merged);
    pr_sweeper *sweeper = pr_sweeper_new(&g->graph, tree, NULL);
    uint32_t width = pr_sweeper_width(sweeper, river), flops = pr_sweeper_width(sweeper, choice);
    uint64_t *boards = malloc((width + flops) * sizeof *boards), deals[MOST_PAYOFFS] = {0};
    int32_t *children = malloc(flops * sizeof *children);
    double *means = malloc(flops * sizeof *means);
    pr_total totals[MOST_NODES];
    pr_sweeper_start(sweeper, cards, NULL);
    pr_sweeper_count(sweeper, 0, width);
    pr_sweeper_value(sweeper, 0, choice + 1, totals);
    pr_sweeper_real_boards(sweeper, choice, boards);
    for (uint32_t i = 0; i < flops; i++)
        children[i] = boards[i] & pr_deck_cards(1 << 11) ? 0 : PR_PLAY_BEST;
    pr_sweeper_impose(sweeper, choice, children);
    pr_sweeper_means(sweeper, choice, means);
    for (uint32_t i = 0; i < flops; i++)
        CHECK(children[i] == PR_PLAY_BEST || means[i] == (double)g->payoffs[0]);
    pr_sweeper_value(sweeper, choice + 1, count, totals);
    pr_sweeper_follow(sweeper, 0, count, 1, deals);
    pr_sweeper_real_boards(sweeper, river, boards);
    for (uint32_t i = 0; i < width; i++)
        if (pr_sweeper_ways(sweeper, river)[i])
            CHECK(pr_count_bits(boards[i]) == 5 && !(boards[i] & sweeper->seat.seen));
    free(boards);
    free(children);
    free(means);
    pr_sweeper_free(sweeper);
    pr_board_tree_free(tree);
    return pr_wide_of((int64_t)totals[count - 1].low);
}

static void check_given_choices(void) {
    static game g;
    define(&g, HIGH, 0x1F00, 5, 100);
    g.graph.dead = 1;
    g.graph.hidden_deals = PR_CHOOSE_2(12);
    CHECK(equal(solve_with_given_choices(&g, true), solve_with_given_choices(&g, false)));
    forget(&g);
}

/* Every group pays alike here, so going through the hidden deals must give the value that counting
 * by kinds on a merged tree does, once for each pair of extra cards. */
static void check_hidden_deals(unsigned dealer_up) {
    static game g;
    static uint32_t group_of_rank[PR_ROYAL_FLUSH + 1];
    enum { DECK = 0x1F00, UNSEEN = 20 - 2 - 3, EXTRA_DEALS = PR_CHOOSE_2(UNSEEN - 2) };
    define(&g, HIGH, DECK, 3, 1000);
    const uint32_t dealer_holes[] = {PR_CHOOSE_2(UNSEEN), UNSEEN - 1, 1};
    g.graph.dealer_up = dealer_up;
    g.graph.hidden_deals = dealer_holes[dealer_up];
    const uint8_t cards[] = {48, 44, 49, 40};
    pr_board_tree *merged = pr_board_tree_new(DECK, 3, 0, 0xC, 0, true);
    pr_board_tree *whole = pr_board_tree_new(DECK, 3, 0, 0xC, 0, false);
    pr_wide by_kinds = solve(&g, merged, NULL, cards);
    CHECK(equal(solve(&g, whole, NULL, cards), by_kinds));

    for (unsigned rank = 0; rank <= PR_ROYAL_FLUSH; rank++)
        group_of_rank[rank] = rank % GROUPS;
    pr_hidden_reader both_holes = {HIGH, true, true, false, 2, group_of_rank};
    g.graph.hidden_readers = &both_holes;
    g.graph.hidden_reader_count = 1;
    g.graph.group_count = GROUPS;
    g.graph.hidden_deals *= EXTRA_DEALS;
    CHECK(equal(solve(&g, whole, NULL, cards),
                pr_wide_add_product(pr_wide_of(0), by_kinds, EXTRA_DEALS)));
    pr_board_tree_free(merged);
    pr_board_tree_free(whole);
    forget(&g);
}

/* With a card face up on a board of five, a merged tree deals by parts and tallies in lanes. */
static void check_up_card(void) {
    static game g;
    enum { DECK = 0x1F80 };
    define(&g, HIGH, DECK, 5, 1000);
    g.graph.dealer_up = 1;
    g.graph.hidden_deals = 24 - 3 - 5;
    const uint8_t cards[][3] = {{48, 44, 40}, {48, 45, 50}, {49, 48, 50}, {32, 28, 33}};
    pr_board_tree *merged = pr_board_tree_new(DECK, 5, 0, 0x8, 0, true);
    pr_board_tree *whole = pr_board_tree_new(DECK, 5, 0, 0x8, 0, false);
    for (unsigned i = 0; i < sizeof cards / sizeof *cards; i++)
        CHECK(equal(solve(&g, merged, NULL, cards[i]), solve(&g, whole, NULL, cards[i])));

    /* A suit is weak unless it is the face-up card's, or that of both the hole's cards. */
    const unsigned weak_suits[] = {0xE, 0xB, 0xB, 0xC};
    for (unsigned i = 0; i < sizeof cards / sizeof *cards; i++) {
        pr_board_tree *smaller = pr_board_tree_new(DECK, 5, 0, 0x8, weak_suits[i], true);
        CHECK(pr_board_tree_width(smaller) < pr_board_tree_width(merged));
        CHECK(equal(solve(&g, smaller, NULL, cards[i]), solve(&g, merged, NULL, cards[i])));
        pr_board_tree_free(smaller);
    }

    /* A run-out is worth what five deals and a showdown are. */
    g.graph.node_count = g.child_count = 0;
    add(&g, PR_NODE_SHOWDOWN, 5, 0);
    for (unsigned size = 5; size-- > 0;)
        add(&g, PR_NODE_DEAL, size, 0);
    pr_wide dealt = solve(&g, whole, NULL, cards[0]);
    g.graph.node_count = 0;
    add(&g, PR_NODE_RUN_OUT, 0, 0);
    CHECK(equal(solve(&g, merged, NULL, cards[0]), dealt));
    CHECK(equal(solve(&g, whole, NULL, cards[0]), dealt));
    pr_board_tree_free(merged);
    pr_board_tree_free(whole);
    forget(&g);
}

static void check_known_flop(void) {
    static game g;
    define(&g, HIGH, PR_ALL_FACES, 5, INT64_MAX);
    g.graph.node_count -= 3;
    for (unsigned i = 1; i < MOST_PAYOFFS; i += PR_RESULTS)
        g.payoffs[i] = INT64_MAX;
    pr_board_tree *tree = pr_board_tree_new(PR_ALL_FACES, 5, 0x700, 0xE, 0, true); /* Qc Jc Tc */
    pr_wide always_wins = pr_wide_add_product(pr_wide_of(0), pr_wide_of(INT64_MAX), 47 * 46 * 990);
    CHECK(equal(solve(&g, tree, NULL, (const uint8_t[]){48, 44}), always_wins));
    pr_board_tree_free(tree);
    forget(&g);
}

int main(void) {
    CHECK(pr_start(PR_KERNEL_PORTABLE));
    int64_t fills_64_bits = INT64_MAX / 3 / (50 * 49 * 48 * 47 * 46) / 990;
    check_deck(HIGH, PR_ALL_FACES, 5, fills_64_bits);
    check_deck(HIGH, 0x1C00, 5, INT64_MAX);
    check_deck(HIGH, 0x1800, 4, 10);
    check_deck(HIGH, PR_ALL_FACES, 3, 10);
    check_deck((pr_rule){PR_RANKING_SHORT_DECK, 2, 1}, 0x18F0, 5, 10);
    check_deck((pr_rule){PR_RANKING_DEUCE_TO_SEVEN, 0, 1}, 0x1807, 3, 10);
    check_deck((pr_rule){PR_RANKING_BADUGI, 1, 1}, 0x1C00, 4, 10);
    for (unsigned dealer_up = 0; dealer_up <= PR_HOLE_CARDS; dealer_up++)
        check_hidden_deals(dealer_up);
    check_up_card();
    check_known_flop();
    check_given_choices();
    static uint64_t counts[PR_ROYAL_FLUSH + 1];
    pr_count_ranks(0x1F00, 7, counts);
    CHECK(counts[PR_ROYAL_FLUSH] == 4 * (15 * 14 / 2));
    pr_board_tree_free(pr_board_tree_new(PR_ALL_FACES, 5, 0, 0, 0, true)); /* the widest merged */
    puts("sweeper passes");
}
