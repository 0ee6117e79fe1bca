#include "house/walk/exclusion.h"

#include <stdlib.h>
#include <string.h>

#include "house/walk/subsets.h"
#include "rank/grades.h"

/* Holes with the same faces are solved one after another, and ask about the same few thousand sets
 * at the same rank. So a cache of rows spares most searches of the running totals. */
enum { CACHE_BITS = 16 };

/* Counts are added in fours, and sets are sorted in eights, so that a compiler can use vectors.
 * Rows are added and subtracted modulo 2^32, and the final sum is in range. */
enum { LANES = 4, BLOCK = 8, MOST_SUBSETS = 1 << PR_WALK_MOST_EXCLUDED };
_Static_assert(MOST_SUBSETS % BLOCK == 0, "the last block is whole");

typedef struct {
    uint64_t key;  /* of the set that its hands contain */
    uint32_t seat; /* 0 if the place is free */
    uint32_t row[];
} cached;

/* The subsets of the excluded cards that fit in a hand, the smallest first. */
typedef struct {
    uint64_t cards;
    int most;
    int short_count, count; /* those that leave a hand short come before those that fill it */
    pr_hand at[MOST_SUBSETS];
    int16_t faces[PR_SUITS][MOST_SUBSETS];
    uint32_t odd[MOST_SUBSETS]; /* all ones for a subset of odd size, and otherwise 0 */
} subset_list;

struct pr_excluder {
    const pr_subsets *subsets;
    const pr_reader *reader;
    size_t width, stride; /* the counts in a row, and the bytes in a place of the cache */
    char *cache;
    uint32_t *sum;
    subset_list list;

    /* For each subset joined to the part: its suits' faces in falling order, which make its key. */
    int16_t sorted[MOST_SUBSETS][PR_SUITS];
    struct {
        int subset;
        pr_running_totals totals;
    } missed[MOST_SUBSETS];
};

/* A hole is the same for each of the dealer's up cards, so its list is made only once. */
static void list_subsets(subset_list *list, uint64_t cards, int most) {
    if (list->cards == cards && list->most == most)
        return;
    pr_hand each[PR_LARGEST_DECK];
    int count = pr_set_list(cards, each), begin = 0, end = 1; /* the first is always empty */
    PR_ASSERT(count <= PR_WALK_MOST_EXCLUDED);
    for (int size = 1; size <= most; size++) {
        for (list->short_count = end; begin < list->short_count; begin++)
            for (int i = count - 1; i >= 0 && each[i].cards > list->at[begin].cards; i--, end++) {
                list->at[end] = pr_hand_join(list->at[begin], each[i]);
                list->odd[end] = ~list->odd[begin];
                for (unsigned suit = 0; suit < PR_SUITS; suit++)
                    list->faces[suit][end] = (int16_t)pr_hand_suit(list->at[end], suit);
            }
    }
    list->cards = cards;
    list->most = most;
    list->count = end;
}

PR_INLINE void order(int16_t *high, int16_t *low) {
    int16_t a = *high, b = *low;
    *high = a > b ? a : b;
    *low = a > b ? b : a;
}

/* Does what pr_set_class does, for a block of subsets at once. */
PR_INLINE void sort_block(pr_excluder *x, pr_hand part, int first) {
    int16_t faces[PR_SUITS][BLOCK];
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        for (int i = 0; i < BLOCK; i++)
            faces[suit][i] = x->list.faces[suit][first + i] | (int16_t)pr_hand_suit(part, suit);
    for (int i = 0; i < BLOCK; i++) {
        int16_t a = faces[0][i], b = faces[1][i], c = faces[2][i], d = faces[3][i];
        order(&a, &b);
        order(&c, &d);
        order(&a, &c);
        order(&b, &d);
        order(&b, &c);
        int16_t *sorted = x->sorted[first + i];
        sorted[0] = a, sorted[1] = b, sorted[2] = c, sorted[3] = d;
    }
}

PR_INLINE uint64_t key_of(const pr_excluder *x, int subset) {
    uint64_t key;
    memcpy(&key, x->sorted[subset], sizeof key);
    return key;
}

PR_INLINE cached *place_of(const pr_excluder *x, uint64_t key) {
    return (cached *)(x->cache + pr_set_hash(key, CACHE_BITS) * x->stride);
}

PR_INLINE void add_row(uint32_t *restrict sum, const uint32_t *restrict row, size_t width,
                       uint32_t odd) {
    for (size_t four = 0; four < width; four += LANES)
        for (size_t i = 0; i < LANES; i++)
            sum[four + i] += (row[four + i] ^ odd) - odd;
}

