/* Exact best play of one hole against a dealer's, on a plan that says nothing of any game.
 *
 * A deck is a set of faces, and a set of cards has bit 16 * suit + face for each. Every `_new`
 * returns NULL if memory runs out. Only a solver changes once it is ready, so threads may share
 * the rest. */
#ifndef PR_API_SOLVER_H
#define PR_API_SOLVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Adds to counts[rank], for each of the deck's hands of `size` cards, five to seven. */
void pr_count_ranks(unsigned deck, unsigned size, uint64_t *counts);

/* Every way that the `known` board can run out to `full_size` cards, three to five. It serves holes
 * that have no card of the `spare_suits`, a set of suits that the known board lacks too. */
typedef struct pr_board_tree pr_board_tree;
pr_board_tree *pr_board_tree_new(unsigned deck, unsigned full_size, uint64_t known,
                                 unsigned spare_suits);
void pr_board_tree_free(pr_board_tree *tree);

/* How every hole fares on every board, against a dealer who qualifies from rank `qualifier`. It is
 * ready when each of its parts, from 0 to `parts` - 1, has been filled, by any threads. */
typedef struct pr_showdown_table pr_showdown_table;
pr_showdown_table *pr_showdown_table_new(unsigned deck, unsigned full_size, unsigned qualifier);
void pr_showdown_table_fill(pr_showdown_table *table, unsigned part, unsigned parts);
void pr_showdown_table_free(pr_showdown_table *table);

/* The results at a showdown: win, tie and loss against a dealer who does not qualify, and then the
 * same against one who does. */
#define PR_RESULTS 6

enum pr_node_kind {
    PR_NODE_FIXED,    /* pays payoffs[first], whatever the cards */
    PR_NODE_SHOWDOWN, /* on a full board, pays payoffs[first + PR_RESULTS * band + result] */
    PR_NODE_DEAL,     /* deals one card to the board, and goes on to its only child */
    PR_NODE_CHOICE,   /* goes on to its best child, the earliest of equals */
    PR_NODE_READING,  /* goes on to the child numbered by the band of the hand so far */
};

typedef struct {
    enum pr_node_kind kind;
    uint32_t board_size;
    uint32_t first; /* in `payoffs`, or in `children` if the node has any */
    uint32_t child_count;
} pr_node;

/* Children come before their parents, and the last node is the root. */
typedef struct {
    const pr_node *nodes;
    uint32_t node_count;
    const uint32_t *children;
    const int64_t *payoffs;
    uint64_t largest_payoff;      /* won or lost */
    const uint16_t *band_of_rank; /* ranks that pay alike share a band */
    uint32_t qualifier;
} pr_plan;

/* A 128-bit sum of payoffs, over every order of the cards to come and every dealer's hole. */
typedef struct {
    uint64_t low;
    int64_t high;
} pr_total;

/* One thread's workspace. Without a table, it counts the showdowns of each hole afresh. */
typedef struct pr_solver pr_solver;
pr_solver *pr_solver_new(const pr_plan *plan, const pr_board_tree *tree,
                         const pr_showdown_table *table);
size_t pr_solver_bytes(const pr_solver *solver); /* the memory that solving will touch */
void pr_solver_free(pr_solver *solver);

/* To solve a hole: start it, then value all the nodes from the first to the last, in as many steps
 * as you like. A node on the known board gets its value in `totals`. */
void pr_solver_start(pr_solver *solver, uint8_t first_card, uint8_t second_card);
void pr_solver_value(pr_solver *solver, uint32_t begin, uint32_t end, pr_total *totals);

/* Then, if wanted, follow best play through the nodes, in steps from the last to the first. This
 * adds to `deals`, which is laid out like `payoffs`, `weight` for each deal that ends there. */
void pr_solver_follow(pr_solver *solver, uint32_t begin, uint32_t end, uint32_t weight,
                      uint64_t *deals);

#endif
