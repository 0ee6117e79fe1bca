/* The table is built from the largest sets down. A hand that contains a set, and has k cards more,
 * also contains k of the sets that are one card larger. So a set's counts are the sum of theirs,
 * over k. Only the sets that lack one card ever rank a hand. */
#include "house/walk/subsets.h"

#include <stdlib.h>

#include "rank/grades.h"

/* With traits, a "rank" in this file is a grade of 16 bits. */
enum { MOST_VALUES = 1 << 16, FIRST_ROOM = 1 << 17 };
_Static_assert(FIRST_ROOM > MOST_VALUES + 2, "doubling the room makes enough for any set");
_Static_assert(PR_CHOOSE_7((uint64_t)PR_LARGEST_DECK) * PR_MOST_CARDS <= UINT32_MAX,
               "a sum of counts of hands has 32 bits");

/* A slot is free if `count` is 0. */
typedef struct {
    uint64_t set;
    uint32_t first, count;
} slot;

struct pr_subsets {
    slot *slots; /* an open hash table, at most half full */
    unsigned slot_bits;
    pr_running_total *totals;
    size_t used, room;
};

/* Hands by rank. Most sets have few ranks, so a bit marks each one that is in use. */
typedef struct {
    uint32_t hands[MOST_VALUES];
    uint64_t in_use[MOST_VALUES / 64];
    unsigned words; /* of `in_use`, that any rank can reach */
} tally;

static slot *slot_of(const pr_subsets *subsets, uint64_t set) {
    size_t place = pr_set_hash(set, subsets->slot_bits);
    while (subsets->slots[place].count && subsets->slots[place].set != set)
        place = (place + 1) & (((size_t)1 << subsets->slot_bits) - 1);
    return &subsets->slots[place];
}

pr_running_totals pr_subsets_find(const pr_subsets *subsets, uint64_t set) {
    const slot *found = slot_of(subsets, set);
    PR_ASSERT(found->count > 0);
    return (pr_running_totals){subsets->totals + found->first, found->count};
}

static void add(tally *sum, unsigned rank, uint32_t hands) {
    PR_ASSERT(rank / 64 < sum->words);
    sum->hands[rank] += hands;
    sum->in_use[rank / 64] |= UINT64_C(1) << rank % 64;
}

static void add_totals(tally *sum, pr_running_totals totals) {
    for (uint32_t i = 0, before = 0; i < totals.count; before = totals.at[i++].hands)
        add(sum, totals.at[i].rank, totals.at[i].hands - before);
}

/* Stores a set's totals, each hand of which `sum` has counted `times` times, and empties `sum`. */
static bool store(pr_subsets *subsets, uint64_t set, tally *sum, unsigned times) {
    if (subsets->room - subsets->used < MOST_VALUES + 2) {
        size_t room = subsets->room ? 2 * subsets->room : FIRST_ROOM;
        pr_running_total *totals = realloc(subsets->totals, room * sizeof *totals);
        if (!totals)
            return false;
        subsets->totals = totals;
        subsets->room = room;
    }
    subsets->totals[subsets->used++] = (pr_running_total){0, 0};
    size_t first = subsets->used;
    uint32_t hands = 0;
    for (unsigned word = 0; word < sum->words; word++)
        for (; sum->in_use[word]; sum->in_use[word] &= sum->in_use[word] - 1) {
            unsigned rank = 64 * word + pr_lowest_bit(sum->in_use[word]);
            hands += sum->hands[rank];
            sum->hands[rank] = 0;
            subsets->totals[subsets->used++] = (pr_running_total){rank, hands / times};
        }
    subsets->totals[subsets->used] = (pr_running_total){0, 0};
    PR_ASSERT(subsets->used <= UINT32_MAX);
    *slot_of(subsets, set) = (slot){set, (uint32_t)first, (uint32_t)(subsets->used - first)};
    return true;
}

static bool fill(pr_subsets *subsets, unsigned deck, const pr_rule *rule, uint32_t traits,
                 unsigned hand_size, uint64_t *sets, tally *sum) {
    sum->words = (traits | PR_RULE_MOST_RANKS) / 64 + 1;
    for (unsigned lacking = 1; lacking <= hand_size; lacking++) {
        size_t count = pr_sets_up_to_suits(deck, hand_size - lacking, sets);
        for (size_t i = 0; i < count; i++) {
            pr_hand hand = pr_set_hand(sets[i]);
            for (uint64_t left = pr_deck_set(deck) & ~sets[i]; left; left &= left - 1) {
                pr_hand more = pr_hand_add(hand, pr_set_first(left));
                if (lacking == 1)
                    add(sum, pr_grade_any(rule, traits, more), 1);
                else
                    add_totals(sum, pr_subsets_find(subsets, pr_set_class(more.cards)));
            }
            if (!store(subsets, sets[i], sum, lacking))
                return false;
        }
    }
    return true;
}

pr_subsets *pr_subsets_new(unsigned deck, const pr_rule *rule, uint32_t traits,
                           unsigned hand_size) {
    PR_ASSERT(traits < MOST_VALUES);
    PR_ASSERT(hand_size <= PR_MOST_CARDS && hand_size <= pr_count_bits(pr_deck_set(deck)));
    pr_subsets *subsets = calloc(1, sizeof *subsets);
    if (!subsets)
        return NULL;
    size_t classes = 0;
    for (unsigned size = 0; size < hand_size; size++)
        classes += pr_sets_up_to_suits(deck, size, NULL);
    while ((size_t)1 << subsets->slot_bits < 2 * classes)
        subsets->slot_bits++;
    subsets->slots = calloc((size_t)1 << subsets->slot_bits, sizeof(slot));
    uint64_t *sets = malloc(classes * sizeof *sets);
    tally *sum = calloc(1, sizeof *sum);
    if (!subsets->slots || !sets || !sum ||
        !fill(subsets, deck, rule, traits, hand_size, sets, sum)) {
        pr_subsets_free(subsets);
        subsets = NULL;
    }
    free(sets);
    free(sum);
    return subsets;
}

void pr_subsets_free(pr_subsets *subsets) {
    if (!subsets)
        return;
    free(subsets->slots);
    free(subsets->totals);
    free(subsets);
}
