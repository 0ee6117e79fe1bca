/* Stands in for the compiler's header: SIMDe does each AVX-512 intrinsic in plain C. Clang
 * refuses to pass vectors between functions of different targets, so no kernel has one. */
#undef PR_TARGET_AVX2
#define PR_TARGET_AVX2
#undef PR_TARGET_AVX512
#define PR_TARGET_AVX512

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
