/* Boards are first counted as if there were no flushes, so all boards with the same faces are one
 * case, and there are at most 6,175 cases. Then, one suit at a time, the counts are corrected for
 * the boards that give someone a flush. Those boards are still merged by the faces of their other
 * cards. Five cards can hold three of only one suit, so no board is corrected twice. */
#include "equity/matchup.h"

typedef struct {
    const pr_scenario *scenario;
    const pr_hand *hands;
    pr_counts *counts;
    uint32_t keys[PR_MOST_PLAYERS];
    /* The faces that the rest of the board may have, and how many cards of each are on offer. */
    unsigned face_count;
    uint32_t face_keys[PR_FACES];
    unsigned copies[PR_FACES];
    /* The flushes that the board's suited cards make. All zero while suits are ignored. */
    unsigned flushes[PR_MOST_PLAYERS];
    pr_lead flush_lead;
} matchup;

static void offer_faces(matchup *match, uint64_t cards) {
    match->face_count = 0;
    for (unsigned face = 0; face < PR_FACES; face++) {
        /* The multiplication adds up the face's four bits, one from each suit, in the top 16
         * bits. */
        const uint64_t deuces = UINT64_C(0x0001000100010001);
        unsigned copies = (unsigned)((cards >> face & deuces) * deuces >> 48);
        PR_ASSERT(match->face_count < PR_FACES && copies <= PR_SUITS);
        match->face_keys[match->face_count] = (uint32_t)pr_tables.card[4 * face].key;
        match->copies[match->face_count] = copies;
        match->face_count += copies > 0;
    }
}

static void count_categories(const matchup *match, uint32_t key, int64_t boards) {
    for (unsigned player = 0; player < match->scenario->players; player++) {
        unsigned flush = match->flushes[player];
        if (match->flush_lead.rank && !flush)
            continue;
        int64_t *categories = match->counts->categories[player];
        categories[pr_category_of(pr_rank_faces(match->keys[player] + key))] +=
            flush ? -boards : boards;
        if (flush)
            categories[pr_category_of(flush)] += boards;
    }
}

/* Counts `boards` finished boards, whose new cards have the faces of `key`. When correcting for a
 * flush, it first takes back the count that ignored suits. */
PR_INLINE void count_boards(const matchup *match, uint32_t key, int64_t boards, unsigned players) {
    pr_lead lead = {0};
    for (unsigned player = 0; player < players; player++)
        pr_show(&lead, player, pr_rank_faces(match->keys[player] + key));
    if (match->flush_lead.rank) {
        match->counts->winners[lead.players] -= boards;
        lead = lead.rank > match->flush_lead.rank ? lead : match->flush_lead;
    }
    match->counts->winners[lead.players] += boards;
    if (PR_UNLIKELY(match->scenario->categories))
        count_categories(match, key, boards);
}

PR_INLINE void add_last_face_for(const matchup *match, uint32_t key, unsigned first, int64_t boards,
                                 unsigned players) {
    for (unsigned face = first; face < match->face_count; face++)
        count_boards(match, key + match->face_keys[face], boards * match->copies[face], players);
}

/* Nearly all the time goes here, so the usual numbers of players get unrolled loops. */
static void add_last_face(const matchup *match, uint32_t key, unsigned first, int64_t boards) {
    switch (match->scenario->players) {
    case 2:
        add_last_face_for(match, key, first, boards, 2);
        break;
    case 3:
        add_last_face_for(match, key, first, boards, 3);
        break;
    default:
        add_last_face_for(match, key, first, boards, match->scenario->players);
    }
}

