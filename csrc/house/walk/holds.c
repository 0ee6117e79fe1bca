/* The hands that a draw can make are those that contain the hold and none of the discards. So their
 * payoffs follow by inclusion and exclusion from one sum for each class of holds: that of all the
 * hands which contain such a hold. The holes are also every hand that there is. */
#include "api/holds.h"

#include <stdlib.h>

#include "house/walk/finish.h"

enum { MOST_DISCARDS = 1 << PR_HOLDS_MOST_CARDS, SLOT_BITS = 17 };

struct pr_holds {
    unsigned hole_size;
    size_t hole_count, class_count;
    uint64_t *holes;
    /* By hole, and then by the places that are discarded, as in walk.h: the class of what is kept.
     * To keep the whole hole is no class, so that entry is unused. */
    uint16_t (*classes)[MOST_DISCARDS];
    uint8_t class_sizes[UINT16_MAX + 1];
};

/* A hash table of the classes. A slot is free if its number is 0. */
typedef struct {
    uint64_t set;
    uint32_t number; /* 1 more than the class's */
} slot;

static uint16_t class_of(pr_holds *holds, slot *slots, uint64_t kept) {
    uint64_t set = pr_set_class(kept);
    size_t place = pr_set_hash(set, SLOT_BITS);
    while (slots[place].number && slots[place].set != set)
        place = (place + 1) % (1 << SLOT_BITS);
    if (!slots[place].number) {
        PR_ASSERT(holds->class_count <= UINT16_MAX);
        holds->class_sizes[holds->class_count] = (uint8_t)pr_class_size(set);
        slots[place] = (slot){set, (uint32_t)++holds->class_count};
    }
    return (uint16_t)(slots[place].number - 1);
}

static void list_holds(pr_holds *holds, slot *slots, size_t hole) {
    uint64_t kept[MOST_DISCARDS] = {holds->holes[hole]};
    unsigned count = 1;
    for (unsigned face = 0; face <= PR_FACES; face++)
        for (uint64_t left = kept[0] & pr_deck_set(1u << face); left; left &= left - 1, count *= 2)
            for (unsigned places = 0; places < count; places++) {
                PR_ASSERT(count + places < MOST_DISCARDS);
                kept[count + places] = kept[places] ^ (left & (0 - left));
                holds->classes[hole][count + places] = class_of(holds, slots, kept[count + places]);
            }
}

pr_holds *pr_holds_new(unsigned deck, unsigned hole_size) {
    PR_ASSERT(hole_size >= 1 && hole_size <= PR_HOLDS_MOST_CARDS);
    pr_holds *holds = calloc(1, sizeof *holds);
    if (!holds)
        return NULL;
    holds->hole_size = hole_size;
    holds->hole_count = pr_sets_up_to_suits(deck, hole_size, NULL);
    holds->holes = malloc(holds->hole_count * sizeof *holds->holes);
    holds->classes = calloc(holds->hole_count, sizeof *holds->classes);
    slot *slots = calloc(1 << SLOT_BITS, sizeof *slots);
    if (holds->holes && holds->classes && slots) {
        pr_sets_up_to_suits(deck, hole_size, holds->holes);
        for (size_t hole = 0; hole < holds->hole_count; hole++)
            list_holds(holds, slots, hole);
    } else {
        pr_holds_free(holds);
        holds = NULL;
    }
    free(slots);
    return holds;
}

void pr_holds_free(pr_holds *holds) {
    if (!holds)
        return;
    free(holds->holes);
    free(holds->classes);
    free(holds);
}

/* One paytable's figures. */
typedef struct {
    const pr_holds *holds;
    const pr_walk *walk;
    const pr_step *draw;
    const pr_reader *reader;
    const int64_t *payoffs;
    uint16_t *bands; /* of each hole */
    uint32_t *hands; /* by [class][band]: those that contain a hold of the class */
    int64_t *sums;   /* by class: the payoffs of those hands */
    /* By [class][size of discard]: how many times those hands count among the best draws. */
    int64_t (*times)[PR_HOLDS_MOST_CARDS + 1];
} pricing;

static const pr_edge *edge_for(const pricing *p, unsigned discarded) {
    PR_ASSERT(discarded < p->draw->edge_count);
    return &p->walk->edges[p->draw->first + discarded];
}

static void count_hands(pricing *p) {
    const pr_holds *holds = p->holds;
    size_t band_count = p->reader->band_count;
    for (size_t hole = 0; hole < holds->hole_count; hole++) {
        unsigned value = pr_read_hand(p->reader, pr_set_hand(holds->holes[hole]), pr_hand_empty());
        unsigned weight = pr_class_size(holds->holes[hole]);
        p->bands[hole] = p->reader->band_of[value];
        uint32_t *hands = p->hands + p->bands[hole];
        for (unsigned places = 1; places < 1u << holds->hole_size; places++)
            hands[holds->classes[hole][places] * band_count] += weight;
    }
    /* So far, a class has the hands of all its holds together. */
    for (size_t class = 0; class < holds->class_count; class ++)
        for (size_t band = 0; band < band_count; band++) {
            uint32_t *hands = &p->hands[class * band_count + band];
            *hands /= holds->class_sizes[class];
            p->sums[class] += *hands * p->payoffs[band];
        }
}

