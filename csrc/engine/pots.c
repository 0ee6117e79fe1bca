#include "engine/pots.h"

#include "rank/rule.h"

/* By hand rule and position. A hand that does not qualify has the rank 0. */
typedef struct {
    unsigned of[PR_MOST_HAND_RULES][PR_MOST_SEATS];
} showdown;

void pr_return_uncalled(const pr_poker_rules *rules, pr_betting *betting) {
    int64_t highest = 0, second = 0, highest_live = 0;
    for (int position = 0; position < rules->seats; position++) {
        int64_t paid = betting->at[position].paid;
        second = pr_most(second, pr_least(highest, paid));
        highest = pr_most(highest, paid);
        highest_live = pr_most(highest_live, paid * (betting->live >> position & 1));
    }
    int64_t ceiling = pr_least(second, highest_live);
    if (ceiling == highest)
        return;
    for (pr_player *player = betting->at; player < betting->at + rules->seats; player++) {
        int64_t returned = pr_most(player->paid - ceiling, 0);
        player->paid -= returned;
        player->stack += returned;
    }
}

static void rank_hands(const pr_poker_rules *rules, unsigned live, const uint8_t *cards,
                       showdown *ranks) {
    int hole_size = rules->hole_size;
    int board_size = rules->streets[rules->street_count - 1].board_size;
    for (int i = 0; i < rules->hand_rule_count; i++) {
        const pr_rule *rule = &rules->hand_rules[i];
        pr_rule_board board;
        pr_rule_read_board(rule, &board, cards + rules->seats * hole_size, board_size);
        for (unsigned rest = live; rest; rest &= rest - 1) {
            int position = (int)pr_lowest_bit(rest);
            pr_rule_hole hole;
            pr_rule_read_hole(rule, &hole, cards + position * hole_size, hole_size);
            ranks->of[i][position] = pr_rule_rank(rule, &hole, &board);
        }
    }
}

/* The claimants who have the best hand, or none if no hand qualifies. */
static unsigned best_among(unsigned claimants, const unsigned *ranks) {
    unsigned best = 1, winners = 0;
    for (unsigned rest = claimants; rest; rest &= rest - 1)
        best = pr_higher(best, ranks[pr_lowest_bit(rest)]);
    for (unsigned rest = claimants; rest; rest &= rest - 1)
        winners |= (unsigned)(ranks[pr_lowest_bit(rest)] == best) << pr_lowest_bit(rest);
    return winners;
}

/* One of `count` equal shares. The odd chips go one each to the first places. */
static int64_t share(int64_t amount, int count, int place) {
    PR_ASSERT(place < count);
    return count == 1 ? amount : amount / count + (place < amount % count);
}

static void split(pr_betting *betting, int64_t amount, unsigned winners) {
    PR_ASSERT(winners != 0);
    int count = (int)pr_count_bits(winners), place = 0;
    for (unsigned rest = winners; rest; rest &= rest - 1)
        betting->at[pr_lowest_bit(rest)].stack += share(amount, count, place++);
}

/* Each hand rule under which a claimant qualifies takes an equal share. */
static void pay_pot(const pr_poker_rules *rules, pr_betting *betting, const showdown *ranks,
                    int64_t amount, unsigned claimants) {
    unsigned winners[PR_MOST_HAND_RULES];
    int count = 0;
    if (pr_is_several(claimants))
        for (int i = 0; i < rules->hand_rule_count; i++)
            count += (winners[count] = best_among(claimants, ranks->of[i])) != 0;
    if (count == 0)
        winners[count++] = claimants;
    for (int i = 0; i < count; i++)
        split(betting, share(amount, count, i), winners[i]);
}

/* The rake on this many chips, rounded down. It divides first, so that no product overflows. */
static int64_t rake_on(const pr_poker_rules *rules, int64_t chips) {
    int64_t multiplier = rules->rake_multiplier, divisor = rules->rake_divisor;
    if (multiplier == 0)
        return 0;
    PR_ASSERT(multiplier <= divisor && divisor <= PR_MOST_RAKE_DIVISOR);
    int64_t due = chips / divisor * multiplier + chips % divisor * multiplier / divisor;
    return pr_least(due, rules->rake_cap);
}

void pr_award_pots(const pr_poker_rules *rules, pr_betting *betting, const uint8_t *cards) {
    showdown ranks;
    if (pr_is_several(betting->live))
        rank_hands(rules, betting->live, cards, &ranks);
    /* Each pot reaches up to the least that any of its claimants has paid. The rake is worked out
     * on running totals, so that the hand rounds only once. */
    int64_t awarded = 0;
    for (unsigned claimants = betting->live; claimants;) {
        int64_t level = INT64_MAX, total = betting->dead;
        for (unsigned rest = claimants; rest; rest &= rest - 1)
            level = pr_least(level, betting->at[pr_lowest_bit(rest)].paid);
        unsigned above = 0;
        for (int position = 0; position < rules->seats; position++) {
            total += pr_least(betting->at[position].paid, level);
            above |= (unsigned)(betting->at[position].paid > level) << position;
        }
        if (betting->street > 0)
            total -= rake_on(rules, total);
        pay_pot(rules, betting, &ranks, total - awarded, claimants);
        awarded = total;
        claimants &= above;
    }
}
