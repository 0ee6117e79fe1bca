/* Exact equity. The ways to deal every pile but the last are numbered, and a slice takes every nth
 * number. A number's digits, in mixed bases, choose a hand of each range and then the missing cards
 * of each pile. Of the deals that differ only by a relabelling of the suits, one counts for all. */
#include <string.h>

#include "equity/games/last_pile.h"

typedef struct {
    pr_game_showdown showdown;
    int last; /* as pr_last_pile gives it */
    uint64_t live;
    uint8_t suit_group[PR_SUITS];
    uint64_t choose[PR_RULE_MOST_CARDS + 1]
                   [PR_LARGEST_DECK + 1]; /* [k][n]: the ways to choose k of n */
} enumeration;

/* A deal in the making. */
typedef struct {
    uint64_t digits;              /* those that are not yet used */
    uint64_t available;           /* a set of cards */
    uint8_t suit_group[PR_SUITS]; /* for each suit, the first that is interchangeable with it */
    double weight;
    uint8_t piles[PR_GAME_MOST_PILES][PR_RULE_MOST_CARDS];
} deal;

static uint64_t set_of(const uint8_t *cards, int count) {
    uint64_t set = 0;
    for (int i = 0; i < count; i++)
        set |= pr_tables.card[cards[i]].cards;
    return set;
}

/* Splits the groups so that two suits stay together only if they have the same faces in `cards`.
 * Returns how many sets of cards the old groups could relabel this one into. But it returns 0
 * unless this is the one that stands for them, in which the faces never rise within a group. */
static unsigned split_groups(uint8_t suit_group[PR_SUITS], uint64_t cards) {
    pr_hand hand = {.cards = cards};
    uint8_t old[PR_SUITS];
    memcpy(old, suit_group, sizeof old);
    unsigned orders = 1, repeats = 1;
    for (unsigned suit = 1; suit < PR_SUITS; suit++) {
        unsigned place = 1, alike = 1;
        suit_group[suit] = (uint8_t)suit;
        for (unsigned earlier = old[suit]; earlier < suit; earlier++) {
            if (old[earlier] != old[suit])
                continue;
            place++;
            if (pr_hand_suit(hand, earlier) < pr_hand_suit(hand, suit))
                orders = 0;
            if (pr_hand_suit(hand, earlier) == pr_hand_suit(hand, suit)) {
                suit_group[suit] = suit_group[earlier];
                alike++;
            }
        }
        orders *= place;
        repeats *= alike;
    }
    return orders / repeats;
}

static void group_suits(const pr_game_scenario *scenario, uint8_t suit_group[PR_SUITS]) {
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        suit_group[suit] = scenario->ranges ? scenario->ranges->suit_group[suit] : 0;
    split_groups(suit_group, set_of(scenario->live, scenario->live_count));
    for (const pr_pile *pile = scenario->piles; pile < scenario->piles + pr_pile_count(scenario);
         pile++)
        split_groups(suit_group, set_of(pile->cards, pile->known));
}

static uint64_t next_digit(deal *dealt, uint64_t base) {
    uint64_t digit = dealt->digits % base;
    dealt->digits /= base;
    return digit;
}

/* Takes one pile's new cards. Returns false if there is no such deal, or another stands for it. */
static bool take(deal *dealt, const uint8_t *cards, int count) {
    uint64_t set = set_of(cards, count);
    if (set & ~dealt->available)
        return false;
    dealt->available ^= set;
    dealt->weight *= split_groups(dealt->suit_group, set);
    return dealt->weight > 0;
}

static bool deal_ranges(const pr_game_scenario *scenario, deal *dealt) {
    for (int player = 0, ranges = 0; player < scenario->players; player++) {
        if (!scenario->piles[player].is_range)
            continue;
        const pr_range *range = &scenario->ranges->ranges[ranges++];
        uint64_t hand = next_digit(dealt, range->count);
        dealt->piles[player][0] = range->holes[hand].first;
        dealt->piles[player][1] = range->holes[hand].second;
        dealt->weight *= range->weights[hand];
        if (!take(dealt, dealt->piles[player], PR_HOLE_CARDS))
            return false;
    }
    return true;
}

/* A pile's digit is read in the combinatorial number system, which gives its highest place in the
 * stub first. So the stub's last card can fill each gap without moving a card still to be chosen.
 */
