/* The walker: finds the exact best play of a house game of any shape, one deal at a time. It
 * knows no game. It walks a graph of steps that deal cards, read them, make a choice or pay.
 *
 * The cards of a deal lie in numbered piles, such as the hole, the dealer's up cards or the flop.
 * A deck is a set of faces, with all four suits of each. A set of cards has bit 16 * suit + face
 * for each card. In both, bit 13 is the joker. Every *_new function returns NULL if memory runs
 * out. Each thread needs its own walker, but threads may share walks and subset tables, which never
 * change. */
#ifndef PR_API_WALK_H
#define PR_API_WALK_H

#include "api/grades.h"
#include "api/sweep.h"

#define PR_WALK_PILES 32
#define PR_WALK_MOST_CHOICES 2048 /* every discard from eleven cards */
#define PR_WALK_GRID 169          /* the classes of two cards */
#define PR_WALK_MOST_EXCLUDED 11  /* with more cards seen outside a hand, no table is used */

/* Lists one set of `size` cards from each class of sets that differ only by suits, and returns how
 * many there are. Sets with the same faces come together. `sets` may be NULL, to count them. */
size_t pr_sets_up_to_suits(unsigned deck, unsigned size, uint64_t *sets);

/* For each set of fewer than `hand_size` cards, a running total by rank of the hands that contain
 * it. `hand_size` is at most 7, and the rule must be prepared. With `traits`, the totals go by
 * grade, as for a reader. */
typedef struct pr_subsets pr_subsets;
pr_subsets *pr_subsets_new(unsigned deck, const pr_rule *rule, uint32_t traits, unsigned hand_size);
void pr_subsets_free(pr_subsets *subsets);

enum pr_reader_kind {
    PR_READER_PLAIN, /* the rank of up to seven cards, any of which may play */
    PR_READER_RULE,  /* the rank under any rule */
    /* PR_WALK_GRID * the class of the hole + the class of the board. Each has two cards, or none
     * and the class 0. A class is 13 * the higher face + the lower if the cards are suited, and
     * otherwise 13 * the lower + the higher. */
    PR_READER_GRID,
    PR_READER_UNRANKED, /* 0, for any cards */
};

/* A hand that has a band of its own, whatever its value. `hole` has those of the cards that must be
 * in the hole, which is none unless the reader tells the hole from the board. */
typedef struct {
    uint64_t cards, hole, band;
} pr_listed_hand;

/* Turns some piles into a value, and the value into a band. */
typedef struct {
    enum pr_reader_kind kind;
    pr_rule rule;
    uint32_t hole_piles, board_piles; /* a bit for each pile */
    const uint16_t *band_of;
    uint32_t band_count;
    const uint16_t *band_starts; /* each band's lowest rank, then one past the highest rank */
    /* Unless this is 0, the value is a grade with these traits, which must leave it 16 bits. A band
     * is then no longer one run of values, and `band_starts` is unused. */
    uint32_t traits;
    /* In order of their `cards`. Only these can tell one suit from another. A band that only listed
     * hands have starts one past the highest rank. */
    const pr_listed_hand *listed;
    uint32_t listed_count;
} pr_reader;

enum pr_step_kind {
    PR_STEP_PAY,    /* pays payoffs[first], whatever the cards */
    PR_STEP_READ,   /* goes on to edge n, where n is the band that `reader` finds */
    PR_STEP_CHOICE, /* goes on to its best edge; a tie goes to the earliest */
    PR_STEP_DEAL,   /* adds `cards` cards to `pile`, and goes on to its only edge */
    /* Copies pile `source` to `pile`, less the best discard, and goes on to edge n, where n is the
     * size of the discard. A tie goes to the smallest discard, and then to the lowest cards. */
    PR_STEP_DISCARD,
    /* Adds `cards` cards to `pile`, and pays payoffs[first + band] by the band that `reader` finds.
     * If `source` is not -1 it is the seat's reader, and the step pays payoffs[first + 3 * band +
     * result], where the result is 0, 1 or 2 as the seat wins, ties or loses. */
    PR_STEP_FINISH,
};

