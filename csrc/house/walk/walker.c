/* Walks the steps depth first, with one layout of cards at a time. Each new layout gets a stamp of
 * its own, and what is worked out for a layout is remembered under its stamp. */
#include <stdlib.h>

#include "house/rounds/choice_log.h"
#include "house/walk/questions.h"

_Static_assert(PR_WALK_MOST_CHOICES == 1 << PR_RULE_MOST_CARDS, "every discard has a place");

#define ALWAYS UINT64_MAX /* the stamp of a value that holds for any cards */

typedef struct {
    pr_wide value;
    uint64_t stamp;
    uint32_t best; /* an edge's number, or the places of a discard */
} memo;

struct pr_walker {
    const pr_walk *walk;
    pr_finisher *finisher;
    pr_layout layout;
    uint64_t stamp, last_stamp;
    memo *memos;             /* by step */
    pr_questions *questions; /* NULL if every choice is the walker's own */
    pr_choice_log *log;      /* NULL unless the choices that are followed must be kept */

    bool minds_suits; /* whether the walk has a DISCARD, or a reader with listed hands */

    /* The FINISH steps of one layout differ in their payoffs, and so can share a count. */
    const pr_finish *finishes;
    const pr_step *finished;
    uint64_t finished_stamp;
};

/* Goes through the ways to deal some cards. See next_deal. */
typedef struct {
    const pr_step *step;
    pr_hand pile, cards[PR_LARGEST_DECK];
    uint64_t stamp, seen, unseen;
    int count, at[PR_RULE_MOST_CARDS];
    unsigned spare_count, spare[PR_SUITS]; /* see find_spare_suits */
    unsigned times;                        /* how many deals the one laid out stands for */
} dealing;

/* Suits of which no card has been seen are interchangeable, so of the deals that differ only by an
 * exchange of them, one is enough. That is not so if the caller must be asked about each, if a
 * tie between discards may go to the lower suit, or if some hands are listed. */
static void find_spare_suits(const pr_walker *w, dealing *deals) {
    deals->spare_count = 0;
    deals->times = 1;
    unsigned first = w->walk->deck & PR_JOKER_BIT ? 1 : 0; /* the joker sets the clubs apart */
    for (unsigned suit = first; suit < PR_SUITS && !w->questions && !w->minds_suits; suit++)
        if ((uint16_t)(w->layout.seen >> 16 * suit) == 0)
            deals->spare[deals->spare_count++] = suit;
}

/* How many deals these cards stand for: 0 unless the spare suits' faces are in falling order. */
static unsigned deals_alike(const dealing *deals, uint64_t dealt) {
    unsigned count = 1, alike = 1;
    for (unsigned i = 1; i < deals->spare_count; i++) {
        uint16_t before = (uint16_t)(dealt >> 16 * deals->spare[i - 1]);
        uint16_t faces = (uint16_t)(dealt >> 16 * deals->spare[i]);
        if (faces > before)
            return 0;
        alike = faces == before ? alike + 1 : 1;
        count = count * (i + 1) / alike;
    }
    return count;
}

static void begin_deals(const pr_walker *w, const pr_step *step, dealing *deals) {
    PR_ASSERT(step->cards >= 1 && step->cards <= PR_RULE_MOST_CARDS);
    deals->step = step;
    deals->pile = w->layout.piles[step->pile];
    deals->stamp = w->stamp;
    deals->seen = w->layout.seen;
    deals->unseen = w->layout.unseen;
    deals->count = pr_set_list(deals->unseen, deals->cards);
    for (int i = 0; i < step->cards; i++)
        deals->at[i] = i;
    deals->at[step->cards - 1]--;
    find_spare_suits(w, deals);
}

