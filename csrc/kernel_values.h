// The values of an array of hands.
#ifndef OHS_KERNEL_VALUES_H
#define OHS_KERNEL_VALUES_H

#include <string.h>

#include "omaha.h"
#include "pokerval.h"

INLINE lanes count_tags(lanes tag_sum) {
    lanes bytes = v_add(v_and(tag_sum, v_all(0x0F0F)), v_and(v_right(tag_sum, 4), v_all(0x0F0F)));
    return v_right(v_mul(bytes, v_all(0x0101)), 8);
}

// A truth: the hand has a bit that is no card or a card of the board.
INLINE lanes has_stray_bits(const lanes suits[4], const lanes board[4]) {
    lanes stray = v_all(0);
    for (int suit = 0; suit < 4; suit++)
        stray = v_or(stray, v_and(suits[suit], v_or(board[suit], v_all(0xE000))));
    return v_is_zero(v_is_zero(stray));
}

// `count` is a multiple of LANES here and below.
static bool holdem_pokervals(const ohs_cards *hands, size_t count, ohs_cards board,
                             uint32_t *values) {
    lanes shared[4], suits[4], faults = v_all(0);
    spread_suits(board, shared);
    for (size_t i = 0; i < count; i += LANES) {
        v_load_suits(hands + i, suits);
        faults = v_or(faults, has_stray_bits(suits, shared));
        for (int suit = 0; suit < 4; suit++)
            suits[suit] = v_and(v_or(suits[suit], shared[suit]), v_all(ALL_RANKS));
        lanes tag_sum = sum_tags(suits);
        faults = v_or(faults, v_above(count_tags(tag_sum), v_all(7)));
        pokerval value = pokerval_of(hand_of(suits, long_suit(tag_sum, 5)));
        v_store_pairs(values + i, value.high, value.low);
    }
    return !v_total(v_add_product(v_no_sum(), faults, faults));
}

static bool omaha_pokervals(const ohs_cards *hands, size_t count, ohs_cards board,
                            uint32_t *values) {
    lanes shared[4], suits[4], faults = v_all(0);
    spread_suits(board, shared);
    lanes flush_tag = long_suit(sum_tags(shared), 3);
    omaha_board prepared = omaha_board_of(hand_of(shared, flush_tag));
    for (size_t i = 0; i < count; i += LANES) {
        v_load_suits(hands + i, suits);
        faults = v_or(faults, has_stray_bits(suits, shared));
        for (int suit = 0; suit < 4; suit++) suits[suit] = v_and(suits[suit], v_all(ALL_RANKS));
        lanes size = count_tags(sum_tags(suits));
        faults = v_or(faults, v_or(v_above(v_all(2), size), v_above(size, v_all(6))));
        strength best = omaha_strength(hand_of(suits, flush_tag), &prepared);
        pokerval value = pokerval_of(five_cards(best));
        v_store_pairs(values + i, value.high, value.low);
    }
    return !v_total(v_add_product(v_no_sum(), faults, faults));
}

static bool pokervals(bool omaha, const ohs_cards *hands, size_t count, ohs_cards board,
                      uint32_t *values) {
    bool (*evaluate)(const ohs_cards *, size_t, ohs_cards, uint32_t *) =
        omaha ? omaha_pokervals : holdem_pokervals;
    size_t left = count % LANES, whole = count - left;
    if (!evaluate(hands, whole, board, values)) return false;
    if (!left) return true;

    ohs_cards last_hands[LANES];
    uint32_t last_values[LANES];
    for (size_t i = 0; i < LANES; i++) last_hands[i] = hands[i < left ? whole + i : whole];
    bool is_valid = evaluate(last_hands, LANES, board, last_values);
    memcpy(values + whole, last_values, left * sizeof *values);
    return is_valid;
}

#endif
