/* The ways that a board can run out, one card at a time. Boards on which play cannot differ are
 * merged.
 *
 * A suit is live while the board can still end with three cards of it. Once a suit is not live,
 * only the faces of its cards matter. The spare suits are also interchangeable. That leaves about
 * 100,000 full boards for a hole to meet, in place of 2,118,760. In a tree that is not `merged`,
 * every suit stays live, and there are up to 1,400,000 full boards with two spare suits.
 *
 * The tree does not remove the hole from the deck, so that one tree serves many holes. Instead,
 * each edge says which cards it stands for, and the sweeper subtracts those that are in its hole.
 * So the board that is stored for a merged set may share a card with the hole, in a suit that is
 * not live. */
#ifndef PR_HOUSE_SWEEP_BOARD_TREE_H
#define PR_HOUSE_SWEEP_BOARD_TREE_H

#include "api/sweep.h"
#include "boards/boards.h"

/* The fewest cards of one suit that a board needs for a hole to make a flush. */
enum { PR_FLUSH_ON_BOARD = PR_FEWEST_CARDS - PR_HOLE_CARDS };

/* An edge holds its child's number in the high bits, and a label in the low bits. The label says
 * which cards lead to that child: a face, a set of suits, and how many cards of that face are left
 * in those suits. */
enum {
    PR_COPIES_BITS = 2,
    PR_FACE_BITS = 4,
    PR_LABEL_BITS = PR_FACE_BITS + PR_SUITS + PR_COPIES_BITS,
    PR_LABELS = 1 << PR_LABEL_BITS,
    PR_CHILD_BITS = 32 - PR_LABEL_BITS,
};
_Static_assert(PR_FACES <= 1 << PR_FACE_BITS && PR_SUITS <= 1 << PR_COPIES_BITS,
               "a label holds any face and any number of copies");

PR_INLINE unsigned pr_edge_label(unsigned face, unsigned suits, unsigned copies) {
    PR_ASSERT(face < PR_FACES && suits < 1 << PR_SUITS && copies >= 1 && copies <= PR_SUITS);
    return (face << PR_SUITS | suits) << PR_COPIES_BITS | (copies - 1);
}

/* The boards of one size. */
typedef struct {
    uint32_t width;
    pr_hand *boards;
    /* Board i has the edges from first_edge[i] to just before first_edge[i + 1]. The level of full
     * boards has no edges. */
    uint32_t *first_edge;
    uint32_t *edges;
} pr_tree_level;

/* A slot of the hash table. Boards are merged if they have the same faces and the same cards in the
 * live suits. */
typedef struct {
    uint64_t live_cards;
    uint32_t faces;
    uint32_t number; /* 1 more than the board's place in its level; 0 in an empty slot */
} pr_board_key;

struct pr_board_tree {
    unsigned deck, spare_suits, known_size, full_size;
    bool merged;
    pr_tree_level levels[PR_LARGEST_BOARD + 1]; /* by size, from known_size to full_size */
    pr_board_key *slots;                        /* a hash table of the last level built */
    uint32_t slot_count;                        /* a power of two */
};

PR_INLINE const pr_tree_level *pr_full_boards(const pr_board_tree *tree) {
    return &tree->levels[tree->full_size];
}

/* Where a full board is in the last level. The board must contain the tree's known cards. */
uint32_t pr_board_tree_find(const pr_board_tree *tree, pr_hand board);

#endif
