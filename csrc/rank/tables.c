/* Computes the evaluator's tables from the rules of poker. A set of faces is a 13-bit mask. */
#include "rank/evaluator.h"

struct pr_tables pr_tables;

enum {
    LOW_FACES = 7,
    HIGH_FACES = PR_FACES - LOW_FACES,
    LOW_PATTERNS = PR_PATTERNS(LOW_FACES),
    HIGH_PATTERNS = PR_PATTERNS(HIGH_FACES),
    NO_CARD = 1 << 15,
};

_Static_assert(LOW_PATTERNS <= UINT16_MAX, "a column's number has 16 bits");

static const uint16_t FACE_KEYS[LOW_FACES] = {PR_KEY_0, PR_KEY_1, PR_KEY_2, PR_KEY_3,
                                              PR_KEY_4, PR_KEY_5, PR_KEY_6};

/* Some cards without their suits. */
typedef struct {
    uint16_t key;
    uint16_t held[PR_SUITS]; /* held[n] is the set of faces that come more than n times */
} pattern;

static int count_faces(unsigned faces) {
    return (int)pr_count_bits(faces);
}

static int top_face(unsigned faces) {
    return (int)pr_highest_bit(faces);
}

static unsigned top_faces(unsigned faces, int count) {
    for (int extra = count_faces(faces) - count; extra > 0; extra--)
        faces &= faces - 1;
    return faces;
}

/* Numbers a set of up to three faces among all the sets of its size that have no face of `taken`.
 * The weakest set is number 0. */
static int place(unsigned faces, unsigned taken) {
    int total = 0;
    for (int size = 1; faces; faces &= faces - 1, size++) {
        int n = count_faces(~taken & ~faces & (faces - 1)); /* the free faces below this one */
        total += size == 1 ? n : size == 2 ? n * (n - 1) / 2 : n * (n - 1) * (n - 2) / 6;
    }
    return total;
}

/* The place of the hand's best `count` kickers, which are its highest faces outside `made`. */
static int kickers(unsigned faces, unsigned made, int count) {
    return place(top_faces(faces & ~made, count), made);
}

/* The best straight, from 0 for five high to 9 for ace high; -1 if there is none. */
static int straight(unsigned faces) {
    unsigned ace_low = faces << 1 | faces >> 12;
    unsigned starts = ace_low & ace_low >> 1 & ace_low >> 2 & ace_low >> 3 & ace_low >> 4;
    return starts ? top_face(starts) : -1;
}

/* Of two flushes, the one with the larger mask wins, so counting up through the masks ranks
 * them. */
static void compute_flushes(void) {
    int next = PR_FLUSH;
    for (unsigned faces = 0; faces <= PR_ALL_FACES; faces++) {
        if (straight(faces) >= 0)
            pr_tables.flush[faces] = (uint16_t)(PR_STRAIGHT_FLUSH + straight(faces));
        else if (count_faces(faces) == 5)
            pr_tables.flush[faces] = (uint16_t)next++;
        else if (count_faces(faces) > 5)
            pr_tables.flush[faces] = pr_tables.flush[top_faces(faces, 5)];
    }
}

static int rank_without_flush(unsigned faces, unsigned pairs, unsigned trips, unsigned quads) {
    if (quads)
        return PR_QUADS + 12 * top_face(quads) + kickers(faces, quads, 1);
    if (trips && count_faces(pairs) > 1)
        return PR_FULL_HOUSE + 12 * top_face(trips) + kickers(pairs, top_faces(trips, 1), 1);
    if (straight(faces) >= 0)
        return PR_STRAIGHT + straight(faces);
    if (trips)
        return PR_TRIPS + 66 * top_face(trips) + kickers(faces, trips, 2);
    if (count_faces(pairs) > 1) {
        unsigned best = top_faces(pairs, 2);
        return PR_TWO_PAIR + 11 * place(best, 0) + kickers(faces, best, 1);
    }
    if (pairs)
        return PR_PAIR + 220 * top_face(pairs) + kickers(faces, pairs, 3);
    return PR_HIGH_CARD + pr_tables.flush[faces] - PR_FLUSH; /* high cards are ordered as flushes */
}

