/* The tables of every ranking. Each is computed when a rule first needs it, and never changes.
 * Until then its memory is untouched, and so costs nothing. */
#ifndef PR_RANK_RANKINGS_H
#define PR_RANK_RANKINGS_H

#include "api/rankings.h"
#include "rank/evaluator.h"

enum {
    PR_FACE_PAIRS = PR_CHOOSE_2(PR_FACES + 1),
    PR_PAIRS_ROW = 96, /* the pairs of faces, padded to whole cache lines */
    /* All choices of up to five faces, less five of a kind. */
    PR_BOARD_PATTERNS = PR_CHOOSE_5(PR_FACES + 5) - PR_FACES,
};
_Static_assert(PR_FACE_PAIRS <= PR_PAIRS_ROW, "a row holds every pair of faces");

/* 200 KB for each ranking. */
typedef struct {
    int count;
    unsigned lowest_straight_flush;
    /* Added to the four counts of suits, it carries to 8 each count that fills a hand. */
    unsigned flush_carry;
    uint32_t hands[PR_ROYAL_FLUSH];
    /* The best rank in a pattern of up to seven cards, if suits are ignored. */
    uint16_t by_pattern[PR_PATTERNS(PR_FACES)];
    /* The best flush in a set of faces of one suit, or 0. In badugi it is instead the rank of a set
     * of faces of different suits. */
    uint16_t by_set[1 << PR_FACES];
} pr_ranking_tables;

/* The best rank that two hole cards make with three of a board, if suits are ignored. It is indexed
 * by the board's pattern and then by the pair of faces. 1.6 MB for each ranking that has one. */
typedef uint16_t pr_pairs_table[PR_BOARD_PATTERNS][PR_PAIRS_ROW];

/* The rankings up to ace to five have such a table. */
enum { PR_PAIRS_TABLES = PR_RANKING_ACE_TO_FIVE + 1 };

struct pr_rankings {
    _Alignas(64) pr_pairs_table pairs[PR_PAIRS_TABLES];
    pr_ranking_tables of[PR_RANKINGS];
    /* Like the evaluator's `row`, but for all patterns of up to seven cards, and of up to five. */
    int32_t pattern_row[PR_HIGH_KEYS], board_row[PR_HIGH_KEYS];
    /* The number of the pair of faces that two cards have. */
    uint8_t pair[PR_CARDS][64];
};

extern PR_HIDDEN struct pr_rankings pr_rankings;

/* Computes any table that the rule needs and that is not there yet. Call it after pr_start. Two
 * calls must not overlap, so Python makes them with the GIL held. Other threads may meanwhile rank
 * by the rules that are already prepared. */
void pr_rule_prepare(const pr_rule *rule);

/* Whether the rule is ranked by pairs of hole cards, as in Omaha. */
PR_INLINE bool pr_rule_is_by_pairs(const pr_rule *rule) {
    return rule->from_hole == 2 && (int)rule->ranking < PR_PAIRS_TABLES && !rule->table;
}

/* Some cards without their suits. */
typedef struct {
    int size;
    uint8_t held[PR_FACES];
    unsigned faces;
    uint32_t key;
} pr_pattern;

typedef void pr_pattern_visitor(const pr_pattern *cards, void *context);

/* Visits the patterns of the ranking's deck that have `fewest` to `most` cards, the smaller
 * first. */
void pr_each_pattern(enum pr_ranking ranking, int fewest, int most, pr_pattern_visitor *visit,
                     void *context);

PR_INLINE uint32_t pr_face_key(int face) {
    return (uint32_t)pr_tables.card[PR_SUITS * face].key;
}

/* The best badugi that adds at most one card of each of these suits to `faces`. */
unsigned pr_best_badugi(const uint16_t *by_set, uint64_t suits, unsigned faces);

/* The lowest card of a set that is not empty. */
PR_INLINE uint8_t pr_set_first(uint64_t set) {
    unsigned bit = pr_lowest_bit(set);
    return (uint8_t)(PR_SUITS * (bit % 16) + bit / 16);
}

/* Numbers the pattern that has this key. `row` is pattern_row or board_row. */
PR_INLINE int pr_pattern_number(const int32_t *row, uint64_t key) {
    PR_ASSERT((uint32_t)key >> 16 < PR_HIGH_KEYS && (uint16_t)key < PR_LOW_KEYS);
    return row[(uint32_t)key >> 16] + pr_tables.column[(uint16_t)key];
}

PR_INLINE unsigned pr_higher(unsigned a, unsigned b) {
    return a > b ? a : b;
}

#endif
