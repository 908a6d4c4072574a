// The operations of lanes.h, 16 lanes wide. That file says what each one means.
#ifndef OHS_LANES_AVX2_H
#define OHS_LANES_AVX2_H

#include <immintrin.h>

#define LANES 16
typedef __m256i lanes;
typedef __m256i lane_sum;

INLINE lanes v_all(unsigned value) { return _mm256_set1_epi16((short)value); }
INLINE lanes v_load(const void *from) { return _mm256_loadu_si256((const __m256i *)from); }
INLINE void v_store(void *to, lanes a) { _mm256_storeu_si256((__m256i *)to, a); }

INLINE lanes v_and(lanes a, lanes b) { return _mm256_and_si256(a, b); }
INLINE lanes v_or(lanes a, lanes b) { return _mm256_or_si256(a, b); }
INLINE lanes v_xor(lanes a, lanes b) { return _mm256_xor_si256(a, b); }
INLINE lanes v_without(lanes a, lanes b) { return _mm256_andnot_si256(b, a); }
INLINE lanes v_add(lanes a, lanes b) { return _mm256_add_epi16(a, b); }
INLINE lanes v_sub(lanes a, lanes b) { return _mm256_sub_epi16(a, b); }
INLINE lanes v_mul(lanes a, lanes b) { return _mm256_mullo_epi16(a, b); }
INLINE lanes v_mul_high(lanes a, lanes b) { return _mm256_mulhi_epu16(a, b); }
INLINE lanes v_left(lanes a, int bits) { return _mm256_slli_epi16(a, bits); }
INLINE lanes v_right(lanes a, int bits) { return _mm256_srli_epi16(a, bits); }
INLINE lanes v_max(lanes a, lanes b) { return _mm256_max_epu16(a, b); }
INLINE lanes v_equal(lanes a, lanes b) { return _mm256_cmpeq_epi16(a, b); }
INLINE lanes v_above(lanes a, lanes b) { return _mm256_cmpgt_epi16(a, b); }
INLINE lanes v_choose(lanes truth, lanes yes, lanes no) {
    return _mm256_blendv_epi8(no, yes, truth);
}

INLINE lanes shuffle_bytes(const uint8_t bytes[16], lanes index) {
    __m128i table = _mm_loadu_si128((const __m128i *)bytes);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), index);
}

// An index byte with its top bit set selects zero.
INLINE lanes v_lookup_byte(const lookup_table *table, lanes index) {
    return shuffle_bytes(table->low, v_or(index, v_all(0x8000)));
}
INLINE lanes v_lookup(const lookup_table *table, lanes index) {
    return v_or(v_lookup_byte(table, index), v_left(shuffle_bytes(table->high, index), 8));
}

// Both bytes look up the index, the high one with the table's halves swapped.
INLINE lanes v_bit(lanes index) {
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    return shuffle_bytes(bits, v_xor(v_mul(index, v_all(0x0101)), v_all(0x0800)));
}

INLINE lanes v_bump_bytes_above(lanes a, lanes b) {
    return _mm256_sub_epi8(a, _mm256_cmpgt_epi8(a, b));
}

INLINE lanes v_count_bits(lanes a) {
    static const uint8_t bits[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    lanes nibbles = v_all(0x0F0F);
    lanes bytes = v_add(shuffle_bytes(bits, v_and(a, nibbles)),
                        shuffle_bytes(bits, v_and(v_right(a, 4), nibbles)));
    return _mm256_maddubs_epi16(bytes, v_all(0x0101));
}

INLINE lane_sum v_no_sum(void) { return _mm256_setzero_si256(); }
INLINE lane_sum v_add_product(lane_sum sum, lanes a, lanes b) {
    return _mm256_add_epi32(sum, _mm256_madd_epi16(a, b));
}
INLINE int64_t v_total(lane_sum sum) {
    __m256i four = _mm256_add_epi64(_mm256_cvtepi32_epi64(_mm256_castsi256_si128(sum)),
                                    _mm256_cvtepi32_epi64(_mm256_extracti128_si256(sum, 1)));
    __m128i two = _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
    return _mm_cvtsi128_si64(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two)));
}

// Sets 0 and 1 in the lower half, sets 8 and 9 in the upper.
INLINE __m256i load_two_and_two(const ohs_cards *from) {
    __m256i lower = _mm256_castsi128_si256(_mm_loadu_si128((const __m128i *)from));
    return _mm256_inserti128_si256(lower, _mm_loadu_si128((const __m128i *)(from + 8)), 1);
}

// Two suits of four sets in each half: suits 0 and 1 in `*first`, 2 and 3 in `*last`.
INLINE void transpose_four(const ohs_cards *from, __m256i *first, __m256i *last) {
    __m256i a = load_two_and_two(from), b = load_two_and_two(from + 2);
    __m256i even = _mm256_unpacklo_epi16(a, b), odd = _mm256_unpackhi_epi16(a, b);
    *first = _mm256_unpacklo_epi16(even, odd);
    *last = _mm256_unpackhi_epi16(even, odd);
}

INLINE void v_load_suits(const ohs_cards *from, lanes suits[4]) {
    __m256i first[2], last[2];
    transpose_four(from, &first[0], &last[0]);
    transpose_four(from + 4, &first[1], &last[1]);
    suits[0] = _mm256_unpacklo_epi64(first[0], first[1]);
    suits[1] = _mm256_unpackhi_epi64(first[0], first[1]);
    suits[2] = _mm256_unpacklo_epi64(last[0], last[1]);
    suits[3] = _mm256_unpackhi_epi64(last[0], last[1]);
}

INLINE void v_store_pairs(uint32_t *to, lanes high, lanes low) {
    __m256i a = _mm256_unpacklo_epi16(low, high), b = _mm256_unpackhi_epi16(low, high);
    v_store(to, _mm256_permute2x128_si256(a, b, 0x20));
    v_store(to + 8, _mm256_permute2x128_si256(a, b, 0x31));
}

#endif
