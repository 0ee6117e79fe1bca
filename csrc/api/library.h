/* Start-up, and the choice among instruction sets. */
#ifndef PR_API_LIBRARY_H
#define PR_API_LIBRARY_H

#include <stdbool.h>

/* Whether the library was built with the plain C11 fallbacks of compiler.h. */
bool pr_is_plain_c(void);

/* In rising order: a machine that has one kernel has those before it. */
enum pr_kernel { PR_KERNEL_PORTABLE, PR_KERNEL_AVX2, PR_KERNEL_AVX512 };

/* The last kernel that this processor and its operating system can run. */
enum pr_kernel pr_best_kernel(void);

/* Computes the tables and puts `kernel`, at most pr_best_kernel(), in force. It comes before any
 * other work. Only the first call has an effect, so nothing changes under a running thread. */
bool pr_start(enum pr_kernel kernel);

enum pr_kernel pr_kernel_in_force(void);

#endif
