/* Starts the library and chooses its kernel. A kernel is the code that ranks batches of hands with
 * one instruction set. */
#ifndef PR_API_LIBRARY_H
#define PR_API_LIBRARY_H

#include <stdbool.h>

/* Whether the library was built with the plain C11 fallbacks of compiler.h. */
bool pr_is_plain_c(void);

/* From slowest to fastest. A machine that can run one kernel can run all those before it. */
enum pr_kernel { PR_KERNEL_PORTABLE, PR_KERNEL_AVX2, PR_KERNEL_AVX512 };

/* The fastest kernel that this build, this processor and its operating system can run. */
enum pr_kernel pr_best_kernel(void);

/* Computes the evaluator's tables and selects `kernel`, which is at most pr_best_kernel(). Call it
 * before any other work. Once it has succeeded, later calls do nothing, so the tables never change
 * under a running thread. Returns false if the tables were compiled with the wrong sizes. */
bool pr_start(enum pr_kernel kernel);

enum pr_kernel pr_kernel_in_force(void);

#endif
