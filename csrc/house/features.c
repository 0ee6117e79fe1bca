#include "api/features.h"

#include "house/walk/finish.h"

enum { HIGH_CARD, PAIR, TWO_PAIR, TRIPS, FULL_HOUSE = 6, QUADS }; /* as in pokerrules.Category */
enum { ACE = PR_FACES - 1 };

PR_INLINE unsigned faces_in(uint64_t set, unsigned suit) {
    return (unsigned)(set >> 16 * suit) & PR_ALL_FACES;
}

PR_INLINE unsigned faces_of(uint64_t set) {
    return (unsigned)(set | set >> 16 | set >> 32 | set >> 48) & PR_ALL_FACES;
}

PR_INLINE int highest_face(unsigned faces) {
    return (int)pr_highest_bit(2 * faces + 1) - 1; /* or -1 if there is none */
}

/* The faces that a set holds at least twice, at least three times, and four times. */
typedef struct {
    unsigned twice, thrice, four_times;
} repeats;

PR_INLINE repeats repeats_in(uint64_t set) {
    unsigned a = faces_in(set, 0), b = faces_in(set, 1), c = faces_in(set, 2), d = faces_in(set, 3);
    return (repeats){(a & b) | (c & d) | ((a | b) & (c | d)), (a & b & (c | d)) | (c & d & (a | b)),
                     a & b & c & d};
}

PR_INLINE int category_by_repeats(uint64_t set) {
    repeats held = repeats_in(set);
    bool several = held.twice & (held.twice - 1);
    if (held.thrice)
        return held.four_times ? QUADS : several ? FULL_HOUSE : TRIPS;
    return several ? TWO_PAIR : held.twice ? PAIR : HIGH_CARD;
}

/* The best suit toward a flush: the longest, and of equals that with the highest hole card. */
typedef struct {
    int length, face;
} best_suit;

PR_INLINE best_suit find_best_suit(uint64_t hole, uint64_t all, int fewest) {
    best_suit best = {0, -1};
    for (unsigned suit = 0; suit < PR_SUITS; suit++) {
        int length = (int)pr_count_bits(faces_in(all, suit));
        if (length < fewest || length < best.length || !faces_in(hole, suit))
            continue;
        int face = highest_face(faces_in(hole, suit));
        if (length > best.length || face > best.face)
            best = (best_suit){length, face};
    }
    return best;
}

/* The sets of faces that are straights. Returns how many there are. */
static int list_straights(enum pr_ranking ranking, unsigned straights[PR_FACES]) {
    int size = pr_ranking_hand_size(ranking), lowest = pr_ranking_lowest_face(ranking), count = 0;
    straights[count++] = 1u << ACE | ((1u << (size - 1)) - 1) << lowest;
    for (int low = lowest; low + size <= PR_FACES; low++) {
        PR_ASSERT(count < PR_FACES);
        straights[count++] = ((1u << size) - 1) << low;
    }
    return count;
}

PR_INLINE void read_straights(const pr_spots *spots, bool count_fillers, int16_t *answers) {
    unsigned straights[PR_FACES];
    int count = list_straights(spots->rule.ranking, straights);
    for (size_t i = 0; i < spots->count; i++) {
        unsigned faces = faces_of(spots->holes[i] | spots->boards[i]), most = 0, fillers = 0;
        for (int n = 0; n < count; n++) {
            unsigned lacking = straights[n] & ~faces;
            most = pr_higher(most, pr_count_bits(straights[n] & faces));
            fillers |= lacking & (lacking - 1) ? 0 : lacking;
        }
        answers[i] = (int16_t)(count_fillers ? pr_count_bits(fillers & spots->deck) : most);
    }
}

static pr_reader reader_for(const pr_rule *rule, uint64_t cards, unsigned more) {
    bool plain = !rule->from_hole && pr_count_bits(cards) + more <= PR_MOST_CARDS;
    return (pr_reader){.kind = plain ? PR_READER_PLAIN : PR_READER_RULE, .rule = *rule};
}

PR_INLINE void read_hands(const pr_spots *spots, int16_t *answers) {
    pr_reader reader = reader_for(&spots->rule, spots->holes[0] | spots->boards[0], 0);
    for (size_t i = 0; i < spots->count; i++)
        answers[i] = (int16_t)pr_read_hand(&reader, pr_set_hand(spots->holes[i]),
                                           pr_set_hand(spots->boards[i]));
}

/* The cards of the suits in which one more card cannot make a flush of `size`. */
PR_INLINE uint64_t plain_suits(uint64_t held, unsigned size) {
    uint64_t cards = 0;
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        if (pr_count_bits(faces_in(held, suit)) + 1 < size)
            cards |= (uint64_t)PR_ALL_FACES << 16 * suit;
    return cards;
}

