#include "house/sweep/board_tree.h"

#include <stdlib.h>

enum { ALL_SUITS = (1 << PR_SUITS) - 1, FEWEST_SLOTS = 256 };

/* A hash table is kept at most two thirds full, so that a search soon meets an empty slot. */
static uint32_t room_in(uint32_t slot_count) {
    return slot_count / 3 * 2;
}

static unsigned live_suits(const pr_board_tree *tree, pr_hand board, unsigned size) {
    unsigned suits = tree->merged ? 0 : ALL_SUITS;
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        suits |=
            (unsigned)(pr_suit_length(board, suit) + tree->full_size - size >= PR_FLUSH_ON_BOARD)
            << suit;
    return suits;
}

static pr_board_key key_of(const pr_board_tree *tree, pr_hand board, unsigned size) {
    unsigned live = live_suits(tree, board, size), faces[PR_SUITS];
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        faces[suit] = live >> suit & 1 ? pr_hand_suit(board, suit) : 0;
    pr_board_key key = {.faces = (uint32_t)board.key};
    for (unsigned suit = 0; suit < PR_SUITS; suit++) {
        for (unsigned other = suit + 1; other < PR_SUITS; other++)
            if (tree->spare_suits >> suit & tree->spare_suits >> other & 1) {
                unsigned a = faces[suit], b = faces[other];
                faces[suit] = a > b ? a : b;
                faces[other] = a > b ? b : a;
            }
        key.live_cards |= (uint64_t)faces[suit] << 16 * suit;
    }
    return key;
}

/* The slot that holds this key, or the empty one where it belongs. */
static pr_board_key *slot_of(const pr_board_tree *tree, pr_board_key key) {
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = key.live_cards * odd;
    for (hash = ((hash ^ hash >> 32) + key.faces) * odd >> 40;; hash++) {
        pr_board_key *slot = &tree->slots[hash & (tree->slot_count - 1)];
        if (!slot->number || (slot->live_cards == key.live_cards && slot->faces == key.faces))
            return slot;
    }
}

uint32_t pr_board_tree_find(const pr_board_tree *tree, pr_hand board) {
    uint32_t number = slot_of(tree, key_of(tree, board, tree->full_size))->number;
    PR_ASSERT(number > 0 && number <= pr_full_boards(tree)->width);
    return number - 1;
}

static uint32_t find_or_add(pr_board_tree *tree, pr_hand board, unsigned size) {
    pr_board_key key = key_of(tree, board, size), *slot = slot_of(tree, key);
    if (!slot->number) {
        pr_tree_level *level = &tree->levels[size];
        PR_ASSERT(level->width < room_in(tree->slot_count));
        level->boards[level->width] = board;
        key.number = ++level->width;
        *slot = key;
    }
    return slot->number - 1;
}

/* Writes an edge for each face that has a card left in `suits`. Returns the end of the new
 * edges. */
static uint32_t *add_edges(pr_board_tree *tree, pr_hand board, unsigned size, unsigned suits,
                           uint32_t *edge) {
    for (unsigned faces = tree->deck; faces; faces &= faces - 1) {
        unsigned face = pr_lowest_bit(faces), copies = 0, card = 0;
        for (unsigned rest = suits; rest; rest &= rest - 1) {
            unsigned suit = pr_lowest_bit(rest);
            if (!(pr_hand_suit(board, suit) >> face & 1)) {
                copies++;
                card = 4 * face + suit;
            }
        }
        if (copies)
            *edge++ = find_or_add(tree, pr_hand_add(board, (uint8_t)card), size + 1)
                          << PR_LABEL_BITS |
                      pr_edge_label(face, suits, copies);
    }
    return edge;
}

/* Gives the level being built a hash table of this size, and room for the boards that it can hold.
 */
static bool resize(pr_board_tree *tree, pr_tree_level *level, uint32_t slot_count) {
    pr_hand *boards = realloc(level->boards, room_in(slot_count) * sizeof *boards);
    if (!boards)
        return false;
    level->boards = boards;
    pr_board_key *slots = calloc(slot_count, sizeof *slots), *old_slots = tree->slots;
    if (!slots)
        return false;
    /* While the level is empty, the old table is that of the level before, and is dropped. */
    uint32_t old_count = level->width ? tree->slot_count : 0;
    tree->slots = slots;
    tree->slot_count = slot_count;
    for (uint32_t i = 0; i < old_count; i++)
        if (old_slots[i].number)
            *slot_of(tree, old_slots[i]) = old_slots[i];
    free(old_slots);
    return true;
}

