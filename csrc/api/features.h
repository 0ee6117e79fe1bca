/* What players' rules ask about the cards that they can see, for many decisions at once.
 * A set of cards has bit 16 * suit + face for each card. */
#ifndef PR_API_FEATURES_H
#define PR_API_FEATURES_H

#include "api/rankings.h"

/* Each reads the hole and the board together. Where there is no such face, the answer is -1. */
enum pr_feature {
    PR_FEATURE_HAND,       /* the rank; the rule must fit the cards */
    PR_FEATURE_REPEATS,    /* the value of the Category, if straights and flushes are ignored */
    PR_FEATURE_PAIR,       /* the highest face that is held twice or more */
    PR_FEATURE_SUITED,     /* the most cards of a hole card's suit that can still make a flush */
    PR_FEATURE_FLUSH_CARD, /* the hole's highest face in such a suit */
    PR_FEATURE_CONNECTED,  /* the most faces of any one straight */
    PR_FEATURE_FILLERS,    /* how many faces would each complete a straight that lacks one */
    /* A number above 0 for the faces of a board of five. It is 0 if the board has another size, or
     * makes a flush of five with the hole, or with the dealer's cards and one more. */
    PR_FEATURE_PLAIN_BOARD,
    /* How many unseen cards would each beat the hand, together with the dealer's cards and the
     * board. The rule must fit both hands. */
    PR_FEATURE_OUTS,
};

/* Decisions that have the same numbers of cards. No card is in two sets of one decision. */
typedef struct {
    pr_rule rule; /* prepared */
    unsigned deck, to_come;
    size_t count;
    const uint64_t *holes, *boards, *dealers;
} pr_spots;

void pr_spots_feature(const pr_spots *spots, enum pr_feature feature, int16_t *answers);

/* Writes a row of cards for each set, the highest card first. Each set must have `size` cards. */
void pr_list_sets(const uint64_t *sets, size_t count, unsigned size, uint8_t *cards);

/* A row for each decision, with the bin of each of its features. Each is below `bin_count`. */
typedef struct {
    const int16_t *bins;
    size_t height, width, bin_count;
} pr_bins;

/* For each i below `count`, adds amounts[i] to totals[groups[i]][bin] for every bin of rows[i].
 * Stops and returns false at a row or a group that does not exist. */
bool pr_add_to_bins(pr_bins table, size_t count, const size_t *rows, const size_t *groups,
                    const double *amounts, size_t group_count, double *totals);

#endif