/* Patterns in order of size: those of n cards start at first[n]. */
typedef struct {
    pattern *patterns;
    int room, count;
    int first[PR_MOST_CARDS + 2];
} pattern_list;

/* Appends each way to add `cards` cards of the lowest `faces` faces. Once the list is full, it only
 * counts them. */
static void extend(pattern_list *list, pattern so_far, int faces, int cards) {
    if (cards == 0) {
        if (list->count < list->room)
            list->patterns[list->count] = so_far;
        list->count++;
        return;
    }
    if (faces == 0)
        return;
    int face = faces - 1;
    extend(list, so_far, face, cards);
    for (int n = 0; n < PR_SUITS && n < cards; n++) {
        so_far.key += FACE_KEYS[face];
        so_far.held[n] |= (uint16_t)(1 << face);
        extend(list, so_far, face, cards - n - 1);
    }
}

/* Lists every pattern of `faces` faces. Returns whether they fill the list exactly. */
static bool list_patterns(pattern_list *list, int faces) {
    for (int n = 0; n <= PR_MOST_CARDS; n++) {
        extend(list, (pattern){0}, faces, n);
        list->first[n + 1] = list->count;
    }
    return list->count == list->room;
}

static uint16_t rank_halves(const pattern *low, const pattern *high) {
    unsigned held[PR_SUITS];
    for (int n = 0; n < PR_SUITS; n++)
        held[n] = low->held[n] | (unsigned)high->held[n] << LOW_FACES;
    return (uint16_t)rank_without_flush(held[0], held[1], held[2], held[3]);
}

/* Each pattern of high faces is a row, and each pattern of low faces a column. The columns are in
 * order of size, so those that bring a row to five, six or seven cards lie together, and only they
 * are stored. */
static bool compute_ranks_by_faces(void) {
    static pattern low[LOW_PATTERNS], high[HIGH_PATTERNS];
    pattern_list columns = {.patterns = low, .room = LOW_PATTERNS};
    pattern_list rows = {.patterns = high, .room = HIGH_PATTERNS};
    if (!list_patterns(&columns, LOW_FACES) || !list_patterns(&rows, HIGH_FACES))
        return false;

    for (int column = 0; column < LOW_PATTERNS; column++) {
        if (low[column].key >= PR_LOW_KEYS)
            return false;
        pr_tables.column[low[column].key] = (uint16_t)column;
    }

    int next = 0;
    for (int size = 0; size <= PR_MOST_CARDS; size++) {
        int begin = columns.first[size < PR_FEWEST_CARDS ? PR_FEWEST_CARDS - size : 0];
        int end = columns.first[PR_MOST_CARDS - size + 1];
        for (int row = rows.first[size]; row < rows.first[size + 1]; row++) {
            if (high[row].key >= PR_HIGH_KEYS || next + end - begin > PR_FACE_PATTERNS)
                return false;
            pr_tables.row[high[row].key] = next - begin;
            for (int column = begin; column < end; column++)
                pr_tables.by_faces[next++] = rank_halves(&low[column], &high[row]);
        }
    }
    return next == PR_FACE_PATTERNS;
}

static void compute_cards(void) {
    for (int card = 0; card < PR_CARDS; card++) {
        int face = card / PR_SUITS, suit = card % PR_SUITS;
        uint64_t key =
            face < LOW_FACES ? FACE_KEYS[face] : (uint64_t)FACE_KEYS[face - LOW_FACES] << 16;
        pr_tables.card[card].key = key + (UINT64_C(1) << (32 + 4 * suit));
        pr_tables.card[card].cards = UINT64_C(1) << (16 * suit + face);
    }
    for (int byte = PR_CARDS; byte < 256; byte++)
        pr_tables.card[byte].cards = NO_CARD;
    pr_tables.card[PR_JOKER].cards = PR_JOKER_BIT;
}

bool pr_compute_tables(void) {
    compute_cards();
    compute_flushes();
    return compute_ranks_by_faces();
}
