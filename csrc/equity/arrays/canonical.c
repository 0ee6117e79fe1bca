/* Numbers the deals that differ by more than suits.
 *
 * A suit's *size* is how many cards the hole and the board have of it, and its *pick* says which
 * faces they are. Sorting the four suits by size and pick forgets which suit was which. The deals
 * with the same four sizes get a block of indexes, and the picks give the place inside the block.
 *
 * Users store these indexes, so the numbering must not change. */
#include "api/equity_arrays.h"
#include "equity/arrays/rows.h"

/* A size is BOARD_LENGTHS * (cards in the hole) + (cards on the board). */
enum {
    BOARD_LENGTHS = PR_LARGEST_BOARD + 1,
    SIZES = (PR_HOLE_CARDS + 1) * BOARD_LENGTHS,
    BLOCKS = PR_CHOOSE_4(SIZES + PR_SUITS - 1)
};

typedef struct {
    unsigned size, pick;
} suit_cards;

static uint64_t choose(uint64_t all, unsigned chosen) {
    PR_ASSERT(chosen >= 1 && chosen <= 5);
    switch (chosen) {
    case 1:
        return all;
    case 2:
        return PR_CHOOSE_2(all);
    case 3:
        return PR_CHOOSE_3(all);
    case 4:
        return PR_CHOOSE_4(all);
    default:
        return PR_CHOOSE_5(all);
    }
}

static unsigned count_sets(unsigned faces, unsigned chosen) {
    return chosen ? (unsigned)choose(faces, chosen) : 1;
}

/* The place of a set of faces among the sets of its size that hold none of `taken`. */
static unsigned place_of_set(unsigned faces, unsigned taken) {
    unsigned place = 0;
    for (unsigned nth = 1; faces; faces &= faces - 1, nth++) {
        unsigned face = pr_lowest_bit(faces);
        place += (unsigned)choose(face - pr_count_bits(taken & ((1u << face) - 1)), nth);
    }
    return place;
}

static unsigned count_picks(unsigned size, unsigned faces) {
    unsigned in_hole = size / BOARD_LENGTHS;
    return count_sets(faces, in_hole) * count_sets(faces - in_hole, size % BOARD_LENGTHS);
}

static suit_cards read_suit(pr_row row, unsigned suit, unsigned faces) {
    unsigned hole = pr_hand_suit(row.hole, suit), in_hole = pr_suit_length(row.hole, suit);
    unsigned on_board = place_of_set(pr_hand_suit(row.board, suit), hole);
    return (suit_cards){BOARD_LENGTHS * in_hole + pr_suit_length(row.board, suit),
                        place_of_set(hole, 0) + count_sets(faces, in_hole) * on_board};
}

static void sort_suits(pr_row row, unsigned faces, suit_cards suits[PR_SUITS]) {
    for (unsigned suit = 0; suit < PR_SUITS; suit++) {
        suit_cards next = read_suit(row, suit, faces);
        unsigned at = suit;
        for (; at > 0; at--) {
            suit_cards last = suits[at - 1];
            if (last.size < next.size || (last.size == next.size && last.pick <= next.pick))
                break;
            suits[at] = last;
        }
        suits[at] = next;
    }
}

/* A sorted list a <= b <= c ... is numbered as the set a < b + 1 < c + 2 ... would be. */
static unsigned block_of(const suit_cards suits[PR_SUITS]) {
    uint64_t block = 0;
    for (unsigned i = 0; i < PR_SUITS; i++)
        block += choose(suits[i].size + i, i + 1);
    PR_ASSERT(block < BLOCKS);
    return (unsigned)block;
}

/* Each run of suits of one size is a digit: its picks, numbered as a sorted list. The length of
 * the whole block is written to `length`. */
static uint64_t place_in_block(const suit_cards suits[PR_SUITS], unsigned faces, uint64_t *length) {
    uint64_t place = 0;
    *length = 1;
    for (unsigned i = 0, run = 1; i < PR_SUITS; i++, run++) {
        place += *length * choose(suits[i].pick + run - 1, run);
        if (i + 1 == PR_SUITS || suits[i + 1].size != suits[i].size) {
            *length *= choose(count_picks(suits[i].size, faces) + run - 1, run);
            run = 0;
        }
    }
    return place;
}

/* Finds the first index of each block whose sizes add up to a hole and `board_length` cards. */
static void lay_out_blocks(unsigned board_length, unsigned faces, uint32_t starts[BLOCKS]) {
    uint64_t start = 0, length;
    for (unsigned d = 0; d < SIZES; d++)
        for (unsigned c = 0; c <= d; c++)
            for (unsigned b = 0; b <= c; b++)
                for (unsigned a = 0; a <= b; a++) {
                    suit_cards suits[PR_SUITS] = {{a, 0}, {b, 0}, {c, 0}, {d, 0}};
                    unsigned in_hole = 0, on_board = 0;
                    for (unsigned i = 0; i < PR_SUITS; i++) {
                        in_hole += suits[i].size / BOARD_LENGTHS;
                        on_board += suits[i].size % BOARD_LENGTHS;
                    }
                    if (in_hole != PR_HOLE_CARDS || on_board != board_length)
                        continue;
                    starts[block_of(suits)] = (uint32_t)start;
                    place_in_block(suits, faces, &length);
                    start += length;
                }
    PR_ASSERT(start <= UINT32_MAX);
}

void pr_canonical_rows(const uint8_t *rows, size_t count, unsigned size, unsigned faces,
                       int64_t *indexes) {
    PR_ASSERT(faces >= PR_HOLE_CARDS && faces <= PR_FACES);
    uint32_t starts[BLOCKS];
    lay_out_blocks(size - PR_HOLE_CARDS, faces, starts);
    for (size_t row = 0; row < count; row++) {
        suit_cards suits[PR_SUITS];
        uint64_t length;
        sort_suits(pr_read_row(rows + row * size, size), faces, suits);
        indexes[row] = (int64_t)(starts[block_of(suits)] + place_in_block(suits, faces, &length));
    }
}
