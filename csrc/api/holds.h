/* A quick way through a walk that is one draw and nothing else, as video poker is.
 *
 * A hold is a set of cards that are kept. A table of holds lists every hole up to suits, with the
 * class of each of its holds. It depends on no paytable and no hand rule, so it is made once for a
 * deck. It never changes, and threads may share it. */
#ifndef PR_API_HOLDS_H
#define PR_API_HOLDS_H

#include "api/walk.h"

#define PR_HOLDS_MOST_CARDS 5
/* Each band takes about 75 kB. A set of hands that a user lists may need one for every rank. */
#define PR_HOLDS_MOST_BANDS 8192

/* Returns NULL if memory runs out. */
typedef struct pr_holds pr_holds;
pr_holds *pr_holds_new(unsigned deck, unsigned hole_size);
void pr_holds_free(pr_holds *holds);

/* Does what pr_walker_follow_holes does for every hole. The root must be a DISCARD from pile 0, and
 * each of its edges must lead to a FINISH. These must have no seat's reader, and share their
 * payoffs and one plain reader of the drawn pile. A payoff times the number of holes, or times the
 * root's ways, must be below 2^57. Returns false if memory runs out. */
bool pr_holds_follow(const pr_holds *holds, const pr_walk *walk, uint64_t *deals);

#endif
