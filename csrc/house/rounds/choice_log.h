/* How the walker adds to a log of its choices. */
#ifndef PR_HOUSE_ROUNDS_CHOICE_LOG_H
#define PR_HOUSE_ROUNDS_CHOICE_LOG_H

#include "api/rounds.h"
#include "house/walk/finish.h"

/* Notes that a CHOICE or DISCARD step took `best`, which is an edge's number or some places. */
void pr_log_choice(pr_choice_log *log, const pr_walk *walk, uint32_t step, uint32_t best,
                   const pr_layout *layout);

#endif
