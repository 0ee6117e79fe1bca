/* A histogram of one hand's equity over the run-outs. */
#ifndef PR_EQUITY_ARRAYS_HISTOGRAM_H
#define PR_EQUITY_ARRAYS_HISTOGRAM_H

#include "api/equity_arrays.h"
#include "boards/sweep.h"

/* The most points that a hand can score on one run-out. */
#define PR_MOST_POINTS (2 * PR_HOLES * UINT64_C(1000000000000))
_Static_assert(PR_MOST_POINTS <= UINT64_MAX / PR_MOST_BINS, "points times bins fit in 64 bits");

/* The bin is found in whole numbers, so that no rounding moves a run-out across an edge. */
PR_INLINE void pr_add_to_bin(double *histogram, unsigned bins, uint64_t points, uint64_t deals,
                             uint64_t multiplicity) {
    PR_ASSERT(bins >= 1 && bins <= PR_MOST_BINS && points <= 2 * deals);
    if (deals == 0)
        return;
    uint64_t bin = points * bins / (2 * deals);
    histogram[bin < bins ? bin : bins - 1] += (double)(int64_t)(multiplicity * deals);
}

#endif
