#include "rank/card_text.h"

/* Each entry is the face or the suit plus 1, so that 0 marks a character that is neither. */
static const uint8_t FACES[256] = {
    ['2'] = 1,  ['3'] = 2,  ['4'] = 3,  ['5'] = 4,  ['6'] = 5,  ['7'] = 6,
    ['8'] = 7,  ['9'] = 8,  ['T'] = 9,  ['t'] = 9,  ['J'] = 10, ['j'] = 10,
    ['Q'] = 11, ['q'] = 11, ['K'] = 12, ['k'] = 12, ['A'] = 13, ['a'] = 13,
};
static const uint8_t SUITS[256] = {
    ['c'] = 1, ['C'] = 1, ['d'] = 2, ['D'] = 2, ['h'] = 3, ['H'] = 3, ['s'] = 4, ['S'] = 4,
};

int pr_read_cards(const char *text, size_t length, uint8_t *cards, int room) {
    const uint8_t *next = (const uint8_t *)text, *end = next + length;
    int count = 0;
    while (next < end) {
        uint8_t first = *next++;
        int face = FACES[first];
        if (!face) {
            if (first == ' ' || first == ',')
                continue;
            if (first != '1' || next == end || *next++ != '0')
                return -1;
            face = FACES['T'];
        }
        int suit = next < end ? SUITS[*next++] : 0;
        if (!suit || count == room)
            return -1;
        cards[count++] = (uint8_t)(4 * (face - 1) + suit - 1);
    }
    return count;
}
