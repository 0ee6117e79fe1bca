#include "house/walk/quiz.h"

#include <stdlib.h>

enum { FEWEST_SLOT_BITS = 8 };

static pr_question question_at(const pr_quiz *quiz, uint32_t step, const pr_layout *layout) {
    PR_ASSERT(quiz->hole_lots[step] >= 0 && quiz->hole_lots[step] < PR_WALK_LOTS);
    return (pr_question){layout->lots[quiz->hole_lots[step]].cards,
                         pr_layout_join(layout, quiz->board_lots).cards,
                         pr_layout_join(layout, quiz->dealer_lots).cards, step, PR_UNANSWERED};
}

/* The slot that holds this question, or the empty one where it belongs. */
static uint32_t *slot_of(const pr_quiz *quiz, const pr_question *asked) {
    uint64_t key = pr_set_hash(asked->hole + asked->step, 32) ^ asked->board;
    size_t hash = pr_set_hash(pr_set_hash(key, 32) ^ asked->dealer, quiz->slot_bits);
    for (;; hash++) {
        uint32_t *slot = &quiz->slots[hash & (((size_t)1 << quiz->slot_bits) - 1)];
        if (!*slot)
            return slot;
        PR_ASSERT(*slot <= quiz->count);
        const pr_question *held = &quiz->questions[*slot - 1];
        if (held->step == asked->step && held->hole == asked->hole && held->board == asked->board &&
            held->dealer == asked->dealer)
            return slot;
    }
}

/* The table has twice as many slots as there is room for questions. */
static bool resize(pr_quiz *quiz, uint32_t slot_bits) {
    pr_question *questions = realloc(quiz->questions, sizeof *questions << (slot_bits - 1));
    if (!questions)
        return false;
    quiz->questions = questions;
    uint32_t *slots = calloc((size_t)1 << slot_bits, sizeof *slots);
    if (!slots)
        return false;
    free(quiz->slots);
    quiz->slots = slots;
    quiz->slot_bits = slot_bits;
    for (uint32_t i = 0; i < quiz->count; i++)
        *slot_of(quiz, &questions[i]) = i + 1;
    return true;
}

pr_question *pr_quiz_find(const pr_quiz *quiz, uint32_t step, const pr_layout *layout) {
    if (quiz->hole_lots[step] < 0)
        return NULL;
    pr_question asked = question_at(quiz, step, layout);
    uint32_t number = *slot_of(quiz, &asked);
    return number ? &quiz->questions[number - 1] : NULL;
}

bool pr_quiz_add(pr_quiz *quiz, uint32_t step, const pr_layout *layout) {
    if (quiz->count == PR_MOST_QUESTIONS ||
        (quiz->count == 1u << (quiz->slot_bits - 1) && !resize(quiz, quiz->slot_bits + 1)))
        return false;
    pr_question asked = question_at(quiz, step, layout);
    uint32_t *slot = slot_of(quiz, &asked);
    quiz->questions[quiz->count] = asked;
    *slot = ++quiz->count;
    return true;
}

pr_quiz *pr_quiz_new(const pr_walk *walk, const int32_t *hole_lots, uint32_t board_lots,
                     uint32_t dealer_lots) {
    pr_quiz *quiz = malloc(sizeof *quiz);
    if (!quiz)
        return NULL;
    *quiz = (pr_quiz){.hole_lots = hole_lots, .board_lots = board_lots, .dealer_lots = dealer_lots};
    quiz->leads = malloc(walk->step_count * sizeof *quiz->leads);
    if (!quiz->leads || !resize(quiz, FEWEST_SLOT_BITS)) {
        pr_quiz_free(quiz);
        return NULL;
    }
    for (uint32_t i = 0; i < walk->step_count; i++) {
        quiz->leads[i] = hole_lots[i] >= 0;
        for (uint32_t edge = 0; edge < walk->steps[i].edge_count; edge++)
            quiz->leads[i] |= quiz->leads[walk->edges[walk->steps[i].first + edge].step];
    }
    return quiz;
}

pr_question *pr_quiz_questions(const pr_quiz *quiz) {
    return quiz->questions;
}

uint32_t pr_quiz_count(const pr_quiz *quiz) {
    return quiz->count;
}

void pr_quiz_survey(pr_quiz *quiz, double *totals, uint32_t stride) {
    quiz->totals = totals;
    quiz->stride = stride;
}

void pr_quiz_free(pr_quiz *quiz) {
    if (!quiz)
        return;
    free(quiz->leads);
    free(quiz->questions);
    free(quiz->slots);
    free(quiz);
}
