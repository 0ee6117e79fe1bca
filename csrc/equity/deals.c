/* Exact equity for any number of players. Each player is dealt every hand of their range in turn,
 * narrowest range first, and the boards of each match-up are counted. If several hands differ only
 * by suits that are still interchangeable, one is played and stands for them all. */
#include <string.h>

#include "equity/matchup.h"
#include "equity/random.h"

typedef struct {
    uint64_t stub; /* the cards not yet dealt */
    double weight;
    uint8_t suit_group[PR_SUITS]; /* each suit's entry is the first suit of its group */
    pr_hole holes[PR_MOST_PLAYERS];
} deal;

static deal empty_deal(const pr_scenario *scenario) {
    deal empty = {.stub = scenario->live, .weight = 1};
    memcpy(empty.suit_group, scenario->suit_group, PR_SUITS);
    return empty;
}

/* Takes a suit out of its group of interchangeable suits. The first suit of a group stands for the
 * whole group, so this returns the group's size for that suit, and 0 for any other. */
static unsigned single_out(uint8_t suit_group[PR_SUITS], unsigned suit) {
    if (suit_group[suit] != suit)
        return 0;
    unsigned size = 1;
    for (uint8_t other = (uint8_t)suit + 1, heir = 0; other < PR_SUITS; other++)
        if (suit_group[other] == suit)
            suit_group[other] = heir = size++ == 1 ? other : heir;
    return size;
}

/* How many hands this one stands for, or 0 if another hand stands for it. The hand's suits are then
 * no longer interchangeable with the others, so it takes them out of their groups. */
static unsigned hands_alike(uint8_t suit_group[PR_SUITS], pr_hole hole) {
    unsigned high = hole.first % 4, low = hole.second % 4;
    bool twins = hole.first / 4 == hole.second / 4 && suit_group[high] == suit_group[low];
    unsigned ways = single_out(suit_group, low);
    ways *= single_out(suit_group, high);
    if (!twins)
        return ways;
    suit_group[high] = (uint8_t)low; /* a pair is the same with its two suits swapped */
    return ways / 2;
}

/* Gives a player one hand of their range. Returns false if one of its cards is already dealt, or if
 * another hand stands for it. */
PR_INLINE bool extend(const pr_scenario *scenario, const deal *before, unsigned player,
                      unsigned hand, deal *after) {
    PR_ASSERT(hand < scenario->ranges[player].count);
    const pr_range *range = &scenario->ranges[player];
    uint64_t cards = pr_hole_cards(range->holes[hand]);
    if (cards & ~before->stub)
        return false;
    *after = *before;
    unsigned alike = hands_alike(after->suit_group, range->holes[hand]);
    after->stub &= ~cards;
    after->weight *= alike * range->weights[hand];
    after->holes[player] = range->holes[hand];
    return alike > 0;
}

static void join_board(const pr_scenario *scenario, const deal *dealt, pr_hand *hands) {
    for (unsigned player = 0; player < scenario->players; player++)
        hands[player] = pr_hand_join(scenario->board, pr_hole_hand(dealt->holes[player]));
}

/* Deals are numbered so that they can be divided into slices. Each player's hand is one digit of
 * the number, and span[depth] is the place value of the digit at that depth. When there are enough
 * numbers already, the later players get no digit, and their span is 0. The walk plays the deals
 * numbered from `first` to `end` - 1. */
typedef struct {
    const pr_scenario *scenario;
    uint64_t span[PR_MOST_PLAYERS], first, end;
    pr_counts counts;
    pr_tally *tally;
} slice_walk;

static void show_down(const pr_scenario *scenario, const pr_hand *hands, double weight,
                      pr_tally *tally) {
    pr_lead lead = {0};
    for (unsigned player = 0; player < scenario->players; player++) {
        unsigned rank = pr_hand_rank(hands[player]);
        pr_show(&lead, player, rank);
        if (scenario->categories)
            tally->categories[player][pr_category_of(rank)] += weight;
    }
    pr_tally_add(tally, lead.players, weight);
}

static void play(slice_walk *walk, const deal *dealt) {
    pr_hand hands[PR_MOST_PLAYERS];
    join_board(walk->scenario, dealt, hands);
    if (walk->scenario->missing == 0) {
        show_down(walk->scenario, hands, dealt->weight, walk->tally);
    } else {
        pr_matchup_count(walk->scenario, hands, dealt->stub, &walk->counts);
        pr_tally_take(walk->tally, &walk->counts, walk->scenario, dealt->weight);
    }
}