PR_INLINE void count_outs(const pr_spots *spots, int16_t *answers) {
    const pr_rule *rule = &spots->rule;
    pr_reader seat = reader_for(rule, spots->holes[0] | spots->boards[0], 0);
    pr_reader dealer = reader_for(rule, spots->dealers[0] | spots->boards[0], 1);
    /* In Badugi every suit matters, and with wild cards any may. */
    unsigned size = rule->ranking == PR_RANKING_BADUGI || rule->table
                        ? 0
                        : (unsigned)pr_ranking_hand_size(rule->ranking);
    for (size_t i = 0; i < spots->count; i++) {
        pr_hand board = pr_set_hand(spots->boards[i]), up = pr_set_hand(spots->dealers[i]);
        unsigned rank = pr_read_hand(&seat, pr_set_hand(spots->holes[i]), board), outs = 0;
        uint64_t shown = board.cards | up.cards, plain = plain_suits(shown, size);
        uint64_t left = pr_deck_set(spots->deck) & ~shown & ~spots->holes[i];
        /* One card stands for all those of its face in the plain suits. */
        for (unsigned faces = faces_of(left & plain); faces; faces &= faces - 1) {
            unsigned face = pr_lowest_bit(faces);
            uint64_t alike = (left & plain) >> face & pr_deck_cards(1);
            /* The product adds up the four suits' bits. */
            unsigned copies = (unsigned)(alike * pr_deck_cards(1) >> 48);
            pr_hand hole = pr_hand_add(up, pr_set_first(alike << face));
            outs += copies * (pr_read_hand(&dealer, hole, board) > rank);
        }
        for (left &= ~plain; left; left &= left - 1)
            outs += pr_read_hand(&dealer, pr_hand_add(up, pr_set_first(left)), board) > rank;
        answers[i] = (int16_t)outs;
    }
}

PR_INLINE void read_plain_boards(const pr_spots *spots, int16_t *answers) {
    bool is_full = pr_count_bits(spots->boards[0]) == PR_FEWEST_CARDS;
    const pr_hand one_of_each_suit = {UINT64_C(0x1111) << 32, 0};
    for (size_t i = 0; i < spots->count; i++) {
        pr_hand board = pr_set_hand(spots->boards[i]);
        pr_hand dealer = pr_hand_join(pr_set_hand(spots->dealers[i]), one_of_each_suit);
        unsigned flushes = pr_hand_flush_bit(pr_hand_join(board, pr_set_hand(spots->holes[i]))) |
                           pr_hand_flush_bit(pr_hand_join(board, dealer));
        answers[i] = (int16_t)(is_full && !flushes ? pr_rank_faces(board.key) : 0);
    }
}

PR_INLINE void read_suits(const pr_spots *spots, bool want_face, int16_t *answers) {
    int fewest = pr_ranking_hand_size(spots->rule.ranking) - (int)spots->to_come;
    for (size_t i = 0; i < spots->count; i++) {
        uint64_t hole = spots->holes[i];
        best_suit best = find_best_suit(hole, hole | spots->boards[i], fewest);
        answers[i] = (int16_t)(want_face ? best.face : best.length);
    }
}

PR_INLINE void read_repeats(const pr_spots *spots, bool want_face, int16_t *answers) {
    for (size_t i = 0; i < spots->count; i++) {
        uint64_t all = spots->holes[i] | spots->boards[i];
        answers[i] =
            (int16_t)(want_face ? highest_face(repeats_in(all).twice) : category_by_repeats(all));
    }
}

PR_INLINE void read_feature(const pr_spots *spots, enum pr_feature feature, int16_t *answers) {
    if (spots->count == 0)
        return;
    if (feature == PR_FEATURE_HAND)
        read_hands(spots, answers);
    else if (feature == PR_FEATURE_REPEATS || feature == PR_FEATURE_PAIR)
        read_repeats(spots, feature == PR_FEATURE_PAIR, answers);
    else if (feature == PR_FEATURE_SUITED || feature == PR_FEATURE_FLUSH_CARD)
        read_suits(spots, feature == PR_FEATURE_FLUSH_CARD, answers);
    else if (feature == PR_FEATURE_CONNECTED || feature == PR_FEATURE_FILLERS)
        read_straights(spots, feature == PR_FEATURE_FILLERS, answers);
    else if (feature == PR_FEATURE_PLAIN_BOARD)
        read_plain_boards(spots, answers);
    else
        count_outs(spots, answers);
}

PR_WITH_WIDE_VECTORS(pr_spots_feature, read_feature,
                     (const pr_spots *spots, enum pr_feature feature, int16_t *answers),
                     (spots, feature, answers))

void pr_list_sets(const uint64_t *sets, size_t count, unsigned size, uint8_t *cards) {
    for (size_t i = 0; i < count; i++, cards += size) {
        uint64_t by_number = 0;
        for (uint64_t left = sets[i]; left; left &= left - 1)
            by_number |= UINT64_C(1) << pr_set_first(left);
        for (unsigned place = size; place-- > 0; by_number &= by_number - 1) {
            PR_ASSERT(by_number);
            cards[place] = (uint8_t)pr_lowest_bit(by_number);
        }
    }
}

bool pr_add_to_bins(pr_bins table, size_t count, const size_t *rows, const size_t *groups,
                    const double *amounts, size_t group_count, double *totals) {
    for (size_t i = 0; i < count; i++) {
        if (rows[i] >= table.height || groups[i] >= group_count)
            return false;
        const int16_t *bins = table.bins + rows[i] * table.width;
        double *histogram = totals + groups[i] * table.bin_count, amount = amounts[i];
        PR_UNROLL_BY_4
        for (size_t column = 0; column < table.width; column++) {
            PR_ASSERT(bins[column] >= 0 && (size_t)bins[column] < table.bin_count);
            histogram[bins[column]] += amount;
        }
    }
    return true;
}
