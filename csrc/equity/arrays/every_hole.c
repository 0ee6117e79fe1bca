/* The equity of all 1,326 holes against a range.
 *
 * Without a flush, a hole's rank depends only on its faces. Its points are then those that its two
 * faces score against all the holes, less those against the holes with one card or the other. So a
 * run-out adds to a table of 13 faces by 52 cards, and not to every hole. It then mends the few
 * holes for which that was wrong: those that hold a card of the board, and those that make a flush.
 *
 * The sums are unsigned, so that they are exact even if a step on the way is negative. */
#include <stdlib.h>
#include <string.h>

#include "equity/arrays/histogram.h"
#include "equity/arrays/ladder.h"
#include "equity/arrays/rows.h"

/* The sums are moved into doubles after each batch of run-outs, before they can overflow. */
enum { BATCH = 256, MOST_MULTIPLICITY = 24 };
_Static_assert(PR_MOST_POINTS <= UINT64_MAX / BATCH / MOST_MULTIPLICITY, "a batch's points fit");

/* Two faces are numbered PR_FACES * first + second. Their count is rounded up to whole vectors. */
enum { FACE_PAIRS = (PR_FACES * PR_FACES + 7) / 8 * 8 };

typedef struct {
    pr_ladder ladder;
    /* The rank and the rung of two faces that make no flush. */
    int16_t ranks[FACE_PAIRS], rungs[FACE_PAIRS];
    uint64_t against_all[PR_FACES][PR_FACES];
    uint64_t against_card[PR_FACES][PR_CARDS]; /* by the face of the hole's other card */
    uint64_t mends[PR_CARDS][PR_CARDS];        /* a hole's two cards may come in either order */
} workspace;

static workspace *new_workspace(const uint64_t *weights) {
    workspace *work = calloc(1, sizeof *work);
    if (work)
        pr_ladder_start(&work->ladder, weights);
    return work;
}

static void place_faces(workspace *work, pr_hand board) {
    unsigned left[PR_FACES];
    for (unsigned face = 0; face < PR_FACES; face++)
        left[face] = pr_count_face(~board.cards, face);
    for (size_t high = 0; high < PR_FACES; high++) {
        uint64_t key = board.key + pr_tables.card[4 * high].key;
        for (size_t low = 0; low <= high; low++)
            /* Five of a face have no rank. Any will do, since those holes are all mended. */
            if (left[high] > 0 && left[low] > (low == high))
                work->ranks[PR_FACES * high + low] = work->ranks[PR_FACES * low + high] =
                    (int16_t)pr_rank_faces(key + pr_tables.card[4 * low].key);
    }
    /* Comparing them all with each of the range's ranks, in vectors, beats searching. */
    memset(work->rungs, 0, sizeof work->rungs);
    for (size_t group = 0; group < work->ladder.sweep.group_count; group++) {
        int16_t rank = (int16_t)work->ladder.sweep.groups[group].rank;
        for (size_t pair = 0; pair < FACE_PAIRS; pair++)
            work->rungs[pair] += (work->ranks[pair] > rank) + (work->ranks[pair] >= rank);
    }
}

PR_INLINE const uint64_t *by_faces(const workspace *work, size_t first, size_t second) {
    return work->ladder.rungs[work->rungs[PR_FACES * first + second]];
}

/* Adds `extra` and a rung's points to the sums of the four cards of a face, two at a time. */
PR_INLINE void add_face(uint64_t *sums, const uint64_t *rung, size_t face, uint64_t extra) {
    for (size_t card = 4 * face; card < 4 * face + PR_SUITS; card += 2) {
        pr_two_words sum, points;
        memcpy(&sum, sums + card, sizeof sum);
        memcpy(&points, rung + card, sizeof points);
        points = PR_BOTH(pr_two_words, points, +, PR_TWO(pr_two_words, extra, extra));
        sum = PR_BOTH(pr_two_words, sum, +, points);
        memcpy(sums + card, &sum, sizeof sum);
    }
}

static void score_faces(workspace *work) {
    for (size_t other = 0; other < PR_FACES; other++)
        for (size_t face = 0; face < PR_FACES; face++) {
            const uint64_t *rung = by_faces(work, other, face);
            add_face(work->against_card[other], rung, face, 0);
            work->against_all[other][face] += rung[PR_ANY_CARD];
        }
}

PR_INLINE uint64_t points_by_faces(const workspace *work, unsigned first, unsigned second) {
    return pr_points_without(by_faces(work, first / 4, second / 4), first, second);
}

/* Takes back the points of the holes that hold any of `cards`. */
static void mend_blocked(workspace *work, uint64_t cards) {
    for (; cards; cards &= cards - 1) {
        unsigned card = pr_card_at(pr_lowest_bit(cards));
        for (size_t face = 0; face < PR_FACES; face++) {
            const uint64_t *rung = by_faces(work, card / 4, face);
            add_face(work->mends[card], rung, face, rung[card] - rung[PR_ANY_CARD]);
        }
        /* A hole that holds two of them is taken back twice. */
        for (uint64_t others = cards & (cards - 1); others; others &= others - 1) {
            unsigned other = pr_card_at(pr_lowest_bit(others));
            work->mends[card][other] += points_by_faces(work, card, other);
        }
    }
}