typedef struct {
    enum pr_step_kind kind;
    uint32_t first; /* where its edges start in `edges`, or else its payoffs in `payoffs` */
    uint32_t edge_count;
    int32_t reader, pile, cards, source;
    /* The next in a ring of steps that deal the same cards, and so are valued together. */
    uint32_t twin;
} pr_step;

/* A step's value is a sum of payoffs over some number of equally likely ways to go on. `scale`
 * converts the ways of the next step into those of this one. */
typedef struct {
    uint32_t step;
    int64_t scale;
} pr_edge;

/* The last step is the root. */
typedef struct {
    unsigned deck;
    const pr_step *steps;
    uint32_t step_count;
    const pr_edge *edges;
    const int64_t *payoffs;
    const pr_reader *readers;
} pr_walk;

/* If `subsets` is NULL, the walker tries every way to finish a hand. Otherwise the readers of all
 * FINISH steps that add cards must be plain, have the same bands, and read hands like those of the
 * table. If they have traits, there must be no dealer. */
typedef struct pr_walker pr_walker;
pr_walker *pr_walker_new(const pr_walk *walk, const pr_subsets *subsets);
void pr_walker_free(pr_walker *walker);

/* Lays out the first `pile_count` piles, and empties the rest. `dead` holds any other cards that
 * cannot be dealt. */
void pr_walker_start(pr_walker *walker, const uint64_t *piles, unsigned pile_count, uint64_t dead);

/* Passes any READ steps at the root, and returns the number of the step that it reaches. For a
 * CHOICE, totals[n] gets the value of edge n. For a DISCARD, totals[n] gets that of discarding the
 * cards whose places are the bits of n, counting from the lowest card, unless those are too many.
 * For any other step, totals[0] gets its value. */
uint32_t pr_walker_weigh(pr_walker *walker, pr_total *totals);

/* Follows best play from the root. For each way that ends at payoffs[i], it adds `weight` to
 * deals[i]. */
void pr_walker_follow(pr_walker *walker, uint64_t weight, uint64_t *deals);

/* Starts with each hole alone in pile 0, and follows it with the size of its class as the weight.
 */
void pr_walker_follow_holes(pr_walker *walker, const uint64_t *holes, size_t count,
                            uint64_t *deals);

/* Does the same, but adds to deals[n] for a hole that the reader puts in band n. It skips the hole
 * if that is NULL. The reader must read pile 0 alone. */
void pr_walker_follow_bands(pr_walker *walker, const uint64_t *holes, size_t count,
                            const pr_reader *reader, uint64_t *const *deals);

/* A table of questions lets the caller make choices of its own. It holds a question for each set of
 * cards that the seat may see at a step which is asked. The caller sets each answer to a choice,
 * numbered as in pr_walker_weigh, or to PR_PLAY_BEST or PR_RECORDED. */
#define PR_MOST_QUESTIONS 4000000
enum { PR_RECORDED = -2, PR_UNANSWERED = -3 };
typedef struct {
    uint64_t hole, board, dealer;
    uint32_t step;
    int32_t answer;
} pr_question;

/* hole_piles[step] is the pile of the seat's hole if the step is asked, and otherwise -1. It must
 * outlive the table. The other piles are given with a bit for each. */
typedef struct pr_questions pr_questions;
pr_questions *pr_questions_new(const pr_walk *walk, const int32_t *hole_piles, uint32_t board_piles,
                               uint32_t dealer_piles);
uint32_t pr_questions_count(const pr_questions *table);
pr_question *pr_questions_list(const pr_questions *table); /* they may move when more are added */
void pr_questions_free(pr_questions *table);

/* From now on the walker follows this table's answers. */
void pr_walker_take(pr_walker *walker, pr_questions *table);

/* Starts with each hole as pr_walker_follow_holes does, and adds the new questions that the answers
 * so far lead to. Returns false if there is no room for them. */
bool pr_walker_ask(pr_walker *walker, const uint64_t *holes, size_t count);

/* A question that is PR_RECORDED is played best. Each time that it is followed, the weight is added
 * to totals[stride * its place], and the weight times each choice's value to the entries after. */
void pr_questions_record(pr_questions *table, double *totals, uint32_t stride);

#endif
