// `lanes` is LANES unsigned 16-bit numbers that every operation treats alike.
//
// The evaluators and kernels are written once, on these operations, without branches on data.
// With OHS_WIDE defined they run 16 lanes wide in AVX2; otherwise there is one lane, a plain
// integer, and the compiler is free to vectorise the loops around it. A truth is 0xFFFF or 0.
#ifndef OHS_LANES_H
#define OHS_LANES_H

#include "cards.h"

// Keeps loads and stores off the seams between cache lines, where they cost twice.
#define ALIGNED _Alignas(32)

// Sixteen numbers to look up, split into their low and their high bytes.
typedef struct {
    uint8_t low[16], high[16];
} lookup_table;

#define BYTES_OF(shift, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)                            \
    {                                                                                              \
        (a) >> shift & 255, (b) >> shift & 255, (c) >> shift & 255, (d) >> shift & 255,            \
            (e) >> shift & 255, (f) >> shift & 255, (g) >> shift & 255, (h) >> shift & 255,        \
            (i) >> shift & 255, (j) >> shift & 255, (k) >> shift & 255, (l) >> shift & 255,        \
            (m) >> shift & 255, (n) >> shift & 255, (o) >> shift & 255, (p) >> shift & 255         \
    }
#define LOOKUP_TABLE(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)                               \
    {                                                                                              \
        BYTES_OF(0, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p),                               \
            BYTES_OF(8, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)                            \
    }

#ifdef OHS_WIDE
#include "lanes_avx2.h"
#else

#define LANES 1
typedef uint16_t lanes;
// A running sum of products over all lanes. It must stay below 2^31 in each pair of lanes.
typedef int64_t lane_sum;

INLINE lanes v_all(unsigned value) { return (lanes)value; }
INLINE lanes v_load(const uint16_t *from) { return *from; }
INLINE void v_store(uint16_t *to, lanes a) { *to = a; }

INLINE lanes v_and(lanes a, lanes b) { return a & b; }
INLINE lanes v_or(lanes a, lanes b) { return a | b; }
INLINE lanes v_xor(lanes a, lanes b) { return a ^ b; }
INLINE lanes v_without(lanes a, lanes b) { return (lanes)(a & ~b); }
INLINE lanes v_add(lanes a, lanes b) { return (lanes)(a + b); }
INLINE lanes v_sub(lanes a, lanes b) { return (lanes)(a - b); }
INLINE lanes v_mul(lanes a, lanes b) { return (lanes)((uint32_t)a * b); }
INLINE lanes v_mul_high(lanes a, lanes b) { return (lanes)((uint32_t)a * b >> 16); }
INLINE lanes v_left(lanes a, int bits) { return (lanes)(a << bits); }
INLINE lanes v_right(lanes a, int bits) { return (lanes)(a >> bits); }
INLINE lanes v_max(lanes a, lanes b) { return a > b ? a : b; }
INLINE lanes v_equal(lanes a, lanes b) { return a == b ? 0xFFFF : 0; }
// Only for numbers below 2^15.
INLINE lanes v_above(lanes a, lanes b) { return (int16_t)a > (int16_t)b ? 0xFFFF : 0; }
INLINE lanes v_choose(lanes truth, lanes yes, lanes no) { return no ^ ((yes ^ no) & truth); }

// The index is below 16. v_lookup_byte is for tables whose numbers are all below 256.
INLINE lanes v_lookup_byte(const lookup_table *table, lanes index) { return table->low[index]; }
INLINE lanes v_lookup(const lookup_table *table, lanes index) {
    return (lanes)(table->low[index] | table->high[index] << 8);
}

// 1 << index, for an index below 16.
INLINE lanes v_bit(lanes index) { return (lanes)(1u << index); }

// Adds one to each byte of `a` that is above the same byte of `b`. All bytes are below 128.
INLINE lanes v_bump_bytes_above(lanes a, lanes b) {
    return (lanes)(a + ((lanes)(a + 0x7F7F - b) >> 7 & 0x0101));
}

INLINE lanes v_count_bits(lanes a) {
    a = (lanes)(a - (a >> 1 & 0x5555));
    a = (lanes)((a & 0x3333) + (a >> 2 & 0x3333));
    a = (lanes)((a + (a >> 4)) & 0x0F0F);
    return (lanes)((a + (a >> 8)) & 31);
}

INLINE lane_sum v_no_sum(void) { return 0; }
// Adds a * b, both read as signed, so that a truth counts as -1.
INLINE lane_sum v_add_product(lane_sum sum, lanes a, lanes b) {
    return sum + (int16_t)a * (int16_t)b;
}
INLINE int64_t v_total(lane_sum sum) { return sum; }

// Splits LANES sets of cards into their suits.
INLINE void v_load_suits(const ohs_cards *from, lanes suits[4]) {
    for (int suit = 0; suit < 4; suit++) suits[suit] = suit_ranks(*from, suit);
}

INLINE void v_store_pairs(uint32_t *to, lanes high, lanes low) { *to = (uint32_t)high << 16 | low; }

#endif

INLINE lanes v_is_zero(lanes a) { return v_equal(a, v_all(0)); }
// Only for numbers below 2^15.
INLINE lanes v_is_set(lanes a) { return v_above(a, v_all(0)); }
INLINE lanes v_meet(lanes a, lanes b) { return v_is_set(v_and(a, b)); }
INLINE lanes v_at_least(lanes a, lanes b) { return v_equal(v_max(a, b), a); }
// `a`, or `b` where that is zero.
INLINE lanes v_or_else(lanes a, lanes b) { return v_or(a, v_and(v_is_zero(a), b)); }

INLINE lanes v_drop_lowest(lanes a) { return v_and(a, v_sub(a, v_all(1))); }
INLINE lanes v_drop_lowest_if(lanes truth, lanes a) { return v_and(a, v_add(a, truth)); }
INLINE lanes v_lowest(lanes a) { return v_and(a, v_sub(v_all(0), a)); }

INLINE lanes v_highest(lanes a) {
    a = v_or(a, v_right(a, 1));
    a = v_or(a, v_right(a, 2));
    a = v_or(a, v_right(a, 4));
    a = v_or(a, v_right(a, 8));
    return v_xor(a, v_right(a, 1));
}

// Moves the highest bit out of `*from`.
INLINE lanes v_take_highest(lanes *from) {
    lanes highest = v_highest(*from);
    *from = v_xor(*from, highest);
    return highest;
}

#endif