/* The next set of cards, or an empty one after the last. */
PR_INLINE pr_hand next_cards(dealing *deals) {
    int size = deals->step->cards, moving = size - 1;
    while (moving >= 0 && deals->at[moving] >= deals->count - size + moving)
        moving--;
    pr_hand dealt = pr_hand_empty();
    if (moving >= 0) {
        for (int i = moving, place = deals->at[moving]; i < size; i++)
            deals->at[i] = ++place;
        for (int i = 0; i < size; i++)
            dealt = pr_hand_join(dealt, deals->cards[deals->at[i]]);
    }
    return dealt;
}

/* Lays out the next deal. After the last, it restores the layout and returns false. */
PR_INLINE bool next_deal(pr_walker *w, dealing *deals) {
    pr_hand dealt;
    do
        dealt = next_cards(deals);
    while (deals->spare_count > 1 && !(deals->times = deals_alike(deals, dealt.cards)));
    w->layout.piles[deals->step->pile] = pr_hand_join(deals->pile, dealt);
    w->layout.seen = deals->seen | dealt.cards;
    w->layout.unseen = deals->unseen & ~dealt.cards;
    w->stamp = dealt.cards ? ++w->last_stamp : deals->stamp;
    return dealt.cards != 0;
}

/* Lays out what is kept after discarding the cards at these places, and returns the edge to take.
 * It returns NULL, and changes nothing, if they are too many. end_discard undoes it. */
static const pr_edge *begin_discard(pr_walker *w, const pr_step *step, uint32_t places) {
    uint32_t size = pr_count_bits(places);
    if (size >= step->edge_count)
        return NULL;
    pr_hand kept = pr_hand_empty();
    uint64_t hole = w->layout.piles[step->source].cards;
    unsigned faces = (hole | hole >> 16 | hole >> 32 | hole >> 48) & (PR_ALL_FACES | PR_JOKER_BIT);
    for (; faces; faces &= faces - 1)
        for (uint64_t left = hole & pr_deck_set(faces & (0u - faces)); left; left &= left - 1) {
            if (!(places & 1))
                kept = pr_hand_add(kept, pr_set_first(left));
            places >>= 1;
        }
    w->layout.piles[step->pile] = kept;
    w->stamp = ++w->last_stamp;
    return &w->walk->edges[step->first + size];
}

static void end_discard(pr_walker *w, const pr_step *step, uint64_t stamp) {
    w->layout.piles[step->pile] = pr_hand_empty();
    w->stamp = stamp;
}

static uint32_t choice_count(const pr_walker *w, const pr_step *step) {
    if (step->kind == PR_STEP_CHOICE)
        return step->edge_count;
    return UINT32_C(1) << pr_count_bits(w->layout.piles[step->source].cards);
}

PR_INLINE const pr_edge *read_edge(const pr_walker *w, const pr_step *step) {
    const pr_reader *reader = &w->walk->readers[step->reader];
    pr_hand hole = pr_layout_join(&w->layout, reader->hole_piles);
    pr_hand board = pr_layout_join(&w->layout, reader->board_piles);
    uint32_t band = pr_read_band(reader, pr_read_hand(reader, hole, board), hole, board);
    PR_ASSERT(band < step->edge_count);
    return &w->walk->edges[step->first + band];
}

PR_INLINE const pr_finish *finishes(pr_walker *w, const pr_step *step) {
    if (w->finished_stamp != w->stamp || w->finished->reader != step->reader ||
        w->finished->source != step->source) {
        w->finishes = pr_finishes(w->finisher, step, &w->layout);
        w->finished = step;
        w->finished_stamp = w->stamp;
    }
    return w->finishes;
}

static const memo *solve(pr_walker *w, uint32_t number);

PR_INLINE pr_wide add_edge(pr_walker *w, pr_wide sum, const pr_edge *edge) {
    const memo *known = &w->memos[edge->step];
    if (known->stamp != ALWAYS && known->stamp != w->stamp)
        known = solve(w, edge->step);
    return pr_wide_add_product(sum, known->value, edge->scale);
}

