/* Ranks LANES hands at once, with no branch and no table in memory. Each hand has one byte of a
 * vector, which is called its lane.
 *
 * Sorting a hand puts equal faces side by side, so a few comparisons find its pairs and straights.
 * Its rank then comes from counting the weaker hands, with tables of binomial coefficients that
 * are small enough to fit in a register.
 *
 * A vector is made of 16-byte segments. A kernel defines these before it includes this file:
 *   bytes, words, flags   vectors of 8 bits, of 16 bits, and of true or false (with & | and ~)
 *   lesser, greater       the unsigned minimum and maximum
 *   equal, above          comparisons; `above` is for values below 128
 *   blend, keep, any      condition ? yes : no, condition ? yes : 0, and whether any is true
 *   load_table, look_up   the same 16 bytes in each segment, and table[index & 15] within one
 *   load_segments         segment n from the address `from + n * step`
 *   zip_low_N, zip_high_N interleave runs of N bytes from one half of each segment
 *   dot_pairs             a[0] * b[0] + a[1] * b[1] for each two bytes; b is below 128
 *
 * Here faces run from 1 for a deuce to 13 for an ace, so that 0 can mean none. */
#ifndef PR_KERNELS_X86_LANES_H
#define PR_KERNELS_X86_LANES_H

#include "rank/evaluator.h"

enum { FIVE = 4, ACE = 13 };
enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH };

/* A hand's place in its category is `step * major + minor - 1`, with a step for each category. */
typedef struct {
    bytes category, major, minor;
} standing;

#define LOOK_UP(index, ...) look_up(load_table((const uint8_t[16]){__VA_ARGS__}), index)

/* Looks up f(n) for each lane's face, where n is the number of faces below it. */
#define BY_FACE(face, f)                                                                           \
    LOOK_UP(face, 0, f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7), f(8), f(9), f(10), f(11),     \
            f(12))

/* The number of high-card hands whose top face is below the face that has n faces under it.
 * Straights are left out. For an ace one more is taken off, because A-5-4-3-2 is a straight that
 * would come before every ace-high hand. */
#define BELOW_TOP(n) ((n) < 4 ? 0 : PR_CHOOSE_5(n) - ((n) - 4) - ((n) == 12))

/* The counts for a high-card hand's top two faces do not fit in a byte, so each is split into a
 * quotient (major) and a remainder (minor) by this step. */
enum { HIGH_CARD_STEP = 16 };
#define TOP_MAJOR(n) (BELOW_TOP(n) / HIGH_CARD_STEP)
#define TOP_MINOR(n) (BELOW_TOP(n) % HIGH_CARD_STEP)
#define NEXT_MAJOR(n) (PR_CHOOSE_4(n) / HIGH_CARD_STEP)
#define NEXT_MINOR(n) (PR_CHOOSE_4(n) % HIGH_CARD_STEP)

LANE_FUNCTION bytes all(uint8_t value) {
    return (bytes){0} + value;
}

/* Sorts the first `size` values, highest first, with the shortest sorting network for seven. */
LANE_FUNCTION void sort(bytes values[7], int size) {
    static const int PAIRS[16][2] = {{0, 6}, {2, 3}, {4, 5}, {0, 2}, {1, 4}, {3, 6},
                                     {0, 1}, {2, 5}, {3, 4}, {1, 2}, {4, 6}, {2, 3},
                                     {4, 5}, {1, 2}, {3, 4}, {5, 6}};
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        int first = PAIRS[i][0], second = PAIRS[i][1];
        if (second < size) {
            bytes high = greater(values[first], values[second]);
            values[second] = lesser(values[first], values[second]);
            values[first] = high;
        }
    }
}

/* Returns which hands have a flush. For those hands, suited[i] is 255 if card i is of the flush's
 * suit, and otherwise 0. */