static void deal_from(slice_walk *walk, const deal *dealt, unsigned depth, uint64_t number) {
    PR_ASSERT(depth < walk->scenario->players);
    const pr_scenario *scenario = walk->scenario;
    unsigned player = scenario->narrowest[depth];
    uint64_t span = walk->span[depth];
    for (unsigned hand = 0; hand < scenario->ranges[player].count; hand++, number += span) {
        deal next;
        bool in_slice = !span || (number + span > walk->first && number < walk->end);
        if (!in_slice || !extend(scenario, dealt, player, hand, &next))
            continue;
        if (depth + 1 == scenario->players)
            play(walk, &next);
        else
            deal_from(walk, &next, depth + 1, number);
    }
}

/* The deals that are actually played have numbers that bunch together. To even out the work, a
 * slice is made of this many runs of numbers, spread far apart. It is a prime, so that the runs do
 * not line up with the sizes of the ranges. */
enum { RUNS = 61 };

/* Digits are added until there are this many numbers, so the last digit can overshoot. */
#define ENOUGH_NUMBERS (UINT64_C(1) << 32)
_Static_assert(ENOUGH_NUMBERS *PR_HOLES <= UINT64_MAX / RUNS / PR_MOST_SLICES,
               "the count of numbers times the count of runs fits in 64 bits");

void pr_deals_run(const pr_scenario *scenario, uint64_t slice, uint64_t slices, pr_tally *tally) {
    PR_ASSERT(slice < slices && slices <= PR_MOST_SLICES);
    slice_walk walk = {.scenario = scenario, .tally = tally};
    uint64_t numbers = 1;
    unsigned digits = 0;
    while (digits < scenario->players && numbers < ENOUGH_NUMBERS)
        numbers *= scenario->ranges[scenario->narrowest[digits++]].count;
    for (uint64_t depth = 0, span = numbers; depth < digits; depth++)
        walk.span[depth] = span /= scenario->ranges[scenario->narrowest[depth]].count;
    deal empty = empty_deal(scenario);
    for (uint64_t run = slice, runs = RUNS * slices; run < runs; run += slices) {
        walk.first = numbers * run / runs;
        walk.end = numbers * (run + 1) / runs;
        if (walk.first < walk.end)
            deal_from(&walk, &empty, 0, 0);
    }
}

/* To estimate the time, the same deals are built one player at a time, keeping only a random sample
 * at each level. `population` is the estimated number of deals that the sample stands for. */
enum { SAMPLE_SIZE = 128 };

typedef struct {
    unsigned size;
    double population;
    deal deals[SAMPLE_SIZE];
} level;

static void next_level(const pr_scenario *scenario, const level *above, unsigned player,
                       pr_random *random, level *below) {
    unsigned found = 0;
    for (unsigned i = 0; i < above->size; i++)
        for (unsigned hand = 0; hand < scenario->ranges[player].count; hand++) {
            deal next;
            if (!extend(scenario, &above->deals[i], player, hand, &next))
                continue;
            unsigned place = found < SAMPLE_SIZE ? found : pr_random_below(random, found + 1);
            found++;
            if (place < SAMPLE_SIZE)
                below->deals[place] = next;
        }
    below->size = found < SAMPLE_SIZE ? found : SAMPLE_SIZE;
    /* At least one deal is known to exist. If the sample found none, estimate as though it had
     * found one for each hand of this range. */
    below->population = found ? above->population * found / above->size
                              : above->population * scenario->ranges[player].count /
                                    (above->size ? above->size : 1);
}

/* The constants are nanoseconds, as in pr_matchup_seconds. */
static double play_seconds(const pr_scenario *scenario, const deal *dealt) {
    double each_player = scenario->categories ? 8 : 4;
    if (scenario->missing == 0)
        return 1e-9 * (15 + each_player * scenario->players);
    pr_hand hands[PR_MOST_PLAYERS];
    join_board(scenario, dealt, hands);
    double tallying = 20 + each_player * scenario->players + 0.5 * (1 << scenario->players);
    return 1e-9 * tallying + pr_matchup_seconds(scenario, hands, dealt->stub);
}

double pr_deals_seconds(const pr_scenario *scenario) {
    pr_random random = pr_random_start(0, 0, 0);
    level levels[2] = {{.size = 1, .population = 1, .deals = {empty_deal(scenario)}}};
    double seconds = 0;
    for (unsigned depth = 0; depth < scenario->players; depth++) {
        unsigned player = scenario->narrowest[depth];
        seconds += 4e-9 * levels[depth % 2].population * scenario->ranges[player].count;
        next_level(scenario, &levels[depth % 2], player, &random, &levels[1 - depth % 2]);
    }
    const level *last = &levels[scenario->players % 2];
    if (last->size == 0)
        return seconds + last->population * play_seconds(scenario, &last->deals[0]);
    for (unsigned i = 0; i < last->size; i++)
        seconds += last->population / last->size * play_seconds(scenario, &last->deals[i]);
    return seconds;
}
