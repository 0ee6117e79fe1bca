#include "equity/games/last_pile.h"

#include <string.h>

enum { NEVER = PR_RULE_MOST_CARDS + 1 };

/* CHOOSE[n][k] is the number of ways to choose k of n cards of one face. */
static const uint8_t CHOOSE[PR_SUITS + 1][PR_SUITS + 1] = {
    {1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};

/* ---- Which pile ---- */

/* Whether a hand's rank is the better of its pattern's and its flush's, each from one table. */
static bool ranks_by_pattern(const pr_game_scenario *scenario, const pr_rule *rule) {
    int cards = scenario->piles[0].size + scenario->piles[scenario->players].size;
    return pr_rule_is_by_pairs(rule) ||
           (!rule->table && rule->from_hole == 0 && cards <= PR_MOST_CARDS &&
            rule->ranking != PR_RANKING_BADUGI && rule->ranking != PR_RANKING_DEUCE_TO_SEVEN);
}

/* How many cards of a suit a hole or a board needs for a flush, if the other has `others`. */
static int flush_needs(const pr_rule *rule, bool is_board, int others) {
    if (!pr_rankings.of[rule->ranking].flush_carry)
        return NEVER;
    if (!pr_rule_is_by_pairs(rule))
        return pr_ranking_hand_size(rule->ranking) - others;
    int needs = is_board ? 3 : 2;
    return others >= 5 - needs ? needs : NEVER;
}

/* Each suit's flushes are counted by themselves, so the pile must not have room for two. */
static bool can_be_last(const pr_game_scenario *scenario, int pile) {
    bool is_board = pile >= scenario->players;
    int others = scenario->piles[is_board ? 0 : scenario->players].size;
    for (const pr_rule *rule = scenario->rules; rule < scenario->rules + scenario->rule_count;
         rule++)
        if (!ranks_by_pattern(scenario, rule) ||
            2 * flush_needs(rule, is_board, others) <= scenario->piles[pile].size)
            return false;
    return true;
}

int pr_last_pile(const pr_game_scenario *scenario) {
    int last = -1, most = 0;
    for (int pile = 0; pile < pr_pile_count(scenario); pile++)
        if (pr_pile_missing(&scenario->piles[pile]) > most && can_be_last(scenario, pile)) {
            most = pr_pile_missing(&scenario->piles[pile]);
            last = pile;
        }
    return last;
}

double pr_last_pile_seconds(const pr_game_scenario *scenario, int pile) {
    unsigned faces = 0, missing = (unsigned)pr_pile_missing(&scenario->piles[pile]);
    for (int i = 0; i < scenario->live_count; i++)
        faces |= 1u << scenario->live[i] / PR_SUITS;
    double patterns = pr_choices(pr_count_bits(faces) + missing - 1, missing);
    int ranked = pile < scenario->players ? 1 : scenario->players;
    double each = 10e-9 + ranked * pr_rank_player_seconds(scenario);
    return 200e-9 + patterns * (1 + missing) * each;
}

/* ---- Counting ---- */

/* One player's chance of a flush in one contest. */
typedef struct {
    const pr_rule *rule;
    unsigned *rank, plain_rank; /* where the hand's rank is kept, and what the pattern makes */
    unsigned other_faces;       /* those of this suit in the hole or board that is not the pile */
    int needs;                  /* how many of the pile's new cards must be of this suit */
} flush_draw;

typedef struct {
    unsigned known, available; /* sets of faces */
    int fewest;                /* the least that any draw needs */
    int draw_count;
    flush_draw draws[PR_MOST_CONTESTS * PR_MOST_PLAYERS];
} suit_draws;

/* The new cards of one face. */
typedef struct {
    int face, count;
} face_group;

typedef struct {
    pr_game_showdown *showdown;
    int pile;
    bool is_board;
    double weight;
    pr_hand known;
    int available[PR_FACES]; /* how many cards of each face */
    suit_draws suits[PR_SUITS];
    /* The pattern so far. Its cards are written as clubs, whichever are really available. */
    uint8_t cards[PR_RULE_MOST_CARDS];
    int group_count;
    face_group groups[PR_RULE_MOST_CARDS];
} pattern_walk;

static void add_draws(pattern_walk *walk, int rule_number, int board, int player) {
    pr_game_showdown *showdown = walk->showdown;
    const pr_game_scenario *scenario = showdown->scenario;
    const pr_rule *rule = &scenario->rules[rule_number];
    pr_hand other = walk->is_board ? showdown->holes[rule_number][player].cards.sum
                                   : showdown->boards[rule_number][board].cards.sum;
    for (unsigned number = 0; number < PR_SUITS; number++) {
        suit_draws *suit = &walk->suits[number];
        int needs = flush_needs(rule, walk->is_board, (int)pr_suit_length(other, number)) -
                    (int)pr_suit_length(walk->known, number);
        needs = needs < 1 ? 1 : needs; /* a flush that is already made can still improve */
        if (needs > pr_pile_missing(&scenario->piles[walk->pile]))
            continue;
        suit->fewest = needs < suit->fewest ? needs : suit->fewest;
        suit->draws[suit->draw_count++] =
            (flush_draw){.rule = rule,
                         .rank = &showdown->ranks[pr_contest(scenario, board, rule_number)][player],
                         .other_faces = pr_hand_suit(other, number),
                         .needs = needs};
    }
}

static void find_draws(pattern_walk *walk) {
    const pr_game_scenario *scenario = walk->showdown->scenario;
    for (int board = 0; board < scenario->boards; board++)
        for (int player = 0; player < scenario->players; player++)
            if (walk->pile == player || walk->pile == scenario->players + board)
                for (int rule = 0; rule < scenario->rule_count; rule++)
                    add_draws(walk, rule, board, player);
}

/* The rank of a draw's flush if the pile has these faces in its suit; 0 if it does not qualify. */
PR_INLINE unsigned rank_flush(const flush_draw *draw, bool is_board, unsigned faces) {
    const pr_rule *rule = draw->rule;
    unsigned rank;
    if (!pr_rule_is_by_pairs(rule))
        rank = pr_rankings.of[rule->ranking].by_set[faces | draw->other_faces];
    else if (is_board)
        rank = pr_rank_pair_flush(rule->ranking, draw->other_faces, faces);
    else
        rank = pr_rank_pair_flush(rule->ranking, faces, draw->other_faces);
    return rank >= rule->lowest_rank ? rank : 0;
}

/* Counts the ways to give suits to the pattern that complete a draw in this suit, and returns how
 * many there are. The groups before `next` are settled: there are `ways` for them to put `count`
 * new cards in the suit, so that it has these `faces`. `spare` more groups could add a card. */
static unsigned count_flushes(pattern_walk *walk, const suit_draws *suit, int next, unsigned faces,
                              int count, int spare, unsigned ways) {
    unsigned found = 0;
    for (; next < walk->group_count; next++) {
        face_group group = walk->groups[next];
        int others = walk->available[group.face];
        if (!(suit->available >> group.face & 1)) {
            ways *= CHOOSE[others][group.count];
            continue;
        }
        others--, spare--;
        unsigned without = CHOOSE[others][group.count];
        if (without && count + spare >= suit->fewest)
            found += count_flushes(walk, suit, next + 1, faces, count, spare, ways * without);
        ways *= CHOOSE[others][group.count - 1];
        faces |= 1u << group.face;
        count++;
    }
    for (const flush_draw *draw = suit->draws; draw < suit->draws + suit->draw_count; draw++) {
        unsigned flush = count >= draw->needs ? rank_flush(draw, walk->is_board, faces) : 0;
        *draw->rank = pr_higher(flush, draw->plain_rank);
    }
    pr_count_deals(walk->showdown, walk->weight * ways);
    return found + ways;
}

static unsigned count_suit(pattern_walk *walk, suit_draws *suit) {
    int spare = 0;
    for (int i = 0; i < walk->group_count; i++)
        spare += (int)(suit->available >> walk->groups[i].face & 1);
    if (spare < suit->fewest)
        return 0;
    for (int i = 0; i < suit->draw_count; i++)
        suit->draws[i].plain_rank = *suit->draws[i].rank;
    unsigned found = count_flushes(walk, suit, 0, suit->known, 0, spare, 1);
    for (int i = 0; i < suit->draw_count; i++)
        *suit->draws[i].rank = suit->draws[i].plain_rank;
    return found;
}

/* Leaves only the known cards in the counts and sets of suits, so that the new ones have none. */
PR_INLINE void forget_new_suits(pr_rule_cards *cards, unsigned *flush_suits, pr_hand known,
                                unsigned needed) {
    cards->sum = (pr_hand){(uint32_t)cards->sum.key | known.key >> 32 << 32, known.cards};
    *flush_suits = needed ? pr_suits_with(known, needed) : 0;
}

static void rank_pattern(pattern_walk *walk) {
    pr_game_showdown *showdown = walk->showdown;
    const pr_game_scenario *scenario = showdown->scenario;
    pr_place_pile(showdown, walk->pile, walk->cards);
    for (int rule = 0; rule < scenario->rule_count; rule++)
        if (walk->is_board) {
            pr_rule_board *board = &showdown->boards[rule][walk->pile - scenario->players];
            bool has_flushes = pr_rankings.of[scenario->rules[rule].ranking].flush_carry;
            forget_new_suits(&board->cards, &board->flush_suits, walk->known, has_flushes ? 3 : 0);
        } else {
            pr_rule_hole *hole = &showdown->holes[rule][walk->pile];
            forget_new_suits(&hole->cards, &hole->flush_suits, walk->known, 2);
        }
    if (walk->is_board)
        pr_rank_players(showdown);
    else
        pr_rank_player(showdown, walk->pile);
}

/* There are `ways` to give suits to the pattern. */
static void count_pattern(pattern_walk *walk, unsigned ways) {
    rank_pattern(walk);
    for (suit_draws *suit = walk->suits; suit < walk->suits + PR_SUITS; suit++)
        if (walk->group_count >= suit->fewest) {
            unsigned flushes = count_suit(walk, suit);
            PR_ASSERT(flushes <= ways);
            ways -= flushes;
        }
    if (ways)
        pr_count_deals(walk->showdown, walk->weight * ways);
}

/* Adds groups of the faces from `face` up, until the pile's `size` cards have become all of it. */
static void extend_pattern(pattern_walk *walk, int face, int size, unsigned ways) {
    int full_size = walk->showdown->scenario->piles[walk->pile].size;
    if (size == full_size) {
        count_pattern(walk, ways);
        return;
    }
    face_group *group = &walk->groups[walk->group_count++];
    for (; face < PR_FACES; face++)
        for (int count = 1; count <= walk->available[face] && size + count <= full_size; count++) {
            *group = (face_group){face, count};
            walk->cards[size + count - 1] = (uint8_t)(PR_SUITS * face);
            extend_pattern(walk, face + 1, size + count,
                           ways * CHOOSE[walk->available[face]][count]);
        }
    walk->group_count--;
}

void pr_count_last_pile(pr_game_showdown *showdown, int pile, uint64_t available, double weight) {
    const pr_game_scenario *scenario = showdown->scenario;
    const pr_pile *last = &scenario->piles[pile];
    pattern_walk walk; /* not zeroed, because its lists of draws are long and mostly unused */
    walk.showdown = showdown;
    walk.pile = pile;
    walk.is_board = pile >= scenario->players;
    walk.weight = weight;
    walk.group_count = 0;
    walk.known = pr_hand_empty();
    for (int i = 0; i < last->known; i++)
        walk.known = pr_hand_add(walk.known, walk.cards[i] = last->cards[i]);
    memset(walk.available, 0, sizeof walk.available);
    for (unsigned number = 0; number < PR_SUITS; number++) {
        suit_draws *suit = &walk.suits[number];
        suit->known = pr_hand_suit(walk.known, number);
        suit->available = pr_hand_suit((pr_hand){.cards = available}, number);
        suit->fewest = NEVER;
        suit->draw_count = 0;
        for (int face = 0; face < PR_FACES; face++)
            walk.available[face] += (int)(suit->available >> face & 1);
    }
    find_draws(&walk);
    for (int player = 0; !walk.is_board && player < scenario->players; player++)
        if (player != pile)
            pr_rank_player(showdown, player);
    extend_pattern(&walk, 0, last->known, 1);
}
