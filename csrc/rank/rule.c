#include "rank/rule.h"

bool pr_rule_fits(const pr_rule *rule, int hole_size, int board_size) {
    int size = pr_ranking_hand_size(rule->ranking);
    if (hole_size < 0 || board_size < 0)
        return false;
    if (rule->from_hole == 0)
        return hole_size <= PR_RULE_MOST_CARDS - board_size && hole_size + board_size >= size;
    return hole_size >= rule->from_hole && hole_size <= PR_RULE_MOST_HOLE &&
           board_size >= size - rule->from_hole && board_size <= PR_RULE_MOST_BOARD;
}

/* Takes one card from each suit that has any. If two share a face, the set of faces holds it once,
 * which is the same as leaving one of them out. */
unsigned pr_best_badugi(const uint16_t *by_set, uint64_t suits, unsigned faces) {
    if (suits == 0)
        return by_set[faces];
    unsigned left = (uint16_t)suits, best = 0;
    do {
        best = pr_higher(best, pr_best_badugi(by_set, suits >> 16, faces | (left & (0u - left))));
        left &= left - 1;
    } while (left);
    return best;
}

unsigned pr_rank_badugi(pr_hand hand) {
    return pr_best_badugi(pr_rankings.of[PR_RANKING_BADUGI].by_set, hand.cards, 0);
}

/* A flush is a fault in this ranking, so a hand with spare cards tries leaving out each one. */
unsigned pr_rank_deuce_to_seven_flush(pr_hand hand) {
    if (pr_count_bits(hand.cards) == 5) {
        unsigned faces = pr_hand_suit(hand, pr_lowest_bit(hand.cards) / 16);
        return pr_rankings.of[PR_RANKING_DEUCE_TO_SEVEN].by_set[faces];
    }
    unsigned best = 0;
    for (uint64_t left = hand.cards; left; left &= left - 1) {
        pr_hand card = pr_tables.card[pr_set_first(left)];
        pr_hand rest = {hand.key - card.key, hand.cards - card.cards};
        best = pr_higher(best, pr_ranking_rank(PR_RANKING_DEUCE_TO_SEVEN, rest));
    }
    return best;
}

PR_INLINE unsigned top_faces(unsigned faces, int count) {
    unsigned top = 0;
    for (int i = 0; i < count; i++)
        top |= 1u << pr_highest_bit(faces ^ top);
    return top;
}

unsigned pr_rank_pair_flush(enum pr_ranking ranking, unsigned hole_faces, unsigned board_faces) {
    const pr_ranking_tables *tables = &pr_rankings.of[ranking];
    unsigned best = tables->by_set[top_faces(hole_faces, 2) | top_faces(board_faces, 3)];
    if (tables->by_set[hole_faces | board_faces] < tables->lowest_straight_flush)
        return best;
    /* Lower cards may make a straight flush. */
    for (unsigned two = hole_faces; two; two = (two - 1) & hole_faces)
        if (pr_count_bits(two) == 2)
            for (unsigned three = board_faces; three; three = (three - 1) & board_faces)
                if (pr_count_bits(three) == 3)
                    best = pr_higher(best, tables->by_set[two | three]);
    return best;
}

/* Appends `so_far` joined with each choice of `count` of the cards, and returns the list's end. */
static pr_hand *choose(pr_hand *list, pr_hand so_far, const uint8_t *cards, int size, int count) {
    if (count == 0) {
        *list = so_far;
        return list + 1;
    }
    for (int last = count - 1; last < size; last++)
        list = choose(list, pr_hand_add(so_far, cards[last]), cards, last, count - 1);
    return list;
}

unsigned pr_rank_subsets(const pr_rule *rule, const pr_rule_cards *hole,
                         const pr_rule_cards *board) {
    /* No choice from eleven cards can be made in more ways than that of five. */
    pr_hand hands[PR_CHOOSE_5(PR_RULE_MOST_CARDS)], *end = hands;
    _Static_assert(PR_RULE_MOST_CARDS == 11 && PR_RULE_MOST_HOLE + PR_RULE_MOST_BOARD <= 11,
                   "the list holds every choice");
    if (rule->from_hole == 0) {
        pr_rule_cards all = *hole;
        for (int i = 0; i < board->size; i++)
            all.at[all.size++] = board->at[i];
        end = choose(hands, pr_hand_empty(), all.at, all.size, PR_MOST_CARDS);
    } else {
        pr_hand parts[PR_CHOOSE_3(PR_RULE_MOST_HOLE)];
        pr_hand *parts_end = choose(parts, pr_hand_empty(), hole->at, hole->size, rule->from_hole);
        int from_board = pr_ranking_hand_size(rule->ranking) - rule->from_hole;
        for (const pr_hand *part = parts; part < parts_end; part++)
            end = choose(end, *part, board->at, board->size, from_board);
    }
    unsigned best = 0;
    for (const pr_hand *hand = hands; hand < end; hand++)
        best = pr_higher(best, pr_rule_rank_any(rule, *hand));
    return best;
}
