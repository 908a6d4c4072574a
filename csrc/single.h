// The evaluators for one hand at a time, for programs that include nothing else of the core.
// A higher value wins. Values of different functions do not compare.
#ifndef OHS_SINGLE_H
#define OHS_SINGLE_H

#include "low.h"
#include "omaha.h"

#if LANES != 1
#error "single.h needs the one-lane build"
#endif

// Cards, with the tag of the suit that has at least `flush_size` of them.
INLINE hand single_hand(ohs_cards cards, unsigned flush_size, lanes *flush_tag) {
    lanes suits[4];
    spread_suits(cards, suits);
    *flush_tag = long_suit(sum_tags(suits), flush_size);
    return hand_of(suits, *flush_tag);
}

INLINE uint32_t single_value(strength value) { return (uint32_t)value.major << 16 | value.minor; }

INLINE uint16_t ranks_of(ohs_cards cards) {
    return (uint16_t)(cards | cards >> 16 | cards >> 32 | cards >> 48);
}

// Of exactly seven cards.
INLINE uint32_t holdem_value(ohs_cards cards) {
    lanes flush_tag;
    return single_value(seven_card_strength(single_hand(cards, 5, &flush_tag)));
}

INLINE strength single_omaha(ohs_cards hole, ohs_cards board) {
    lanes flush_tag, suits[4];
    omaha_board shared = omaha_board_of(single_hand(board, 3, &flush_tag));
    spread_suits(hole, suits);
    return omaha_strength(hand_of(suits, flush_tag), &shared);
}

// Of 2 to 6 hole cards on a board of 3 to 5.
INLINE uint32_t omaha_value(ohs_cards hole, ohs_cards board) {
    return single_value(single_omaha(hole, board));
}

// The eight-or-better low, or 0 for none.
INLINE uint32_t omaha_low_value(ohs_cards hole, ohs_cards board) {
    return omaha_low(ranks_of(hole), ranks_of(board));
}

#endif
