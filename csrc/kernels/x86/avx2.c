/* The AVX2 kernel: 32 hands at once. lanes.h says what each of these operations must do. */
#include "compiler.h"
#include "kernels/kernels.h"

#if PR_X86
#include <immintrin.h>

#define LANES 32
#define LANE_FUNCTION PR_TARGET_AVX2 PR_INLINE

typedef uint8_t bytes __attribute__((vector_size(LANES)));
typedef uint16_t words __attribute__((vector_size(LANES)));
typedef bytes flags; /* all ones for true */

#define OPERATION(result, name, intrinsic)                                                         \
    LANE_FUNCTION result name(bytes a, bytes b) {                                                  \
        return (result)intrinsic((__m256i)a, (__m256i)b);                                          \
    }

OPERATION(bytes, lesser, _mm256_min_epu8)
OPERATION(bytes, greater, _mm256_max_epu8)
OPERATION(flags, equal, _mm256_cmpeq_epi8)
OPERATION(flags, above, _mm256_cmpgt_epi8)
OPERATION(bytes, look_up, _mm256_shuffle_epi8)
OPERATION(words, dot_pairs, _mm256_maddubs_epi16)
OPERATION(bytes, zip_low_1, _mm256_unpacklo_epi8)
OPERATION(bytes, zip_high_1, _mm256_unpackhi_epi8)
OPERATION(bytes, zip_low_2, _mm256_unpacklo_epi16)
OPERATION(bytes, zip_high_2, _mm256_unpackhi_epi16)
OPERATION(bytes, zip_low_4, _mm256_unpacklo_epi32)
OPERATION(bytes, zip_high_4, _mm256_unpackhi_epi32)
OPERATION(bytes, zip_low_8, _mm256_unpacklo_epi64)
OPERATION(bytes, zip_high_8, _mm256_unpackhi_epi64)

LANE_FUNCTION bytes blend(flags condition, bytes yes, bytes no) {
    return (bytes)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)condition);
}

LANE_FUNCTION bytes keep(flags condition, bytes yes) {
    return condition & yes;
}

LANE_FUNCTION bool any(flags condition) {
    return _mm256_movemask_epi8((__m256i)condition) != 0;
}

LANE_FUNCTION __m128i load_segment(const uint8_t *from) {
    return _mm_loadu_si128((const void *)from);
}

LANE_FUNCTION bytes load_table(const uint8_t *table) {
    return (bytes)_mm256_broadcastsi128_si256(load_segment(table));
}

LANE_FUNCTION bytes load_segments(const uint8_t *from, int step) {
    __m256i segments = _mm256_castsi128_si256(load_segment(from));
    return (bytes)_mm256_inserti128_si256(segments, load_segment(from + step), 1);
}

#include "kernels/x86/lane_blocks.h"

PR_TARGET_AVX2 size_t pr_rank_avx2(const uint8_t *cards, size_t rows, int size, unsigned deck,
                                   uint16_t *ranks) {
    return PR_WITH_CONSTANT_SIZE(rank_blocks, cards, rows, size, deck, ranks);
}
#endif
