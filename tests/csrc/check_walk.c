/* Walks small games both by trying every hand and by a subset table, which must agree. */
#include <string.h>

#include "api/holds.h"
#include "api/library.h"
#include "api/walk.h"
#include "check.h"
#include "house/walk/sets.h"
#include "rank/rankings.h"

enum { DECK = 0x1F00, CARDS = 20, HOLE = 4, MOST_PAYOFFS = 16 };

static uint64_t choose(int n, int k) {
    return k == 0 ? 1 : choose(n - 1, k - 1) * (uint64_t)n / (uint64_t)k;
}

static void check_both_ways(const pr_walk *walk, unsigned hand_size, uint64_t ways) {
    size_t count = pr_sets_up_to_suits(DECK, HOLE, NULL);
    uint64_t *holes = malloc(count * sizeof *holes), deals[2][MOST_PAYOFFS] = {{0}}, all = 0;
    pr_subsets *subsets =
        pr_subsets_new(DECK, &(pr_rule){PR_RANKING_FOUR_CARD, 0, 1}, false, hand_size);
    static pr_total totals[2][PR_WALK_MOST_CHOICES];
    CHECK(holes && subsets && pr_sets_up_to_suits(DECK, HOLE, holes) == count);
    for (int way = 0; way < 2; way++) {
        pr_walker *walker = pr_walker_new(walk, way ? subsets : NULL);
        CHECK(walker);
        pr_walker_follow_holes(walker, holes, count, deals[way]);
        pr_walker_start(walker, holes + count / 2, 1, 0);
        CHECK(pr_walker_weigh(walker, totals[way]) == walk->step_count - 1);
        pr_walker_free(walker);
    }
    CHECK(memcmp(deals[0], deals[1], sizeof deals[0]) == 0);
    CHECK(memcmp(totals[0], totals[1], sizeof totals[0]) == 0);
    for (int i = 0; i < MOST_PAYOFFS; i++)
        all += deals[0][i];
    CHECK(all == choose(CARDS, HOLE) * ways);
    pr_subsets_free(subsets);
    free(holes);
}

/* Gives the first choice at each decision of the step `asked`, and then records best play there. */
static void check_questions(const pr_walk *walk, uint32_t asked, int payoff_count, uint64_t ways) {
    size_t count = pr_sets_up_to_suits(DECK, HOLE, NULL);
    uint64_t *holes = malloc(count * sizeof *holes), deals[MOST_PAYOFFS] = {0}, all = 0;
    int32_t hole_piles[] = {-1, -1, -1, -1};
    hole_piles[asked] = 0;
    pr_questions *table = pr_questions_new(walk, hole_piles, 0, 1 << 1);
    pr_walker *walker = pr_walker_new(walk, NULL);
    CHECK(holes && table && walker && pr_sets_up_to_suits(DECK, HOLE, holes) == count);
    pr_walker_take(walker, table);
    CHECK(pr_walker_ask(walker, holes, count));
    uint32_t questions = pr_questions_count(table), stride = 1 + (1 << HOLE);
    for (uint32_t i = 0; i < questions; i++)
        pr_questions_list(table)[i].answer = 0;
    CHECK(pr_walker_ask(walker, holes, count) && pr_questions_count(table) == questions);
    pr_walker_follow_holes(walker, holes, count, deals);
    uint32_t first = walk->steps[0].first;
    for (int i = 0; i < payoff_count; i++)
        all += deals[first + i];
    CHECK(all == choose(CARDS, HOLE) * ways);

    double *totals = calloc((size_t)questions * stride, sizeof *totals);
    for (uint32_t i = 0; i < questions; i++)
        pr_questions_list(table)[i].answer = PR_RECORDED;
    pr_questions_record(table, totals, stride);
    pr_walker_follow_holes(walker, holes, count, deals);
    for (uint32_t i = 0; i < questions; i++)
        CHECK(totals[i * stride] == pr_class_size(pr_questions_list(table)[i].hole));
    pr_walker_free(walker);
    pr_questions_free(table);
    free(totals);
    free(holes);
}

