// The evaluator: LANES hands at once, by bit arithmetic, with no tables to build.
//
// A hand is five masks of 13 rank bits: the ranks that it holds at least once, twice, three and
// four times, and those that it holds in the one suit that can make a flush. Masks with equally
// many bits compare as poker compares ranks, so a strength is two words: the category over the
// ranks that make it, then the kickers. High card is a pair with no rank, which leaves eight
// categories for three bits.
#ifndef OHS_EVALUATE_H
#define OHS_EVALUATE_H

#include "lanes.h"

enum {
    TWO_PAIR = 1 << 13,
    TRIPS = 2 << 13,
    STRAIGHT = 3 << 13,
    FLUSH = 4 << 13,
    FULL_HOUSE = 5 << 13,
    QUADS = 6 << 13,
    STRAIGHT_FLUSH = 7 << 13
};

typedef struct {
    lanes any, two, three, four;
    lanes suited, suited_count;
} hand;

// Higher wins: first by `major`, then by `minor`.
typedef struct {
    lanes major, minor;
} strength;

// A suit is named by a tag, one bit in its own nibble, so that adding tags counts all four suits.
#define SUIT_TAG(suit) (1u << 4 * (suit))

// The tag of the suit that was counted `least` times or more, or 0.
INLINE lanes long_suit(lanes tag_sum, unsigned least) {
    return v_right(v_and(v_add(tag_sum, v_all(0x1111 * (8 - least))), v_all(0x8888)), 3);
}

INLINE lanes sum_tags(const lanes suits[4]) {
    return v_or(v_or(v_count_bits(suits[0]), v_left(v_count_bits(suits[1]), 4)),
                v_or(v_left(v_count_bits(suits[2]), 8), v_left(v_count_bits(suits[3]), 12)));
}

INLINE void spread_suits(ohs_cards cards, lanes suits[4]) {
    for (int suit = 0; suit < 4; suit++) suits[suit] = v_all(suit_ranks(cards, suit));
}

INLINE lanes ranks_if(lanes flush_tag, int suit, lanes ranks) {
    return v_and(v_equal(flush_tag, v_all(SUIT_TAG(suit))), ranks);
}

INLINE hand hand_of(const lanes suits[4], lanes flush_tag) {
    lanes one_red = v_or(suits[0], suits[1]), both_red = v_and(suits[0], suits[1]);
    lanes one_black = v_or(suits[2], suits[3]), both_black = v_and(suits[2], suits[3]);
    hand cards;
    cards.any = v_or(one_red, one_black);
    cards.two = v_or(v_or(both_red, both_black), v_and(one_red, one_black));
    cards.three = v_or(v_and(both_red, one_black), v_and(both_black, one_red));
    cards.four = v_and(both_red, both_black);
    cards.suited = v_or(v_or(ranks_if(flush_tag, 0, suits[0]), ranks_if(flush_tag, 1, suits[1])),
                        v_or(ranks_if(flush_tag, 2, suits[2]), ranks_if(flush_tag, 3, suits[3])));
    cards.suited_count = v_count_bits(cards.suited);
    return cards;
}

INLINE hand no_cards(void) {
    hand cards = {v_all(0), v_all(0), v_all(0), v_all(0), v_all(0), v_all(0)};
    return cards;
}

// `rank` is one bit, and `is_suited` a truth.
INLINE hand with_card(hand cards, lanes rank, lanes is_suited) {
    cards.four = v_or(cards.four, v_and(cards.three, rank));
    cards.three = v_or(cards.three, v_and(cards.two, rank));
    cards.two = v_or(cards.two, v_and(cards.any, rank));
    cards.any = v_or(cards.any, rank);
    cards.suited = v_or(cards.suited, v_and(is_suited, rank));
    cards.suited_count = v_sub(cards.suited_count, is_suited);
    return cards;
}

// Fourteen bits, with the ace at both ends. Window n is the five bits from bit n: 0 is the wheel.
INLINE lanes with_low_ace(lanes ranks) { return v_or(v_left(ranks, 1), v_right(ranks, 12)); }

INLINE lanes full_windows(lanes ranks) {
    lanes line = with_low_ace(ranks);
    lanes two = v_and(line, v_right(line, 1));
    return v_and(v_and(two, v_right(two, 2)), v_right(line, 4));
}

// The best window of at most seven cards, whose straights always adjoin.
INLINE lanes best_straight(lanes ranks) {
    lanes windows = full_windows(ranks);
    return v_without(windows, v_right(windows, 1));
}

// The better of `groups` and a straight or flush. Given a flush, `straight` is one in its suit.
INLINE strength or_straight_or_flush(strength groups, lanes straight, lanes is_flush, lanes flush) {
    lanes as_straight = v_or(v_or(straight, v_all(STRAIGHT)), v_and(is_flush, v_all(FLUSH)));
    lanes as_flush = v_and(is_flush, v_or(flush, v_all(FLUSH)));
    strength best;
    best.major = v_max(groups.major, v_choose(v_is_zero(straight), as_flush, as_straight));
    best.minor = v_and(groups.minor, v_equal(best.major, groups.major));
    return best;
}

INLINE lanes drop_lowest_unless_last(lanes ranks) { return v_or_else(v_drop_lowest(ranks), ranks); }

// Of exactly seven cards. Then the kickers are whatever is left after dropping the lowest two.
INLINE strength seven_card_strength(hand cards) {
    lanes upper_pairs = v_drop_lowest(cards.two);
    lanes has_second = v_is_set(upper_pairs), has_trips = v_is_set(cards.three);
    lanes is_quads = v_is_set(cards.four);
    lanes is_full = v_without(v_and(has_trips, has_second), is_quads);

    lanes pairs = v_choose(v_is_zero(v_drop_lowest(upper_pairs)), cards.two, upper_pairs);
    lanes trips = drop_lowest_unless_last(cards.three);
    lanes lead = v_choose(is_quads, cards.four, v_choose(has_trips, trips, pairs));
    lanes rest = v_xor(v_choose(is_full, cards.two, cards.any), lead);
    lanes category =
        v_max(v_max(v_and(has_second, v_all(TWO_PAIR)), v_and(has_trips, v_all(TRIPS))),
              v_max(v_and(is_full, v_all(FULL_HOUSE)), v_and(is_quads, v_all(QUADS))));
    strength groups = {v_or(category, lead),
                       drop_lowest_unless_last(drop_lowest_unless_last(rest))};

    lanes is_flush = v_above(cards.suited_count, v_all(4));
    lanes flush = v_drop_lowest_if(v_above(cards.suited_count, v_all(5)), cards.suited);
    flush = v_drop_lowest_if(v_above(cards.suited_count, v_all(6)), flush);
    lanes straight = best_straight(v_choose(is_flush, cards.suited, cards.any));
    return or_straight_or_flush(groups, straight, is_flush, flush);
}

INLINE lanes beats(strength a, strength b) {
    // Subtracting the truth adds one, which decides between equal majors only.
    lanes raised = v_sub(a.major, v_above(a.minor, b.minor));
    return v_is_zero(v_at_least(b.major, raised));
}

INLINE lanes ties(strength a, strength b) {
    return v_and(v_equal(a.major, b.major), v_equal(a.minor, b.minor));
}

#endif