/* Adds `left` more cards, of the faces on offer from `first` on. */
static void add_faces(const matchup *match, uint32_t key, unsigned first, unsigned left,
                      int64_t boards) {
    static const uint8_t CHOICES[PR_SUITS + 1][PR_SUITS + 1] = {
        {1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    if (left == 0)
        count_boards(match, key, boards, match->scenario->players);
    else if (left == 1)
        add_last_face(match, key, first, boards);
    else
        for (unsigned face = first; face < match->face_count; face++)
            for (unsigned taken = 1; taken <= left && taken <= match->copies[face]; taken++)
                add_faces(match, key + taken * match->face_keys[face], face + 1, left - taken,
                          boards * CHOICES[match->copies[face]][taken]);
}

/* Corrects the counts for the boards whose new cards of `suit` are those of `added`, plus any of
 * the faces in `offered`. The board needs `left` more cards, and nobody has a flush until `lacking`
 * more of this suit are added. */
static void add_suited(matchup *match, unsigned suit, pr_hand added, unsigned offered, int lacking,
                       unsigned left) {
    unsigned players = match->scenario->players;
    if (lacking <= 0) {
        pr_lead lead = {0};
        for (unsigned player = 0; player < players; player++) {
            match->flushes[player] =
                pr_rank_flush(pr_hand_suit(pr_hand_join(match->hands[player], added), suit));
            pr_show(&lead, player, match->flushes[player]);
        }
        match->flush_lead = lead;
        add_faces(match, (uint32_t)added.key, 0, left, 1);
    }
    while (left && offered) {
        uint8_t card = (uint8_t)(4 * pr_lowest_bit(offered) + suit);
        offered &= offered - 1;
        add_suited(match, suit, pr_hand_add(added, card), offered, lacking - 1, left - 1);
    }
}

/* How many more cards of the suit the board needs before someone has a flush. */
static int lacking_for_flush(const pr_scenario *scenario, const pr_hand *hands, unsigned suit) {
    int most = 0;
    for (unsigned player = 0; player < scenario->players; player++) {
        int held = hands[player].key >> (32 + 4 * suit) & 15;
        most = held > most ? held : most;
    }
    return most < 5 ? 5 - most : 0;
}

void pr_matchup_count(const pr_scenario *scenario, const pr_hand *hands, uint64_t stub,
                      pr_counts *counts) {
    matchup match = {.scenario = scenario, .hands = hands, .counts = counts};
    for (unsigned player = 0; player < scenario->players; player++)
        match.keys[player] = (uint32_t)hands[player].key;
    offer_faces(&match, stub);
    add_faces(&match, 0, 0, scenario->missing, 1);
    for (unsigned suit = 0; suit < PR_SUITS; suit++) {
        int lacking = lacking_for_flush(scenario, hands, suit);
        if (lacking > (int)scenario->missing)
            continue;
        offer_faces(&match, stub & ~((uint64_t)PR_ALL_FACES << 16 * suit));
        unsigned offered = pr_hand_suit((pr_hand){.cards = stub}, suit);
        add_suited(&match, suit, pr_hand_empty(), offered, lacking, scenario->missing);
    }
}

/* The ways to choose `count` of these cards if suits are ignored. */
static double face_patterns(uint64_t cards, unsigned count) {
    PR_ASSERT(count <= PR_LARGEST_BOARD);
    matchup match;
    double ways[PR_LARGEST_BOARD + 1] = {1};
    offer_faces(&match, cards);
    for (unsigned face = 0; face < match.face_count; face++)
        for (unsigned total = count; total > 0; total--)
            for (unsigned taken = 1; taken <= total && taken <= match.copies[face]; taken++)
                ways[total] += ways[total - taken];
    return ways[count];
}

/* The constants are nanoseconds, and benchmarks/test_equity.py checks what they predict. */
double pr_matchup_seconds(const pr_scenario *scenario, const pr_hand *hands, uint64_t stub) {
    double cases = face_patterns(stub, scenario->missing), suited_sets = 0;
    for (unsigned suit = 0; suit < PR_SUITS; suit++) {
        uint64_t suited = stub & (uint64_t)PR_ALL_FACES << 16 * suit;
        unsigned added = (unsigned)lacking_for_flush(scenario, hands, suit);
        for (; added <= scenario->missing; added++) {
            double sets = pr_choices(pr_count_cards(suited), added);
            suited_sets += sets;
            cases += sets * face_patterns(stub & ~suited, scenario->missing - added);
        }
    }
    double each_case = (6 + 1.4 * scenario->players) * (scenario->categories ? 2.4 : 1);
    return 1e-9 * (60 + cases * each_case + suited_sets * 5 * scenario->players);
}
