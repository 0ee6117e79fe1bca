/* Deals rounds, and finds for them the choices that a walker and a sweeper have made. */
#include "api/library.h"
#include "api/rounds.h"
#include "check.h"
#include "house/walk/sets.h"
#include "rank/rankings.h"

enum { DECK = 0x1F00, CARDS = 20, ROUNDS = 500, ROOM = 20000 };

static uint64_t piles[3 * ROUNDS], choices[ROUNDS];
static uint16_t band_of[PR_RULE_MOST_RANKS + 1];

/* A hole, no face-up card, and one street. */
static void deal(uint8_t hole, uint8_t board) {
    uint8_t deck[CARDS];
    for (int i = 0; i < CARDS; i++)
        deck[i] = (uint8_t)(PR_CARDS - CARDS + i);
    pr_deal_rounds(deck, CARDS, (uint8_t[]){hole, 0, board}, 3, (uint64_t[]){1, 2}, 3, ROUNDS,
                   piles);
    for (int i = 0; i < ROUNDS; i++) {
        uint64_t all = piles[i] | piles[ROUNDS + i] | piles[2 * ROUNDS + i];
        CHECK(pr_count_bits(all & pr_deck_cards(DECK)) == (unsigned)(hole + board));
    }
}

static bool has_full_house(int round) {
    return pr_hand_rank(pr_set_hand(piles[round] | piles[2 * ROUNDS + round])) >= PR_FULL_HOUSE;
}

static void sort_by_key(pr_choice_log *log) {
    for (size_t i = 1; i < log->count; i++)
        for (size_t j = i; j > 0 && log->keys[j] < log->keys[j - 1]; j--) {
            uint64_t key = log->keys[j];
            uint16_t choice = log->choices[j];
            log->keys[j] = log->keys[j - 1];
            log->choices[j] = log->choices[j - 1];
            log->keys[j - 1] = key;
            log->choices[j - 1] = choice;
        }
}

/* The seat sees five cards. Its second choice, which is named 7, is better with a full house. */
static void check_walked(pr_rule rule) {
    const pr_reader reader = {.kind = PR_READER_PLAIN,
                              .rule = rule,
                              .hole_piles = 1,
                              .board_piles = 4,
                              .band_of = band_of,
                              .band_count = 2};
    const pr_step steps[] = {
        {PR_STEP_PAY, 0, 0, -1, -1, 0, -1, 0},    {PR_STEP_PAY, 1, 0, -1, -1, 0, -1, 1},
        {PR_STEP_PAY, 2, 0, -1, -1, 0, -1, 2},    {PR_STEP_READ, 0, 2, 0, -1, 0, -1, 3},
        {PR_STEP_CHOICE, 2, 2, -1, -1, 0, -1, 4}, {PR_STEP_DEAL, 4, 1, -1, 2, 1, -1, 5},
    };
    const pr_edge edges[] = {{1, 1}, {2, 1}, {0, 1}, {3, 1}, {4, 1}};
    const pr_walk walk = {DECK, steps, 6, edges, (int64_t[]){0, -1, 1}, &reader};
    static uint64_t holes[ROOM], keys[ROOM], deals[3];
    static uint16_t kept[ROOM];
    pr_choice_names names = {(int32_t[]){-1, -1, -1, -1, 0, -1}, (uint16_t[]){0, 0, 0, 7, 0}};
    pr_choice_log log = {.names = names, .keys = keys, .choices = kept, .room = ROOM};
    pr_choice_log full = {.names = names};
    size_t count = pr_sets_up_to_suits(DECK, 4, holes);
    pr_walker *walker = pr_walker_new(&walk, NULL);
    pr_walker_log(walker, &log);
    pr_walker_follow_holes(walker, holes, count, deals);
    pr_walker_log(walker, &full);
    pr_walker_follow_holes(walker, holes, count, deals);
    pr_walker_free(walker);
    CHECK(count < log.count && log.count < ROOM && full.count == log.count);

    sort_by_key(&log);
    deal(4, 1);
    CHECK(pr_logged_choices(&log, 0, -1, piles, 3, ROUNDS, choices));
    for (int i = 0; i < ROUNDS; i++)
        CHECK(choices[i] == (has_full_house(i) ? 7 : 0));
    /* Read as a discard, 7 is the three lowest cards. */
    CHECK(pr_logged_choices(&log, 0, 0, piles, 3, ROUNDS, choices));
    for (int i = 0; i < ROUNDS; i++)
        CHECK(pr_count_bits(choices[i] & piles[i]) == (has_full_house(i) ? 3 : 0));
    CHECK(!pr_logged_choices(&log, 1, -1, piles, 3, ROUNDS, choices));
}

