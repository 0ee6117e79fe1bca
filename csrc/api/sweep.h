/* The board sweep: a fast way to find the exact best play of one hole (a player's two cards)
 * against a dealer who has two cards and shares the board. Where the walker of walk.h follows one
 * deal at a time, a sweeper values a node on every board at once. It knows no game. It is given a
 * graph of nodes that deal a card, make a choice or pay.
 *
 * A deck is a set of faces, with all four suits of each. A set of cards has bit 16 * suit + face
 * for each card. Every *_new function returns NULL if memory runs out. Each thread needs its own
 * sweeper, but threads may share rankers, graphs, trees and filled tables, which never change. */
#ifndef PR_API_SWEEP_H
#define PR_API_SWEEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "api/rankings.h"

/* Adds 1 to counts[rank] for each of the deck's hands of `size` cards, five to seven. */
void pr_count_ranks(unsigned deck, unsigned size, uint64_t *counts);

/* Ranks two hole cards under a prepared rule, on boards of `board_size` cards, which must fit it.
 *
 * A rule "merges" if only a flush of five makes suits matter, and a flush never harms a hand. Only
 * such rules can be used on a merged tree. */
typedef struct pr_ranker pr_ranker;
bool pr_rule_merges(const pr_rule *rule);
pr_ranker *pr_ranker_new(const pr_rule *rule, unsigned board_size);
void pr_ranker_free(pr_ranker *ranker);

/* Every way that the `known` board can run out to `full_size` cards, one to five. `spare_suits` is
 * a set of suits that the tree treats as interchangeable, so no card that the seat has seen may be
 * of them. A `merged` tree also forgets the suits that can no longer make a flush. It forgets the
 * `weak_suits` sooner: neither hole can have two cards of one, so a flush needs four on the board.
 * The spare suits must all be weak, or none of them. */
typedef struct pr_board_tree pr_board_tree;
pr_board_tree *pr_board_tree_new(unsigned deck, unsigned full_size, uint64_t known,
                                 unsigned spare_suits, unsigned weak_suits, bool merged);
uint32_t pr_board_tree_width(const pr_board_tree *tree); /* the number of full boards */
size_t pr_board_tree_bytes(const pr_board_tree *tree);
void pr_board_tree_free(pr_board_tree *tree);

/* The results at a showdown: win, tie and loss. */
#define PR_RESULTS 3
#define PR_MOST_DEALER_BANDS 256

enum pr_node_kind {
    PR_NODE_FIXED,    /* pays payoffs[first], whatever the cards */
    PR_NODE_SHOWDOWN, /* on a full board, pays from payoffs[first] on: see pr_graph */
    PR_NODE_RUN_OUT,  /* on the known board, deals all the other cards and pays as a showdown */
    PR_NODE_DEAL,     /* deals one card to the board, and goes on to its only child */
    PR_NODE_CHOICE,   /* goes on to its best child; a tie goes to the earliest */
    PR_NODE_READING,  /* goes on to child n, where n is the band of the hand so far */
};

/* Sorts the seat's hands on boards of one size into bands: runs of ranks that are treated alike. */
typedef struct {
    const pr_ranker *ranker;
    const uint16_t *band_of_rank;
    bool board_alone; /* whether the hand is without the hole */
    /* If it is not 0, `band_of_rank` has a table for each suit, this far apart. The suit of which
     * the board has three cards picks the table, so the tree must have no spare suits. */
    uint32_t suit_stride;
} pr_seat_reader;

typedef struct {
    enum pr_node_kind kind;
    uint32_t board_size;
    uint32_t first; /* where its children start in `children`, or else its payoffs in `payoffs` */
    uint32_t child_count;
    uint32_t reader; /* of a reading, its place in `readers` */
} pr_node;

/* Ranks a hand that has cards which the seat cannot see. It has the seat's hole, the dealer's, both
 * or neither, the full board if `board` is set, and the first `extra` extra cards. The rule takes
 * the first of those holes as the hole, and the rest as the board. */
typedef struct {
    pr_rule rule;
    bool seat, dealer, board;
    uint32_t extra;
    const uint32_t *group_of_rank;
} pr_hidden_reader;

/* Children come before their parents, and the last node is the root.
 *
 * A showdown has a payoff for each [seat's band][group][dealer's band][result]. The first reader
 * ranks both hands, and gives the seat's band. A group is a class of the hidden cards: the sum of
 * what the hidden readers give, and of what pr_sweeper_start was given for the dealer's hole. A
 * graph with more than one group, or with a hidden reader, needs a tree that is not merged. */
