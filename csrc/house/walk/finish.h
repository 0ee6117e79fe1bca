/* Reads the cards of a deal, and counts the ways to finish a hand. */
#ifndef PR_HOUSE_WALK_FINISH_H
#define PR_HOUSE_WALK_FINISH_H

#include "house/walk/sets.h"
#include "rank/grades.h"

/* The cards so far. */
typedef struct {
    pr_hand piles[PR_WALK_PILES];
    uint64_t unseen, seen;
} pr_layout;

PR_INLINE pr_hand pr_layout_join(const pr_layout *layout, uint32_t piles) {
    pr_hand hand = pr_hand_empty();
    for (; piles; piles &= piles - 1)
        hand = pr_hand_join(hand, layout->piles[pr_lowest_bit(piles)]);
    return hand;
}

/* The slower case of pr_read_hand. */
unsigned pr_read_apart(const pr_reader *reader, pr_hand hole, pr_hand board);

PR_INLINE unsigned pr_read_hand(const pr_reader *reader, pr_hand hole, pr_hand board) {
    if (reader->kind == PR_READER_PLAIN)
        return pr_grade_any(&reader->rule, reader->traits, pr_hand_join(hole, board));
    return pr_read_apart(reader, hole, board);
}

PR_INLINE unsigned pr_read_piles(const pr_reader *reader, const pr_layout *layout) {
    return pr_read_hand(reader, pr_layout_join(layout, reader->hole_piles),
                        pr_layout_join(layout, reader->board_piles));
}

/* The slower case of pr_read_band. */
uint32_t pr_listed_band(const pr_reader *reader, uint64_t hole, uint64_t board, uint32_t otherwise);

/* The band of a hand that has this value. */
PR_INLINE uint32_t pr_read_band(const pr_reader *reader, unsigned value, pr_hand hole,
                                pr_hand board) {
    if (PR_UNLIKELY(reader->listed_count))
        return pr_listed_band(reader, hole.cards, board.cards, reader->band_of[value]);
    return reader->band_of[value];
}

/* So many ways lead to this one of a FINISH step's payoffs. */
typedef struct {
    uint32_t payoff, ways;
} pr_finish;

/* One thread's workspace. */
typedef struct pr_finisher pr_finisher;
pr_finisher *pr_finisher_new(const pr_walk *walk, const pr_subsets *subsets);
void pr_finisher_free(pr_finisher *finisher);

/* Lists the payoffs that a FINISH step can reach, and then an entry with no ways. There must be
 * fewer than 2^32 ways. The list lasts until the next call. */
const pr_finish *pr_finishes(pr_finisher *finisher, const pr_step *step, const pr_layout *layout);

#endif
