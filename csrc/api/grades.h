/* A paytable may ask more of a hand than its rank. A grade is one number that holds the rank and
 * these traits. Rounds, the solvers and simulation all grade here, so they cannot disagree. */
#ifndef PR_API_GRADES_H
#define PR_API_GRADES_H

#include "api/rankings.h"

enum {
    PR_GRADE_RANK = 0x1FFF,
    /* How many wild cards the hand holds, up to seven, unless it has the same rank without them. */
    PR_GRADE_ONE_WILD = 0x2000,
    PR_GRADE_WILDS = 0xE000,
    /* A bit for each suit whose cards, with the wild cards, make a flush of the hand's rank. Six
     * cards can make the same three-card flush in two suits. */
    PR_GRADE_CLUBS = 0x10000,
    PR_GRADE_SUITS = 0xF0000,
    /* Whether all the cards have this colour. The joker has none. */
    PR_GRADE_RED = 0x100000,
    PR_GRADE_BLACK = 0x200000,
};

/* The rank of two sets of cards, with those of their traits that `traits` has the bits for. Cards
 * that do not fit the rule have the rank 1, since they have colours still. The rule must be
 * prepared, and must know every card. */
uint32_t pr_grade(const pr_rule *rule, uint32_t traits, uint64_t hole, uint64_t board);
void pr_grade_batch(const pr_rule *rule, uint32_t traits, const uint64_t *holes,
                    const uint64_t *boards, size_t count, uint32_t *grades);

#endif
