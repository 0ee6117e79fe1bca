/* Exact equity when every hand is known and so is the flop. There are then at most 990 boards, and
 * playing each takes less time than setting up a scenario. */
#include "equity/arrays/rows.h"
#include "equity/showdown.h"

typedef struct {
    unsigned players;
    pr_hand holes[PR_MOST_PLAYERS];
    pr_tally *tally;
} known_hands;

static void show_down(void *context, pr_hand board, unsigned multiplicity) {
    const known_hands *known = context;
    pr_lead lead = {0};
    for (unsigned player = 0; player < known->players; player++)
        pr_show(&lead, player, pr_hand_rank(pr_hand_join(board, known->holes[player])));
    pr_tally_add(known->tally, lead.players, multiplicity);
}

void pr_known_run(const uint8_t *holes, unsigned players, uint64_t board, uint64_t stub,
                  pr_tally *tally) {
    static const uint8_t ALL_DIFFERENT[PR_SUITS] = {0, 1, 2, 3};
    PR_ASSERT(players <= PR_MOST_PLAYERS && pr_count_cards(board) <= PR_LARGEST_BOARD);
    known_hands known = {.players = players, .tally = tally};
    for (unsigned player = 0; player < players; player++)
        known.holes[player] = pr_read_row(holes + PR_HOLE_CARDS * player, PR_HOLE_CARDS).hole;
    pr_each_board(pr_hand_of(board), stub, PR_LARGEST_BOARD - pr_count_cards(board), ALL_DIFFERENT,
                  show_down, &known);
}