/* The value of one choice of a CHOICE or a DISCARD. Returns false if it is not on offer. */
PR_INLINE bool weigh(pr_walker *w, const pr_step *step, uint32_t choice, pr_wide *value) {
    if (step->kind == PR_STEP_CHOICE) {
        *value = add_edge(w, pr_wide_of(0), &w->walk->edges[step->first + choice]);
        return true;
    }
    uint64_t stamp = w->stamp;
    const pr_edge *edge = begin_discard(w, step, choice);
    if (edge) {
        *value = add_edge(w, pr_wide_of(0), edge);
        end_discard(w, step, stamp);
    }
    return edge != NULL;
}

PR_INLINE void choose(pr_walker *w, const pr_step *step, memo *into) {
    pr_wide best = pr_wide_of(0), value;
    uint32_t chosen = 0;
    for (uint32_t choice = 0, count = choice_count(w, step); choice < count; choice++) {
        if (!weigh(w, step, choice, &value))
            continue;
        bool smaller =
            step->kind == PR_STEP_DISCARD && pr_count_bits(choice) < pr_count_bits(chosen);
        if (choice == 0 || (smaller ? !pr_wide_above(best, value) : pr_wide_above(value, best))) {
            best = value;
            chosen = choice;
        }
    }
    into->value = best;
    into->best = chosen;
}

/* Makes the choice that the caller gave for these cards, if it has one. Twins are valued together,
 * so this may be a decision that the answers never lead to, and that was never asked. */
static bool obey(pr_walker *w, uint32_t number, memo *into) {
    const pr_question *asked = pr_questions_find(w->questions, number, &w->layout);
    if (!asked || asked->answer < 0)
        return false;
    into->best = (uint32_t)asked->answer;
    PR_ASSERT(into->best < choice_count(w, &w->walk->steps[number]));
    return weigh(w, &w->walk->steps[number], into->best, &into->value);
}

/* Values a DEAL step and all its twins. */
static void deal(pr_walker *w, uint32_t number) {
    const pr_step *steps = w->walk->steps;
    uint32_t twin = number;
    do
        w->memos[twin] = (memo){pr_wide_of(0), w->stamp, 0};
    while ((twin = steps[twin].twin) != number);
    dealing deals;
    for (begin_deals(w, &steps[number], &deals); next_deal(w, &deals);)
        do {
            pr_edge edge = w->walk->edges[steps[twin].first];
            edge.scale *= deals.times;
            w->memos[twin].value = add_edge(w, w->memos[twin].value, &edge);
        } while ((twin = steps[twin].twin) != number);
}

static const memo *solve(pr_walker *w, uint32_t number) {
    const pr_step *step = &w->walk->steps[number];
    memo *result = &w->memos[number];
    if (result->stamp == ALWAYS || result->stamp == w->stamp)
        return result;
    if (step->kind == PR_STEP_READ) {
        result->value = add_edge(w, pr_wide_of(0), read_edge(w, step));
    } else if (step->kind == PR_STEP_DEAL) {
        deal(w, number);
    } else if (step->kind == PR_STEP_FINISH) {
        const int64_t *payoffs = w->walk->payoffs + step->first;
        pr_wide sum = pr_wide_of(0);
        for (const pr_finish *end = finishes(w, step); end->ways; end++)
            sum = pr_wide_add_product(sum, pr_wide_of(payoffs[end->payoff]), end->ways);
        result->value = sum;
    } else if (!w->questions || !obey(w, number, result)) {
        choose(w, step, result);
    }
    result->stamp = w->stamp;
    return result;
}

static void record(pr_walker *w, uint32_t number, double weight) {
    const pr_question *asked = pr_questions_find(w->questions, number, &w->layout);
    if (!asked || asked->answer != PR_RECORDED)
        return;
    const pr_step *step = &w->walk->steps[number];
    double *totals =
        w->questions->totals + (size_t)(asked - w->questions->list) * w->questions->stride;
    PR_ASSERT(choice_count(w, step) < w->questions->stride);
    totals[0] += weight;
    pr_wide value;
    for (uint32_t choice = 0; choice < choice_count(w, step); choice++)
        if (weigh(w, step, choice, &value))
            totals[1 + choice] += weight * pr_wide_as_double(value);
}