LANE_FUNCTION flags find_flush(const bytes cards[7], int size, bytes suited[7]) {
    /* A flush's five cards are a majority of the hand. So a majority vote on each of the suit's two
     * bits finds the only suit that can have one. */
    bytes votes = all(0);
    for (int i = 0; i < size; i++)
        votes += LOOK_UP(cards[i], 0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17, 0, 1, 16, 17);
    bytes suit = (votes >> 2 & 1) | (votes >> 5 & 2);

    bytes count = all(0);
    for (int i = 0; i < size; i++) {
        suited[i] = LOOK_UP(cards[i] ^ suit, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255);
        count -= suited[i];
    }
    return above(count, all(4));
}

/* The best high card, straight, flush or straight flush, from distinct faces in order. */
LANE_FUNCTION standing stand_ungrouped(const bytes distinct[7], int size, flags flush) {
    bytes top = all(FIVE);
    for (int i = 0; i + 4 < size; i++)
        top = greater(top, keep(equal(distinct[i], distinct[i + 4] + 4), distinct[i]));
    flags five_to_deuce = {0};
    for (int i = 1; i + 3 < size; i++)
        five_to_deuce |= equal(distinct[i], all(FIVE)) & above(distinct[i + 3], all(0));
    flags straight = above(top, all(FIVE)) | (five_to_deuce & equal(distinct[0], all(ACE)));

    bytes major = BY_FACE(distinct[0], TOP_MAJOR) + BY_FACE(distinct[1], NEXT_MAJOR);
    bytes minor = BY_FACE(distinct[0], TOP_MINOR) + BY_FACE(distinct[1], NEXT_MINOR) +
                  BY_FACE(distinct[2], PR_CHOOSE_3) + BY_FACE(distinct[3], PR_CHOOSE_2) +
                  distinct[4];
    return (standing){
        .category = blend(straight, blend(flush, all(STRAIGHT_FLUSH), all(STRAIGHT)),
                          keep(flush, all(FLUSH))),
        .major = keep(~straight, major),
        .minor = blend(straight, top - (FIVE - 1), minor),
    };
}

/* The faces that come more than once. */
typedef struct {
    bytes first;  /* the face of the largest group; the highest if several tie */
    bytes second; /* the highest of the others */
    flags trips, quads;
} groups;

/* `same[i]` says whether faces i and i + 1 match. In a sorted hand of seven, counted from 0, quads
 * always cover position 3, trips cover position 2 or 4, and a pair covers 1, 3 or 5. */
LANE_FUNCTION groups find_groups(const bytes faces[7], const flags same[6]) {
    flags three[5];
    for (int i = 0; i < 5; i++)
        three[i] = same[i] & same[i + 1];
    flags high_trips = three[0] | three[1] | three[2], low_trips = three[3] | three[4];
    flags quads = (three[1] & (same[0] | same[3])) | (three[3] & (same[2] | same[5]));

    bytes pairs[3], first = all(0), second = all(0);
    for (int i = 0; i < 3; i++) {
        pairs[i] = keep(same[2 * i] | same[2 * i + 1], faces[2 * i + 1]);
        first = greater(first, pairs[i]);
    }
    first = blend(quads, faces[3], blend(high_trips, faces[2], blend(low_trips, faces[4], first)));
    for (int i = 0; i < 3; i++)
        second = greater(second, keep(~equal(pairs[i], first), pairs[i]));
    return (groups){first, second, high_trips | low_trips, quads};
}

/* Removes the face `made` from a list sorted highest first, and returns the new entry at one
 * position. `face` is the old entry there, and `next` is the one after it. Faces above `made` are
 * lowered by 1, so that the remaining faces are numbered without a gap. */
LANE_FUNCTION bytes without(bytes made, bytes face, bytes next) {
    return blend(above(face, made), face - 1, next);
}

