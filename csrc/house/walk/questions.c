#include "house/walk/questions.h"

#include <stdlib.h>

enum { FEWEST_SLOT_BITS = 8 };

static pr_question question_at(const pr_questions *table, uint32_t step, const pr_layout *layout) {
    PR_ASSERT(table->hole_piles[step] >= 0 && table->hole_piles[step] < PR_WALK_PILES);
    return (pr_question){layout->piles[table->hole_piles[step]].cards,
                         pr_layout_join(layout, table->board_piles).cards,
                         pr_layout_join(layout, table->dealer_piles).cards, step, PR_UNANSWERED};
}

/* The slot that holds this question, or the empty one where it belongs. */
static uint32_t *slot_of(const pr_questions *table, const pr_question *asked) {
    uint64_t key = pr_set_hash(asked->hole + asked->step, 32) ^ asked->board;
    size_t hash = pr_set_hash(pr_set_hash(key, 32) ^ asked->dealer, table->slot_bits);
    for (;; hash++) {
        uint32_t *slot = &table->slots[hash & (((size_t)1 << table->slot_bits) - 1)];
        if (!*slot)
            return slot;
        PR_ASSERT(*slot <= table->count);
        const pr_question *held = &table->list[*slot - 1];
        if (held->step == asked->step && held->hole == asked->hole && held->board == asked->board &&
            held->dealer == asked->dealer)
            return slot;
    }
}

/* The table has twice as many slots as there is room for questions. */
static bool resize(pr_questions *table, uint32_t slot_bits) {
    pr_question *questions = realloc(table->list, sizeof *questions << (slot_bits - 1));
    if (!questions)
        return false;
    table->list = questions;
    uint32_t *slots = calloc((size_t)1 << slot_bits, sizeof *slots);
    if (!slots)
        return false;
    free(table->slots);
    table->slots = slots;
    table->slot_bits = slot_bits;
    for (uint32_t i = 0; i < table->count; i++)
        *slot_of(table, &questions[i]) = i + 1;
    return true;
}

pr_question *pr_questions_find(const pr_questions *table, uint32_t step, const pr_layout *layout) {
    if (table->hole_piles[step] < 0)
        return NULL;
    pr_question asked = question_at(table, step, layout);
    uint32_t number = *slot_of(table, &asked);
    return number ? &table->list[number - 1] : NULL;
}

bool pr_questions_add(pr_questions *table, uint32_t step, const pr_layout *layout) {
    if (table->count == PR_MOST_QUESTIONS ||
        (table->count == 1u << (table->slot_bits - 1) && !resize(table, table->slot_bits + 1)))
        return false;
    pr_question asked = question_at(table, step, layout);
    uint32_t *slot = slot_of(table, &asked);
    table->list[table->count] = asked;
    *slot = ++table->count;
    return true;
}

pr_questions *pr_questions_new(const pr_walk *walk, const int32_t *hole_piles, uint32_t board_piles,
                               uint32_t dealer_piles) {
    pr_questions *table = malloc(sizeof *table);
    if (!table)
        return NULL;
    *table = (pr_questions){
        .hole_piles = hole_piles, .board_piles = board_piles, .dealer_piles = dealer_piles};
    table->leads = malloc(walk->step_count * sizeof *table->leads);
    if (!table->leads || !resize(table, FEWEST_SLOT_BITS)) {
        pr_questions_free(table);
        return NULL;
    }
    for (uint32_t i = 0; i < walk->step_count; i++) {
        table->leads[i] = hole_piles[i] >= 0;
        for (uint32_t edge = 0; edge < walk->steps[i].edge_count; edge++)
            table->leads[i] |= table->leads[walk->edges[walk->steps[i].first + edge].step];
    }
    return table;
}

pr_question *pr_questions_list(const pr_questions *table) {
    return table->list;
}

uint32_t pr_questions_count(const pr_questions *table) {
    return table->count;
}

void pr_questions_record(pr_questions *table, double *totals, uint32_t stride) {
    table->totals = totals;
    table->stride = stride;
}

void pr_questions_free(pr_questions *table) {
    if (!table)
        return;
    free(table->leads);
    free(table->list);
    free(table->slots);
    free(table);
}
