/* Computes each ranking's tables from its rules. Every distinct hand gets a score, and sorting the
 * scores gives the ranks. More cards than a hand needs are worth the best that is left after one
 * is taken away. */
#include "rank/rankings.h"

#include <stdlib.h>

struct pr_rankings pr_rankings;

/* The values of pokerrules.Category. */
enum {
    HIGH_CARD,
    PAIR,
    TWO_PAIR,
    TRIPS,
    STRAIGHT,
    FLUSH,
    FULL_HOUSE,
    QUADS,
    STRAIGHT_FLUSH,
    ROYAL
};
enum { CATEGORIES = ROYAL + 1, SIX = 4, ACE = 12, FACE_BITS = 20 };

typedef struct {
    int size, lowest_face;
    bool lowest_wins;
    bool aces_low;             /* then straights and flushes do not count either */
    uint8_t order[CATEGORIES]; /* from the lowest */
} definition;

#define USUAL_ORDER                                                                                \
    {HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, ROYAL}

static const definition DEFINITIONS[PR_RANKINGS] = {
    [PR_RANKING_HIGH] = {.size = 5, .order = USUAL_ORDER},
    [PR_RANKING_SHORT_DECK] = {.size = 5,
                               .lowest_face = SIX,
                               .order = {HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FULL_HOUSE,
                                         FLUSH, QUADS, STRAIGHT_FLUSH, ROYAL}},
    [PR_RANKING_SHORT_DECK_TRIPS] = {.size = 5,
                                     .lowest_face = SIX,
                                     .order = {HIGH_CARD, PAIR, TWO_PAIR, STRAIGHT, TRIPS,
                                               FULL_HOUSE, FLUSH, QUADS, STRAIGHT_FLUSH, ROYAL}},
    [PR_RANKING_ACE_TO_FIVE] = {.size = 5,
                                .lowest_wins = true,
                                .aces_low = true,
                                .order = USUAL_ORDER},
    [PR_RANKING_DEUCE_TO_SEVEN] = {.size = 5, .lowest_wins = true, .order = USUAL_ORDER},
    [PR_RANKING_BADUGI] = {.size = 4, .lowest_wins = true, .aces_low = true, .order = {HIGH_CARD}},
    [PR_RANKING_THREE_CARD] = {.size = 3,
                               .order = {HIGH_CARD, PAIR, FLUSH, STRAIGHT, TRIPS, STRAIGHT_FLUSH}},
    [PR_RANKING_FOUR_CARD] = {.size = 4,
                              .order = {HIGH_CARD, PAIR, TWO_PAIR, STRAIGHT, FLUSH, TRIPS,
                                        STRAIGHT_FLUSH, QUADS}},
};

int pr_ranking_hand_size(enum pr_ranking ranking) {
    return DEFINITIONS[ranking].size;
}

int pr_ranking_lowest_face(enum pr_ranking ranking) {
    return DEFINITIONS[ranking].lowest_face;
}

int pr_ranking_count(enum pr_ranking ranking) {
    return pr_rankings.of[ranking].count;
}

const uint32_t *pr_ranking_hands(enum pr_ranking ranking) {
    return pr_rankings.of[ranking].hands;
}

/* ---- Patterns ---- */

static void extend(pr_pattern *cards, int from, int size, pr_pattern_visitor *visit,
                   void *context) {
    if (cards->size == size) {
        visit(cards, context);
        return;
    }
    for (int face = from; face < PR_FACES; face++) {
        pr_pattern more = *cards;
        more.size++;
        more.faces |= 1u << face;
        more.key += pr_face_key(face);
        if (++more.held[face] <= PR_SUITS)
            extend(&more, face, size, visit, context);
    }
}

void pr_each_pattern(enum pr_ranking ranking, int fewest, int most, pr_pattern_visitor *visit,
                     void *context) {
    for (int size = fewest; size <= most; size++)
        extend(&(pr_pattern){0}, DEFINITIONS[ranking].lowest_face, size, visit, context);
}

/* The visitors in this file are given the ranking as their context. */
static void each_pattern(enum pr_ranking ranking, int fewest, int most, pr_pattern_visitor *visit) {
    pr_each_pattern(ranking, fewest, most, visit, &ranking);
}

/* The evaluator's columns are in order of size, so a row needs all of them up to some width. */
static void widen_rows(const pr_pattern *cards, void *unused) {
    (void)unused;
    unsigned row = cards->key >> 16, width = pr_tables.column[(uint16_t)cards->key] + 1u;
    int32_t *patterns = &pr_rankings.pattern_row[row], *boards = &pr_rankings.board_row[row];
    *patterns = (int32_t)pr_higher((unsigned)*patterns, width);
    if (cards->size <= PR_RULE_MOST_BOARD)
        *boards = (int32_t)pr_higher((unsigned)*boards, width);
}

