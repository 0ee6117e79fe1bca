/* Who wins a showdown, and how that is counted. A set of players has bit 1 << player for each. */
#ifndef PR_EQUITY_SHOWDOWN_H
#define PR_EQUITY_SHOWDOWN_H

#include "equity/scenario.h"

enum { PR_PLAYER_SETS = 1 << PR_MOST_PLAYERS };

/* The best rank shown so far, and who holds it. It starts as zero. */
typedef struct {
    unsigned rank, players;
} pr_lead;

/* Shows one player's hand, and updates the lead. It uses masks in place of branches, because the
 * processor cannot predict who is ahead. */
PR_INLINE void pr_show(pr_lead *lead, unsigned player, unsigned rank) {
    PR_ASSERT(player < PR_MOST_PLAYERS);
    lead->players &= 0u - (rank <= lead->rank);
    lead->players |= (unsigned)(rank >= lead->rank) << player;
    lead->rank = rank > lead->rank ? rank : lead->rank;
}

PR_INLINE unsigned pr_category_of(unsigned rank) {
    return (unsigned)((rank >= PR_PAIR) + (rank >= PR_TWO_PAIR) + (rank >= PR_TRIPS) +
                      (rank >= PR_STRAIGHT) + (rank >= PR_FLUSH) + (rank >= PR_FULL_HOUSE) +
                      (rank >= PR_QUADS) + (rank >= PR_STRAIGHT_FLUSH) + (rank >= PR_ROYAL_FLUSH));
}

/* Counts deals that this set of players won. */
PR_INLINE void pr_tally_add(pr_tally *tally, unsigned winners, double deals) {
    PR_ASSERT(winners > 0 && winners < PR_PLAYER_SETS);
    unsigned others = pr_count_cards(winners) - 1;
    tally->deals += deals;
    for (; winners; winners &= winners - 1)
        tally->splits[pr_lowest_bit(winners)][others] += deals;
}

/* Unweighted counts of deals, in the form that is quickest to add to. */
typedef struct {
    int64_t winners[PR_PLAYER_SETS];
    int64_t categories[PR_MOST_PLAYERS][PR_CATEGORY_COUNT];
} pr_counts;

/* Moves the counts into the tally, each deal with this weight, and leaves them zero. */
PR_INLINE void pr_tally_take(pr_tally *tally, pr_counts *counts, const pr_scenario *scenario,
                             double weight) {
    for (unsigned winners = 1; winners < 1u << scenario->players; winners++)
        if (counts->winners[winners]) {
            pr_tally_add(tally, winners, weight * (double)counts->winners[winners]);
            counts->winners[winners] = 0;
        }
    for (unsigned player = 0; scenario->categories && player < scenario->players; player++)
        for (unsigned category = 0; category < PR_CATEGORY_COUNT; category++) {
            tally->categories[player][category] +=
                weight * (double)counts->categories[player][category];
            counts->categories[player][category] = 0;
        }
}

#endif
