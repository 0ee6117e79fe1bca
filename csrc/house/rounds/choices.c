/* Keeps the choices that the solvers make, and finds them again for cards that were really dealt.
 *
 * A solver takes one hole in place of all those that differ from it only by suits. So the suits of
 * a round are first exchanged in the way that turns its hole into that one. */
#include "house/rounds/choice_log.h"
#include "house/sweep/sweeper.h"

enum { HOLE, DEALER_UP, FIRST_STREET }; /* the piles that a seat sees */

/* The suit at[n] becomes suit n. */
typedef struct {
    unsigned at[PR_SUITS];
} suit_order;

PR_INLINE uint32_t faces_in(uint64_t set, unsigned suit) {
    return (uint32_t)(set >> 16 * suit) & PR_ALL_FACES;
}

/* Puts the faces of `first` in falling order, and those of `second` where that leaves a tie. */
PR_INLINE suit_order order_suits(uint64_t first, uint64_t second) {
    uint32_t keys[PR_SUITS];
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        keys[suit] = (faces_in(first, suit) << PR_FACES | faces_in(second, suit)) * PR_SUITS + suit;
    pr_higher_first(&keys[0], &keys[1]);
    pr_higher_first(&keys[2], &keys[3]);
    pr_higher_first(&keys[0], &keys[2]);
    pr_higher_first(&keys[1], &keys[3]);
    pr_higher_first(&keys[1], &keys[2]);
    suit_order order;
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        order.at[suit] = keys[suit] % PR_SUITS;
    return order;
}

void pr_suit_exchanges(const uint64_t *holes, const uint64_t *dealer_up, size_t rounds,
                       uint64_t *exchanges) {
    for (size_t round = 0; round < rounds; round++) {
        suit_order order = order_suits(holes[round], dealer_up ? dealer_up[round] : 0);
        exchanges[round] = 0;
        for (unsigned suit = 0; suit < PR_SUITS; suit++)
            exchanges[round] |= suit << 2 * order.at[suit];
    }
}

/* Copies one round's piles, with the suits exchanged. A joker has no suit, and stays as it is. */
PR_INLINE void exchange_suits(const uint64_t *piles, unsigned pile_count, size_t rounds,
                              suit_order order, uint64_t *exchanged) {
    PR_ASSERT(pile_count >= FIRST_STREET && pile_count <= PR_WALK_PILES);
    for (unsigned pile = 0; pile < pile_count; pile++) {
        uint64_t set = piles[pile * rounds];
        exchanged[pile] = set & ~pr_deck_cards(PR_ALL_FACES);
        for (unsigned suit = 0; suit < PR_SUITS; suit++)
            exchanged[pile] |= (uint64_t)faces_in(set, order.at[suit]) << 16 * suit;
    }
}

/* Lets every bit change about half of the others. No two words give the same result. */
PR_INLINE uint64_t mix(uint64_t word) {
    for (int i = 0; i < 3; i++)
        word = (word ^ word >> 31) * UINT64_C(0x9E3779B97F4A7C15);
    return word;
}

uint64_t pr_decision_key(const uint64_t *piles, unsigned pile_count, unsigned street) {
    uint64_t key = street;
    for (unsigned pile = 0; pile < pile_count; pile++)
        if (piles[pile])
            key = mix(mix(key + PR_WALK_PILES * (pile + 1)) ^ piles[pile]);
    return key;
}

/* The place of a key among keys that are in order, or `count` if it is not there. */
static size_t find_key(const uint64_t *keys, size_t count, uint64_t key) {
    size_t place = 0;
    for (size_t left = count; left > 1; left -= left / 2)
        place += keys[place + left / 2] <= key ? left / 2 : 0;
    return count && keys[place] == key ? place : count;
}

/* ---- The walker ---- */

void pr_log_choice(pr_choice_log *log, const pr_walk *walk, uint32_t step, uint32_t best,
                   const pr_layout *layout) {
    int32_t street = log->names.street_of[step], choice = (int32_t)best;
    if (street < 0)
        return;
    PR_ASSERT(FIRST_STREET + street < PR_WALK_PILES);
    if (walk->steps[step].kind == PR_STEP_CHOICE)
        choice = log->names.choice_of[walk->steps[step].first + best];
    if (log->hole != layout->piles[HOLE].cards) {
        log->hole = layout->piles[HOLE].cards;
        for (unsigned i = 0; i < PR_WALK_PILES; i++)
            log->first_choices[i] = -1;
    }
    if (choice == log->first_choices[street])
        return;
    unsigned pile_count = FIRST_STREET + (unsigned)street + 1;
    if (log->first_choices[street] < 0) {
        log->first_choices[street] = choice;
        pile_count = HOLE + 1;
    }
    uint64_t piles[PR_WALK_PILES];
    for (unsigned pile = 0; pile < pile_count; pile++)
        piles[pile] = layout->piles[pile].cards;
    if (log->count < log->room) {
        log->keys[log->count] = pr_decision_key(piles, pile_count, (unsigned)street);
        log->choices[log->count] = (uint16_t)choice;
    }
    log->count++;
}

/* The cards at these places of a hole. The walker counted them from the lowest, in its own suits,
 * and a joker lies above the aces. */