/* Adds the rows that the cache has, and lists the others. Returns how many those are. */
PR_INLINE int add_cached(pr_excluder *x, unsigned seat, uint32_t *restrict sum, size_t width) {
    int missed = 0;
    for (int i = 0, count = x->list.short_count; i < count; i++) {
        const cached *place = place_of(x, key_of(x, i));
        if (PR_UNLIKELY(place->key != key_of(x, i) || place->seat != seat))
            x->missed[missed++].subset = i;
        else
            add_row(sum, place->row, width, x->list.odd[i]);
    }
    return missed;
}

static void fill_row(const pr_reader *reader, pr_running_totals totals, unsigned seat,
                     uint32_t *row) {
    const pr_running_total *from = pr_totals_from(totals, seat);
    row[PR_ROW_BEATEN] = from[-1].hands;
    row[PR_ROW_MATCHED] = from[(from->rank == seat) - 1].hands;
    if (reader->traits) {
        memset(row + PR_ROW_BANDS, 0, reader->band_count * sizeof *row);
        for (const pr_running_total *at = totals.at; at < totals.at + totals.count; at++)
            row[PR_ROW_BANDS + reader->band_of[at->rank]] += at->hands - at[-1].hands;
        return;
    }
    for (uint32_t band = 0, before = 0; band < reader->band_count; band++) {
        bool is_last = band + 1 == reader->band_count;
        from = is_last ? totals.at + totals.count
                       : pr_totals_from(totals, reader->band_starts[band + 1]);
        row[PR_ROW_BANDS + band] = from[-1].hands - before;
        before = from[-1].hands;
    }
}

/* The table is larger than a processor's caches. All the totals are asked for before any is
 * searched, so that the waits for memory overlap. */
static void add_missed(pr_excluder *x, pr_hand part, unsigned seat, int missed) {
    for (int i = 0; i < missed; i++) {
        uint64_t set = pr_set_class(part.cards | x->list.at[x->missed[i].subset].cards);
        pr_running_totals totals = x->missed[i].totals = pr_subsets_find(x->subsets, set);
        PR_PREFETCH(totals.at);
        PR_PREFETCH(totals.at + totals.count / 2);
        PR_PREFETCH(totals.at + totals.count - 1);
    }
    for (int i = 0; i < missed; i++) {
        uint64_t key = key_of(x, x->missed[i].subset);
        cached *place = place_of(x, key);
        place->key = key;
        place->seat = seat;
        fill_row(x->reader, x->missed[i].totals, seat, place->row);
        add_row(x->sum, place->row, x->width, x->list.odd[x->missed[i].subset]);
    }
}

/* The table has no whole hands, so these are ranked. */
PR_INLINE void add_whole_hands(pr_excluder *x, pr_hand part, unsigned seat) {
    uint32_t sign = x->list.most % 2 ? UINT32_MAX : 1, beaten = 0, matched = 0;
    for (int i = x->list.short_count; i < x->list.count; i++) {
        unsigned rank =
            pr_grade_any(&x->reader->rule, x->reader->traits, pr_hand_join(part, x->list.at[i]));
        beaten += rank < seat;
        matched += rank <= seat;
        x->sum[PR_ROW_BANDS + x->reader->band_of[rank]] += sign;
    }
    x->sum[PR_ROW_BEATEN] += sign * beaten;
    x->sum[PR_ROW_MATCHED] += sign * matched;
}

const uint32_t *pr_count_excluding(pr_excluder *x, pr_hand part, int lacking, uint64_t excluded,
                                   unsigned seat) {
    PR_ASSERT(lacking > 0 && seat > 0);
    list_subsets(&x->list, excluded, lacking);
    for (int first = 0; first < x->list.short_count; first += BLOCK)
        sort_block(x, part, first);
    int missed;
    if (x->width == LANES) { /* as for a dealer's hand; the sum can then stay in a register */
        uint32_t sum[LANES] = {0};
        missed = add_cached(x, seat, sum, LANES);
        memcpy(x->sum, sum, sizeof sum);
    } else {
        memset(x->sum, 0, x->width * sizeof *x->sum);
        missed = add_cached(x, seat, x->sum, x->width);
    }
    add_missed(x, part, seat, missed);
    add_whole_hands(x, part, seat);
    return x->sum;
}

pr_excluder *pr_excluder_new(const pr_subsets *subsets, const pr_reader *reader) {
    pr_excluder *x = calloc(1, sizeof *x);
    if (!x)
        return NULL;
    x->subsets = subsets;
    x->reader = reader;
    x->width = (PR_ROW_BANDS + reader->band_count + LANES - 1) / LANES * LANES;
    x->stride = sizeof(cached) + x->width * sizeof(uint32_t);
    x->cache = calloc((size_t)1 << CACHE_BITS, x->stride);
    x->sum = malloc(x->width * sizeof *x->sum);
    if (x->cache && x->sum)
        return x;
    pr_excluder_free(x);
    return NULL;
}

void pr_excluder_free(pr_excluder *x) {
    if (!x)
        return;
    free(x->cache);
    free(x->sum);
    free(x);
}