/* The best pair, two pair, trips, full house or quads; HIGH_CARD if no face repeats. */
LANE_FUNCTION standing stand_grouped(groups made, const bytes distinct[7]) {
    bytes kickers[3];
    for (int i = 0; i < 3; i++)
        kickers[i] = without(made.first, distinct[i], distinct[i + 1]);
    flags two = above(made.second, all(0));

    bytes pair = BY_FACE(kickers[0], PR_CHOOSE_3) + BY_FACE(kickers[1], PR_CHOOSE_2) + kickers[2];
    bytes two_pair = without(made.second, kickers[0], kickers[1]);
    bytes trips = BY_FACE(kickers[0], PR_CHOOSE_2) + kickers[1];
    bytes full_house = without(made.first, made.second, made.second);
    bytes minor = blend(made.trips, blend(two, full_house, trips), blend(two, two_pair, pair));
    bytes category = blend(made.trips, blend(two, all(FULL_HOUSE), all(TRIPS)),
                           blend(two, all(TWO_PAIR), lesser(made.first, all(PAIR))));
    bytes both_pairs = BY_FACE(made.first, PR_CHOOSE_2) + made.second;
    return (standing){
        .category = blend(made.quads, all(QUADS), category),
        .major = blend(two & ~made.trips, both_pairs, made.first) - 1,
        .minor = blend(made.quads, kickers[0], minor),
    };
}

/* Ranks each hand as a standing. The cards must be sorted, and the faces past `size` must be 0. */
LANE_FUNCTION standing stand(const bytes cards[7], const bytes faces[7], int size) {
    flags same[6];
    for (int i = 0; i < 6; i++)
        same[i] = equal(faces[i], faces[i + 1]);

    /* A flush plays only its own suit. Any other hand plays one card of each face. */
    bytes suited[7], distinct[7];
    flags flush = find_flush(cards, size, suited);
    for (int i = 0; i < size; i++) {
        bytes if_new = i == 0 ? faces[i] : keep(~same[i - 1], faces[i]);
        distinct[i] = blend(flush, faces[i] & suited[i], if_new);
    }
    sort(distinct, size);

    standing grouped = stand_grouped(find_groups(faces, same), distinct);
    standing ungrouped = stand_ungrouped(distinct, size, flush);
    flags groups_win = above(grouped.category, ungrouped.category);
    return (standing){
        .category = greater(grouped.category, ungrouped.category),
        .major = blend(groups_win, grouped.major, ungrouped.major),
        .minor = blend(groups_win, grouped.minor, ungrouped.minor),
    };
}

#define LOWEST_RANKS(f)                                                                            \
    f(PR_HIGH_CARD), f(PR_PAIR), f(PR_TWO_PAIR), f(PR_TRIPS), f(PR_STRAIGHT), f(PR_FLUSH),         \
        f(PR_FULL_HOUSE), f(PR_QUADS), f(PR_STRAIGHT_FLUSH)
#define LOW_BYTE(lowest) (((lowest) - 1) & 255)
#define HIGH_BYTE(lowest) (((lowest) - 1) >> 8)

/* Turns standings into 16-bit ranks. ranks[0] gets the lanes in the low half of each segment, and
 * ranks[1] those in the high half. */
LANE_FUNCTION void to_ranks(standing hands, words ranks[2]) {
    bytes step = LOOK_UP(
        hands.category, [HIGH_CARD] = HIGH_CARD_STEP, [PAIR] = PR_CHOOSE_3(12), [TWO_PAIR] = 11,
        [TRIPS] = PR_CHOOSE_2(12), [FLUSH] = HIGH_CARD_STEP, [FULL_HOUSE] = 12, [QUADS] = 12);
    bytes low = LOOK_UP(hands.category, LOWEST_RANKS(LOW_BYTE));
    bytes high = LOOK_UP(hands.category, LOWEST_RANKS(HIGH_BYTE));
    ranks[0] = (words)zip_low_1(low, high) +
               dot_pairs(zip_low_1(step, hands.minor), zip_low_1(hands.major, all(1)));
    ranks[1] = (words)zip_high_1(low, high) +
               dot_pairs(zip_high_1(step, hands.minor), zip_high_1(hands.major, all(1)));
}

#endif
