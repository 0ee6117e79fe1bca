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

/* The 91 pairs of faces, rounded up to whole vectors. */
enum { FACE_PAIRS = (PR_CHOOSE_2(PR_FACES + 1) + 7) / 8 * 8 };

typedef struct {
    pr_ladder ladder;
    pr_standing by_faces[PR_FACES][PR_FACES]; /* of a hole that makes no flush */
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
    int16_t ranks[FACE_PAIRS] = {0}, weaker[FACE_PAIRS] = {0}, no_stronger[FACE_PAIRS] = {0};
    for (unsigned high = 0, pair = 0; high < PR_FACES; high++) {
        uint64_t key = board.key + pr_tables.card[4 * high].key;
        for (unsigned low = 0; low <= high; low++, pair++)
            /* Five of a face have no rank. Any will do, since those holes are all mended. */
            if (left[high] > 0 && left[low] > (low == high))
                ranks[pair] = (int16_t)pr_rank_faces(key + pr_tables.card[4 * low].key);
    }
    /* Comparing them all with each rung, which the compiler does in vectors, beats searching. */
    const pr_ladder *ladder = &work->ladder;
    for (size_t group = 0; group < ladder->sweep.group_count; group++) {
        int16_t rank = (int16_t)ladder->sweep.groups[group].rank;
        for (unsigned pair = 0; pair < FACE_PAIRS; pair++) {
            weaker[pair] += rank < ranks[pair];
            no_stronger[pair] += rank <= ranks[pair];
        }
    }
    for (unsigned high = 0, pair = 0; high < PR_FACES; high++)
        for (unsigned low = 0; low <= high; low++, pair++)
            work->by_faces[high][low] = work->by_faces[low][high] =
                (pr_standing){ladder->rungs[weaker[pair]], ladder->rungs[no_stronger[pair]]};
}

static void score_faces(workspace *work) {
    for (unsigned other = 0; other < PR_FACES; other++)
        for (unsigned face = 0; face < PR_FACES; face++) {
            pr_standing standing = work->by_faces[other][face];
            uint64_t
                points[PR_SUITS]; /* read before any is written, so the compiler uses vectors */
            for (size_t suit = 0; suit < PR_SUITS; suit++)
                points[suit] = pr_points_with(standing, 4 * (size_t)face + suit);
            for (size_t suit = 0; suit < PR_SUITS; suit++)
                work->against_card[other][4 * (size_t)face + suit] += points[suit];
            work->against_all[other][face] += pr_points_with(standing, PR_ANY_CARD);
        }
}

PR_INLINE uint64_t points_by_faces(const workspace *work, unsigned first, unsigned second) {
    return pr_points_without(work->by_faces[first / 4][second / 4], first, second);
}

/* Takes back the points of the holes that hold any of `cards`. */
static void mend_blocked(workspace *work, uint64_t cards) {
    for (; cards; cards &= cards - 1) {
        unsigned card = pr_card_at(pr_lowest_bit(cards));
        for (size_t face = 0; face < PR_FACES; face++) {
            pr_standing standing = work->by_faces[card / 4][face];
            uint64_t points[PR_SUITS];
            for (size_t suit = 0; suit < PR_SUITS; suit++)
                points[suit] = pr_points_without(standing, card, 4 * face + suit);
            for (size_t suit = 0; suit < PR_SUITS; suit++)
                work->mends[card][4 * face + suit] -= points[suit];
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
    pr_standing standing = pr_ladder_find(&work->ladder, pr_rank_flush(faces));
    for (; others; others &= others - 1) {
        unsigned other = pr_card_at(pr_lowest_bit(others));
        work->mends[card][other] +=
            pr_points_without(standing, card, other) - points_by_faces(work, card, other);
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
    const uint64_t *top = work->ladder.rungs[work->ladder.sweep.group_count];
    for (uint8_t low = 0; low < PR_CARDS; low++)
        for (uint8_t high = low + 1; high < PR_CARDS; high++, weights++, histogram += bins) {
            pr_hand hole = pr_hand_add(pr_tables.card[low], high);
            if (hole.cards & board.cards)
                continue;
            pr_hand hand = pr_hand_join(board, hole);
            pr_standing standing = pr_hand_flush_bit(hand)
                                       ? pr_ladder_find(&work->ladder, pr_hand_rank(hand))
                                       : work->by_faces[low / 4][high / 4];
            pr_add_to_bin(histogram, bins, pr_points_without(standing, low, high) + *weights,
                          top[PR_ANY_CARD] - top[low] - top[high] + *weights, run_out.multiplicity);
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
