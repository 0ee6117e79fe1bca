#include "boards/boards.h"

/* The walk chooses the faces of each suit in turn. Among boards that differ only by a relabelling,
 * it visits the one in which no suit has a larger mask of faces than an earlier suit of its group.
 * A group is a set of interchangeable suits. */
typedef struct {
    uint64_t available;
    int twin[PR_SUITS];        /* the nearest earlier suit of the same group, or -1 */
    unsigned place[PR_SUITS];  /* 1 for the first suit of its group, 2 for the second ... */
    unsigned faces[PR_SUITS];  /* the faces chosen for each finished suit */
    unsigned repeat[PR_SUITS]; /* how many of its group so far have these same faces */
    pr_board_visitor visit;
    void *context;
} board_walk;

static void open_suit(board_walk *walk, pr_hand board, int suit, unsigned left, unsigned ways);

/* Finishes a suit. `ways` counts the boards that this one stands for. For a group it is the number
 * of distinct orders of the suits' sets of faces, which is built up one suit at a time. */
static void close_suit(board_walk *walk, pr_hand board, int suit, unsigned faces, unsigned left,
                       unsigned ways) {
    int twin = walk->twin[suit];
    walk->faces[suit] = faces;
    walk->repeat[suit] = twin >= 0 && walk->faces[twin] == faces ? walk->repeat[twin] + 1 : 1;
    ways = ways * walk->place[suit] / walk->repeat[suit];
    if (suit == PR_SUITS - 1)
        walk->visit(walk->context, board, ways);
    else
        open_suit(walk, board, suit + 1, left, ways);
}

/* Adds cards to a suit, highest first. `faces` holds those chosen so far, and `offered` the lower
 * faces that are still available. The board needs `left` more cards. */
static void extend_suit(board_walk *walk, pr_hand board, int suit, unsigned faces, unsigned offered,
                        unsigned left, unsigned ways) {
    if (left == 0 || suit < PR_SUITS - 1)
        close_suit(walk, board, suit, faces, left, ways);
    if (left == 0)
        return;
    unsigned most = walk->twin[suit] < 0 ? PR_ALL_FACES : walk->faces[walk->twin[suit]];
    for (unsigned rest = offered; rest; rest &= rest - 1) {
        unsigned face = pr_lowest_bit(rest), bit = 1u << face;
        if ((faces | bit) > most)
            break;
        extend_suit(walk, pr_hand_add(board, (uint8_t)(4 * face + (unsigned)suit)), suit,
                    faces | bit, offered & (bit - 1), left - 1, ways);
    }
}

static void open_suit(board_walk *walk, pr_hand board, int suit, unsigned left, unsigned ways) {
    extend_suit(walk, board, suit, 0, (walk->available >> 16 * suit) & PR_ALL_FACES, left, ways);
}

void pr_each_board(pr_hand known, uint64_t available, unsigned count,
                   const uint8_t suit_group[PR_SUITS], pr_board_visitor visit, void *context) {
    PR_ASSERT(pr_count_bits(known.cards) + count <= PR_MOST_CARDS);
    board_walk walk = {.available = available & ~known.cards, .visit = visit, .context = context};
    for (int suit = 0; suit < PR_SUITS; suit++) {
        int twin = suit - 1;
        while (twin >= 0 && suit_group[twin] != suit_group[suit])
            twin--;
        walk.twin[suit] = twin;
        walk.place[suit] = twin < 0 ? 1 : walk.place[twin] + 1;
    }
    open_suit(&walk, known, 0, count, 1);
}