typedef struct {
    const pr_node *nodes;
    uint32_t node_count;
    const uint32_t *children;
    const int64_t *payoffs;
    uint64_t largest_payoff; /* the largest absolute value in `payoffs` */
    const pr_seat_reader *readers;
    const uint16_t *dealer_bands; /* the lowest rank of each, in order */
    uint32_t dealer_band_count;
    const pr_hidden_reader *hidden_readers;
    uint32_t hidden_reader_count, group_count;
    uint32_t dealer_up;    /* how many of the dealer's cards the seat sees, from the start */
    uint32_t dead;         /* how many other cards it knows to be out of the deck */
    uint32_t hidden_deals; /* the ways to deal the dealer's other cards and the extra cards */
    uint32_t seat_band_count;
} pr_graph;

/* How holes fare on every board against all the dealer's holes. It serves every graph that has the
 * same ranker and dealer's bands as `graph`, no groups, and no up or dead cards. The tree must have
 * four spare suits, and it and the graph must outlive the table. The table holds the holes whose
 * faces are `high` and `low` if bit `low` of wanted[high] is set.
 *
 * It is ready once each slice, from 0 to `slices` - 1, has been filled. Different threads may fill
 * different slices. */
typedef struct pr_showdown_table pr_showdown_table;
size_t pr_showdown_table_bytes(const pr_graph *graph,
                               const pr_board_tree *tree); /* for two faces */
pr_showdown_table *pr_showdown_table_new(const pr_graph *graph, const pr_board_tree *tree,
                                         const uint16_t wanted[13]);
void pr_showdown_table_fill(pr_showdown_table *table, unsigned slice, unsigned slices);
void pr_showdown_table_free(pr_showdown_table *table);

/* A 128-bit sum of payoffs, over every order of the cards to come and all the hidden deals. */
typedef struct {
    uint64_t low;
    int64_t high;
} pr_total;

/* One thread's workspace. If `table` is NULL, the sweeper counts each hole's showdowns itself. */
typedef struct pr_sweeper pr_sweeper;
pr_sweeper *pr_sweeper_new(const pr_graph *graph, const pr_board_tree *tree,
                           const pr_showdown_table *table);
size_t pr_sweeper_bytes(const pr_sweeper *sweeper); /* the memory that solving will touch */
void pr_sweeper_free(pr_sweeper *sweeper);

/* To solve a hole, start it, count the showdowns on all the tree's full boards, and then value all
 * the nodes in order. The last two go from `begin` to `end` - 1, so the work can be done in short
 * steps. If node i has the known board's size, its value is written to totals[i].
 *
 * `cards` is the hole, the dealer's face-up cards and then the dead cards. Unless it is NULL,
 * `group_of_hole` has an entry at 52 * higher card + lower card for each hole that the dealer may
 * have, and must last until the showdowns are counted. */
void pr_sweeper_start(pr_sweeper *sweeper, const uint8_t *cards, const uint32_t *group_of_hole);
void pr_sweeper_count(pr_sweeper *sweeper, uint32_t begin, uint32_t end);
void pr_sweeper_value(pr_sweeper *sweeper, uint32_t begin, uint32_t end, pr_total *totals);

/* Copies a hole's counted showdowns to `saved`, and returns how many bytes they take, or 0 if they
 * are too varied to save. `saved` may be NULL, to measure them. Restoring them takes the place of
 * counting, after a start with the same cards, on a tree of the same shape, and for a graph whose
 * showdowns have the same bands. */
size_t pr_sweeper_save(const pr_sweeper *sweeper, void *saved);
void pr_sweeper_restore(pr_sweeper *sweeper, const void *saved);

/* After valuing a hole, a caller may count how its deals end under best play. Go through the nodes
 * in steps again, this time from the last step to the first. For each deal that ends at payoffs[i],
 * this adds `weight` to deals[i]. */
void pr_sweeper_follow(pr_sweeper *sweeper, uint32_t begin, uint32_t end, uint32_t weight,
                       uint64_t *deals);

/* The rest let a caller make choices of its own. Each array has an entry for every board of the
 * node's size, and pr_sweeper_width says how many those are. */
#define PR_NO_BOARD 0x8000 /* a bit that stands for no card */
enum { PR_PLAY_BEST = -1 };
uint32_t pr_sweeper_width(const pr_sweeper *sweeper, uint32_t node);

/* For each board, the cards of one that it stands for and that can be dealt with the cards that the
 * sweeper was started with; or else PR_NO_BOARD. */
void pr_sweeper_real_boards(const pr_sweeper *sweeper, uint32_t node, uint64_t *boards);

/* Just after a choice has been valued, makes it take these children, or PR_PLAY_BEST. */
void pr_sweeper_impose(pr_sweeper *sweeper, uint32_t node, const int32_t *children);

/* The mean payoff of a node, just after it or a parent of it has been valued. */
void pr_sweeper_means(const pr_sweeper *sweeper, uint32_t node, double *means);

/* Just after a node has been followed, how many orders of the board's cards reach it. */
const uint32_t *pr_sweeper_ways(const pr_sweeper *sweeper, uint32_t node);

#endif
