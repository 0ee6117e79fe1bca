/* The outer loop of a vector kernel. It loads a block of LANES rows, checks them and stores their
 * ranks. */
#ifndef PR_KERNELS_X86_LANE_BLOCKS_H
#define PR_KERNELS_X86_LANE_BLOCKS_H

#include <string.h>

#include "kernels/x86/lanes.h"

/* Each load reads 16 bytes to get two rows, so the last one reads past its block. A block is ranked
 * only if enough spare rows follow it to keep that read inside the buffer. */
enum {
    OVERREACH = 16 - 2 * PR_FEWEST_CARDS,
    SPARE_ROWS = (OVERREACH + PR_FEWEST_CARDS - 1) / PR_FEWEST_CARDS
};

/* Far enough ahead to hide the latency of main memory. */
enum { PREFETCH_BYTES = 2048, CACHE_LINE = 64 };

/* Transposes a block, so that cards[i] holds card i of every row. The first half of the rows goes
 * to the low halves of the segments, and to_ranks puts the rows back in order. */
LANE_FUNCTION void load_block(const uint8_t *block, int size, bytes cards[8]) {
    uint8_t alternate[16];
    for (int i = 0; i < 16; i++)
        alternate[i] = (uint8_t)(i / 2 + i % 2 * size);

    bytes twos[8], fours[8], eights[8]; /* these keep the same card of 2, 4 and 8 rows together */
    for (int i = 0; i < 8; i++) {
        int row = i / 4 * (LANES / 2) + i % 4 * 2;
        twos[i] = look_up(load_segments(block + row * size, 8 * size), load_table(alternate));
    }
    for (int i = 0; i < 4; i++) {
        fours[i] = zip_low_2(twos[2 * i], twos[2 * i + 1]);
        fours[i + 4] = zip_high_2(twos[2 * i], twos[2 * i + 1]);
    }
    for (int i = 0; i < 4; i++) {
        eights[i] = zip_low_4(fours[2 * i], fours[2 * i + 1]);
        eights[i + 4] = zip_high_4(fours[2 * i], fours[2 * i + 1]);
    }
    for (int i = 0; i < 4; i++) {
        int from = i / 2 * 2 + i % 2 * 4;
        cards[2 * i] = zip_low_8(eights[from], eights[from + 1]);
        cards[2 * i + 1] = zip_high_8(eights[from], eights[from + 1]);
    }
}

/* Whether any row repeats a card or has a byte that is not a card. Each row must be sorted. */
LANE_FUNCTION bool any_malformed(const bytes cards[7], int size) {
    flags bad = ~equal(lesser(cards[0], all(PR_CARDS - 1)), cards[0]);
    for (int i = 0; i + 1 < size; i++)
        bad |= equal(cards[i], cards[i + 1]);
    return any(bad);
}

LANE_FUNCTION bool any_missing(const bytes faces[7], int size, bytes missing_faces) {
    bytes missing = all(0);
    for (int i = 0; i < size; i++)
        missing |= look_up(missing_faces, faces[i]);
    return any(above(missing, all(0)));
}

LANE_FUNCTION size_t rank_blocks(const uint8_t *rows, size_t count, int size, unsigned deck,
                                 uint16_t *ranks) {
    uint8_t missing[16] = {0};
    for (int face = 0; face < PR_FACES; face++)
        missing[face + 1] = !(deck >> face & 1);

    size_t done = 0;
    for (; count - done >= LANES + SPARE_ROWS; done += LANES, rows += LANES * size) {
        for (int offset = 0; offset < LANES * size; offset += CACHE_LINE)
            __builtin_prefetch((const void *)((uintptr_t)rows + PREFETCH_BYTES + (size_t)offset));

        bytes cards[8], faces[7];
        load_block(rows, size, cards);
        sort(cards, size);
        for (int i = 0; i < 7; i++)
            faces[i] = i < size ? (cards[i] >> 2) + 1 : all(0);
        if (any_malformed(cards, size) ||
            (deck != PR_ALL_FACES && any_missing(faces, size, load_table(missing))))
            break;

        words halves[2];
        to_ranks(stand(cards, faces, size), halves);
        memcpy(ranks + done, &halves[0], sizeof(words));
        memcpy(ranks + done + LANES / 2, &halves[1], sizeof(words));
    }
    return done;
}

#endif