static bool deal_missing_cards(const enumeration *all, deal *dealt) {
    const pr_game_scenario *scenario = all->showdown.scenario;
    uint8_t stub[PR_LARGEST_DECK];
    int size = 0;
    for (uint64_t left = dealt->available; left; left &= left - 1)
        stub[size++] = pr_card_at(pr_lowest_bit(left));
    for (int number = 0; number < pr_pile_count(scenario); number++) {
        const pr_pile *pile = &scenario->piles[number];
        int missing = pr_pile_missing(pile);
        if (missing == 0 || number == all->last)
            continue;
        PR_ASSERT(missing <= size);
        uint8_t *cards = dealt->piles[number] + pile->known;
        uint64_t digit = next_digit(dealt, all->choose[missing][size]);
        for (int left = missing, place = size; left > 0; left--) {
            do
                place--;
            while (all->choose[left][place] > digit);
            digit -= all->choose[left][place];
            cards[left - 1] = stub[place];
            stub[place] = stub[--size];
        }
        if (!take(dealt, cards, missing))
            return false;
    }
    return true;
}

static void count_deal(enumeration *all, deal *dealt, uint64_t number) {
    pr_game_showdown *showdown = &all->showdown;
    const pr_game_scenario *scenario = showdown->scenario;
    dealt->digits = number;
    dealt->available = all->live;
    dealt->weight = 1;
    memcpy(dealt->suit_group, all->suit_group, sizeof all->suit_group);
    if (!deal_ranges(scenario, dealt) || !deal_missing_cards(all, dealt))
        return;
    for (int pile = 0; pile < pr_pile_count(scenario); pile++)
        if (pile != all->last && scenario->piles[pile].known < scenario->piles[pile].size)
            pr_place_pile(showdown, pile, dealt->piles[pile]);
    if (all->last >= 0) {
        pr_count_last_pile(showdown, all->last, dealt->available, dealt->weight);
    } else {
        pr_rank_players(showdown);
        pr_count_deals(showdown, dealt->weight);
    }
}

/* It is exact up to 2^53, which is far more than can be run. */
static double count_numbers(const pr_game_scenario *scenario, int last) {
    double numbers = 1;
    unsigned left = (unsigned)scenario->live_count;
    for (unsigned i = 0; scenario->ranges && i < scenario->ranges->players; i++) {
        numbers *= scenario->ranges->ranges[i].count;
        left -= PR_HOLE_CARDS;
    }
    for (int pile = 0; pile < pr_pile_count(scenario); pile++)
        if (pile != last) {
            unsigned missing = (unsigned)pr_pile_missing(&scenario->piles[pile]);
            numbers *= pr_choices(left, missing);
            left -= missing;
        }
    return numbers;
}

static uint64_t common_factor(uint64_t a, uint64_t b) {
    return b ? common_factor(b, a % b) : a;
}

double pr_game_deals_seconds(const pr_game_scenario *scenario) {
    int last = pr_last_pile(scenario);
    uint8_t suit_group[PR_SUITS];
    group_suits(scenario, suit_group);
    /* Every relabelling changes a set in which all the suits differ. */
    unsigned relabellings = split_groups(suit_group, UINT64_C(0x0001000200030004));
    double numbers = count_numbers(scenario, last), deals = 1 + (numbers - 1) / relabellings;
    double each = last < 0 ? 30e-9 + scenario->players * pr_rank_player_seconds(scenario)
                           : pr_last_pile_seconds(scenario, last);
    return numbers * 100e-9 + deals * each;
}

/* The count has no factor in common with the count of numbers. Otherwise a slice would see only a
 * few values of the first digit, and the suits' symmetry could leave all the work to a few slices.
 */
uint64_t pr_game_deals_slices(const pr_game_scenario *scenario, double slice_seconds) {
    uint64_t numbers = (uint64_t)count_numbers(scenario, pr_last_pile(scenario));
    uint64_t slices = 1 + (uint64_t)(pr_game_deals_seconds(scenario) / slice_seconds);
    while (slices < numbers && common_factor(slices, numbers) > 1)
        slices++;
    return slices < numbers ? slices : numbers;
}

void pr_game_deals_run(const pr_game_scenario *scenario, uint64_t slice, uint64_t slices,
                       pr_game_tally *tally) {
    enumeration all = {.last = pr_last_pile(scenario),
                       .live = set_of(scenario->live, scenario->live_count)};
    group_suits(scenario, all.suit_group);
    for (int n = 0; n <= PR_LARGEST_DECK; n++) {
        all.choose[0][n] = 1;
        for (int k = 1; n > 0 && k <= PR_RULE_MOST_CARDS; k++)
            all.choose[k][n] = all.choose[k][n - 1] + all.choose[k - 1][n - 1];
    }
    deal dealt;
    for (int pile = 0; pile < pr_pile_count(scenario); pile++)
        memcpy(dealt.piles[pile], scenario->piles[pile].cards, sizeof dealt.piles[pile]);
    pr_start_showdown(&all.showdown, scenario, tally);
    uint64_t numbers = (uint64_t)count_numbers(scenario, all.last);
    for (uint64_t number = slice; number < numbers; number += slices)
        count_deal(&all, &dealt, number);
    pr_finish_showdown(&all.showdown);
}
