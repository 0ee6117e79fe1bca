/* The AVX-512 kernel: 64 hands at once. lanes.h says what each of these operations must do. */
#include "compiler.h"
#include "kernels/kernels.h"

#if PR_X86
#include <immintrin.h>

#define LANES 64
#define LANE_FUNCTION PR_TARGET_AVX512 PR_INLINE

typedef uint8_t bytes __attribute__((vector_size(LANES)));
typedef uint16_t words __attribute__((vector_size(LANES)));
typedef uint64_t flags; /* a bit for each lane */

#define OPERATION(result, name, intrinsic)                                                         \
    LANE_FUNCTION result name(bytes a, bytes b) {                                                  \
        return (result)intrinsic((__m512i)a, (__m512i)b);                                          \
    }

OPERATION(bytes, lesser, _mm512_min_epu8)
OPERATION(bytes, greater, _mm512_max_epu8)
OPERATION(flags, equal, _mm512_cmpeq_epi8_mask)
OPERATION(flags, above, _mm512_cmpgt_epi8_mask)
OPERATION(bytes, look_up, _mm512_shuffle_epi8)
OPERATION(words, dot_pairs, _mm512_maddubs_epi16)
OPERATION(bytes, zip_low_1, _mm512_unpacklo_epi8)
OPERATION(bytes, zip_high_1, _mm512_unpackhi_epi8)
OPERATION(bytes, zip_low_2, _mm512_unpacklo_epi16)
OPERATION(bytes, zip_high_2, _mm512_unpackhi_epi16)
OPERATION(bytes, zip_low_4, _mm512_unpacklo_epi32)
OPERATION(bytes, zip_high_4, _mm512_unpackhi_epi32)
OPERATION(bytes, zip_low_8, _mm512_unpacklo_epi64)
OPERATION(bytes, zip_high_8, _mm512_unpackhi_epi64)

LANE_FUNCTION bytes blend(flags condition, bytes yes, bytes no) {
    return (bytes)_mm512_mask_blend_epi8(condition, (__m512i)no, (__m512i)yes);
}

LANE_FUNCTION bytes keep(flags condition, bytes yes) {
    return (bytes)_mm512_maskz_mov_epi8(condition, (__m512i)yes);
}

LANE_FUNCTION bool any(flags condition) {
    return condition != 0;
}

LANE_FUNCTION __m128i load_segment(const uint8_t *from) {
    return _mm_loadu_si128((const void *)from);
}

LANE_FUNCTION bytes load_table(const uint8_t *table) {
    return (bytes)_mm512_broadcast_i32x4(load_segment(table));
}

LANE_FUNCTION bytes load_segments(const uint8_t *from, int step) {
    __m512i segments = _mm512_castsi128_si512(load_segment(from));
    segments = _mm512_inserti32x4(segments, load_segment(from + step), 1);
    segments = _mm512_inserti32x4(segments, load_segment(from + 2 * step), 2);
    return (bytes)_mm512_inserti32x4(segments, load_segment(from + 3 * step), 3);
}

#include "kernels/x86/lane_blocks.h"

PR_TARGET_AVX512 size_t pr_rank_avx512(const uint8_t *cards, size_t rows, int size, unsigned deck,
                                       uint16_t *ranks) {
    return PR_WITH_CONSTANT_SIZE(rank_blocks, cards, rows, size, deck, ranks);
}
#endif
