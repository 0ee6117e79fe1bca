#include "house/sweep/ranker.h"

#include <stdlib.h>

bool pr_rule_merges(const pr_rule *rule) {
    return pr_ranking_hand_size(rule->ranking) == PR_FEWEST_CARDS &&
           rule->ranking != PR_RANKING_DEUCE_TO_SEVEN && !rule->table;
}

/* ---- The tables. Each entry is the rule's own rank of some real cards. ---- */

static unsigned rank_cards(const pr_rule *rule, const uint8_t *cards, int size,
                           const pr_rule_board *board) {
    pr_rule_hole hole;
    pr_rule_read_hole(rule, &hole, cards, size);
    return pr_rule_rank(rule, &hole, board);
}

/* The card of this face that the hand lacks, in the suit of which it has fewest; or -1. Seven cards
 * that are chosen in this way never have five of one suit. */
static int rainbow_card(pr_hand hand, unsigned face) {
    int best = -1;
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        if (!(pr_hand_suit(hand, suit) >> face & 1) &&
            (best < 0 || pr_suit_length(hand, suit) < pr_suit_length(hand, (unsigned)best % 4)))
            best = (int)(4 * face + suit);
    return best;
}

static void fill_plain(pr_ranker *ranker, const uint8_t *cards, int size, unsigned lowest_face) {
    pr_rule_board board;
    pr_rule_read_board(&ranker->rule, &board, cards, size);
    pr_hand hand = board.cards.sum;
    size_t pattern = pr_pattern_number(pr_rankings.board_row, hand.key);
    for (int i = 0; i < size; i++)
        ranker->on_board[pattern][cards[i] / 4]++;
    pr_lanes *ranks = &ranker->plain[pattern];
    for (unsigned high = lowest_face; high < PR_FACES; high++) {
        int first = rainbow_card(hand, high);
        for (unsigned low = lowest_face; first >= 0 && low <= high; low++) {
            int second = rainbow_card(pr_hand_add(hand, (uint8_t)first), low);
            uint8_t hole[] = {(uint8_t)first, (uint8_t)second};
            if (second >= 0)
                ranks[high * PR_PLAIN_STRIDE][low] = ranks[low * PR_PLAIN_STRIDE][high] =
                    (int16_t)rank_cards(&ranker->rule, hole, PR_HOLE_CARDS, &board);
        }
    }
}

/* Fills the rows of every board that adds `to_come` cards, of `face` or higher, to these. */
static void each_pattern(pr_ranker *ranker, uint8_t *cards, int size, int to_come, pr_hand hand,
                         unsigned face) {
    if (to_come == 0) {
        fill_plain(ranker, cards, size, (unsigned)pr_ranking_lowest_face(ranker->rule.ranking));
        return;
    }
    for (; face < PR_FACES; face++) {
        int card = rainbow_card(hand, face);
        if (card < 0)
            continue;
        cards[size] = (uint8_t)card;
        each_pattern(ranker, cards, size + 1, to_come - 1, pr_hand_add(hand, cards[size]), face);
    }
}

/* Ranks only the cards of the flush suit, so that the rank is 0 if they are too few for a hand. */
static void fill_flush(pr_ranker *ranker, unsigned faces, unsigned deck) {
    uint8_t cards[PR_LARGEST_BOARD];
    int size = 0;
    for (unsigned rest = faces; rest; rest &= rest - 1)
        cards[size++] = (uint8_t)(4 * pr_lowest_bit(rest));
    pr_rule_board board;
    pr_rule_read_board(&ranker->rule, &board, cards, size);
    pr_lanes *ranks = &ranker->flush[faces];
    unsigned offered = (deck & ~faces) | 1u << PR_OFF_SUIT;
    for (unsigned high = 0; high <= PR_OFF_SUIT; high++)
        for (unsigned low = 0; offered >> high & 1 && low <= high; low++) {
            uint8_t hole[] = {(uint8_t)(4 * low), (uint8_t)(4 * high)};
            int suited = (low != PR_OFF_SUIT) + (high != PR_OFF_SUIT);
            if (offered >> low & 1 && (low < high || !suited) &&
                pr_rule_fits(&ranker->rule, suited, size))
                ranks[high * PR_FLUSH_STRIDE][low] = ranks[low * PR_FLUSH_STRIDE][high] =
                    (int16_t)rank_cards(&ranker->rule, hole, suited, &board);
        }
}

