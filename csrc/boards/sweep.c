#include "boards/sweep.h"

/* The holes are sorted by counting how many have each rank. One board allows few of the 7,462
 * ranks, so a bit set records the ranks that occur, and only their counters are read and
 * cleared. */
enum { RANK_WORDS = PR_RULE_MOST_RANKS / 64 + 1, SUMMARY_WORDS = RANK_WORDS / 64 + 1 };

typedef struct {
    uint64_t words[RANK_WORDS];
    uint64_t summary[SUMMARY_WORDS]; /* which words are not empty */
} rank_set;

/* Ranks the holes that share no card with the board, lists them in `live`, and returns their
 * number. */
static size_t rank_holes(pr_sweep *sweep, pr_hand board, const pr_hole *holes, size_t count,
                         uint16_t *live) {
    size_t found = 0;
    unsigned suit = pr_longest_suit(board);
    for (size_t i = 0; i < count; i++) {
        pr_hand hole = pr_hand_add(pr_tables.card[holes[i].first], holes[i].second);
        sweep->rank[i] = 0;
        if (hole.cards & board.cards)
            continue;
        sweep->rank[i] = (uint16_t)pr_rank_with_suit(pr_hand_join(board, hole), suit);
        live[found++] = (uint16_t)i;
    }
    return found;
}

static void count_rank(pr_sweep *sweep, unsigned rank, rank_set *met) {
    PR_ASSERT(rank <= PR_RULE_MOST_RANKS);
    if (sweep->cursor[rank]++ == 0) {
        met->words[rank / 64] |= UINT64_C(1) << rank % 64;
        met->summary[rank / 4096] |= UINT64_C(1) << rank / 64 % 64;
    }
}

/* Turns each rank's count into the place where its holes start. */
static void lay_out_groups(pr_sweep *sweep, const rank_set *met) {
    size_t groups = 0;
    uint16_t end = 0;
    for (unsigned block = 0; block < SUMMARY_WORDS; block++)
        for (uint64_t words = met->summary[block]; words; words &= words - 1) {
            unsigned word = 64 * block + pr_lowest_bit(words);
            for (uint64_t ranks = met->words[word]; ranks; ranks &= ranks - 1) {
                uint16_t rank = (uint16_t)(64 * word + pr_lowest_bit(ranks));
                uint16_t start = end;
                end += sweep->cursor[rank];
                sweep->cursor[rank] = start;
                PR_ASSERT(groups < PR_HOLES && end <= PR_HOLES);
                sweep->groups[groups++] = (pr_tie_group){rank, end};
            }
        }
    sweep->group_count = groups;
}

void pr_sweep_sort(pr_sweep *sweep, const uint16_t *live, size_t live_count) {
    PR_ASSERT(live_count <= PR_HOLES);
    rank_set met = {0};
    for (size_t i = 0; i < live_count; i++)
        count_rank(sweep, sweep->rank[live[i]], &met);
    lay_out_groups(sweep, &met);
    for (size_t i = 0; i < live_count; i++)
        sweep->order[sweep->cursor[sweep->rank[live[i]]]++] = live[i];
    for (size_t group = 0; group < sweep->group_count; group++)
        sweep->cursor[sweep->groups[group].rank] = 0;
}

size_t pr_sweep_board(pr_sweep *sweep, pr_hand board, const pr_hole *holes, size_t count) {
    PR_ASSERT(count <= PR_HOLES);
    uint16_t live[PR_HOLES];
    size_t live_count = rank_holes(sweep, board, holes, count, live);
    pr_sweep_sort(sweep, live, live_count);
    return live_count;
}
