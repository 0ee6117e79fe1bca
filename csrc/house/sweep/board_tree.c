#include "house/sweep/board_tree.h"

#include <stdlib.h>

enum { ALL_SUITS = (1 << PR_SUITS) - 1, FEWEST_SLOTS = 256 };

/* A hash table is kept at most two thirds full, so that a search soon meets an empty slot. */
static uint32_t room_in(uint32_t slot_count) {
    return slot_count / 3 * 2;
}

/* The fewest cards of a suit with which a full board keeps it live. */
static unsigned fewest_live(const pr_board_tree *tree, unsigned suit) {
    return PR_FLUSH_ON_BOARD + (tree->weak_suits >> suit & 1);
}

static unsigned live_suits(const pr_board_tree *tree, pr_hand board, unsigned size) {
    unsigned suits = tree->merged ? 0 : ALL_SUITS, to_come = tree->full_size - size;
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        suits |= (unsigned)(pr_suit_length(board, suit) + to_come >= fewest_live(tree, suit))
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
    unsigned kept; /* the suits that may be live on those boards */
} joining;

/* A small deck may leave a level empty, and malloc(0) may return NULL, so there is a spare edge. */
static bool start_edges(pr_tree_level *level, size_t most_each) {
    level->first_edge = calloc(level->width + 1, sizeof *level->first_edge);
    level->children = malloc((level->width * most_each + 1) * sizeof *level->children);
    level->labels = malloc((level->width * most_each + 1) * sizeof *level->labels);
    return level->first_edge && level->children && level->labels;
}

static void add_edge(const joining *join, pr_hand child, unsigned live, unsigned label) {
    pr_tree_level *from = join->from;
    from->children[from->edge_count] = find_or_add(join->tree, join->to, child, live);
    from->labels[from->edge_count++] = (uint16_t)label;
}

/* Adds an edge for each face that has a card left in `suits`. The card that stands for them is of
 * the board's shortest suit, so that a plain board does not look like a flush. */
static void add_edges(const joining *join, pr_hand board, unsigned suits) {
    for (unsigned faces = join->tree->deck; faces; faces &= faces - 1) {
        unsigned face = pr_lowest_bit(faces), copies = 0, shortest = 0;
        for (unsigned rest = suits; rest; rest &= rest - 1) {
            unsigned suit = pr_lowest_bit(rest);
            if (pr_hand_suit(board, suit) >> face & 1)
                continue;
            if (!copies++ || pr_suit_length(board, suit) < pr_suit_length(board, shortest))
                shortest = suit;
        }
        if (!copies)
            continue;
        pr_hand child = pr_hand_add(board, (uint8_t)(4 * face + shortest));
        unsigned live = live_suits(join->tree, child, join->size) & join->kept;
        add_edge(join, child, live, pr_edge_label(face, suits, copies));
    }
}

/* Fills `levels` from one board of `size` cards up to the boards of `last_size`, by dealing cards
 * of `suits`. Only the `kept` suits can be live. */
static bool grow_levels(const pr_board_tree *tree, pr_tree_level *levels, pr_hand root,
                        unsigned last_size, unsigned suits, unsigned kept) {
    unsigned size = pr_count_bits(root.cards);
    if (!make_room(&levels[size]))
        return false;
    find_or_add(tree, &levels[size], root, live_suits(tree, root, size) & kept);
    for (; size < last_size; size++) {
        pr_tree_level *level = &levels[size];
        joining join = {tree, level, level + 1, size + 1, kept};
        if (!start_edges(level, kept ? PR_CARDS : PR_FACES))
            return false;
        for (uint32_t i = 0; i < level->width; i++) {
            if (!make_room(join.to))
                return false;
            unsigned live = live_suits(tree, level->boards[i], size) & kept;
            for (unsigned rest = live; rest; rest &= rest - 1)
                add_edges(&join, level->boards[i], 1u << pr_lowest_bit(rest));
            add_edges(&join, level->boards[i], suits & ~live);
            level->first_edge[i + 1] = level->edge_count;
            PR_ASSERT(level->first_edge[i + 1] - level->first_edge[i] <= PR_CARDS);
        }
    }
    return true;
}

/* Adds a grid's boards to the end of its level. */
static bool fill_grid(const pr_board_tree *tree, pr_tree_level *level, pr_grid *grid) {
    grid->first = level->width;
    for (uint32_t row = 0; row < grid->rows->width; row++)
        for (uint32_t column = 0; column < grid->columns->width; column++) {
            if (!make_room(level))
                return false;
            pr_hand board = pr_hand_join(grid->rows->boards[row], grid->columns->boards[column]);
            find_or_add(tree, level, board, grid->suit);
        }
    PR_ASSERT(level->width == grid->first + grid->rows->width * grid->columns->width);
    return true;
}

/* Makes the grids of one suit, or the plain ones if `suit` is 4. Each size lists its grids in one
 * order, and a suit's come in order of their number of other cards. */
