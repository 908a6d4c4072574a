// Random numbers: SplitMix64 one at a time, and four xoshiro256++ streams for whole rows.
// Both paths draw the same numbers from the same seed.
#ifndef OHS_RANDOM_H
#define OHS_RANDOM_H

#include "lanes.h"

typedef struct {
    ALIGNED uint64_t words[4][4]; // [word][stream]
    uint64_t single;
} generator;

INLINE uint64_t next_random(generator *random) {
    uint64_t bits = random->single += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

INLINE void seed_generator(generator *random, uint64_t seed) {
    // Mixed first, so that neighbouring seeds start far apart in the sequence.
    random->single = seed;
    random->single = next_random(random);
    for (int word = 0; word < 4; word++)
        for (int stream = 0; stream < 4; stream++)
            random->words[word][stream] = next_random(random);
}

// The whole part of bound * bits / 2^64. With a bound below 2^32, the bias is under 2^-32.
INLINE uint32_t random_below(generator *random, uint32_t bound) {
    uint64_t bits = next_random(random);
    return (uint32_t)(((bits >> 32) * bound + ((bits & 0xFFFFFFFF) * bound >> 32)) >> 32);
}

#ifdef OHS_WIDE

INLINE __m256i rotate(__m256i a, int bits) {
    return v_or(_mm256_slli_epi64(a, bits), _mm256_srli_epi64(a, 64 - bits));
}

INLINE void fill_random(generator *random, uint16_t *row, int width) {
    __m256i a = v_load(random->words[0]), b = v_load(random->words[1]);
    __m256i c = v_load(random->words[2]), d = v_load(random->words[3]);
    for (int i = 0; i < width; i += 16) {
        v_store(row + i, _mm256_add_epi64(rotate(_mm256_add_epi64(a, d), 23), a));
        __m256i shifted = _mm256_slli_epi64(b, 17);
        c = v_xor(c, a);
        d = v_xor(d, b);
        b = v_xor(b, c);
        a = v_xor(a, d);
        c = v_xor(c, shifted);
        d = rotate(d, 45);
    }
    v_store(random->words[0], a);
    v_store(random->words[1], b);
    v_store(random->words[2], c);
    v_store(random->words[3], d);
}

#else

INLINE uint64_t rotate(uint64_t a, int bits) { return a << bits | a >> (64 - bits); }

INLINE void fill_random(generator *random, uint16_t *row, int width) {
    for (int stream = 0; stream < 4; stream++) {
        uint64_t a = random->words[0][stream], b = random->words[1][stream];
        uint64_t c = random->words[2][stream], d = random->words[3][stream];
        for (int i = 4 * stream; i < width; i += 16) {
            uint64_t bits = rotate(a + d, 23) + a, shifted = b << 17;
            for (int part = 0; part < 4; part++) row[i + part] = (uint16_t)(bits >> 16 * part);
            c ^= a;
            d ^= b;
            b ^= c;
            a ^= d;
            c ^= shifted;
            d = rotate(d, 45);
        }
        random->words[0][stream] = a;
        random->words[1][stream] = b;
        random->words[2][stream] = c;
        random->words[3][stream] = d;
    }
}

#endif
#endif