static uint32_t choice_followed(pr_walker *w, uint32_t number) {
    uint32_t best = solve(w, number)->best;
    if (w->log)
        pr_log_choice(w->log, w->walk, number, best, &w->layout);
    return best;
}

/* Counts `weight` deals for each of the ways to go on from the step that an edge leads to. */
static void follow(pr_walker *w, const pr_edge *edge, uint64_t weight, uint64_t *counts) {
    const pr_step *step = &w->walk->steps[edge->step];
    weight *= (uint64_t)edge->scale;
    if (w->questions && w->questions->totals)
        record(w, edge->step, (double)weight);
    switch (step->kind) {
    case PR_STEP_PAY:
        counts[step->first] += weight;
        break;
    case PR_STEP_READ:
        follow(w, read_edge(w, step), weight, counts);
        break;
    case PR_STEP_CHOICE:
        follow(w, &w->walk->edges[step->first + choice_followed(w, edge->step)], weight, counts);
        break;
    case PR_STEP_DEAL: {
        dealing deals;
        begin_deals(w, step, &deals);
        if (w->log) /* it needs the choices in every suit */
            deals.spare_count = 0;
        while (next_deal(w, &deals))
            follow(w, &w->walk->edges[step->first], weight * deals.times, counts);
        break;
    }
    case PR_STEP_DISCARD: {
        uint64_t stamp = w->stamp;
        follow(w, begin_discard(w, step, choice_followed(w, edge->step)), weight, counts);
        end_discard(w, step, stamp);
        break;
    }
    case PR_STEP_FINISH:
        for (const pr_finish *end = finishes(w, step); end->ways; end++)
            counts[step->first + end->payoff] += weight * end->ways;
        break;
    }
}

void pr_walker_start(pr_walker *w, const uint64_t *piles, unsigned pile_count, uint64_t dead) {
    PR_ASSERT(pile_count <= PR_WALK_PILES);
    w->layout.seen = dead;
    for (unsigned pile = 0; pile < PR_WALK_PILES; pile++) {
        w->layout.piles[pile] = pr_set_hand(pile < pile_count ? piles[pile] : 0);
        w->layout.seen |= w->layout.piles[pile].cards;
    }
    PR_ASSERT(!(w->layout.seen & ~pr_deck_set(w->walk->deck)));
    w->layout.unseen = pr_deck_set(w->walk->deck) & ~w->layout.seen;
    w->stamp = ++w->last_stamp;
}

static pr_total total_of(pr_wide value) {
    return (pr_total){pr_wide_low(value), pr_wide_high(value)};
}

uint32_t pr_walker_weigh(pr_walker *w, pr_total *totals) {
    uint32_t number = w->walk->step_count - 1;
    while (w->walk->steps[number].kind == PR_STEP_READ)
        number = read_edge(w, &w->walk->steps[number])->step;
    const pr_step *step = &w->walk->steps[number];
    if (step->kind != PR_STEP_CHOICE && step->kind != PR_STEP_DISCARD) {
        totals[0] = total_of(solve(w, number)->value);
        return number;
    }
    pr_wide value;
    PR_ASSERT(choice_count(w, step) <= PR_WALK_MOST_CHOICES);
    for (uint32_t choice = 0; choice < choice_count(w, step); choice++)
        if (weigh(w, step, choice, &value))
            totals[choice] = total_of(value);
    return number;
}

void pr_walker_follow(pr_walker *w, uint64_t weight, uint64_t *deals) {
    follow(w, &(pr_edge){w->walk->step_count - 1, 1}, weight, deals);
}

