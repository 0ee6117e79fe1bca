/* Goes through every way to deal the cards that the seat cannot see: the dealer's hole, and then
 * the extra cards that side bets read. This is the slow way, which any payoff allows. */
#include "house/sweep/showdown.h"

typedef struct {
    const pr_graph *graph;
    const pr_rule_board *board;
    uint8_t holes[2 * PR_HOLE_CARDS]; /* the seat's, and then the dealer's */
    uint8_t extra[PR_RULE_MOST_CARDS];
    unsigned extra_size;
    unsigned stops; /* has bit n if some reader takes exactly n extra cards */
} hidden_deal;

static uint32_t read_group(const hidden_deal *deal, const pr_hidden_reader *reader) {
    uint8_t cards[PR_RULE_MOST_CARDS];
    int size = 0;
    for (int i = 0; reader->seat && reader->dealer && i < PR_HOLE_CARDS; i++)
        cards[size++] = deal->holes[PR_HOLE_CARDS + i];
    for (int i = 0; reader->board && i < deal->board->cards.size; i++)
        cards[size++] = deal->board->cards.at[i];
    PR_ASSERT((unsigned)size + reader->extra <= PR_RULE_MOST_CARDS);
    for (unsigned i = 0; i < reader->extra; i++)
        cards[size++] = deal->extra[i];
    pr_rule_hole hole;
    pr_rule_board board;
    pr_rule_read_hole(&reader->rule, &hole, deal->holes + (reader->seat ? 0 : PR_HOLE_CARDS),
                      reader->seat || reader->dealer ? PR_HOLE_CARDS : 0);
    pr_rule_read_board(&reader->rule, &board, cards, size);
    return reader->group_of_rank[pr_rule_rank(&reader->rule, &hole, &board)];
}

/* Deals the extra cards after the first `dealt`, and counts each deal under its group. Cards that
 * all the same readers take are dealt in one order only, so the next comes from `offered`. */
static void deal_extra(hidden_deal *deal, unsigned dealt, uint64_t unseen, uint64_t offered,
                       uint32_t group, uint32_t *counts) {
    const pr_graph *graph = deal->graph;
    if (deal->stops >> dealt & 1) {
        for (unsigned i = 0; i < graph->hidden_reader_count; i++)
            if (graph->hidden_readers[i].extra == dealt)
                group += read_group(deal, &graph->hidden_readers[i]);
        offered = unseen;
    }
    if (dealt == deal->extra_size) {
        PR_ASSERT(group < graph->group_count);
        counts[(size_t)group * graph->dealer_band_count * PR_RESULTS]++;
        return;
    }
    while (offered) {
        unsigned bit = pr_lowest_bit(offered);
        offered &= offered - 1;
        deal->extra[dealt] = pr_card_at(bit);
        deal_extra(deal, dealt + 1, unseen ^ UINT64_C(1) << bit, offered, group, counts);
    }
}

PR_INLINE unsigned rank_hole(const pr_open_board *open, const uint8_t *cards) {
    pr_rule_hole hole;
    pr_rule_read_hole(&open->ranker->rule, &hole, cards, PR_HOLE_CARDS);
    return pr_rule_rank(&open->ranker->rule, &hole, &open->whole);
}

/* Where a hole of the dealer's is counted within its group. */
PR_INLINE unsigned band_and_result(const pr_graph *graph, unsigned rank, unsigned dealer_rank) {
    unsigned band = 0;
    for (unsigned next = 1; next < graph->dealer_band_count; next++)
        band += dealer_rank >= graph->dealer_bands[next];
    return PR_RESULTS * band + (dealer_rank >= rank) + (dealer_rank > rank);
}

unsigned pr_count_hidden_deals(const pr_graph *graph, const pr_seat *seat, pr_hand board,
                               uint32_t *counts) {
    memset(counts, 0, sizeof *counts * graph->group_count * graph->dealer_band_count * PR_RESULTS);
    if (board.cards & seat->seen)
        return 0;
    pr_open_board open;
    pr_open(&open, graph->readers[0].ranker, board, false);
    hidden_deal deal = {graph, &open.whole, {seat->hole.first, seat->hole.second}, {0}, 0, 0};
    for (unsigned i = 0; i < graph->hidden_reader_count; i++) {
        deal.stops |= 1u << graph->hidden_readers[i].extra;
        deal.extra_size = pr_higher(deal.extra_size, graph->hidden_readers[i].extra);
    }
    unsigned rank = rank_hole(&open, deal.holes);
    uint8_t *dealer = deal.holes + PR_HOLE_CARDS;
    uint64_t unseen = pr_deck_cards(seat->deck) & ~seat->seen & ~board.cards;

    uint64_t firsts = graph->dealer_up ? pr_tables.card[seat->up[0]].cards : unseen;
    while (firsts) {
        dealer[0] = pr_card_at(pr_lowest_bit(firsts));
        firsts &= firsts - 1;
        uint64_t seconds = graph->dealer_up == 0   ? firsts
                           : graph->dealer_up == 1 ? unseen
                                                   : pr_tables.card[seat->up[1]].cards;
        for (; seconds; seconds &= seconds - 1) {
            dealer[1] = pr_card_at(pr_lowest_bit(seconds));
            unsigned high = pr_higher(dealer[0], dealer[1]), low = dealer[0] + dealer[1] - high;
            uint32_t group = seat->group_of_hole ? seat->group_of_hole[PR_CARDS * high + low] : 0;
            uint64_t rest = unseen & ~pr_tables.card[high].cards & ~pr_tables.card[low].cards;
            deal_extra(&deal, 0, rest, rest, group,
                       counts + band_and_result(graph, rank, rank_hole(&open, dealer)));
        }
    }
    return rank;
}
