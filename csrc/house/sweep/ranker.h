/* Ranks holes on the boards of a tree, under any hand rule.
 *
 * On a board of a merged tree, only two things matter about a card: its face, and whether it is of
 * the suit that can make a flush. Together they are the card's kind. There are 26 kinds of card,
 * and at most 266 kinds of hole on a board, in place of 1,081 holes. A merged board may share a
 * card with the hole in another suit, so it is ranked by kinds, from tables, and never by its
 * cards.
 *
 * On a board that is not merged, the rule itself ranks real cards of each kind. Any number of suits
 * may then be able to make a flush. */
#ifndef PR_HOUSE_SWEEP_RANKER_H
#define PR_HOUSE_SWEEP_RANKER_H

#include <string.h>

#include "boards/sweep.h"
#include "house/sweep/board_tree.h"
#include "rank/rule.h"

/* A kind is PR_LANES * class + face. On a merged board the flush suit has class 1, and the others
 * class 0. Otherwise each suit that matters has its own class, and the rest share one. A class
 * fills whole vectors of 16-bit numbers. */
enum { PR_LANES = 16, PR_KINDS = PR_SUITS * PR_LANES, PR_OFF_SUIT = PR_FACES };

typedef int16_t pr_lanes[PR_LANES];

/* A loop that the compiler turns into vector instructions, as long as it does not unroll it first.
 */
#define PR_EACH_LANE(lane) PR_KEEP_LOOP for (unsigned lane = 0; lane < PR_LANES; lane++)

/* The distance between the rows of two faces. All the rows of one face lie together, since solving
 * a hole reads only a few faces, but reads them on every board. */
enum { PR_PLAIN_STRIDE = PR_BOARD_PATTERNS, PR_FLUSH_STRIDE = PR_ALL_FACES + 1 };

struct pr_ranker {
    pr_rule rule;
    /* The tables are NULL unless the rule merges. A hole's rank is the higher of its two entries.
     * `plain` ignores suits, and is indexed by [face][board's pattern][face]. `flush` is indexed by
     * [face][board's faces in the flush suit][face], with PR_OFF_SUIT for a card of another suit.
     */
    pr_lanes *plain, *flush;
    pr_lanes *on_board; /* by [board's pattern][face], how many cards the board has */
};

/* A board, made ready for ranking holes on it. */
typedef struct {
    const pr_ranker *ranker;
    uint64_t cards;
    unsigned class_count;
    uint8_t class_of_suit[PR_SUITS];
    pr_lanes *plain, *flush;          /* if it is merged, its rows of the ranker's tables */
    uint64_t left_of_class[PR_SUITS]; /* if it is not: the cards that it lacks */
    pr_rule_board whole;              /* if it is not */
} pr_open_board;

void pr_open_whole_board(pr_open_board *open, pr_hand board);

/* Boards that a tree treats as one get the same classes for the suits that match. */
PR_INLINE void pr_open(pr_open_board *open, const pr_ranker *ranker, pr_hand board, bool merged) {
    open->ranker = ranker;
    open->cards = board.cards;
    if (!merged) {
        pr_open_whole_board(open, board);
        return;
    }
    unsigned suits = pr_suits_with(board, PR_FLUSH_ON_BOARD);
    for (unsigned suit = 0; suit < PR_SUITS; suit++)
        open->class_of_suit[suit] = suits >> (4 * suit + 3) & 1;
    open->class_count = suits ? 2 : 1;
    open->plain = &ranker->plain[pr_pattern_number(pr_rankings.board_row, board.key)];
    open->flush = &ranker->flush[suits ? pr_hand_suit(board, pr_lowest_bit(suits) / 4) : 0];
}

PR_INLINE unsigned pr_kind_of(const uint8_t class_of_suit[PR_SUITS], unsigned card) {
    PR_ASSERT(card < PR_CARDS);
    return PR_LANES * class_of_suit[card % 4] + card / 4;
}

PR_INLINE unsigned pr_flush_index(unsigned kind) {
    return kind < PR_LANES ? PR_OFF_SUIT : kind % PR_LANES;
}

PR_INLINE const int16_t *pr_plain_row(const pr_open_board *open, unsigned kind) {
    return open->plain[kind % PR_LANES * PR_PLAIN_STRIDE];
}

