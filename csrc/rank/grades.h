/* Quicker ways to what pr_grade gives, for cards that are known to fit the rule. */
#ifndef PR_RANK_GRADES_H
#define PR_RANK_GRADES_H

#include "api/grades.h"
#include "rank/rule.h"

uint32_t pr_grade_fitting(const pr_rule *rule, uint32_t traits, uint64_t hole, uint64_t board);

/* The slower case of pr_grade_any. */
unsigned pr_grade_by_table(const pr_rule *rule, uint32_t traits, pr_hand hand);

/* For up to seven cards, any of which may play. `traits` may not ask for a suit or a colour. */
PR_INLINE unsigned pr_grade_any(const pr_rule *rule, uint32_t traits, pr_hand hand) {
    if (PR_UNLIKELY(rule->table != NULL))
        return pr_grade_by_table(rule, traits, hand);
    return pr_ranking_rank(rule->ranking, hand);
}

#endif
