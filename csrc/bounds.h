/* How the code keeps inside its buffers.
 *
 * A size that the rules fix is derived from them, and _Static_assert checks that it fits its type.
 * A buffer whose size depends on the work grows, or its constructor fails when it is full.
 * PR_ASSERT states every other bound. It is checked only with -DPR_ASSERTIONS, which the sanitizer
 * tests set, because many assertions are in the hottest loops. Users' input never relies on one:
 * pokerrules._native checks it first. */
#ifndef PR_BOUNDS_H
#define PR_BOUNDS_H

#ifdef PR_ASSERTIONS
#undef NDEBUG /* Python's own compiler flags define it */
#include <assert.h>
#define PR_ASSERT(condition) assert(condition)
#else
#define PR_ASSERT(condition) ((void)0)
#endif

/* The ways to choose k of n things, as constant expressions. */
#define PR_CHOOSE_2(n) ((n) * ((n) - 1) / 2)
#define PR_CHOOSE_3(n) (PR_CHOOSE_2(n) * ((n) - 2) / 3)
#define PR_CHOOSE_4(n) (PR_CHOOSE_3(n) * ((n) - 3) / 4)
#define PR_CHOOSE_5(n) (PR_CHOOSE_4(n) * ((n) - 4) / 5)
#define PR_CHOOSE_6(n) (PR_CHOOSE_5(n) * ((n) - 5) / 6)
#define PR_CHOOSE_7(n) (PR_CHOOSE_6(n) * ((n) - 6) / 7)

#endif