/* The discards that are on offer, in the order in which the first of equals is taken. */
typedef struct {
    unsigned count;
    struct {
        unsigned places, size;
        int64_t scale;
    } at[MOST_DISCARDS];
} discard_list;

static void list_discards(const pricing *p, discard_list *list) {
    list->count = 0;
    for (unsigned size = 0; size < p->draw->edge_count; size++)
        for (unsigned places = 0; places < 1u << p->holds->hole_size; places++)
            if (pr_count_bits(places) == size) {
                list->at[list->count].places = places;
                list->at[list->count].size = size;
                list->at[list->count++].scale = edge_for(p, size)->scale;
            }
}

/* The place in the list of a hole's best discard. */
static unsigned best_discard(const pricing *p, const discard_list *list, size_t hole) {
    int64_t values[MOST_DISCARDS];
    for (unsigned places = 0; places < MOST_DISCARDS; places++)
        values[places] = p->sums[p->holds->classes[hole][places]];
    values[0] = p->payoffs[p->bands[hole]];
    /* For each card in turn, a draw that discards it loses the hands that still hold it. */
    for (unsigned card = 1; card < MOST_DISCARDS; card *= 2)
        for (unsigned first = 0; first < MOST_DISCARDS; first += 2 * card)
            for (unsigned places = first; places < first + card; places++)
                values[places + card] -= values[places];
    unsigned best = 0;
    int64_t most = INT64_MIN;
    for (unsigned i = 0; i < list->count; i++) {
        int64_t value = values[list->at[i].places] * list->at[i].scale;
        best = value > most ? i : best;
        most = value > most ? value : most;
    }
    return best;
}

static void follow_holes(pricing *p, uint64_t *deals) {
    const pr_holds *holds = p->holds;
    discard_list list;
    list_discards(p, &list);
    int64_t signs[MOST_DISCARDS] = {1}; /* -1 for an odd number of places */
    for (unsigned places = 1; places < MOST_DISCARDS; places++)
        signs[places] = -signs[places & (places - 1)];
    for (size_t hole = 0; hole < holds->hole_count; hole++) {
        unsigned best = best_discard(p, &list, hole), discard = list.at[best].places;
        unsigned size = list.at[best].size;
        int64_t weight = pr_class_size(holds->holes[hole]) * list.at[best].scale;
        for (unsigned places = discard; places; places = (places - 1) & discard)
            p->times[holds->classes[hole][places]][size] += signs[discard ^ places] * weight;
        uint64_t *ended = deals + p->walk->steps[edge_for(p, size)->step].first;
        ended[p->bands[hole]] += (uint64_t)(signs[discard] * weight);
    }
    /* A count may wrap around on the way, but ends in range. */
    size_t band_count = p->reader->band_count;
    for (unsigned size = 1; size < p->draw->edge_count; size++) {
        uint64_t *ended = deals + p->walk->steps[edge_for(p, size)->step].first;
        for (size_t class = 0; class < holds->class_count; class ++)
            for (size_t band = 0; band < band_count; band++)
                ended[band] +=
                    (uint64_t)p->times[class][size] * p->hands[class * band_count + band];
    }
}

bool pr_holds_follow(const pr_holds *holds, const pr_walk *walk, uint64_t *deals) {
    pricing p = {.holds = holds, .walk = walk, .draw = &walk->steps[walk->step_count - 1]};
    const pr_step *finish = &walk->steps[edge_for(&p, 0)->step];
    p.reader = &walk->readers[finish->reader];
    p.payoffs = walk->payoffs + finish->first;
    PR_ASSERT(p.draw->kind == PR_STEP_DISCARD && finish->kind == PR_STEP_FINISH);
    PR_ASSERT(p.draw->edge_count <= holds->hole_size + 1);
    PR_ASSERT(p.reader->band_count <= PR_HOLDS_MOST_BANDS);
    p.bands = malloc(holds->hole_count * sizeof *p.bands);
    p.hands = calloc(holds->class_count * p.reader->band_count, sizeof *p.hands);
    p.sums = calloc(holds->class_count, sizeof *p.sums);
    p.times = calloc(holds->class_count, sizeof *p.times);
    bool enough = p.bands && p.hands && p.sums && p.times;
    if (enough) {
        count_hands(&p);
        follow_holes(&p, deals);
    }
    free(p.bands);
    free(p.hands);
    free(p.sums);
    free(p.times);
    return enough;
}
