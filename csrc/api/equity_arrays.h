/* Heads-up Hold'em equity for many hands at once.
 *
 * A row is two hole cards and then a board of up to five. `rows` holds `count` rows of `size`
 * cards, one after another. A set of cards has bit 16 * suit + face for each card. A run-out is one
 * way to complete a board.
 *
 * `weights` is the opponent's range: 1,326 whole numbers, none above 10^12, for the holes (0, 1),
 * (0, 2) ... (0, 51), (1, 2) ... (50, 51).
 *
 * A hand scores two points for a win and one for a tie, times the weight of the opponent's hole. In
 * a histogram, the weight of each run-out's deals goes to the bin of the equity on that run-out.
 * Points and histograms are added to what their buffers already hold. */
#ifndef PR_API_EQUITY_ARRAYS_H
#define PR_API_EQUITY_ARRAYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PR_MOST_BINS 1000

/* The index of the first row that is not `size` different cards, or `count` if there is none. The
 * functions below take only rows that have passed this check. */
size_t pr_first_bad_row(const uint8_t *rows, size_t count, unsigned size);

/* Numbers each row, so that two rows get the same index exactly if a relabelling of the suits turns
 * the hole and board of one into those of the other. The indexes start at 0 and leave no gaps.
 * The deck has the lowest `faces` faces, which are at least two, and so must the rows. */
void pr_canonical_rows(const uint8_t *rows, size_t count, unsigned size, unsigned faces,
                       int64_t *indexes);

/* Plays each row's hole on every run-out of its board. NULL `weights` mean a random opponent.
 * Each row has a histogram in `totals`; or if `bins` is 0, its points and then the opponent's. The
 * cards of the set `dead` cannot be dealt. */
void pr_total_rows(const uint8_t *rows, size_t count, unsigned size, uint64_t dead,
                   const uint64_t *weights, unsigned bins, double *totals);

/* The weights of the deals that one hand wins and ties, and of all its deals. */
typedef struct {
    uint64_t wins, ties, deals;
} pr_outcomes;

/* Plays one row against a random opponent. The cards of the set `dead` cannot be dealt. */
pr_outcomes pr_against_random(const uint8_t *row, unsigned size, uint64_t dead);

/* A full board, which stands for `multiplicity` boards that differ only by suits. */
typedef struct {
    uint64_t cards, multiplicity;
} pr_run_out;

/* Lists the run-outs of a set of up to five cards, and returns their number, but writes no more
 * than `room`. Suits with equal entries in `suit_group`, which has four, are interchangeable. */
size_t pr_list_run_outs(uint64_t board, uint64_t live, const uint8_t *suit_group,
                        pr_run_out *run_outs, size_t room);

/* These play all 1,326 holes on each run-out, and give each its points or its histogram, in the
 * order of `weights`. They return false if memory runs out. */
bool pr_score_every_hole(const pr_run_out *run_outs, size_t count, const uint64_t *weights,
                         double *points);
bool pr_bin_every_hole(const pr_run_out *run_outs, size_t count, const uint64_t *weights,
                       unsigned bins, double *histograms);

#endif
