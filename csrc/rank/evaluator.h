/* The scalar evaluator, which ranks one hand at a time. A hand is the sum of its cards, so a board
 * can be added up once and then joined to each hole. Only pr_rank_checked checks that the cards are
 * valid and distinct.
 *
 * A card is 4 * face + suit, with faces from 0 (deuce) to 12 (ace). A rank is a hand's strength,
 * from 1 to 7462, and the higher rank wins. */
#ifndef PR_RANK_EVALUATOR_H
#define PR_RANK_EVALUATOR_H

#include <stdbool.h>
#include <stdint.h>

#include "bounds.h"
#include "compiler.h"

enum {
    PR_FACES = 13,
    PR_SUITS = 4,
    PR_CARDS = PR_FACES * PR_SUITS,
    PR_ALL_FACES = (1 << PR_FACES) - 1
};

/* The joker is numbered, and kept in sets, like a club above the ace. No deck of pr_deck_cards has
 * it, and it adds nothing to a hand's key. Only a rule that makes it wild can rank it. */
enum { PR_JOKER = PR_CARDS, PR_JOKER_BIT = 1 << PR_FACES, PR_LARGEST_DECK = PR_CARDS + 1 };

/* The sizes of hand that can be ranked. */
enum { PR_FEWEST_CARDS = 5, PR_MOST_CARDS = 7 };

/* The lowest rank of each category. */
enum {
    PR_HIGH_CARD = 1,
    PR_PAIR = 1278,
    PR_TWO_PAIR = 4138,
    PR_TRIPS = 4996,
    PR_STRAIGHT = 5854,
    PR_FLUSH = 5864,
    PR_FULL_HOUSE = 7141,
    PR_QUADS = 7297,
    PR_STRAIGHT_FLUSH = 7453,
    PR_ROYAL_FLUSH = 7462,
};

/* Up to seven cards. Both fields are sums over the cards, and zero for no cards. */
typedef struct {
    /* Bits 0-15 identify the faces from deuce to eight, and bits 16-31 those from nine to ace.
     * Bits 32-47 count the cards of each suit, four bits to a suit. */
    uint64_t key;
    /* Bit 16 * suit + face for each card. */
    uint64_t cards;
} pr_hand;

/* The keys of the seven low faces, deuce to eight. The six high faces use the first six again. Each
 * key is the smallest that gives every set of up to seven cards a sum of its own. */
enum {
    PR_KEY_0 = 1,
    PR_KEY_1 = 5,
    PR_KEY_2 = 24,
    PR_KEY_3 = 112,
    PR_KEY_4 = 521,
    PR_KEY_5 = 2247,
    PR_KEY_6 = 9244
};

/* A pattern is some cards without their suits. This counts the patterns of up to seven cards from
 * `faces` faces: all choices with repeats, less those with five of one face and up to two more
 * cards. */
#define PR_PATTERNS(faces) (PR_CHOOSE_7((faces) + 7) - (faces) * PR_CHOOSE_2((faces) + 2))

enum {
    /* The largest sum of keys is that of four cards of the top face and three of the next. */
    PR_LOW_KEYS = 4 * PR_KEY_6 + 3 * PR_KEY_5 + 1,
    PR_HIGH_KEYS = 4 * PR_KEY_5 + 3 * PR_KEY_4 + 1,
    /* The patterns of five to seven cards are all of them, less those of four cards or fewer. */
    PR_FACE_PATTERNS = PR_PATTERNS(PR_FACES) - PR_CHOOSE_4(PR_FACES + 4),
};
_Static_assert(PR_LOW_KEYS <= 1 << 16 && PR_HIGH_KEYS <= 1 << 16, "each sum of keys has 16 bits");

