// Two hold'em ranges on a batch of boards: the commonest exact job, so it has its own inner loop.
//
// Two hands on one board never differ first in a kicker or a flush card of the board. Without
// those, a strength has at most three ranks, and shrinks to one word: the category and three
// nibbles. These keys compare in one instruction.
#ifndef OHS_RANGE_DUEL_H
#define OHS_RANGE_DUEL_H

#include "pokerval.h"
#include "records.h"
#include "showdown.h"

// Keys for a board that the hand does not fit, such that the first player neither wins nor ties.
enum { FIRST_UNFIT = 0, SECOND_UNFIT = 0x7FFF };

// Making keys must pay, and the weighted sums must fit in 31 bits.
INLINE bool suits_range_duel(ohs_game game, const ohs_range *ranges, int players) {
    return game == OHS_HOLDEM && players == 2 && ranges[0].count > 4 && ranges[1].count > 4 &&
           ranges[1].count <= 1 << 16 && ranges[1].heaviest <= 1 << 10;
}

// The two highest ranks, as two nibbles.
INLINE lanes rank_nibbles(lanes ranks) {
    lanes first = rank_number(v_take_highest(&ranks));
    return v_or(v_left(first, 4), rank_number(v_highest(ranks)));
}

// Replaces the majors of `count` records by keys.
static void make_keys(uint16_t *restrict records, size_t count, const board_batch *restrict batch,
                      unsigned unfit) {
    int width = batch->width;
    for (; count--; records += OHS_SCRATCH_WORDS * width) {
        EACH_COLUMN(i, width) {
            strength value = load_strength(records, width, i);
            hand board = load_board(&batch->rows, i);
            lanes lead = v_and(value.major, v_all(ALL_RANKS)), category = v_xor(value.major, lead);
            lead = v_without(lead, v_and(board.suited, v_equal(category, v_all(FLUSH))));
            lanes shared = v_without(board.any, v_equal(category, v_all(FULL_HOUSE)));
            lanes kickers = rank_nibbles(v_without(value.minor, shared));
            kickers = v_choose(v_equal(category, v_all(TWO_PAIR)), v_right(kickers, 4), kickers);
            lanes key = v_or(v_or(v_right(category, 1), v_left(rank_nibbles(lead), 4)), kickers);
            lanes fits = v_is_set(v_load(fit_row(records, width) + i));
            // Adding one keeps a board that plays clear of FIRST_UNFIT.
            v_store(records + i, v_choose(fits, v_add(key, v_all(1)), v_all(unfit)));
        }
    }
}

INLINE duel_result against_range(const uint16_t *own, ohs_cards taken, const ohs_range *range,
                                 const uint16_t *other, int width) {
    lanes keys[BATCH / LANES], fits[BATCH / LANES];
    EACH_COLUMN(i, width) {
        keys[i / LANES] = v_load(own + i);
        fits[i / LANES] = v_load(fit_row(own, width) + i);
    }
    lane_sum wins = v_no_sum(), level = wins, all = wins;
    for (size_t index = 0; index < range->count; index++, other += OHS_SCRATCH_WORDS * width) {
        if (range->hands[index] & taken) continue;
        lanes ahead = v_all(0), equal = ahead, fitting = ahead;
        EACH_COLUMN(i, width) {
            lanes first = keys[i / LANES], second = v_load(other + i);
            lanes both_fit = v_and(fits[i / LANES], v_load(fit_row(other, width) + i));
            ahead = v_add(ahead, v_above(first, second));
            equal = v_add(equal, v_equal(first, second));
            fitting = v_add(fitting, both_fit);
        }
        lanes weight = v_all(weight_of(range, index));
        wins = v_add_product(wins, ahead, weight);
        level = v_add_product(level, equal, weight);
        all = v_add_product(all, fitting, weight);
    }
    duel_result result = {total_where(wins), total_where(level), (double)v_total(all)};
    result.losses -= result.wins + result.ties;
    return result;
}

// `records` holds those of the first range, then those of the second.
static void range_duel(const ohs_range ranges[2], const board_batch *batch, uint16_t *records,
                       ohs_cards taken, double weight, ohs_tally *tally) {
    int width = batch->width;
    uint16_t *others = records + ranges[0].count * OHS_SCRATCH_WORDS * (size_t)width;
    make_keys(records, ranges[0].count, batch, FIRST_UNFIT);
    make_keys(others, ranges[1].count, batch, SECOND_UNFIT);
    for (size_t index = 0; index < ranges[0].count; index++, records += OHS_SCRATCH_WORDS * width) {
        ohs_cards cards = ranges[0].hands[index];
        if (cards & taken) continue;
        // With a constant width the wide loop unrolls.
        duel_result result = LANES > 1 && width == BATCH
                                 ? against_range(records, taken | cards, &ranges[1], others, BATCH)
                                 : against_range(records, taken | cards, &ranges[1], others, width);
        add_duel(result, weight * weight_of(&ranges[0], index), tally);
    }
}

#endif