PR_INLINE const int16_t *pr_flush_row(const pr_open_board *open, unsigned kind) {
    return open->flush[pr_flush_index(kind) * PR_FLUSH_STRIDE];
}

PR_INLINE unsigned pr_rank_merged(const pr_open_board *open, unsigned kind, unsigned other) {
    return pr_higher((unsigned)pr_plain_row(open, kind)[other % PR_LANES],
                     (unsigned)pr_flush_row(open, kind)[pr_flush_index(other)]);
}

unsigned pr_rank_on_whole_board(const pr_open_board *open, unsigned kind, unsigned other);

/* The rank of a hole of two kinds. A hole that cannot be dealt with the board gets 0, or some other
 * rank that means nothing. */
PR_INLINE unsigned pr_rank_kinds(const pr_open_board *open, unsigned kind, unsigned other) {
    PR_ASSERT(kind % PR_LANES < PR_FACES && other % PR_LANES < PR_FACES);
    return open->plain ? pr_rank_merged(open, kind, other)
                       : pr_rank_on_whole_board(open, kind, other);
}

PR_INLINE unsigned pr_rank_hole(const pr_open_board *open, pr_hole hole) {
    return pr_rank_kinds(open, pr_kind_of(open->class_of_suit, hole.first),
                         pr_kind_of(open->class_of_suit, hole.second));
}

/* The rank of a board's own cards. */
unsigned pr_rank_board(const pr_ranker *ranker, pr_hand board);

/* A hand on a board that has three cards of no suit is not a flush, so any suit's table serves. */
PR_INLINE unsigned pr_band_of(const pr_seat_reader *reader, pr_hand board, unsigned rank) {
    unsigned suits = reader->suit_stride ? pr_suits_with(board, PR_FLUSH_ON_BOARD) : 0;
    return reader
        ->band_of_rank[(suits ? pr_lowest_bit(suits) / 4 * reader->suit_stride : 0) + rank];
}

PR_INLINE unsigned pr_band_read(const pr_seat_reader *reader, pr_hole hole, pr_hand board,
                                bool merged) {
    if (reader->board_alone)
        return reader->band_of_rank[pr_rank_board(reader->ranker, board)];
    pr_open_board open;
    pr_open(&open, reader->ranker, board, merged);
    return pr_band_of(reader, board, pr_rank_hole(&open, hole));
}

/* Ranks a card of one kind with each face of one class. It may skip those whose `wanted` is 0. */
PR_INLINE void pr_rank_row(const pr_open_board *open, unsigned kind, unsigned class,
                           const int16_t *restrict wanted, int16_t *restrict ranks) {
    if (!open->plain) {
        for (unsigned face = 0; face < PR_LANES; face++)
            ranks[face] =
                wanted[face] ? (int16_t)pr_rank_kinds(open, kind, PR_LANES * class + face) : 0;
        return;
    }
    const int16_t *plain = pr_plain_row(open, kind), *flush = pr_flush_row(open, kind);
    int16_t off_suit = flush[PR_OFF_SUIT];
    if (class) {
        PR_EACH_LANE(face) {
            ranks[face] = plain[face] > flush[face] ? plain[face] : flush[face];
        }
    } else {
        PR_EACH_LANE(face) {
            ranks[face] = plain[face] > off_suit ? plain[face] : off_suit;
        }
    }
}

/* Counts a set of cards by kind. Only the rows of the board's classes are then valid. */
PR_INLINE void pr_count_kinds(const pr_open_board *open, uint64_t cards, pr_lanes *counts) {
    static const pr_lanes bit = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096};
    memset(counts, 0, 2 * sizeof *counts); /* a merged board has no other classes */
    if (!open->plain)
        memset(counts + 2, 0, (PR_SUITS - 2) * sizeof *counts);
    for (unsigned suit = 0; suit < PR_SUITS; suit++) {
        int16_t faces = (int16_t)(cards >> 16 * suit & PR_ALL_FACES);
        int16_t *count = counts[open->class_of_suit[suit]];
        PR_EACH_LANE(face) {
            count[face] = (int16_t)(count[face] + ((faces & bit[face]) != 0));
        }
    }
}

#endif
