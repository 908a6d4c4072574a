// Omaha: exactly two of 2 to 6 hole cards with three of 3 to 5 board cards.
//
// No combinations are tried. Each category has at most three ways to split between hand and
// board, and those are found on the masks of evaluate.h. Each step may assume that no better
// category is there, since a better one replaces its result.
#ifndef OHS_OMAHA_H
#define OHS_OMAHA_H

#include "evaluate.h"

// What all players share. `cards.suited` is empty unless three cards have one suit.
typedef struct {
    hand cards;
    lanes top_pair, best_suited, windows, suited_windows;
} omaha_board;

// The straight windows that hold at least two of the ranks, and at least three.
INLINE void count_windows(lanes ranks, lanes *two, lanes *three) {
    lanes line = with_low_ace(ranks), one = line;
    *two = *three = v_all(0);
    for (int step = 1; step < 5; step++) {
        line = v_right(line, 1);
        *three = v_or(*three, v_and(*two, line));
        *two = v_or(*two, v_and(one, line));
        one = v_or(one, line);
    }
}

INLINE omaha_board omaha_board_of(hand cards) {
    omaha_board board;
    lanes unused;
    board.cards = cards;
    board.top_pair = v_highest(cards.two);
    board.best_suited =
        v_drop_lowest_if(v_above(cards.suited_count, v_all(4)),
                         v_drop_lowest_if(v_above(cards.suited_count, v_all(3)), cards.suited));
    count_windows(cards.any, &unused, &board.windows);
    count_windows(cards.suited, &unused, &board.suited_windows);
    return board;
}

// The best cards that fill up the two from the hand and the three from the board beside `lead`.
INLINE lanes omaha_kickers(hand hole, hand board, lanes lead) {
    lanes own = v_and(lead, hole.any), shared = v_and(lead, board.any);
    lanes two_own = v_is_set(v_or(v_and(lead, hole.two), v_drop_lowest(own)));
    lanes shared_pair = v_meet(lead, board.two), shared_ranks = v_is_set(v_drop_lowest(shared));
    lanes three_shared = v_or(v_meet(lead, board.three), v_and(shared_pair, shared_ranks));

    lanes spare = v_xor(hole.any, own);
    lanes kickers = v_without(v_take_highest(&spare), two_own);
    kickers = v_or(kickers, v_and(v_highest(spare), v_is_zero(own)));
    spare = v_xor(board.any, shared);
    kickers = v_or(kickers, v_without(v_take_highest(&spare), three_shared));
    kickers = v_or(kickers, v_without(v_take_highest(&spare), v_or(shared_pair, shared_ranks)));
    return v_or(kickers, v_and(v_highest(spare), v_is_zero(shared)));
}

// The better of two matched board cards, and a pair of the player's beside one on the board.
INLINE lanes omaha_two_pair(hand hole, const omaha_board *board, lanes matched) {
    lanes own = v_highest(v_or(hole.two, matched));
    lanes beside =
        v_and(v_or(own, board->top_pair), v_and(v_is_set(own), v_is_set(board->top_pair)));
    lanes first = v_take_highest(&matched);
    return v_max(beside, v_and(v_or(first, v_highest(matched)), v_is_set(matched)));
}

INLINE strength omaha_groups(hand hole, const omaha_board *shared) {
    hand board = shared->cards;
    lanes matched = v_and(hole.any, board.any);
    // Three of a kind takes two, one or none of its cards from the hand.
    lanes sets = v_and(hole.two, board.any), trips = v_and(hole.any, board.two);
    lanes threes = v_or(v_or(sets, trips), board.three);
    lanes quads = v_or(v_and(hole.two, board.two), v_and(hole.any, board.three));
    lanes full =
        v_or(v_or(v_and(sets, v_is_set(board.two)), v_and(board.three, v_is_set(hole.two))),
             v_and(trips, v_is_set(v_drop_lowest(matched))));
    lanes pairs = v_or(v_or(hole.two, board.two), matched);
    lanes two_pair = v_and(omaha_two_pair(hole, shared, matched), v_is_zero(threes));

    lanes lead = v_highest(v_or_else(quads, v_or_else(full, v_or_else(threes, pairs))));
    lead = v_or_else(two_pair, lead);
    lanes category = v_max(
        v_max(v_and(v_is_set(two_pair), v_all(TWO_PAIR)), v_and(v_is_set(threes), v_all(TRIPS))),
        v_max(v_and(v_is_set(full), v_all(FULL_HOUSE)), v_and(v_is_set(quads), v_all(QUADS))));
    lanes filling = v_choose(v_meet(lead, sets), board.two,
                             v_choose(v_meet(lead, trips), v_xor(matched, lead), hole.two));
    strength groups = {v_or(category, lead),
                       v_choose(v_equal(category, v_all(FULL_HOUSE)), v_highest(filling),
                                omaha_kickers(hole, board, lead))};
    return groups;
}

// `hole.suited` holds the player's ranks in the board's flush suit.
INLINE strength omaha_strength(hand hole, const omaha_board *board) {
    lanes suited = hole.suited;
    lanes flush = v_take_highest(&suited), is_flush = v_is_set(suited);
    flush = v_or(v_or(flush, v_highest(suited)), board->best_suited);

    // A full window with two ranks in the hand and three on the board can always be split so.
    lanes own = v_choose(is_flush, hole.suited, hole.any), own_windows, unused;
    lanes shared = v_choose(is_flush, board->cards.suited, board->cards.any);
    count_windows(own, &own_windows, &unused);
    lanes windows = v_and(v_and(full_windows(v_or(own, shared)), own_windows),
                          v_choose(is_flush, board->suited_windows, board->windows));
    return or_straight_or_flush(omaha_groups(hole, board), v_highest(windows), is_flush, flush);
}

#endif