/* Makes room in a level for the children of one more board, which has at most one for each card.
 * Fails if memory runs out, or if an edge could not hold their numbers. */
static bool make_room(pr_board_tree *tree, pr_tree_level *level) {
    uint32_t needed = level->width + PR_CARDS;
    if (needed > 1u << PR_CHILD_BITS)
        return false;
    while (needed > room_in(tree->slot_count))
        if (!resize(tree, level, 2 * tree->slot_count))
            return false;
    return true;
}

/* Builds the level after that of `size` cards, and the edges that lead to it. */
static bool grow_level(pr_board_tree *tree, unsigned size) {
    pr_tree_level *level = &tree->levels[size], *next = level + 1;
    level->first_edge = calloc(level->width + 1, sizeof *level->first_edge);
    level->edges = malloc((size_t)level->width * PR_CARDS * sizeof *level->edges);
    if (!level->first_edge || !level->edges || !resize(tree, next, FEWEST_SLOTS))
        return false;
    uint32_t *edge = level->edges;
    for (uint32_t i = 0; i < level->width; i++) {
        if (!make_room(tree, next))
            return false;
        unsigned live = live_suits(tree, level->boards[i], size);
        for (unsigned rest = live; rest; rest &= rest - 1)
            edge = add_edges(tree, level->boards[i], size, 1u << pr_lowest_bit(rest), edge);
        edge = add_edges(tree, level->boards[i], size, ALL_SUITS & ~live, edge);
        level->first_edge[i + 1] = (uint32_t)(edge - level->edges);
        PR_ASSERT(level->first_edge[i + 1] - level->first_edge[i] <= PR_CARDS);
    }
    return true;
}

static bool grow_tree(pr_board_tree *tree, uint64_t known) {
    pr_hand board = pr_hand_empty();
    for (; known; known &= known - 1, tree->known_size++)
        board = pr_hand_add(board, pr_card_at(pr_lowest_bit(known)));
    pr_tree_level *root = &tree->levels[tree->known_size];
    if (!(root->boards = malloc(sizeof board)))
        return false;
    root->boards[root->width++] = board;
    for (unsigned size = tree->known_size; size < tree->full_size; size++)
        if (!grow_level(tree, size))
            return false;
    return true;
}

pr_board_tree *pr_board_tree_new(unsigned deck, unsigned full_size, uint64_t known,
                                 unsigned spare_suits, bool merged) {
    PR_ASSERT(full_size <= PR_LARGEST_BOARD && pr_count_bits(known) <= full_size);
    pr_board_tree *tree = malloc(sizeof *tree);
    if (!tree)
        return NULL;
    *tree = (pr_board_tree){
        .deck = deck, .spare_suits = spare_suits, .full_size = full_size, .merged = merged};
    if (grow_tree(tree, known))
        return tree;
    pr_board_tree_free(tree);
    return NULL;
}

uint32_t pr_board_tree_width(const pr_board_tree *tree) {
    return pr_full_boards(tree)->width;
}

size_t pr_board_tree_bytes(const pr_board_tree *tree) {
    size_t bytes = tree->slot_count * sizeof *tree->slots;
    for (unsigned size = tree->known_size; size <= tree->full_size; size++) {
        const pr_tree_level *level = &tree->levels[size];
        bytes += level->width * sizeof *level->boards;
        if (level->edges)
            bytes += (level->width + level->first_edge[level->width]) * sizeof *level->edges;
    }
    return bytes;
}

void pr_board_tree_free(pr_board_tree *tree) {
    if (!tree)
        return;
    for (unsigned size = 0; size <= PR_LARGEST_BOARD; size++) {
        free(tree->levels[size].boards);
        free(tree->levels[size].first_edge);
        free(tree->levels[size].edges);
    }
    free(tree->slots);
    free(tree);
}
