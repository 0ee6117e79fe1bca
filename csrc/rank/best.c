/* The search takes cards in order, and only those of the faces that the hand is known to have. So
 * the first choice that it ranks is nearly always the answer. */
#include "rank/best.h"

#include "rank/rule.h"
#include "rank/rule_table.h"

/* What the cards that are still to be chosen must be. */
typedef struct {
    int count, from_hole, wilds;
    int idle;       /* cards that fill out a badugi of fewer than four */
    unsigned suits; /* those that a badugi has used */
    uint64_t faces; /* four bits for each face, which count its cards */
} wanted;

typedef struct {
    pr_rule any_cards;
    const uint8_t *cards;
    int hole_size, size, hand_size, rank;
    bool counts_hole;
    uint8_t chosen[PR_LARGEST_HAND];
    bool plays[PR_LARGEST_HAND];
} search;

static bool is_wild(const pr_rule *rule, uint8_t card) {
    return rule->table && rule->table->wild_cards & pr_tables.card[card].cards;
}

/* Whether the card can play. If so, it is crossed off what is wanted. */
static bool play(const pr_rule *rule, uint8_t card, wanted *left) {
    if (is_wild(rule, card))
        return left->wilds-- > 0;
    uint64_t face = UINT64_C(1) << 4 * (card / 4);
    unsigned suit = rule->ranking == PR_RANKING_BADUGI ? 1u << card % 4 : 0;
    if (!(left->faces & 15 * face) || left->suits & suit)
        return false;
    left->faces -= face;
    left->suits |= suit;
    return true;
}

static bool choose(search *self, int first, wanted left) {
    if (left.count == 0)
        return left.idle == 0 && left.from_hole == 0 &&
               pr_rule_rank_checked(&self->any_cards, self->chosen, self->hand_size, self->chosen,
                                    0) == self->rank;
    int place = self->hand_size - left.count--, end = self->size - left.count;
    PR_ASSERT(place >= 0 && place < PR_LARGEST_HAND);
    if (left.from_hole > 0)
        end = self->hole_size - --left.from_hole;
    else if (self->counts_hole && first < self->hole_size)
        first = self->hole_size;
    for (int i = first; i < end; i++) {
        wanted if_playing = left, if_idle = left;
        self->chosen[place] = self->cards[i];
        self->plays[place] = true;
        if (play(&self->any_cards, self->cards[i], &if_playing) && choose(self, i + 1, if_playing))
            return true;
        self->plays[place] = false;
        if (if_idle.idle-- > 0 && choose(self, i + 1, if_idle))
            return true;
    }
    return false;
}

/* Takes out the first chosen card of this face, or else the first wild one. */
static uint8_t take(search *self, unsigned face) {
    int found = -1;
    for (int i = 0; i < self->hand_size; i++) {
        bool wild = is_wild(&self->any_cards, self->chosen[i]);
        if (!self->plays[i] || (wild ? found >= 0 : self->chosen[i] / 4u != face))
            continue;
        found = i;
        if (!wild)
            break;
    }
    PR_ASSERT(found >= 0);
    self->plays[found] = false;
    return self->chosen[found];
}

int pr_rule_best(const pr_rule *rule, const uint8_t *cards, int hole_size, int size, int rank,
                 uint32_t hand, uint8_t best[PR_LARGEST_HAND]) {
    PR_ASSERT(pr_rule_fits(rule, hole_size, size - hole_size));
    search self = {.any_cards = {rule->ranking, 0, 1, rule->table},
                   .cards = cards,
                   .hole_size = hole_size,
                   .size = size,
                   .hand_size = pr_ranking_hand_size(rule->ranking),
                   .rank = rank,
                   .counts_hole = rule->from_hole > 0};
    wanted all = {.count = self.hand_size, .from_hole = rule->from_hole};
    unsigned faces[PR_LARGEST_HAND];
    int count = 0;
    for (; count < self.hand_size && hand >> (16 - 4 * count) & 15; count++) {
        faces[count] = (hand >> (16 - 4 * count) & 15) - 1;
        all.faces += UINT64_C(1) << 4 * faces[count];
    }
    all.idle = self.hand_size - count;
    while (!choose(&self, 0, all))
        if (all.wilds++ == count)
            return 0;
    for (int i = 0; i < count; i++)
        best[i] = take(&self, faces[i]);
    return count;
}
