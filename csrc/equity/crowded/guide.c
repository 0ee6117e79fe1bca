#include "equity/crowded/guide.h"

#include <stdlib.h>
#include <string.h>

/* These limits keep the table of ceilings small: eight faces have 5^8 states, and sixteen single
 * cards have 2^16. The group REST holds all the cards that are not tracked. */
enum { MOST_FACES = 8, MOST_GROUPS = 16, REST = MOST_GROUPS };
enum { MOST_KINDS = PR_CHOOSE_2(MOST_GROUPS + 2) };

/* The hands of one range whose cards come from the same two groups. */
typedef struct {
    uint8_t groups[2];
    uint16_t start, end; /* in guided_range.hands */
    double ceiling[PR_SUITS + 1]
                  /* The most that the free hands can weigh in all, by the number of cards left in
                   * each group. */
                  [PR_SUITS + 1];
} kind;

typedef struct {
    const pr_range *range;
    unsigned kind_count;
    kind kinds[MOST_KINDS];
    uint16_t hands[PR_HOLES];
} guided_range;

/* How many cards are left in each group. `number` holds the same counts as its digits, and indexes
 * the ceilings. The count for REST is always 0. */
typedef struct {
    uint8_t left[MOST_GROUPS + 1];
    uint32_t number;
} state;

struct pr_guide {
    unsigned count;
    uint8_t group_of[PR_CARDS];
    uint64_t group_cards[MOST_GROUPS + 1]; /* none for REST */
    uint32_t digit[MOST_GROUPS + 1];       /* each group's place value in a state's number */
    state full;
    guided_range ranges[PR_MOST_PLAYERS];
    /* Indexed by player and state. An entry is 0 until it has been worked out, and -1 if the deal
     * cannot be finished from there. */
    double *ceilings;
};

/* How many pairs of players are expected to want these cards at once. */
static double contest(const pr_range *const *ranges, unsigned count, uint64_t cards) {
    double pairs = 0, earlier = 0;
    for (unsigned player = 0; player < count; player++) {
        double all = 0, wanted = 0;
        for (unsigned i = 0; i < ranges[player]->count; i++) {
            double weight = ranges[player]->weights[i];
            all += weight;
            wanted += weight * pr_count_cards(pr_hole_cards(ranges[player]->holes[i]) & cards);
        }
        pairs += earlier * (wanted / all);
        earlier += wanted / all;
    }
    return pairs;
}

static void track(pr_guide *guide, uint8_t group, uint64_t cards) {
    PR_ASSERT(group < MOST_GROUPS && pr_count_cards(cards) <= PR_SUITS);
    PR_ASSERT(guide->full.number < UINT32_MAX / (PR_SUITS + 1));
    for (uint8_t card = 0; card < PR_CARDS; card++)
        if (pr_tables.card[card].cards & cards)
            guide->group_of[card] = group;
    guide->group_cards[group] = cards;
    guide->full.left[group] = (uint8_t)pr_count_cards(cards);
    guide->digit[group] = guide->full.number + 1;
    guide->full.number += guide->digit[group] * guide->full.left[group];
}

static void choose_groups(pr_guide *guide, const pr_range *const *ranges, pr_grouping grouping) {
    unsigned size = grouping == PR_BY_FACE ? PR_SUITS : 1;
    uint64_t wanted = 0, cards[PR_CARDS] = {0};
    double contests[PR_CARDS];
    for (unsigned player = 0; player < guide->count; player++)
        for (unsigned i = 0; i < ranges[player]->count; i++)
            wanted |= pr_hole_cards(ranges[player]->holes[i]);
    for (unsigned card = 0; card < PR_CARDS; card++)
        cards[card / size] |= pr_tables.card[card].cards & wanted;
    for (unsigned i = 0; i < PR_CARDS; i++)
        contests[i] = cards[i] ? contest(ranges, guide->count, cards[i]) : 0;
    memset(guide->group_of, REST, PR_CARDS);
    for (uint8_t group = 0; group < (grouping == PR_BY_FACE ? MOST_FACES : MOST_GROUPS); group++) {
        unsigned most = 0;
        for (unsigned i = 1; i < PR_CARDS; i++)
            most = contests[i] >= contests[most] ? i : most;
        if (contests[most] == 0)
            return;
        track(guide, group, cards[most]);
        contests[most] = 0;
    }
}

static double free_weight(const guided_range *guided, const kind *hands, uint64_t taken) {
    double weight = 0;
    for (unsigned i = hands->start; i < hands->end; i++)
        if (!(pr_hole_cards(guided->range->holes[guided->hands[i]]) & taken))
            weight += guided->range->weights[guided->hands[i]];
    return weight;
}

/* Finds a kind's ceilings by trying every set of cards that could have left its two groups. */
static void set_ceilings(const pr_guide *guide, const guided_range *guided, kind *hands) {
    uint64_t first = guide->group_cards[hands->groups[0]];
    uint64_t second = guide->group_cards[hands->groups[1]], taken = 0;
    do {
        double *ceiling =
            &hands->ceiling[pr_count_cards(first & ~taken)][pr_count_cards(second & ~taken)];
        double weight = free_weight(guided, hands, taken);
        *ceiling = weight > *ceiling ? weight : *ceiling;
        taken = (taken - 1) & (first | second);
    } while (taken);
}