void pr_walker_follow_holes(pr_walker *w, const uint64_t *holes, size_t count, uint64_t *deals) {
    for (size_t i = 0; i < count; i++) {
        pr_walker_start(w, &holes[i], 1, 0);
        pr_walker_follow(w, pr_class_size(holes[i]), deals);
    }
}

void pr_walker_follow_bands(pr_walker *w, const uint64_t *holes, size_t count,
                            const pr_reader *reader, uint64_t *const *deals) {
    for (size_t i = 0; i < count; i++) {
        pr_hand hole = pr_set_hand(holes[i]), none = pr_hand_empty();
        uint32_t band = pr_read_band(reader, pr_read_hand(reader, hole, none), hole, none);
        if (deals[band])
            pr_walker_follow_holes(w, &holes[i], 1, deals[band]);
    }
}

static bool ask(pr_walker *w, uint32_t number);

static bool ask_after(pr_walker *w, const pr_step *step, uint32_t choice) {
    if (step->kind == PR_STEP_CHOICE)
        return ask(w, w->walk->edges[step->first + choice].step);
    uint64_t stamp = w->stamp;
    const pr_edge *edge = begin_discard(w, step, choice);
    bool room = !edge || ask(w, edge->step);
    end_discard(w, step, stamp);
    return room;
}

/* Adds the first new question on each way on from a step. Returns false if there is no room. */
static bool ask(pr_walker *w, uint32_t number) {
    const pr_step *step = &w->walk->steps[number];
    bool room = true;
    if (!w->questions->leads[number])
        return true;
    if (step->kind == PR_STEP_READ)
        return ask(w, read_edge(w, step)->step);
    if (step->kind == PR_STEP_DEAL) {
        dealing deals;
        for (begin_deals(w, step, &deals); room && next_deal(w, &deals);)
            room = ask(w, w->walk->edges[step->first].step);
        return room;
    }
    if (w->questions->hole_piles[number] >= 0) {
        const pr_question *asked = pr_questions_find(w->questions, number, &w->layout);
        if (!asked)
            return pr_questions_add(w->questions, number, &w->layout);
        if (asked->answer == PR_UNANSWERED)
            return true;
        if (asked->answer >= 0)
            return ask_after(w, step, (uint32_t)asked->answer);
    }
    for (uint32_t choice = 0; room && choice < choice_count(w, step); choice++)
        room = ask_after(w, step, choice);
    return room;
}

bool pr_walker_ask(pr_walker *w, const uint64_t *holes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        pr_walker_start(w, &holes[i], 1, 0);
        if (!ask(w, w->walk->step_count - 1))
            return false;
    }
    return true;
}

void pr_walker_take(pr_walker *w, pr_questions *table) {
    w->questions = table;
}

void pr_walker_log(pr_walker *w, pr_choice_log *log) {
    w->log = log;
}

pr_walker *pr_walker_new(const pr_walk *walk, const pr_subsets *subsets) {
    pr_walker *w = calloc(1, sizeof *w);
    if (!w)
        return NULL;
    w->walk = walk;
    w->finisher = pr_finisher_new(walk, subsets);
    w->memos = calloc(walk->step_count, sizeof *w->memos);
    if (!w->finisher || !w->memos) {
        pr_walker_free(w);
        return NULL;
    }
    for (uint32_t i = 0; i < walk->step_count; i++) {
        int32_t reader = walk->steps[i].reader;
        w->minds_suits |= walk->steps[i].kind == PR_STEP_DISCARD ||
                          (reader >= 0 && walk->readers[reader].listed_count);
        if (walk->steps[i].kind == PR_STEP_PAY)
            w->memos[i] = (memo){pr_wide_of(walk->payoffs[walk->steps[i].first]), ALWAYS, 0};
    }
    return w;
}

void pr_walker_free(pr_walker *w) {
    if (!w)
        return;
    pr_finisher_free(w->finisher);
    free(w->memos);
    free(w);
}
