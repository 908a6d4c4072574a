// OpenHoldem's `pokerval`: a bit for the category in the top byte (none for high card), and the
// ranks of the best five cards in the lowest five nibbles, with 0 where there is no card.
#ifndef OHS_POKERVAL_H
#define OHS_POKERVAL_H

#include "evaluate.h"

// The top byte.
enum {
    IS_PAIR = 0x01,
    IS_TWO_PAIR = 0x02,
    IS_TRIPS = 0x04,
    IS_STRAIGHT = 0x08,
    IS_FLUSH = 0x10,
    IS_FULL_HOUSE = 0x20,
    IS_QUADS = 0x40,
    IS_STRAIGHT_FLUSH = 0x80
};

typedef struct {
    lanes high, low;
} pokerval;

// 2 to 14 for one rank bit, 0 for none. A de Bruijn product gives each bit its own top nibble.
INLINE lanes rank_number(lanes bit) {
    static const lookup_table numbers =
        LOOKUP_TABLE(0, 2, 3, 6, 4, 10, 7, 12, 0, 5, 9, 11, 0, 8, 14, 13);
    return v_lookup_byte(&numbers, v_right(v_mul(bit, v_all(0x135E)), 12));
}

// Of 0 to 7 cards.
INLINE pokerval pokerval_of(hand cards) {
    // By the size of the first group, and whether a pair follows it: the category, and where in
    // the last four nibbles each of the first three ranks goes.
    static const lookup_table categories =
        LOOKUP_TABLE(0, 0, IS_PAIR, IS_TWO_PAIR, IS_TRIPS, IS_FULL_HOUSE, IS_QUADS, IS_QUADS, 0, 0,
                     0, 0, 0, 0, 0, 0);
    static const lookup_table places[3] = {
        LOOKUP_TABLE(0, 0, 0x1000, 0x1000, 0x1100, 0x1100, 0x1110, 0x1110, 0, 0, 0, 0, 0, 0, 0, 0),
        LOOKUP_TABLE(0x1000, 0, 0x100, 0x110, 0x10, 0x11, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0),
        LOOKUP_TABLE(0x100, 0, 0x10, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)};

    // Seven cards cannot make a flush and a better group at once.
    lanes is_flush = v_above(cards.suited_count, v_all(4));
    lanes rest = v_choose(is_flush, cards.suited, cards.any);
    lanes two = v_without(cards.two, is_flush), three = v_without(cards.three, is_flush);
    lanes straight = best_straight(rest);

    lanes first = v_highest(v_or_else(cards.four, v_or_else(three, v_or_else(two, rest))));
    lanes pairs = v_and(v_without(two, first), v_is_zero(cards.four));
    rest = v_xor(rest, first);
    lanes second = v_highest(v_or_else(pairs, rest));
    rest = v_xor(rest, second);
    lanes repeats = v_add(v_add(v_is_set(two), v_is_set(three)), v_is_set(cards.four));
    lanes shape = v_sub(v_mul(repeats, v_all(0xFFFE)), v_is_set(pairs));

    lanes top = rank_number(first);
    lanes low = v_or(v_mul(top, v_lookup(&places[0], shape)),
                     v_mul(rank_number(second), v_lookup(&places[1], shape)));
    low = v_or(low, v_mul(rank_number(v_take_highest(&rest)), v_lookup(&places[2], shape)));
    lanes fourth = rank_number(v_take_highest(&rest)), fifth = rank_number(v_highest(rest));
    low = v_or(low, v_and(v_is_zero(shape), v_or(v_left(fourth, 4), fifth)));
    low = v_or(low, v_and(v_equal(shape, v_all(2)), fourth));
    lanes category = v_or(v_lookup_byte(&categories, shape), v_and(is_flush, v_all(IS_FLUSH)));

    lanes is_straight = v_is_set(straight), straight_top = rank_number(v_left(straight, 3));
    lanes straight_category = v_choose(is_flush, v_all(IS_STRAIGHT_FLUSH), v_all(IS_STRAIGHT));
    lanes straight_low = v_sub(v_mul(straight_top, v_all(0x1111)), v_all(0x1234));
    pokerval value = {v_choose(is_straight, v_or(v_left(straight_category, 8), straight_top),
                               v_or(v_left(category, 8), top)),
                      v_choose(is_straight, straight_low, low)};
    return value;
}

// The five cards that a strength stands for.
INLINE hand five_cards(strength value) {
    lanes lead = v_and(value.major, v_all(ALL_RANKS)), category = v_xor(value.major, lead);
    lanes is_straight = v_equal(v_and(category, v_all(STRAIGHT)), v_all(STRAIGHT));
    lanes is_flush =
        v_or(v_equal(category, v_all(FLUSH)), v_equal(category, v_all(STRAIGHT_FLUSH)));
    lanes is_full = v_equal(category, v_all(FULL_HOUSE));
    lanes run = v_mul(lead, v_all(31));
    run = v_or(v_right(run, 1), v_left(v_and(run, v_all(1)), 12));

    hand cards;
    cards.any = v_choose(is_straight, run, v_or(lead, value.minor));
    cards.four = v_and(lead, v_equal(category, v_all(QUADS)));
    cards.three = v_or(cards.four, v_and(lead, v_or(is_full, v_equal(category, v_all(TRIPS)))));
    cards.two = v_or(v_without(lead, v_or(is_straight, is_flush)), v_and(is_full, value.minor));
    cards.suited = v_and(is_flush, cards.any);
    cards.suited_count = v_and(is_flush, v_all(5));
    return cards;
}

#endif
