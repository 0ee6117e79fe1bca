/* Many rounds of a house game at once: it deals them, and finds the choices that a solver made for
 * their cards.
 *
 * A set of cards has bit 16 * suit + face for each card. The cards of many rounds are an array of
 * such sets, in which piles[pile * rounds + round] is one pile of one round. What a seat sees has
 * its hole in pile 0, the dealer's face-up cards in pile 1, and then a pile for each street. */
#ifndef PR_API_ROUNDS_H
#define PR_API_ROUNDS_H

#include "api/walk.h"

/* Deals piles of these sizes for each round, from the whole deck. The cards depend only on the key
 * and on the number of the batch. */
void pr_deal_rounds(const uint8_t *deck, unsigned deck_size, const uint8_t *sizes,
                    unsigned pile_count, const uint64_t key[2], uint64_t batch, size_t rounds,
                    uint64_t *piles);

/* A hash of the cards in the first piles at a decision on a street. Empty piles change nothing. */
uint64_t pr_decision_key(const uint64_t *piles, unsigned pile_count, unsigned street);

/* Says what the choices of a solver's graph are in the game. */
typedef struct {
    const int32_t *street_of;  /* by step or node; -1 unless the seat chooses there */
    const uint16_t *choice_of; /* by edge or child: its place among all the street's choices */
} pr_choice_names;

/* The choices that a walker has followed. Most holes are played alike whatever else the seat sees.
 * So for each hole and street, the first choice is listed under the key of the hole alone, and only
 * the choices that differ from it are listed under the key of all the piles. A discard is listed as
 * its places. `count` goes on growing when there is no more room. */
typedef struct {
    pr_choice_names names;
    uint64_t *keys;
    uint16_t *choices;
    size_t count, room;
    uint64_t hole; /* the one that is being followed; 0 at the start */
    int32_t first_choices[PR_WALK_PILES];
} pr_choice_log;

/* The exchange of suits by which each round's choice is looked up: suit n becomes the suit in bits
 * 2n and 2n + 1. The walker goes by the hole alone, so for it `dealer_up` is NULL. */
void pr_suit_exchanges(const uint64_t *holes, const uint64_t *dealer_up, size_t rounds,
                       uint64_t *exchanges);

/* From now on the walker adds to this log as it follows holes. NULL stops that. */
void pr_walker_log(pr_walker *walker, pr_choice_log *log);

/* Finds each round's choice on a street, in a log that has been sorted by its keys. If `draws_from`
 * is not -1 it is the pile of the hole so far, and a choice is the set of cards to discard. Returns
 * false if the log lacks a hole. */
bool pr_logged_choices(const pr_choice_log *log, unsigned street, int draws_from,
                       const uint64_t *piles, unsigned pile_count, size_t rounds,
                       uint64_t *choices);

/* Just after a choice has been valued, packs the child that it takes on each board into `kept`,
 * which must be zeroed. Returns the number of bytes; `kept` may be NULL, to learn only that. */
size_t pr_sweeper_keep(const pr_sweeper *sweeper, uint32_t node, uint8_t *kept);

/* One hole that has been swept, with the dealer's face-up cards. */
typedef struct {
    const pr_graph *graph;
    const pr_board_tree *tree;
    pr_choice_names names;
    const uint8_t *const *kept; /* by node; NULL unless it is a choice with several children */
} pr_swept_start;

/* Follows each round through its start's graph to its choice on a street. `keys` is in order, and
 * has each start's pr_decision_key for street 0. Returns false if a round has no such choice. */
bool pr_swept_choices(const pr_swept_start *starts, const uint64_t *keys, size_t start_count,
                      unsigned street, const uint64_t *piles, unsigned pile_count, size_t rounds,
                      uint64_t *choices);

#endif