static uint64_t cards_at(uint64_t hole, uint32_t places, suit_order order) {
    uint64_t cards = 0;
    unsigned faces = (uint16_t)(hole | hole >> 16 | hole >> 32 | hole >> 48);
    for (; faces; faces &= faces - 1)
        for (unsigned suit = 0; suit < PR_SUITS; suit++) {
            uint64_t card = hole & UINT64_C(1) << (16 * order.at[suit] + pr_lowest_bit(faces));
            cards |= places & 1 ? card : 0;
            places >>= card != 0;
        }
    return cards;
}

bool pr_logged_choices(const pr_choice_log *log, unsigned street, int draws_from,
                       const uint64_t *piles, unsigned pile_count, size_t rounds,
                       uint64_t *choices) {
    PR_ASSERT(draws_from < (int)pile_count);
    for (size_t round = 0; round < rounds; round++) {
        uint64_t seen[PR_WALK_PILES];
        suit_order order = order_suits(piles[HOLE * rounds + round], 0);
        exchange_suits(piles + round, pile_count, rounds, order, seen);
        size_t place = find_key(log->keys, log->count, pr_decision_key(seen, pile_count, street));
        if (place == log->count)
            place = find_key(log->keys, log->count, pr_decision_key(seen, HOLE + 1, street));
        if (place == log->count)
            return false;
        choices[round] = log->choices[place];
        if (draws_from >= 0)
            choices[round] =
                cards_at(piles[(size_t)draws_from * rounds + round], log->choices[place], order);
    }
    return true;
}

/* ---- The sweep ---- */

/* How many bits hold a choice on one board: 1, 2, 4 or 8, so that none spans two bytes. */
static unsigned bits_for(const pr_node *node) {
    unsigned bits = 1;
    while (1u << bits < node->child_count)
        bits *= 2;
    PR_ASSERT(bits <= 8);
    return bits;
}

size_t pr_sweeper_keep(const pr_sweeper *sweeper, uint32_t node, uint8_t *kept) {
    PR_ASSERT(node < sweeper->node_count && sweeper->graph->nodes[node].kind == PR_NODE_CHOICE);
    size_t bits = bits_for(&sweeper->graph->nodes[node]), width = pr_sweeper_width(sweeper, node);
    for (size_t i = 0; kept && i < width; i++)
        kept[i * bits / 8] |= (uint8_t)(sweeper->spaces[node].choices[i] << i * bits % 8);
    return (width * bits + 7) / 8;
}

static unsigned kept_child(const pr_swept_start *start, uint32_t number, pr_hand board) {
    const pr_node *node = &start->graph->nodes[number];
    if (!start->kept[number])
        return 0;
    size_t bits = bits_for(node);
    size_t first_bit = bits * pr_board_tree_find(start->tree, board, node->board_size);
    unsigned byte = start->kept[number][first_bit / 8];
    return byte >> first_bit % 8 & ((1u << bits) - 1);
}

/* Goes from the root to the street's choice, and moves cards from `seen` to the board on the way.
 * Returns false if the graph ends first. */
static bool follow_round(const pr_swept_start *start, unsigned street, uint64_t *seen,
                         uint64_t *choice) {
    const pr_graph *graph = start->graph;
    pr_hand board = pr_hand_empty();
    unsigned pile = FIRST_STREET;
    for (uint32_t number = graph->node_count - 1; graph->nodes[number].child_count;) {
        const pr_node *node = &graph->nodes[number];
        unsigned child = 0;
        if (node->kind == PR_NODE_DEAL) {
            while (!seen[pile])
                if (++pile > FIRST_STREET + street)
                    return false;
            board = pr_hand_add(board, pr_set_first(seen[pile]));
            seen[pile] &= seen[pile] - 1;
        } else if (node->kind == PR_NODE_READING) {
            pr_hole hole = {pr_set_first(seen[HOLE]), pr_set_first(seen[HOLE] & (seen[HOLE] - 1))};
            child = pr_band_read(&graph->readers[node->reader], hole, board, start->tree->merged);
        } else {
            child = kept_child(start, number, board);
        }
        PR_ASSERT(child < node->child_count);
        if (start->names.street_of[number] == (int32_t)street) {
            *choice = start->names.choice_of[node->first + child];
            return true;
        }
        number = graph->children[node->first + child];
    }
    return false;
}

bool pr_swept_choices(const pr_swept_start *starts, const uint64_t *keys, size_t start_count,
                      unsigned street, const uint64_t *piles, unsigned pile_count, size_t rounds,
                      uint64_t *choices) {
    PR_ASSERT(FIRST_STREET + street < pile_count);
    for (size_t round = 0; round < rounds; round++) {
        uint64_t seen[PR_WALK_PILES];
        suit_order order =
            order_suits(piles[HOLE * rounds + round], piles[DEALER_UP * rounds + round]);
        exchange_suits(piles + round, pile_count, rounds, order, seen);
        size_t place = find_key(keys, start_count, pr_decision_key(seen, FIRST_STREET, 0));
        if (place == start_count || !follow_round(&starts[place], street, seen, &choices[round]))
            return false;
    }
    return true;
}