/* The table of holds must count the deals that the walker does, ties between discards included. */
static void check_holds(const pr_walk *walk) {
    size_t count = pr_sets_up_to_suits(DECK, HOLE, NULL);
    uint64_t *holes = malloc(count * sizeof *holes), deals[2][MOST_PAYOFFS] = {{0}};
    pr_walker *walker = pr_walker_new(walk, NULL);
    pr_holds *holds = pr_holds_new(DECK, HOLE);
    CHECK(holes && walker && holds && pr_sets_up_to_suits(DECK, HOLE, holes) == count);
    pr_walker_follow_holes(walker, holes, count, deals[0]);
    CHECK(pr_holds_follow(holds, walk, deals[1]));
    CHECK(memcmp(deals[0], deals[1], sizeof deals[0]) == 0);
    pr_holds_free(holds);
    pr_walker_free(walker);
    free(holes);
}

int main(void) {
    CHECK(pr_start(PR_KERNEL_PORTABLE));
    CHECK(pr_sets_up_to_suits(PR_ALL_FACES, 2, NULL) == 169);
    CHECK(pr_sets_up_to_suits(PR_ALL_FACES, 3, NULL) == 1755);

    pr_rule rule = {PR_RANKING_FOUR_CARD, 0, 1};
    pr_rule_prepare(&rule);
    uint16_t end = (uint16_t)(pr_ranking_count(rule.ranking) + 1);
    uint16_t starts[] = {1, end / 2, end - 30, end};
    static uint16_t band_of[PR_ROYAL_FLUSH + 1];
    for (int rank = 1; rank < end; rank++)
        band_of[rank] = (uint16_t)((rank >= starts[1]) + (rank >= starts[2]));
    const pr_reader readers[] = {
        {PR_READER_RULE, rule, 1, 0, band_of, 3, starts},      /* the hole */
        {PR_READER_PLAIN, rule, 2 | 4, 0, band_of, 3, starts}, /* the dealer, or the drawn hand */
    };
    const int64_t payoffs[] = {-1, 1, 1, 1, 3, 0, -3, INT64_MAX, 0, -INT64_MAX};

    /* The dealer shows one card of four, and the seat folds or plays. */
    int64_t hidden = (int64_t)choose(CARDS - HOLE - 1, 3);
    const pr_step stud[] = {
        {PR_STEP_PAY, 0, 0, -1, -1, 0, -1, 0},
        {PR_STEP_FINISH, 1, 0, 1, 2, 3, 0, 1},
        {PR_STEP_CHOICE, 0, 2, -1, -1, 0, -1, 2},
        {PR_STEP_DEAL, 2, 1, -1, 1, 1, -1, 3},
    };
    const pr_edge stud_edges[] = {{0, hidden}, {1, 1}, {2, 1}};
    check_both_ways(&(pr_walk){DECK, stud, 4, stud_edges, payoffs, readers}, 4,
                    (uint64_t)hidden * (CARDS - HOLE));
    check_questions(&(pr_walk){DECK, stud, 4, stud_edges, payoffs, readers}, 2, 1,
                    (uint64_t)hidden * (CARDS - HOLE));

    /* The seat draws up to two cards, in 1, 16 or 120 ways. */
    const pr_step draw[] = {
        {PR_STEP_FINISH, 4, 0, 1, 1, 0, -1, 0},
        {PR_STEP_FINISH, 0, 0, 1, 1, 1, -1, 1},
        {PR_STEP_FINISH, 3, 0, 1, 1, 2, -1, 2},
        {PR_STEP_DISCARD, 0, 3, -1, 1, HOLE, 0, 3},
    };
    const pr_edge draw_edges[] = {{0, 240}, {1, 15}, {2, 2}};
    check_both_ways(&(pr_walk){DECK, draw, 4, draw_edges, payoffs, readers}, 4, 240);
    check_questions(&(pr_walk){DECK, draw, 4, draw_edges, payoffs, readers}, 3, 3, 240);
    const pr_step one_table[] = {
        {PR_STEP_FINISH, 0, 0, 0, 1, 0, -1, 0},
        {PR_STEP_FINISH, 3, 0, 0, 1, 1, -1, 1},
        {PR_STEP_FINISH, 6, 0, 0, 1, 2, -1, 2},
        draw[3],
    };
    pr_reader drawn = readers[1];
    drawn.hole_piles = 2;
    const int64_t repeated[] = {-1, 0, 7, -1, 0, 7, -1, 0, 7};
    check_holds(&(pr_walk){DECK, one_table, 4, draw_edges, repeated, &drawn});
    puts("pass");
    return 0;
}