/* Replaces each row's width with its start. */
static void pack_rows(int32_t *rows, int32_t total) {
    for (int row = PR_HIGH_KEYS - 1; row >= 0; row--)
        rows[row] = total -= rows[row];
    PR_ASSERT(total == 0);
}

static int face_pair(int low, int high) {
    return high * (high + 1) / 2 + low;
}

static void compute_numbering(void) {
    each_pattern(PR_RANKING_HIGH, 0, PR_MOST_CARDS, widen_rows);
    pack_rows(pr_rankings.pattern_row, PR_PATTERNS(PR_FACES));
    pack_rows(pr_rankings.board_row, PR_BOARD_PATTERNS);
    for (int high = 0; high < PR_CARDS; high++)
        for (int low = 0; low <= high; low++)
            pr_rankings.pair[low][high] = pr_rankings.pair[high][low] =
                (uint8_t)face_pair(low / PR_SUITS, high / PR_SUITS);
}

static uint16_t *by_pattern(enum pr_ranking ranking, uint32_t key) {
    return &pr_rankings.of[ranking].by_pattern[pr_pattern_number(pr_rankings.pattern_row, key)];
}

/* ---- The order of hands ---- */

typedef struct {
    int32_t score;
    uint32_t hand;  /* as pr_ranking_hands gives it */
    uint16_t *rank; /* where its rank belongs */
} scored_hand;

static scored_hand scored[PR_ROYAL_FLUSH];

/* Whether the faces are the lowest straight, in which the ace plays low. Lowball has none. */
static bool is_wheel(const definition *rules, unsigned faces) {
    unsigned run = (1u << (rules->size - 1)) - 1;
    return !rules->lowest_wins && faces == (run << rules->lowest_face | 1u << ACE);
}

static int category_of(const definition *rules, const pr_pattern *cards, bool suited) {
    int groups[PR_SUITS + 1] = {0};
    for (int face = 0; face < PR_FACES; face++)
        groups[cards->held[face]]++;
    if (groups[4])
        return QUADS;
    if (groups[3])
        return groups[2] ? FULL_HOUSE : TRIPS;
    if (groups[2])
        return groups[2] == 2 ? TWO_PAIR : PAIR;
    unsigned bottom = pr_lowest_bit(cards->faces);
    bool is_run = cards->faces >> bottom == (1u << rules->size) - 1;
    if (rules->aces_low || !(is_run || is_wheel(rules, cards->faces)))
        return suited ? FLUSH : HIGH_CARD;
    if (!suited)
        return STRAIGHT;
    return is_run && bottom == PR_FACES - 5 && rules->size == 5 ? ROYAL : STRAIGHT_FLUSH;
}

static void score(const pr_pattern *cards, enum pr_ranking ranking, bool suited, uint16_t *rank) {
    const definition *rules = &DEFINITIONS[ranking];
    int category = category_of(rules, cards, suited);
    bool ace_is_low = rules->aces_low || is_wheel(rules, cards->faces);

    /* The larger groups come first, and then the higher faces. */
    int32_t heights = 0;
    uint32_t faces = 0;
    int shift = FACE_BITS;
    for (int group = PR_SUITS; group > 0; group--)
        for (int height = PR_FACES - 1; height >= 0; height--) {
            int face = ace_is_low ? (height + ACE) % PR_FACES : height;
            for (int n = 0; cards->held[face] == group && n < group; n++) {
                shift -= 4;
                heights |= (height - ace_is_low + 1) << shift;
                faces |= (uint32_t)(face + 1) << shift;
            }
        }

    /* A badugi hand goes up one level, and so gets worse, for each card that it lacks. */
    int level = 0;
    while (rules->order[level] != category)
        level++;
    int32_t high_score = (level + rules->size - cards->size) << FACE_BITS | heights;

    int *count = &pr_rankings.of[ranking].count;
    PR_ASSERT(*count < PR_ROYAL_FLUSH);
    scored[(*count)++] = (scored_hand){rules->lowest_wins ? -high_score : high_score,
                                       (uint32_t)category << FACE_BITS | faces, rank};
}

static void score_hands(const pr_pattern *cards, void *context) {
    enum pr_ranking ranking = *(enum pr_ranking *)context;
    bool is_unpaired = (int)pr_count_bits(cards->faces) == cards->size;
    uint16_t *by_set = &pr_rankings.of[ranking].by_set[cards->faces];
    if (ranking == PR_RANKING_BADUGI) {
        if (is_unpaired)
            score(cards, ranking, false, by_set);
        return;
    }
    score(cards, ranking, false, by_pattern(ranking, cards->key));
    if (is_unpaired && !DEFINITIONS[ranking].aces_low)
        score(cards, ranking, true, by_set);
}

