// Numbers the values that holdings have on one whole board, from the lowest up.
#ifndef OHS_LEVELS_H
#define OHS_LEVELS_H

#include <stdint.h>

// A whole board tells apart at most 23 kinds of card (see kernel_against_random.h).
enum { MOST_LEVELS = 23 * 24 / 2, SLOTS = 1024 };

// Writes each value's level, from 0 for the lowest, and returns the number of levels.
static inline int find_levels(const uint32_t *values, int count, uint16_t *levels) {
    uint32_t value_in[SLOTS] = {0}; // a hash table; no hand is worth 0
    uint16_t sorted[MOST_LEVELS], level_of[SLOTS];
    int distinct = 0;
    for (int i = 0; i < count; i++) {
        uint32_t value = values[i], slot = (uint32_t)(value * 0x9E3779B1u) >> 22;
        while (value_in[slot] && value_in[slot] != value) slot = (slot + 1) % SLOTS;
        levels[i] = (uint16_t)slot;
        if (value_in[slot]) continue;
        value_in[slot] = value;
        int place = distinct++;
        for (; place && value_in[sorted[place - 1]] > value; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = (uint16_t)slot;
    }
    for (int level = 0; level < distinct; level++) level_of[sorted[level]] = (uint16_t)level;
    for (int i = 0; i < count; i++) levels[i] = level_of[levels[i]];
    return distinct;
}

#endif
