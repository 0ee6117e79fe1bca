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

static pr_board_key key_of(const pr_board_tree *tree, pr_hand board, unsigned live) {
    unsigned faces[PR_SUITS];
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
static pr_board_key *slot_of(const pr_tree_level *level, pr_board_key key) {
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = key.live_cards * odd;
    for (hash = ((hash ^ hash >> 32) + key.faces) * odd >> 40;; hash++) {
        pr_board_key *slot = &level->slots[hash & (level->slot_count - 1)];
        if (!slot->number || (slot->live_cards == key.live_cards && slot->faces == key.faces))
            return slot;
    }
}

static uint32_t find(const pr_tree_level *level, pr_board_key key) {
    uint32_t number = slot_of(level, key)->number;
    PR_ASSERT(number > 0 && number <= level->width);
    return number - 1;
}

uint32_t pr_board_tree_find(const pr_board_tree *tree, pr_hand board, unsigned size) {
    PR_ASSERT(size >= tree->known_size && size <= tree->full_size);
    return find(&tree->levels[size], key_of(tree, board, live_suits(tree, board, size)));
}

static uint32_t find_or_add(const pr_board_tree *tree, pr_tree_level *level, pr_hand board,
                            unsigned live) {
    pr_board_key key = key_of(tree, board, live), *slot = slot_of(level, key);
    if (!slot->number) {
        PR_ASSERT(level->width < room_in(level->slot_count));
        level->boards[level->width] = board;
        key.number = ++level->width;
        *slot = key;
    }
    return slot->number - 1;
}

/* Gives a level a hash table of this size, and room for the boards that the table can hold. */
static bool resize(pr_tree_level *level, uint32_t slot_count) {
    pr_hand *boards = realloc(level->boards, room_in(slot_count) * sizeof *boards);
    if (!boards)
        return false;
    level->boards = boards;
    pr_board_key *slots = calloc(slot_count, sizeof *slots), *old_slots = level->slots;
    if (!slots)
        return false;
    uint32_t old_count = level->slot_count;
    level->slots = slots;
    level->slot_count = slot_count;
    for (uint32_t i = 0; i < old_count; i++)
        if (old_slots[i].number)
            *slot_of(level, old_slots[i]) = old_slots[i];
    free(old_slots);
    return true;
}

/* Makes room in a level for the children of one more board, which has at most one for each card. */
static bool make_room(pr_tree_level *level) {
    while (level->width + PR_CARDS > room_in(level->slot_count))
        if (!resize(level, level->slot_count ? 2 * level->slot_count : FEWEST_SLOTS))
            return false;
    return true;
}

/* The edges from one level to another, while they are being made. */
typedef struct {
    const pr_board_tree *tree;
    pr_tree_level *from, *to;
    unsigned size; /* of the boards that they lead to */
} joining;

static bool start_edges(pr_tree_level *level, size_t most_each) {
    level->first_edge = calloc(level->width + 1, sizeof *level->first_edge);
    level->children = malloc(level->width * most_each * sizeof *level->children);
    level->labels = malloc(level->width * most_each * sizeof *level->labels);
    return level->first_edge && level->children && level->labels;
}

static void free_edges(pr_tree_level *level) {
    free(level->first_edge);
    free(level->children);
    free(level->labels);
    level->first_edge = level->children = NULL;
    level->labels = NULL;
    level->edge_count = 0;
}

static void add_edge(const joining *join, pr_hand child, unsigned live, unsigned label) {
    pr_tree_level *from = join->from;
    from->children[from->edge_count] = find_or_add(join->tree, join->to, child, live);
    from->labels[from->edge_count++] = (uint16_t)label;
}

/* Adds an edge for each face that has a card left in `suits`. Only the `kept` suits can be live
 * afterwards. If that is a single suit, its part has no edge for a card which leaves it dead. */
static void add_edges(const joining *join, pr_hand board, unsigned suits, unsigned kept) {
    for (unsigned faces = join->tree->deck; faces; faces &= faces - 1) {
        unsigned face = pr_lowest_bit(faces), copies = 0, card = 0;
        for (unsigned rest = suits; rest; rest &= rest - 1) {
            unsigned suit = pr_lowest_bit(rest);
            if (!(pr_hand_suit(board, suit) >> face & 1)) {
                copies++;
                card = 4 * face + suit;
            }
        }
        if (!copies)
            continue;
        pr_hand child = pr_hand_add(board, (uint8_t)card);
        unsigned live = live_suits(join->tree, child, join->size) & kept;
        if (live || pr_count_bits(kept) != 1)
            add_edge(join, child, live, pr_edge_label(face, suits, copies));
    }
}

/* Builds the level after that of `size` cards, and the edges that lead to it. */
static bool grow_level(pr_board_tree *tree, unsigned size) {
    pr_tree_level *level = &tree->levels[size];
    joining join = {tree, level, level + 1, size + 1};
    if (!start_edges(level, PR_CARDS))
        return false;
    for (uint32_t i = 0; i < level->width; i++) {
        if (!make_room(join.to))
            return false;
        unsigned live = live_suits(tree, level->boards[i], size);
        for (unsigned rest = live; rest; rest &= rest - 1)
            add_edges(&join, level->boards[i], 1u << pr_lowest_bit(rest), ALL_SUITS);
        add_edges(&join, level->boards[i], ALL_SUITS & ~live, ALL_SUITS);
        level->first_edge[i + 1] = level->edge_count;
        PR_ASSERT(level->first_edge[i + 1] - level->first_edge[i] <= PR_CARDS);
    }
    return true;
}

/* Lists the parts of the boards of one size, and the edges from each board to its own. */
static bool list_parts(pr_board_tree *tree, unsigned size) {
    const pr_tree_level *level = &tree->levels[size];
    joining join = {tree, &tree->sums[size], &tree->parts[size], size};
    join.from->width = level->width;
    if (!start_edges(join.from, 1 + PR_SUITS))
        return false;
    unsigned once = pr_edge_label(0, 0, 1); /* it has no suits, so no seen card affects it */
    for (uint32_t i = 0; i < level->width; i++) {
        if (!make_room(join.to))
            return false;
        add_edge(&join, level->boards[i], 0, once);
        for (unsigned rest = live_suits(tree, level->boards[i], size); rest; rest &= rest - 1)
            add_edge(&join, level->boards[i], 1u << pr_lowest_bit(rest), once);
        join.from->first_edge[i + 1] = join.from->edge_count;
    }
    return true;
}

/* The set of the one suit that a part is for, or 0 if it is for the faces. */
static unsigned suit_of_part(const pr_board_tree *tree, unsigned size, uint32_t place) {
    pr_hand board = tree->parts[size].boards[place];
    for (unsigned rest = live_suits(tree, board, size); rest; rest &= rest - 1) {
        unsigned suit = 1u << pr_lowest_bit(rest);
        if (find(&tree->parts[size], key_of(tree, board, suit)) == place)
            return suit;
    }
    return 0;
}

/* Gives the parts of one size their edges. All that these lead to must be in `next` already. */
static bool join_parts(pr_board_tree *tree, unsigned size, pr_tree_level *next) {
    pr_tree_level *parts = &tree->parts[size];
    joining join = {tree, parts, next, size + 1};
    if (!start_edges(parts, 2 * PR_FACES))
        return false;
    for (uint32_t i = 0; i < parts->width; i++) {
        unsigned suit = suit_of_part(tree, size, i);
        add_edges(&join, parts->boards[i], suit, suit);
        add_edges(&join, parts->boards[i], ALL_SUITS & ~suit, suit);
        parts->first_edge[i + 1] = parts->edge_count;
    }
    return true;
}

static bool grow_parts(pr_board_tree *tree) {
    pr_tree_level *next = &tree->levels[tree->full_size];
    if (!(tree->plain_of = malloc(next->width * sizeof *tree->plain_of)))
        return false;
    for (uint32_t i = 0; i < next->width; i++)
        tree->plain_of[i] = find(next, key_of(tree, next->boards[i], 0));
    for (unsigned lacking = 1; lacking <= PR_CARDS_BY_PARTS; lacking++) {
        unsigned size = tree->full_size - lacking;
        if (!list_parts(tree, size) || !join_parts(tree, size, next))
            return false;
        next = &tree->parts[size];
    }
    free_edges(&tree->levels[tree->full_size - 1]); /* the last card is always dealt by parts */
    return true;
}

static bool grow_tree(pr_board_tree *tree, uint64_t known) {
    pr_hand board = pr_hand_empty();
    for (; known; known &= known - 1, tree->known_size++)
        board = pr_hand_add(board, pr_card_at(pr_lowest_bit(known)));
    pr_tree_level *root = &tree->levels[tree->known_size];
    if (!make_room(root))
        return false;
    find_or_add(tree, root, board, live_suits(tree, board, tree->known_size));
    for (unsigned size = tree->known_size; size < tree->full_size; size++)
        if (!grow_level(tree, size))
            return false;
    /* With known cards a plain board may not exist, and the tree is small anyway. */
    bool has_parts = tree->merged && !tree->known_size && tree->full_size >= PR_FLUSH_ON_BOARD;
    return !has_parts || grow_parts(tree);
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

static size_t level_bytes(const pr_tree_level *level) {
    size_t boards = level->boards ? level->width : 0;
    size_t firsts = level->first_edge ? level->width : 0;
    return boards * sizeof *level->boards + level->slot_count * sizeof *level->slots +
           firsts * sizeof *level->first_edge +
           level->edge_count * (sizeof *level->children + sizeof *level->labels);
}

size_t pr_board_tree_bytes(const pr_board_tree *tree) {
    size_t bytes = 0;
    for (unsigned size = 0; size <= PR_LARGEST_BOARD; size++)
        bytes += level_bytes(&tree->levels[size]);
    for (unsigned size = 0; size < PR_LARGEST_BOARD; size++)
        bytes += level_bytes(&tree->parts[size]) + level_bytes(&tree->sums[size]);
    return bytes + (tree->plain_of ? pr_board_tree_width(tree) * sizeof *tree->plain_of : 0);
}

static void free_level(pr_tree_level *level) {
    free(level->boards);
    free(level->slots);
    free_edges(level);
}

void pr_board_tree_free(pr_board_tree *tree) {
    if (!tree)
        return;
    for (unsigned size = 0; size <= PR_LARGEST_BOARD; size++)
        free_level(&tree->levels[size]);
    for (unsigned size = 0; size < PR_LARGEST_BOARD; size++) {
        free_level(&tree->parts[size]);
        free_level(&tree->sums[size]);
    }
    free(tree->plain_of);
    free(tree);
}
