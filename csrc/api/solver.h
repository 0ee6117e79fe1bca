/* Finds the exact best play of one hole (a player's two cards) against the dealer. The solver knows
 * no game. It is given a plan: a graph of nodes that deal a card, make a choice or pay.
 *
 * A deck is a set of faces, with all four suits of each. A set of cards has bit 16 * suit + face
 * for each card. Every *_new function returns NULL if memory runs out. Each thread needs its own
 * solver, but threads may share plans, trees and filled tables, which never change. */
#ifndef PR_API_SOLVER_H
#define PR_API_SOLVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Adds 1 to counts[rank] for each of the deck's hands of `size` cards, five to seven. */
void pr_count_ranks(unsigned deck, unsigned size, uint64_t *counts);

/* Every way that the `known` board can run out to `full_size` cards, three to five. `spare_suits`
 * is a set of suits that the tree treats as interchangeable, so neither the known board nor a hole
 * solved on this tree may have a card of them. Also returns NULL if there are too many boards to
 * number. */
typedef struct pr_board_tree pr_board_tree;
pr_board_tree *pr_board_tree_new(unsigned deck, unsigned full_size, uint64_t known,
                                 unsigned spare_suits);
void pr_board_tree_free(pr_board_tree *tree);

/* How every hole fares on every board against the dealer, who qualifies with a rank of `qualifier`
 * or more. The table is ready once each slice, from 0 to `slices` - 1, has been filled. Different
 * threads may fill different slices. */
typedef struct pr_showdown_table pr_showdown_table;
pr_showdown_table *pr_showdown_table_new(unsigned deck, unsigned full_size, unsigned qualifier);
void pr_showdown_table_fill(pr_showdown_table *table, unsigned slice, unsigned slices);
void pr_showdown_table_free(pr_showdown_table *table);

/* The results at a showdown: win, tie and loss against a dealer who does not qualify, and then the
 * same against one who does. */
#define PR_RESULTS 6

enum pr_node_kind {
    PR_NODE_FIXED,    /* pays payoffs[first], whatever the cards */
    PR_NODE_SHOWDOWN, /* on a full board, pays payoffs[first + PR_RESULTS * band + result] */
    PR_NODE_DEAL,     /* deals one card to the board, and goes on to its only child */
    PR_NODE_CHOICE,   /* goes on to its best child; a tie goes to the earliest */
    PR_NODE_READING,  /* goes on to child n, where n is the band of the hand so far */
};

typedef struct {
    enum pr_node_kind kind;
    uint32_t board_size;
    uint32_t first; /* where its children start in `children`, or else its payoffs in `payoffs` */
    uint32_t child_count;
} pr_node;

/* Children come before their parents, and the last node is the root. */
typedef struct {
    const pr_node *nodes;
    uint32_t node_count;
    const uint32_t *children;
    const int64_t *payoffs;
    uint64_t largest_payoff;      /* the largest absolute value in `payoffs` */
    const uint16_t *band_of_rank; /* a band is a run of ranks that all pay the same */
    uint32_t qualifier;
} pr_plan;

/* A 128-bit sum of payoffs, over every order of the cards to come and every dealer's hole. */
typedef struct {
    uint64_t low;
    int64_t high;
} pr_total;

/* One thread's workspace. If `table` is NULL, the solver counts each hole's showdowns itself. */
typedef struct pr_solver pr_solver;
pr_solver *pr_solver_new(const pr_plan *plan, const pr_board_tree *tree,
                         const pr_showdown_table *table);
size_t pr_solver_bytes(const pr_solver *solver); /* the memory that solving will touch */
void pr_solver_free(pr_solver *solver);

/* To solve a hole, start it and then value all the nodes in order. Each call values nodes `begin`
 * to `end` - 1, so the work can be done in short steps. If node i has the known board's size, its
 * value is written to totals[i]. */
void pr_solver_start(pr_solver *solver, uint8_t first_card, uint8_t second_card);
void pr_solver_value(pr_solver *solver, uint32_t begin, uint32_t end, pr_total *totals);

/* After valuing a hole, a caller may count how its deals end under best play. Go through the nodes
 * in steps again, this time from the last step to the first. For each deal that ends at payoffs[i],
 * this adds `weight` to deals[i]. */
void pr_solver_follow(pr_solver *solver, uint32_t begin, uint32_t end, uint32_t weight,
                      uint64_t *deals);

#endif