static bool add_grids(pr_board_tree *tree, unsigned suit) {
    unsigned full_size = tree->full_size, set = 1u << suit & ALL_SUITS;
    if (set && fewest_live(tree, suit) > full_size)
        return true;
    unsigned most_others = set ? full_size - fewest_live(tree, suit) : full_size;
    pr_tree_level *rows = tree->rows[suit], *columns = tree->columns[suit];
    if (!grow_levels(tree, rows, pr_hand_empty(), set ? full_size : 0, set, 0) ||
        !grow_levels(tree, columns, pr_hand_empty(), most_others, ALL_SUITS & ~set, 0))
        return false;
    for (unsigned others = 0; others <= (set ? most_others : 0); others++, tree->grid_count++)
        for (unsigned size = full_size - PR_CARDS_BY_PARTS; size <= full_size; size++) {
            PR_ASSERT(tree->grid_count < PR_MOST_GRIDS);
            pr_grid *grid = &tree->grids[size][tree->grid_count];
            unsigned suited = set ? size - others : 0;
            *grid =
                (pr_grid){.rows = &rows[suited], .columns = &columns[size - suited], .suit = set};
            if (size < full_size) {
                const pr_grid *next = &tree->grids[size + 1][tree->grid_count];
                grid->after_suited = set ? next : NULL;
                grid->after_other = !set ? next : others < most_others ? next + 1 : NULL;
            }
            if (!fill_grid(tree, size < full_size ? &tree->parts[size] : &tree->levels[size], grid))
                return false;
        }
    return true;
}

/* Makes the edges from each board of one size to its parts. */
static bool join_parts(pr_board_tree *tree, unsigned size) {
    const pr_tree_level *level = &tree->levels[size];
    joining join = {tree, &tree->sums[size], &tree->parts[size], size, ALL_SUITS};
    join.from->width = level->width;
    if (!start_edges(join.from, 1 + PR_SUITS))
        return false;
    unsigned once = pr_edge_label(0, 0, 1); /* it has no suits, so no seen card affects it */
    for (uint32_t i = 0; i < level->width; i++) {
        add_edge(&join, level->boards[i], 0, once);
        for (unsigned rest = live_suits(tree, level->boards[i], size); rest; rest &= rest - 1)
            add_edge(&join, level->boards[i], 1u << pr_lowest_bit(rest), once);
        join.from->first_edge[i + 1] = join.from->edge_count;
    }
    return true;
}

static bool grow_parts(pr_board_tree *tree) {
    if (!add_grids(tree, PR_SUITS))
        return false;
    unsigned later_spares = tree->spare_suits & (tree->spare_suits - 1); /* the first serves all */
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        if (!(later_spares >> suit & 1) && !add_grids(tree, suit))
            return false;
    const pr_tree_level *full = pr_full_boards(tree);
    if (!(tree->plain_of = malloc(full->width * sizeof *tree->plain_of)))
        return false;
    for (uint32_t i = 0; i < full->width; i++)
        tree->plain_of[i] = find(full, key_of(tree, full->boards[i], 0));
    for (unsigned lacking = 1; lacking <= PR_CARDS_BY_PARTS; lacking++)
        if (!join_parts(tree, tree->full_size - lacking))
            return false;
    return true;
}

static bool grow_tree(pr_board_tree *tree, uint64_t known) {
    pr_hand board = pr_hand_empty();
    for (; known; known &= known - 1, tree->known_size++)
        board = pr_hand_add(board, pr_card_at(pr_lowest_bit(known)));
    /* With known cards a plain board may not exist, and the tree is small anyway. */
    bool has_parts = tree->merged && !tree->known_size && tree->full_size >= PR_FLUSH_ON_BOARD;
    if (!has_parts)
        tree->weak_suits = 0;
    return grow_levels(tree, tree->levels, board, tree->full_size - has_parts, ALL_SUITS,
                       ALL_SUITS) &&
           (!has_parts || grow_parts(tree));
}

pr_board_tree *pr_board_tree_new(unsigned deck, unsigned full_size, uint64_t known,
                                 unsigned spare_suits, unsigned weak_suits, bool merged) {
    PR_ASSERT(full_size <= PR_LARGEST_BOARD && pr_count_bits(known) <= full_size);
    pr_board_tree *tree = malloc(sizeof *tree);
    if (!tree)
        return NULL;
    *tree = (pr_board_tree){.deck = deck,
                            .spare_suits = spare_suits,
                            .weak_suits = weak_suits,
                            .full_size = full_size,
                            .merged = merged};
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
    free(level->first_edge);
    free(level->children);
    free(level->labels);
}

void pr_board_tree_free(pr_board_tree *tree) {
    if (!tree)
        return;
    for (unsigned size = 0; size <= PR_LARGEST_BOARD; size++) {
        free_level(&tree->levels[size]);
        for (unsigned suit = 0; suit <= PR_SUITS; suit++) {
            free_level(&tree->rows[suit][size]);
            free_level(&tree->columns[suit][size]);
        }
    }
    for (unsigned size = 0; size < PR_LARGEST_BOARD; size++) {
        free_level(&tree->parts[size]);
        free_level(&tree->sums[size]);
    }
    free(tree->plain_of);
    free(tree);
}