static void sort_into_kinds(const pr_guide *guide, guided_range *guided) {
    uint16_t end = 0;
    for (uint8_t low = 0; low <= REST; low++)
        for (uint8_t high = low; high <= REST; high++) {
            uint16_t start = end;
            for (uint16_t i = 0; i < guided->range->count; i++) {
                unsigned a = guide->group_of[guided->range->holes[i].first];
                unsigned b = guide->group_of[guided->range->holes[i].second];
                if ((a == low && b == high) || (a == high && b == low))
                    guided->hands[end++] = i;
            }
            if (end == start)
                continue;
            PR_ASSERT(guided->kind_count < MOST_KINDS && end <= PR_HOLES);
            kind *hands = &guided->kinds[guided->kind_count++];
            *hands = (kind){.groups = {low, high}, .start = start, .end = end};
            set_ceilings(guide, guided, hands);
        }
}

PR_INLINE double kind_ceiling(const kind *hands, const state *now) {
    return hands->ceiling[now->left[hands->groups[0]]][now->left[hands->groups[1]]];
}

PR_INLINE uint32_t number_after(const pr_guide *guide, const state *now, const kind *hands) {
    return now->number - guide->digit[hands->groups[0]] - guide->digit[hands->groups[1]];
}

static state state_after(const pr_guide *guide, const state *now, const kind *hands) {
    state next = *now;
    next.number = number_after(guide, now, hands);
    for (int i = 0; i < 2; i++)
        if (hands->groups[i] != REST)
            next.left[hands->groups[i]]--;
    return next;
}

PR_INLINE double *ceiling_entry(const pr_guide *guide, unsigned player, uint32_t number) {
    PR_ASSERT(player < guide->count && number <= guide->full.number);
    return &guide->ceilings[(size_t)player * (guide->full.number + 1) + number];
}

/* The ceiling on the ways to deal this player and the later ones, once it has been worked out. */
PR_INLINE double deal_ceiling(const pr_guide *guide, unsigned player, uint32_t number) {
    double ceiling = player < guide->count ? *ceiling_entry(guide, player, number) : 1;
    return ceiling > 0 ? ceiling : 0;
}

static void work_out(pr_guide *guide, unsigned player, const state *now) {
    const guided_range *guided = &guide->ranges[player];
    double total = 0;
    for (const kind *hands = guided->kinds; hands < guided->kinds + guided->kind_count; hands++) {
        double ceiling = kind_ceiling(hands, now);
        if (ceiling == 0)
            continue;
        uint32_t number = number_after(guide, now, hands);
        if (player + 1 < guide->count && *ceiling_entry(guide, player + 1, number) == 0) {
            state next = state_after(guide, now, hands);
            work_out(guide, player + 1, &next);
        }
        total += ceiling * deal_ceiling(guide, player + 1, number);
    }
    *ceiling_entry(guide, player, now->number) = total > 0 ? total : -1;
}

pr_guide *pr_guide_new(const pr_range *const *ranges, unsigned count, pr_grouping grouping) {
    PR_ASSERT(count <= PR_MOST_PLAYERS);
    pr_guide *guide = calloc(1, sizeof *guide);
    if (!guide)
        return NULL;
    guide->count = count;
    choose_groups(guide, ranges, grouping);
    guide->ceilings = calloc((size_t)count * (guide->full.number + 1), sizeof(double));
    if (!guide->ceilings) {
        free(guide);
        return NULL;
    }
    for (unsigned player = 0; player < count; player++) {
        guide->ranges[player].range = ranges[player];
        sort_into_kinds(guide, &guide->ranges[player]);
    }
    work_out(guide, 0, &guide->full);
    return guide;
}

void pr_guide_free(pr_guide *guide) {
    if (guide)
        free(guide->ceilings);
    free(guide);
}

/* Picks the kind of a player's hand. Returns NULL only if rounding carries the random point past
 * the last kind. */
static const kind *pick_kind(const pr_guide *guide, unsigned player, const state *now,
                             pr_random *random) {
    const guided_range *guided = &guide->ranges[player];
    double point = pr_random_fraction(random) * deal_ceiling(guide, player, now->number);
    for (const kind *hands = guided->kinds; hands < guided->kinds + guided->kind_count; hands++) {
        double ceiling = kind_ceiling(hands, now);
        if (ceiling == 0)
            continue;
        point -= ceiling * deal_ceiling(guide, player + 1, number_after(guide, now, hands));
        if (point < 0)
            return hands;
    }
    return NULL;
}

/* Lays the weights of the free hands end to end, and returns the hand that `point` falls on.
 * Returns NULL if the point is past them all. */
static const pr_hole *hand_at(const guided_range *guided, const kind *hands, uint64_t taken,
                              double point) {
    for (unsigned i = hands->start; i < hands->end; i++) {
        const pr_hole *hole = &guided->range->holes[guided->hands[i]];
        point -= pr_hole_cards(*hole) & taken ? 0 : guided->range->weights[guided->hands[i]];
        if (point < 0)
            return hole;
    }
    return NULL;
}

bool pr_guide_pick(const pr_guide *guide, pr_random *random, pr_hole *holes) {
    state now = guide->full;
    uint64_t taken = 0;
    for (unsigned player = 0; player < guide->count; player++) {
        const kind *hands = pick_kind(guide, player, &now, random);
        if (!hands)
            return false;
        double point = pr_random_fraction(random) * kind_ceiling(hands, &now);
        const pr_hole *hole = hand_at(&guide->ranges[player], hands, taken, point);
        if (!hole)
            return false;
        holes[player] = *hole;
        taken |= pr_hole_cards(*hole);
        now = state_after(guide, &now, hands);
    }
    return true;
}
