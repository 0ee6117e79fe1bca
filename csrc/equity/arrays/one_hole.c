/* The equity of one hole at a time, against a random opponent or a range. */
#include "equity/arrays/histogram.h"
#include "equity/arrays/rows.h"

/* The opponent's holes that have any weight. */
typedef struct {
    unsigned count;
    pr_hand holes[PR_HOLES];
    uint64_t weights[PR_HOLES];
} rival_list;

PR_INLINE void meet(pr_outcomes *outcomes, unsigned rank, unsigned rival_rank, uint64_t weight) {
    outcomes->wins += weight * (rank > rival_rank);
    outcomes->ties += weight * (rank == rival_rank);
    outcomes->deals += weight;
}

static pr_outcomes meet_range(unsigned rank, pr_hand board, uint64_t live,
                              const rival_list *rivals) {
    pr_outcomes outcomes = {0};
    unsigned suit = pr_longest_suit(board);
    for (unsigned i = 0; i < rivals->count; i++)
        if (!(rivals->holes[i].cards & ~live))
            meet(&outcomes, rank, pr_rank_with_suit(pr_hand_join(board, rivals->holes[i]), suit),
                 rivals->weights[i]);
    return outcomes;
}

/* Meets every two of `cards` as if there were no flushes. Then only the faces matter, so 91
 * look-ups stand for up to 1,081 holes. */
static pr_outcomes meet_faces(unsigned rank, pr_hand board, uint64_t cards) {
    uint64_t keys[PR_FACES], copies[PR_FACES];
    unsigned faces = 0;
    for (unsigned face = 0; face < PR_FACES; face++) {
        copies[faces] = pr_count_face(cards, face);
        keys[faces] = pr_tables.card[PR_SUITS * face].key;
        faces += copies[faces] > 0;
    }
    pr_outcomes outcomes = {0};
    for (unsigned high = 0; high < faces; high++) {
        uint64_t key = board.key + keys[high];
        if (copies[high] > 1)
            meet(&outcomes, rank, pr_rank_faces(key + keys[high]), PR_CHOOSE_2(copies[high]));
        for (unsigned low = 0; low < high; low++)
            meet(&outcomes, rank, pr_rank_faces(key + keys[low]), copies[high] * copies[low]);
    }
    return outcomes;
}

/* A hand with a flush can hold nothing better than that flush, so the holes that make one are
 * ranked by their cards of the suit alone, and all the others by their faces. */
static pr_outcomes meet_random(unsigned rank, pr_hand board, uint64_t live) {
    unsigned suit = pr_longest_suit(board), length = pr_suit_length(board, suit);
    if (length < 3)
        return meet_faces(rank, board, live);

    unsigned shown = pr_hand_suit(board, suit);
    uint64_t suited = live & (uint64_t)PR_ALL_FACES << 16 * suit, offsuit = live - suited;
    uint64_t others = pr_count_bits(offsuit);
    pr_outcomes outcomes = {0};
    if (length == 5)
        meet(&outcomes, rank, pr_rank_flush(shown), PR_CHOOSE_2(others));
    else
        outcomes = meet_faces(rank, board, length == 4 ? offsuit : live);
    if (length == 3) { /* two cards of the suit were among those, so take them out again */
        pr_outcomes counted = meet_faces(rank, board, suited);
        outcomes.wins -= counted.wins;
        outcomes.ties -= counted.ties;
        outcomes.deals -= counted.deals;
    }
    for (unsigned firsts = (unsigned)(suited >> 16 * suit); firsts; firsts &= firsts - 1) {
        unsigned flush = shown | 1u << pr_lowest_bit(firsts);
        if (length > 3)
            meet(&outcomes, rank, pr_rank_flush(flush), others);
        for (unsigned seconds = firsts & (firsts - 1); seconds; seconds &= seconds - 1)
            meet(&outcomes, rank, pr_rank_flush(flush | 1u << pr_lowest_bit(seconds)), 1);
    }
    return outcomes;
}

typedef struct {
    pr_hand hole;
    uint64_t live;
    const rival_list *rivals; /* NULL for a random opponent */
    unsigned bins;
    double *line;
    pr_outcomes sum;
} hole_in_play;

static pr_outcomes show_down(const hole_in_play *play, pr_hand board) {
    unsigned rank = pr_hand_rank(pr_hand_join(board, play->hole));
    uint64_t live = play->live & ~board.cards;
    return play->rivals ? meet_range(rank, board, live, play->rivals)
                        : meet_random(rank, board, live);
}

static void add_to_line(void *context, pr_hand board, unsigned multiplicity) {
    hole_in_play *play = context;
    pr_outcomes outcomes = show_down(play, board);
    uint64_t points = 2 * outcomes.wins + outcomes.ties;
    if (play->bins) {
        pr_add_to_bin(play->line, play->bins, points, outcomes.deals, multiplicity);
    } else {
        play->line[0] += (double)(multiplicity * points);
        play->line[1] += (double)(multiplicity * (2 * outcomes.deals - points));
    }
}

static void add_to_sum(void *context, pr_hand board, unsigned multiplicity) {
    hole_in_play *play = context;
    pr_outcomes outcomes = show_down(play, board);
    play->sum.wins += multiplicity * outcomes.wins;
    play->sum.ties += multiplicity * outcomes.ties;
    play->sum.deals += multiplicity * outcomes.deals;
}

static void play_row(hole_in_play *play, const uint8_t *cards, unsigned size, uint64_t dead,
                     pr_board_visitor visit) {
    static const uint8_t ALL_DIFFERENT[PR_SUITS] = {0, 1, 2, 3};
    pr_row row = pr_read_row(cards, size);
    play->hole = row.hole;
    play->live = pr_deck_cards(PR_ALL_FACES) & ~(row.hole.cards | dead);
    pr_each_board(row.board, play->live, PR_MOST_CARDS - size, ALL_DIFFERENT, visit, play);
}

pr_outcomes pr_against_random(const uint8_t *row, unsigned size, uint64_t dead) {
    hole_in_play play = {.rivals = NULL};
    play_row(&play, row, size, dead, add_to_sum);
    return play.sum;
}

static void list_rivals(rival_list *rivals, const uint64_t *weights) {
    rivals->count = 0;
    for (uint8_t low = 0; low < PR_CARDS; low++)
        for (uint8_t high = low + 1; high < PR_CARDS; high++, weights++)
            if (*weights) {
                rivals->holes[rivals->count] = pr_hand_add(pr_tables.card[low], high);
                rivals->weights[rivals->count++] = *weights;
            }
}

void pr_total_rows(const uint8_t *rows, size_t count, unsigned size, uint64_t dead,
                   const uint64_t *weights, unsigned bins, double *totals) {
    rival_list rivals;
    if (weights)
        list_rivals(&rivals, weights);
    hole_in_play play = {.rivals = weights ? &rivals : NULL, .bins = bins};
    for (size_t row = 0; row < count; row++) {
        play.line = totals + row * (bins ? bins : 2);
        play_row(&play, rows + row * size, size, dead, add_to_line);
    }
}