pr_ranker *pr_ranker_new(const pr_rule *rule, unsigned board_size) {
    PR_ASSERT(board_size <= PR_LARGEST_BOARD && pr_rule_fits(rule, PR_HOLE_CARDS, (int)board_size));
    pr_ranker *ranker = calloc(1, sizeof *ranker);
    if (!ranker)
        return NULL;
    ranker->rule = *rule;
    if (!pr_rule_merges(rule))
        return ranker;
    ranker->plain = calloc(PR_FACES * PR_PLAIN_STRIDE, sizeof *ranker->plain);
    ranker->flush = calloc((PR_OFF_SUIT + 1) * PR_FLUSH_STRIDE, sizeof *ranker->flush);
    ranker->on_board = calloc(PR_BOARD_PATTERNS, sizeof *ranker->on_board);
    if (!ranker->plain || !ranker->flush || !ranker->on_board) {
        pr_ranker_free(ranker);
        return NULL;
    }
    unsigned lowest_face = (unsigned)pr_ranking_lowest_face(rule->ranking);
    unsigned deck = (unsigned)PR_ALL_FACES >> lowest_face << lowest_face;
    uint8_t cards[PR_LARGEST_BOARD];
    each_pattern(ranker, cards, 0, (int)board_size, pr_hand_empty(), lowest_face);
    for (unsigned faces = deck; faces; faces = (faces - 1) & deck)
        if (pr_count_bits(faces) >= PR_FLUSH_ON_BOARD && pr_count_bits(faces) <= board_size)
            fill_flush(ranker, faces, deck);
    return ranker;
}

void pr_ranker_free(pr_ranker *ranker) {
    if (!ranker)
        return;
    free(ranker->plain);
    free(ranker->flush);
    free(ranker->on_board);
    free(ranker);
}

/* ---- Boards that are not merged ---- */

/* Whether a hole's cards may be worth more or less for being of this suit. */
static bool suit_matters(const pr_rule *rule, pr_hand board, unsigned suit) {
    uint64_t helping = (uint64_t)PR_ALL_FACES << 16 * suit;
    helping |= rule->table ? rule->table->wild_cards : 0;
    int longest = (int)pr_count_bits(board.cards & helping) + PR_HOLE_CARDS;
    return rule->ranking == PR_RANKING_BADUGI || longest >= pr_ranking_hand_size(rule->ranking);
}

/* The suits that matter come first, in the order of their sets of faces, which no exchange of suits
 * alters. The others share the last class. */
void pr_open_whole_board(pr_open_board *open, pr_hand board) {
    open->plain = open->flush = NULL;
    open->class_count = 0;
    memset(open->left_of_class, 0, sizeof open->left_of_class);
    unsigned keys[PR_SUITS];
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        keys[suit] = suit_matters(&open->ranker->rule, board, suit)
                         ? 4 * pr_hand_suit(board, suit) + suit
                         : UINT16_MAX;
    for (unsigned suit = 0; suit < PR_SUITS; suit++) {
        unsigned class = 0;
        for (unsigned other = 0; other < PR_SUITS; other++)
            class += keys[other] < keys[suit];
        open->class_of_suit[suit] = (uint8_t)class;
        open->class_count = pr_higher(open->class_count, class + 1);
        open->left_of_class[class] |= (uint64_t)PR_ALL_FACES << 16 * suit & ~board.cards;
    }
    uint8_t cards[PR_LARGEST_BOARD];
    int size = 0;
    for (uint64_t rest = board.cards; rest; rest &= rest - 1)
        cards[size++] = pr_card_at(pr_lowest_bit(rest));
    pr_rule_read_board(&open->ranker->rule, &open->whole, cards, size);
}

unsigned pr_rank_board(const pr_ranker *ranker, pr_hand board) {
    pr_open_board open;
    pr_open(&open, ranker, board, false);
    return rank_cards(&ranker->rule, (const uint8_t[1]){0}, 0, &open.whole);
}

static uint64_t left_of_kind(const pr_open_board *open, unsigned kind) {
    return open->left_of_class[kind / PR_LANES] & pr_deck_cards(1u << kind % PR_LANES);
}

unsigned pr_rank_on_whole_board(const pr_open_board *open, unsigned kind, unsigned other) {
    uint64_t firsts = left_of_kind(open, kind);
    uint64_t seconds = left_of_kind(open, other) & ~(firsts & (0 - firsts));
    if (!firsts || !seconds)
        return 0;
    uint8_t hole[] = {pr_card_at(pr_lowest_bit(firsts)), pr_card_at(pr_lowest_bit(seconds))};
    return rank_cards(&open->ranker->rule, hole, PR_HOLE_CARDS, &open->whole);
}