static int compare_scores(const void *a, const void *b) {
    return ((const scored_hand *)a)->score - ((const scored_hand *)b)->score;
}

static void rank_extra_cards(const pr_pattern *cards, void *context) {
    enum pr_ranking ranking = *(enum pr_ranking *)context;
    unsigned best = 0;
    for (unsigned left = cards->faces; left; left &= left - 1) {
        uint32_t less = cards->key - pr_face_key((int)pr_lowest_bit(left));
        best = pr_higher(best, *by_pattern(ranking, less));
    }
    *by_pattern(ranking, cards->key) = (uint16_t)best;
}

/* This goes beyond seven cards, since a hole and a board in Omaha can hold eleven of one suit. */
static void rank_longer_flushes(uint16_t *by_set, int size) {
    for (unsigned faces = 0; faces <= PR_ALL_FACES; faces++)
        if ((int)pr_count_bits(faces) > size)
            for (unsigned left = faces; left; left &= left - 1) {
                unsigned less = faces ^ 1u << pr_lowest_bit(left);
                by_set[faces] = (uint16_t)pr_higher(by_set[faces], by_set[less]);
            }
}

static void compute_ranking(enum pr_ranking ranking) {
    pr_ranking_tables *tables = &pr_rankings.of[ranking];
    int size = DEFINITIONS[ranking].size;
    each_pattern(ranking, ranking == PR_RANKING_BADUGI ? 1 : size, size, score_hands);
    qsort(scored, (size_t)tables->count, sizeof *scored, compare_scores);
    tables->lowest_straight_flush = (unsigned)tables->count + 1;
    for (int rank = tables->count; rank > 0; rank--) {
        const scored_hand *hand = &scored[rank - 1];
        *hand->rank = (uint16_t)rank;
        tables->hands[rank - 1] = hand->hand;
        if (hand->hand >> FACE_BITS == STRAIGHT_FLUSH)
            tables->lowest_straight_flush = (unsigned)rank;
    }
    tables->flush_carry = DEFINITIONS[ranking].aces_low ? 0 : (8u - (unsigned)size) * 0x1111;
    if (ranking != PR_RANKING_BADUGI) {
        each_pattern(ranking, size + 1, PR_MOST_CARDS, rank_extra_cards);
        rank_longer_flushes(tables->by_set, size);
    }
}

/* ---- Two from the hole and three from the board ---- */

static uint16_t *pairs_row(enum pr_ranking ranking, uint32_t key) {
    return pr_rankings.pairs[ranking][pr_pattern_number(pr_rankings.board_row, key)];
}

static void rank_pairs_on_three(const pr_pattern *board, void *context) {
    enum pr_ranking ranking = *(enum pr_ranking *)context;
    uint16_t *row = pairs_row(ranking, board->key);
    for (int high = 0; high < PR_FACES; high++)
        for (int low = 0; low <= high; low++)
            if (low < high || board->held[low] + 2 <= PR_SUITS)
                row[face_pair(low, high)] =
                    *by_pattern(ranking, board->key + pr_face_key(low) + pr_face_key(high));
}

static void rank_pairs_on_more(const pr_pattern *board, void *context) {
    enum pr_ranking ranking = *(enum pr_ranking *)context;
    uint16_t *row = pairs_row(ranking, board->key);
    for (unsigned left = board->faces; left; left &= left - 1) {
        const uint16_t *less =
            pairs_row(ranking, board->key - pr_face_key((int)pr_lowest_bit(left)));
        for (int pair = 0; pair < PR_FACE_PAIRS; pair++)
            row[pair] = (uint16_t)pr_higher(row[pair], less[pair]);
    }
}

void pr_rule_prepare(const pr_rule *rule) {
    static bool has_numbering, has_pairs[PR_PAIRS_TABLES];
    enum pr_ranking ranking = rule->ranking;
    PR_ASSERT((unsigned)ranking < PR_RANKINGS);
    if (!has_numbering) {
        compute_numbering();
        has_numbering = true;
    }
    if (pr_rankings.of[ranking].count == 0)
        compute_ranking(ranking);
    if (pr_rule_is_by_pairs(rule) && !has_pairs[ranking]) {
        each_pattern(ranking, 3, 3, rank_pairs_on_three);
        each_pattern(ranking, 4, PR_RULE_MOST_BOARD, rank_pairs_on_more);
        has_pairs[ranking] = true;
    }
}
