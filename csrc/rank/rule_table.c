/* Fills a rule's table from its ranking's. A hand with no wild card has the rank that the rule's
 * order gives it. One with a wild card is worth the best that any face in that card's place makes.
 * More cards than a hand needs are worth the best that is left after one is taken away. */
#include "rank/rule_table.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    pr_rule_table *table;
    const uint16_t *rank_of; /* by a hand's usual rank */
    unsigned hand_size, lowest_face, wilds;
    /* The usual rank of five of the lowest face, or 0 if the rule has no five of a kind. */
    unsigned lowest_five;
} filling;

static uint16_t *by_pattern(const filling *f, unsigned wilds, uint32_t key) {
    return &f->table->with[wilds].by_pattern[pr_pattern_number(pr_rankings.pattern_row, key)];
}

static unsigned rank_pattern(const filling *f, const pr_pattern *cards) {
    unsigned best = 0, size = (unsigned)cards->size + f->wilds;
    if (size > f->hand_size) {
        for (unsigned left = cards->faces; left; left &= left - 1) {
            uint32_t less = cards->key - pr_face_key((int)pr_lowest_bit(left));
            best = pr_higher(best, *by_pattern(f, f->wilds, less));
        }
        return f->wilds ? pr_higher(best, *by_pattern(f, f->wilds - 1, cards->key)) : best;
    }
    if (f->wilds == 0) {
        int number = pr_pattern_number(pr_rankings.pattern_row, cards->key);
        return f->rank_of[pr_rankings.of[f->table->ranking].by_pattern[number]];
    }
    if (cards->size == 0 && f->lowest_five) /* five wilds come after five aces */
        return f->rank_of[f->lowest_five + PR_FACES - f->lowest_face];
    for (unsigned face = f->lowest_face; face < PR_FACES; face++)
        if (cards->held[face] < PR_SUITS)
            best =
                pr_higher(best, *by_pattern(f, f->wilds - 1, cards->key + pr_face_key((int)face)));
        else if (f->lowest_five)
            best = pr_higher(best, f->rank_of[f->lowest_five + face - f->lowest_face]);
    return best;
}

static void fill_pattern(const pr_pattern *cards, void *context) {
    const filling *f = context;
    uint16_t rank = *by_pattern(f, f->wilds, cards->key) = (uint16_t)rank_pattern(f, cards);
    uint16_t *weakest = &f->table->with[f->wilds].weakest;
    if (*weakest == 0 || rank < *weakest)
        *weakest = rank;
}

/* A wild card may not repeat a face of a flush or of a badugi. A badugi may have fewer than four
 * cards, so there any card may also be left out. */
static unsigned rank_set(const filling *f, unsigned faces) {
    const uint16_t *same = f->table->with[f->wilds].by_set;
    const uint16_t *fewer = f->wilds ? f->table->with[f->wilds - 1].by_set : NULL;
    bool is_badugi = f->table->ranking == PR_RANKING_BADUGI;
    unsigned best = 0, size = pr_count_bits(faces) + f->wilds;
    if (size > f->hand_size || is_badugi) {
        for (unsigned left = faces; left; left &= left - 1)
            best = pr_higher(best, same[faces ^ 1u << pr_lowest_bit(left)]);
        best = fewer ? pr_higher(best, fewer[faces]) : best;
    }
    if (size > f->hand_size || (!is_badugi && size < f->hand_size))
        return best;
    if (!fewer)
        return pr_higher(best, f->rank_of[pr_rankings.of[f->table->ranking].by_set[faces]]);
    for (unsigned face = f->lowest_face; face < PR_FACES; face++)
        if (!(faces >> face & 1) && (faces || !f->lowest_five)) /* five wilds are no flush */
            best = pr_higher(best, fewer[faces | 1u << face]);
    return best;
}

static void note_if_flush_hurts(const pr_pattern *cards, void *context) {
    const filling *f = context;
    unsigned flush = f->table->with[0].by_set[cards->faces];
    f->table->flushes_hurt |= flush && flush < *by_pattern(f, 0, cards->key);
}

pr_rule_table *pr_rule_table_new(enum pr_ranking ranking, uint64_t wild_cards,
                                 const uint16_t *rank_of, unsigned count) {
    const pr_ranking_tables *usual = &pr_rankings.of[ranking];
    pr_rule_table *table = calloc(1, sizeof *table);
    if (!table)
        return NULL;
    table->ranking = ranking;
    table->wild_cards = wild_cards;
    table->flush_carry = usual->flush_carry;
    memcpy(table->card, pr_tables.card, sizeof table->card);
    for (uint64_t left = wild_cards; left; left &= left - 1)
        table->card[pr_set_first(left)].key = UINT64_C(1) << PR_WILD_SHIFT;
    for (unsigned hand = 0; hand < count; hand++)
        table->category[rank_of[hand + 1]] = hand < (unsigned)usual->count
                                                 ? (uint8_t)(pr_ranking_hands(ranking)[hand] >> 20)
                                                 : PR_FIVE_OF_A_KIND;

    int size = pr_ranking_hand_size(ranking), lowest_face = pr_ranking_lowest_face(ranking);
    filling f = {table, rank_of, (unsigned)size, (unsigned)lowest_face, 0, 0};
    f.lowest_five = count > (unsigned)usual->count ? (unsigned)usual->count + 1 : 0;
    PR_ASSERT(usual->count > 0);
    PR_ASSERT(!f.lowest_five || count == f.lowest_five + PR_FACES - f.lowest_face);
    for (; f.wilds <= PR_MOST_CARDS && f.wilds <= pr_count_bits(wild_cards); f.wilds++) {
        int wilds = (int)f.wilds, fewest = size > wilds ? size - wilds : 0;
        if (ranking != PR_RANKING_BADUGI)
            pr_each_pattern(ranking, fewest, PR_MOST_CARDS - wilds, fill_pattern, &f);
        for (unsigned faces = 0; faces <= PR_ALL_FACES; faces += 1u << lowest_face)
            table->with[wilds].by_set[faces] = (uint16_t)rank_set(&f, faces);
    }
    pr_each_pattern(ranking, size, size, note_if_flush_hurts, &f);
    return table;
}

void pr_rule_table_free(pr_rule_table *table) {
    free(table);
}

unsigned pr_rule_table_weakest(const pr_rule_table *table, unsigned wilds) {
    return wilds >= 1 && wilds <= PR_MOST_CARDS ? table->with[wilds].weakest : 0;
}

unsigned pr_table_rank_badugi(const pr_rule_table *table, pr_hand hand) {
    const uint16_t *by_set = table->with[hand.key >> PR_WILD_SHIFT].by_set;
    return pr_best_badugi(by_set, hand.cards & ~table->wild_cards, 0);
}

/* A pattern's rank may be that of cards which are in fact suited. So a hand with spare cards tries
 * leaving out each one. */
unsigned pr_table_rank_natural_flush(const pr_rule_table *table, pr_hand hand) {
    if ((int)pr_count_bits(hand.cards) == pr_ranking_hand_size(table->ranking))
        return table->with[0].by_set[pr_hand_suit(hand, pr_lowest_bit(hand.cards) / 16)];
    unsigned best = 0;
    for (uint64_t left = hand.cards; left; left &= left - 1) {
        pr_hand card = table->card[pr_set_first(left)];
        pr_hand rest = {hand.key - card.key, hand.cards - card.cards};
        best = pr_higher(best, pr_table_rank(table, rest));
    }
    return best;
}
