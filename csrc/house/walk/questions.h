/* The decisions that a walker has met and must leave to its caller, in a hash table. */
#ifndef PR_HOUSE_WALK_QUESTIONS_H
#define PR_HOUSE_WALK_QUESTIONS_H

#include "house/walk/finish.h"

struct pr_questions {
    const int32_t *hole_piles;
    uint32_t board_piles, dealer_piles;
    bool *leads; /* by step: whether it is asked, or leads to one that is */
    pr_question *list;
    uint32_t *slots; /* 1 more than a question's place; 0 in an empty slot */
    uint32_t count, slot_bits;
    double *totals; /* see pr_questions_record */
    uint32_t stride;
};

/* The question that a step asks of these cards, or NULL if there is none. */
pr_question *pr_questions_find(const pr_questions *table, uint32_t step, const pr_layout *layout);

/* Adds a question that is not there yet. Returns false if there is no room. */
bool pr_questions_add(pr_questions *table, uint32_t step, const pr_layout *layout);

#endif