/* 300 KB in all, and constant once pr_start has returned. */
struct pr_tables {
    /* Indexed by any byte. A byte that is not a card sets a bit of `cards` that is in no deck. */
    _Alignas(64) pr_hand card[256];
    /* A hand's rank without flushes is by_faces[row[key of its high faces] + column[key of its low
     * faces]]. The rows are packed together, so `by_faces` has no unused entry. */
    int32_t row[PR_HIGH_KEYS];
    uint16_t column[PR_LOW_KEYS];
    uint16_t by_faces[PR_FACE_PATTERNS];
    /* The rank of a flush, indexed by the set of faces in one suit; 0 for fewer than five. */
    uint16_t flush[1 << PR_FACES];
};

extern PR_HIDDEN struct pr_tables pr_tables;

/* Returns false if a table does not have exactly the size that its entries need. */
bool pr_compute_tables(void);

PR_INLINE pr_hand pr_hand_empty(void) {
    return (pr_hand){0, 0};
}

PR_INLINE pr_hand pr_hand_join(pr_hand a, pr_hand b) {
    return (pr_hand){a.key + b.key, a.cards + b.cards};
}

PR_INLINE pr_hand pr_hand_add(pr_hand hand, uint8_t card) {
    return pr_hand_join(hand, pr_tables.card[card]);
}

/* The set of faces that the hand holds in one suit. */
PR_INLINE unsigned pr_hand_suit(pr_hand hand, unsigned suit) {
    PR_ASSERT(suit < PR_SUITS);
    return (uint16_t)(hand.cards >> 16 * suit);
}

/* Sets bit 4 * suit + 3 if that suit has five cards or more, since adding 3 carries such a count to
 * 8 or more. The result is 0 if there is no flush. */
PR_INLINE unsigned pr_hand_flush_bit(pr_hand hand) {
    return ((unsigned)(hand.key >> 32) + 0x3333) & 0x8888;
}

/* The rank of five to seven cards if suits are ignored. It reads the low 32 bits of the key. */
PR_INLINE unsigned pr_rank_faces(uint64_t key) {
    PR_ASSERT((uint32_t)key >> 16 < PR_HIGH_KEYS && (uint16_t)key < PR_LOW_KEYS);
    int place = pr_tables.row[(uint32_t)key >> 16] + pr_tables.column[(uint16_t)key];
    PR_ASSERT(place >= 0 && place < PR_FACE_PATTERNS);
    return pr_tables.by_faces[place];
}

/* The rank of the best flush among up to seven faces of one suit; 0 for fewer than five. */
PR_INLINE unsigned pr_rank_flush(unsigned faces) {
    PR_ASSERT(faces <= PR_ALL_FACES);
    return pr_tables.flush[faces];
}

/* The rank of five to seven cards. Seven cards with a flush cannot also hold a full house or quads,
 * so a flush needs no further look-up. */
PR_INLINE unsigned pr_hand_rank(pr_hand hand) {
    unsigned flush_bit = pr_hand_flush_bit(hand);
    if (PR_UNLIKELY(flush_bit))
        return pr_rank_flush(pr_hand_suit(hand, pr_lowest_bit(flush_bit) / 4));
    return pr_rank_faces(hand.key);
}

/* The bits of `pr_hand.cards` that a deck of these faces may set. */
PR_INLINE uint64_t pr_deck_cards(unsigned faces) {
    return (faces & PR_ALL_FACES) * UINT64_C(0x0001000100010001);
}

/* The rank of five to seven bytes, or 0 unless they are distinct cards of the deck. Each byte is
 * read only once, so another thread cannot change it between the check and the look-up. */
PR_INLINE unsigned pr_rank_checked(const volatile uint8_t *cards, int size, uint64_t deck_cards) {
    PR_ASSERT(size >= PR_FEWEST_CARDS && size <= PR_MOST_CARDS);
    pr_hand hand = pr_hand_empty();
    uint64_t seen = 0;
    for (int i = 0; i < size; i++) {
        pr_hand card = pr_tables.card[cards[i]];
        hand = pr_hand_join(hand, card);
        seen |= card.cards;
    }
    /* If a card repeats, the sum of the cards' bits differs from their union. */
    return PR_UNLIKELY(hand.cards != (seen & deck_cards)) ? 0 : pr_hand_rank(hand);
}

#endif
