// Low hands. The ace is the lowest rank, and straights and flushes do not count.
// As everywhere else, the higher value wins.
#ifndef OHS_LOW_H
#define OHS_LOW_H

#include "evaluate.h"

INLINE lanes ace_low(lanes ranks) { return v_and(with_low_ace(ranks), v_all(ALL_RANKS)); }

INLINE lanes eight_or_lower(lanes ranks) { return v_and(with_low_ace(ranks), v_all(0xFF)); }

INLINE lanes keep_lowest(lanes ranks, int count) {
    lanes above = ranks;
    for (int dropped = 0; dropped < count; dropped++) above = v_drop_lowest(above);
    return v_xor(ranks, above);
}

INLINE lanes low_of_five(lanes ranks) {
    return v_and(v_equal(v_count_bits(ranks), v_all(5)), v_sub(v_all(0x100), ranks));
}

// The best eight-or-better low of any five cards, or 0.
INLINE lanes stud_low(lanes ranks) { return low_of_five(keep_lowest(eight_or_lower(ranks), 5)); }

// The best eight-or-better low of two hole cards and three of the board, or 0. It holds the two
// lowest ranks of the one and the three lowest of the other; each that is in both makes room for
// the lowest rank that is left.
INLINE lanes omaha_low(lanes hole_ranks, lanes board_ranks) {
    lanes hole = eight_or_lower(hole_ranks), board = eight_or_lower(board_ranks);
    lanes own = keep_lowest(hole, 2), shared = keep_lowest(board, 3);
    lanes low = v_or(own, shared), twice = v_and(own, shared);
    lanes spare = v_xor(v_or(hole, board), low);
    low = v_or(low, v_and(v_lowest(spare), v_is_set(twice)));
    low = v_or(low, v_and(v_lowest(v_drop_lowest(spare)), v_is_set(v_drop_lowest(twice))));
    return low_of_five(low);
}

// Of exactly seven cards. With under five ranks, the lowest of them must be used twice.
INLINE strength razz_strength(hand cards) {
    lanes ranks = keep_lowest(ace_low(cards.any), 5), distinct = v_count_bits(ranks);
    lanes pairs = ace_low(cards.two);
    // Two ranks make a full house, which the lower one leads.
    lanes repeated = v_choose(v_equal(distinct, v_all(3)), keep_lowest(pairs, 2), v_lowest(pairs));
    repeated = v_and(repeated, v_above(v_all(5), distinct));
    strength low = {v_or(v_left(distinct, 13), v_xor(repeated, v_all(ALL_RANKS))),
                    v_xor(ranks, v_all(ALL_RANKS))};
    return low;
}

#endif
