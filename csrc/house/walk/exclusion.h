/* Counts the hands that contain some cards and none of some others, by inclusion and exclusion. Of
 * all the hands that contain the first cards, it takes away those that also hold each one of the
 * others, adds back those that hold each two, and so on. A subset table has all those counts. */
#ifndef PR_HOUSE_WALK_EXCLUSION_H
#define PR_HOUSE_WALK_EXCLUSION_H

#include "house/walk/sets.h"

/* A row counts some hands: those that the seat beats, those that it beats or ties, and then those
 * in each band. */
enum { PR_ROW_BEATEN, PR_ROW_MATCHED, PR_ROW_BANDS };

/* One thread's workspace. `reader` gives the ranking and the bands. */
typedef struct pr_excluder pr_excluder;
pr_excluder *pr_excluder_new(const pr_subsets *subsets, const pr_reader *reader);
void pr_excluder_free(pr_excluder *excluder);

/* The row of the hands that `lacking` more cards make of `part`, with none of them `excluded`,
 * against a seat of the rank `seat`. It lasts until the next call. */
const uint32_t *pr_count_excluding(pr_excluder *excluder, pr_hand part, int lacking,
                                   uint64_t excluded, unsigned seat);

#endif
