/* The ways that a board can run out, one card at a time. Boards on which play cannot differ are
 * merged.
 *
 * A suit is live while the board can still end with three cards of it, or four if the suit is weak.
 * Once a suit is not live, only the faces of its cards matter. The spare suits are also
 * interchangeable. That leaves about 100,000 full boards for a hole to meet, in place of 2,118,760.
 * In a tree that is not `merged`, every suit stays live, and there are up to 1,400,000 full boards
 * with two spare suits.
 *
 * The tree does not remove the hole from the deck, so that one tree serves many holes. Instead,
 * each edge says which cards it stands for, and the sweeper subtracts those that are in its hole.
 * So the board that is stored for a merged set may share a card with the hole, in a suit that is
 * not live.
 *
 * The last two cards have a shorter way. A full board has at most one live suit, so its value is
 * that of the plain board, which has its faces and no live suit, plus what the live suit adds. A
 * sum over the cards to come splits in the same way, into a part for the faces and a part for each
 * live suit. A suit's part depends only on the cards of that suit and the faces of the others, so
 * many boards share it. The parts and the full boards are laid out in grids: see pr_grid. */
#ifndef PR_HOUSE_SWEEP_BOARD_TREE_H
#define PR_HOUSE_SWEEP_BOARD_TREE_H

#include "api/sweep.h"
#include "boards/boards.h"

/* The fewest cards of one suit that a board needs for a hole to make a flush. */
enum { PR_FLUSH_ON_BOARD = PR_FEWEST_CARDS - PR_HOLE_CARDS };

/* An edge has a child and a label. The label says which cards lead to that child: a face, a set of
 * suits, and how many cards of that face are left in those suits. */
enum {
    PR_COPIES_BITS = 2,
    PR_FACE_BITS = 4,
    PR_LABELS = 1 << (PR_FACE_BITS + PR_SUITS + PR_COPIES_BITS),
};
_Static_assert(PR_FACES <= 1 << PR_FACE_BITS && PR_SUITS <= 1 << PR_COPIES_BITS,
               "a label holds any face and any number of copies");

PR_INLINE unsigned pr_edge_label(unsigned face, unsigned suits, unsigned copies) {
    PR_ASSERT(face < PR_FACES && suits < 1 << PR_SUITS && copies >= 1 && copies <= PR_SUITS);
    return (face << PR_SUITS | suits) << PR_COPIES_BITS | (copies - 1);
}

/* A slot of a hash table. Boards are merged if they have the same faces and the same cards in the
 * live suits. */
typedef struct {
    uint64_t live_cards;
    uint32_t faces;
    uint32_t number; /* 1 more than the board's place in its level; 0 in an empty slot */
} pr_board_key;

/* The boards of one size, or their parts. */
typedef struct {
    uint32_t width;
    pr_hand *boards;
    pr_board_key *slots; /* a hash table of them */
    uint32_t slot_count; /* a power of two */
    /* Board i has the edges from first_edge[i] to just before first_edge[i + 1]. The level of full
     * boards has no edges. */
    uint32_t *first_edge, *children;
    uint16_t *labels;
    uint32_t edge_count;
} pr_tree_level;

/* The parts, or full boards, that have a certain number of cards in one live suit. There is a row
 * for each set of those cards, and a column for each set of faces that the other cards may have. A
 * card of the suit changes only the row, and any other card only the column. So the few edges of
 * the rows and of the columns serve the whole grid. The plain boards are a grid with one row. */
typedef struct pr_grid {
    const pr_tree_level *rows, *columns;
    unsigned suit;  /* as a set, which is empty for the plain boards */
    uint32_t first; /* where it starts in its level. The rows come one after another. */
    /* The grids that a card of the suit and any other card lead to, or NULL if there is none. */
    const struct pr_grid *after_suited, *after_other;
} pr_grid;

enum {
    PR_CARDS_BY_PARTS = 2,
    PR_MOST_GRIDS = 1 + PR_SUITS * (1 + PR_LARGEST_BOARD - PR_FLUSH_ON_BOARD), /* of one size */
};

struct pr_board_tree {
    unsigned deck, spare_suits, weak_suits, known_size, full_size;
    bool merged;
    pr_tree_level levels[PR_LARGEST_BOARD + 1]; /* by size, from known_size to full_size */

    /* The rest is made only if the tree is merged and has no known cards. The arrays are by size,
     * for boards that lack two cards at most. */
    pr_tree_level parts[PR_LARGEST_BOARD]; /* these have no edges of their own */
    pr_tree_level sums[PR_LARGEST_BOARD];  /* the edges lead from each board to its parts */
    pr_grid grids[PR_LARGEST_BOARD + 1][PR_MOST_GRIDS]; /* the plain one comes first */
    unsigned grid_count;                                /* which is the same for each size */
    uint32_t *plain_of; /* for each full board, the plain one with its faces */
    /* The grids' rows and columns, by suit and number of cards. The plain grids have suit 4. */
    pr_tree_level rows[PR_SUITS + 1][PR_LARGEST_BOARD + 1];
    pr_tree_level columns[PR_SUITS + 1][PR_LARGEST_BOARD + 1];
};

PR_INLINE const pr_tree_level *pr_full_boards(const pr_board_tree *tree) {
    return &tree->levels[tree->full_size];
}

/* How many full boards are plain. They come first. */
PR_INLINE uint32_t pr_plain_count(const pr_board_tree *tree) {
    return tree->grids[tree->full_size][0].columns->width;
}

/* Where a board of `size` cards is in its level. It must contain the tree's known cards. */
uint32_t pr_board_tree_find(const pr_board_tree *tree, pr_hand board, unsigned size);

#endif
