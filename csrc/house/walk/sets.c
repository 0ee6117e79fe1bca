#include "house/walk/sets.h"

typedef struct {
    unsigned deck;
    unsigned of_face[PR_FACES + 1]; /* how many cards of each face the sets now being listed have */
    uint64_t *sets;
    size_t count;
} listing;

/* Faces go from the highest down, so suits that are out of order cannot come back into order. */
static void choose_suits(listing *list, int face, uint64_t set) {
    while (face >= 0 && list->of_face[face] == 0)
        face--;
    if (face < 0) {
        if (list->sets)
            list->sets[list->count] = set;
        list->count++;
        return;
    }
    for (uint64_t suits = 1; suits < 1 << PR_SUITS; suits++) {
        if ((suits & 1) + (suits >> 1 & 1) + (suits >> 2 & 1) + (suits >> 3) != list->of_face[face])
            continue;
        uint64_t cards = (suits & 1) | (suits & 2) << 15 | (suits & 4) << 30 | (suits & 8) << 45;
        uint64_t more = set | cards << face;
        if (pr_set_class(more) == more)
            choose_suits(list, face - 1, more);
    }
}

static void choose_faces(listing *list, int face, unsigned left) {
    if (face < 0) {
        if (left == 0)
            choose_suits(list, PR_FACES, 0);
        return;
    }
    unsigned most = pr_count_bits(pr_deck_set(list->deck & 1u << face));
    for (unsigned count = 0; count <= most && count <= left; count++) {
        list->of_face[face] = count;
        choose_faces(list, face - 1, left - count);
    }
}

size_t pr_sets_up_to_suits(unsigned deck, unsigned size, uint64_t *sets) {
    listing list = {.deck = deck, .sets = sets};
    choose_faces(&list, PR_FACES, size);
    return list.count;
}

unsigned pr_class_size(uint64_t set) {
    uint64_t sorted = pr_set_class(set);
    unsigned size = PR_SUIT_ORDERS / (set & PR_JOKER_BIT ? PR_SUITS : 1), alike = 1;
    for (unsigned suit = 1; suit < PR_SUITS; suit++, sorted >>= 16) {
        alike = (uint16_t)sorted == (uint16_t)(sorted >> 16) ? alike + 1 : 1;
        size /= alike;
    }
    return size;
}
