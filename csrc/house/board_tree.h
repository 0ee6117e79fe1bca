/* The ways a board can run out, a card at a time, with boards merged wherever play cannot differ.
 *
 * A suit is live while the board can still come to hold three of it. Of any other card only the
 * face matters, and spare suits are interchangeable. That leaves about 100,000 full boards for a
 * hole to meet, in place of 2,118,760.
 *
 * The tree leaves the hole in the deck, so that one tree serves many holes. Each edge says which
 * cards it stands for, and the solver takes off those that its hole holds. So the board that
 * stands for the others may share a card of a dead suit with the hole. */
#ifndef PR_HOUSE_BOARD_TREE_H
#define PR_HOUSE_BOARD_TREE_H

#include "api/solver.h"
#include "boards/boards.h"

/* The fewest cards of one suit that a board needs for a hole to make a flush. */
enum { PR_FLUSH_ON_BOARD = PR_FEWEST_CARDS - PR_HOLE_CARDS };

/* An edge is its child's number above a draw: `copies` cards of one face, among a set of suits. */
enum {
    PR_COPIES_BITS = 3,
    PR_FACE_BITS = 4,
    PR_DRAW_BITS = PR_FACE_BITS + PR_SUITS + PR_COPIES_BITS,
    PR_DRAWS = 1 << PR_DRAW_BITS,
    PR_CHILD_BITS = 32 - PR_DRAW_BITS,
};
_Static_assert(PR_FACES <= 1 << PR_FACE_BITS && PR_SUITS < 1 << PR_COPIES_BITS,
               "a label holds any face and any number of copies");

PR_INLINE unsigned pr_draw(unsigned face, unsigned suits, unsigned copies) {
    PR_ASSERT(face < PR_FACES && suits < 1 << PR_SUITS && copies <= PR_SUITS);
    return (face << PR_SUITS | suits) << PR_COPIES_BITS | copies;
}

/* The boards of one size. */
typedef struct {
    uint32_t width;
    pr_hand *boards;
    uint32_t *first_edge; /* width + 1 of them; full boards have none */
    uint32_t *edges;
} pr_tree_level;

/* What merged boards have in common. */
typedef struct {
    uint64_t live_cards;
    uint32_t faces;
    uint32_t number; /* 1 more than the board's place in its level; 0 in an empty slot */
} pr_board_key;

struct pr_board_tree {
    unsigned deck, spare_suits, known_size, full_size;
    pr_tree_level levels[PR_LARGEST_BOARD + 1]; /* by size, from known_size to full_size */
    pr_board_key *slots;                        /* a hash table of the last level built */
    uint32_t slot_count;                        /* a power of two */
};

PR_INLINE const pr_tree_level *pr_full_boards(const pr_board_tree *tree) {
    return &tree->levels[tree->full_size];
}

/* The place in the last level of any full board that the known one can become. */
uint32_t pr_board_tree_find(const pr_board_tree *tree, pr_hand board);

#endif