/* The same choice on a flop, for a pair of aces in any suits. */
static void check_swept(pr_rule rule, bool merged) {
    pr_ranker *ranker = pr_ranker_new(&rule, 3);
    const pr_node nodes[] = {
        {PR_NODE_FIXED, 3, 0, 0, 0},   {PR_NODE_FIXED, 3, 1, 0, 0},  {PR_NODE_FIXED, 3, 2, 0, 0},
        {PR_NODE_READING, 3, 0, 2, 0}, {PR_NODE_CHOICE, 3, 2, 2, 0}, {PR_NODE_DEAL, 2, 4, 1, 0},
        {PR_NODE_DEAL, 1, 5, 1, 0},    {PR_NODE_DEAL, 0, 6, 1, 0},
    };
    const pr_graph graph = {.nodes = nodes,
                            .node_count = 8,
                            .children = (uint32_t[]){1, 2, 0, 3, 4, 5, 6},
                            .payoffs = (int64_t[]){0, -1, 1},
                            .largest_payoff = 1,
                            .readers = &(pr_seat_reader){ranker, band_of},
                            .dealer_bands = (uint16_t[]){1},
                            .dealer_band_count = 1,
                            .group_count = 1,
                            .hidden_deals = PR_CHOOSE_2(CARDS - 5)};
    pr_board_tree *tree = pr_board_tree_new(DECK, 3, 0, 0xC, 0, merged);
    pr_sweeper *sweeper = pr_sweeper_new(&graph, tree, NULL);
    pr_total totals[8];
    pr_sweeper_start(sweeper, (uint8_t[]){49, 48}, NULL);
    pr_sweeper_value(sweeper, 0, 5, totals);
    uint8_t *kept = calloc(pr_sweeper_keep(sweeper, 4, NULL), 1);
    pr_sweeper_keep(sweeper, 4, kept);
    pr_sweeper_free(sweeper);

    const uint8_t *by_node[8] = {[4] = kept};
    pr_choice_names names = {(int32_t[]){-1, -1, -1, -1, 0, -1, -1, -1},
                             (uint16_t[]){0, 0, 0, 7, 0, 0, 0}};
    pr_swept_start start = {&graph, tree, names, by_node};
    uint64_t key = pr_decision_key((uint64_t[]){0x10001000}, 1, 0), aces = pr_deck_cards(1 << 12);
    deal(2, 3);
    for (int i = 0; i < ROUNDS; i++) {
        uint64_t seen[] = {piles[i], 0, piles[2 * ROUNDS + i]};
        bool is_found = pr_swept_choices(&start, &key, 1, 0, seen, 3, 1, choices);
        CHECK(is_found == !(piles[i] & ~aces));
        CHECK(!is_found || choices[0] == (has_full_house(i) ? 7 : 0));
    }
    free(kept);
    pr_board_tree_free(tree);
    pr_ranker_free(ranker);
}

int main(void) {
    CHECK(pr_start(PR_KERNEL_PORTABLE));
    pr_rule rule = {.ranking = PR_RANKING_HIGH, .lowest_rank = 1};
    pr_rule_prepare(&rule);
    for (int rank = PR_FULL_HOUSE; rank <= PR_RULE_MOST_RANKS; rank++)
        band_of[rank] = 1;
    check_walked(rule);
    check_swept(rule, true);
    check_swept(rule, false);
    puts("pass");
    return 0;
}