/* Gives the rank of a flush to the holes with `card` and one of `others`. */
PR_INLINE void mend_flush(workspace *work, unsigned faces, unsigned card, uint64_t others) {
    const uint64_t *rung = pr_ladder_find(&work->ladder, pr_rank_flush(faces));
    for (; others; others &= others - 1) {
        unsigned other = pr_card_at(pr_lowest_bit(others));
        work->mends[card][other] +=
            pr_points_without(rung, card, other) - points_by_faces(work, card, other);
    }
}

static void mend_flushes(workspace *work, pr_hand board, uint64_t live) {
    unsigned suit = pr_longest_suit(board), length = pr_suit_length(board, suit);
    unsigned shown = pr_hand_suit(board, suit);
    uint64_t suited = live & (uint64_t)PR_ALL_FACES << 16 * suit, offsuit = live - suited;
    for (uint64_t firsts = length >= 3 ? suited : 0; firsts; firsts &= firsts - 1) {
        unsigned first = pr_card_at(pr_lowest_bit(firsts)), faces = shown | 1u << first / 4;
        for (uint64_t seconds = firsts & (firsts - 1); seconds; seconds &= seconds - 1) {
            unsigned bit = pr_lowest_bit(seconds);
            mend_flush(work, faces | 1u << bit % 16, first, UINT64_C(1) << bit);
        }
        if (length >= 4)
            mend_flush(work, faces, first, offsuit);
    }
    for (uint64_t firsts = length == 5 ? offsuit : 0; firsts; firsts &= firsts - 1)
        mend_flush(work, shown, pr_card_at(pr_lowest_bit(firsts)), firsts & (firsts - 1));
}

/* Adds back each of the opponent's own holes, which pr_points_without subtracts twice. */
static void mend_own_holes(workspace *work, uint64_t times) {
    const pr_ladder *ladder = &work->ladder;
    for (size_t i = 0; i < ladder->count; i++)
        if (ladder->sweep.rank[i])
            work->mends[ladder->holes[i].first][ladder->holes[i].second] +=
                times * ladder->weights[i];
}

static void move_sums(workspace *work, uint64_t skipped, double *points) {
    for (unsigned low = 0; low < PR_CARDS; low++)
        for (unsigned high = low + 1; high < PR_CARDS; high++, points++)
            if (!((pr_tables.card[low].cards | pr_tables.card[high].cards) & skipped))
                *points +=
                    (double)(work->against_all[high / 4][low / 4] -
                             work->against_card[high / 4][low] - work->against_card[low / 4][high] +
                             work->mends[high][low] + work->mends[low][high]);
    memset(work->against_all, 0, sizeof work->against_all);
    memset(work->against_card, 0, sizeof work->against_card);
    memset(work->mends, 0, sizeof work->mends);
}

static void score_batch(workspace *work, const pr_run_out *run_outs, size_t count, double *points) {
    /* The holes with a card that is on every board are skipped, and so need no mending. */
    uint64_t common = UINT64_MAX;
    for (size_t i = 0; i < count; i++)
        common &= run_outs[i].cards;
    for (size_t i = 0; i < count; i++) {
        PR_ASSERT(run_outs[i].multiplicity <= MOST_MULTIPLICITY);
        pr_hand board = pr_hand_of(run_outs[i].cards);
        uint64_t live = pr_deck_cards(PR_ALL_FACES) - board.cards;
        pr_ladder_build(&work->ladder, board, run_outs[i].multiplicity);
        place_faces(work, board);
        score_faces(work);
        mend_blocked(work, board.cards - common);
        mend_flushes(work, board, live);
        mend_own_holes(work, run_outs[i].multiplicity);
    }
    move_sums(work, common, points);
}

bool pr_score_every_hole(const pr_run_out *run_outs, size_t count, const uint64_t *weights,
                         double *points) {
    workspace *work = new_workspace(weights);
    if (!work)
        return false;
    for (size_t first = 0; first < count; first += BATCH)
        score_batch(work, run_outs + first, count - first < BATCH ? count - first : BATCH, points);
    free(work);
    return true;
}

/* A histogram needs each hole's own equity on each run-out, so no sums can be shared. */
static void bin_run_out(workspace *work, pr_run_out run_out, const uint64_t *weights, unsigned bins,
                        double *histogram) {
    pr_hand board = pr_hand_of(run_out.cards);
    pr_ladder_build(&work->ladder, board, 1);
    place_faces(work, board);
    const uint64_t *top = work->ladder.rungs[2 * work->ladder.sweep.group_count];
    for (uint8_t low = 0; low < PR_CARDS; low++)
        for (uint8_t high = low + 1; high < PR_CARDS; high++, weights++, histogram += bins) {
            pr_hand hole = pr_hand_add(pr_tables.card[low], high);
            if (hole.cards & board.cards)
                continue;
            pr_hand hand = pr_hand_join(board, hole);
            const uint64_t *rung = pr_hand_flush_bit(hand)
                                       ? pr_ladder_find(&work->ladder, pr_hand_rank(hand))
                                       : by_faces(work, low / 4, high / 4);
            pr_add_to_bin(histogram, bins, pr_points_without(rung, low, high) + *weights,
                          (pr_points_without(top, low, high) + 2 * *weights) / 2,
                          run_out.multiplicity);
        }
}

bool pr_bin_every_hole(const pr_run_out *run_outs, size_t count, const uint64_t *weights,
                       unsigned bins, double *histograms) {
    workspace *work = new_workspace(weights);
    if (!work)
        return false;
    for (size_t i = 0; i < count; i++)
        bin_run_out(work, run_outs[i], weights, bins, histograms);
    free(work);
    return true;
}
