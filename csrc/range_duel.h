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
           ranges[1].count <= 1 << 13 && ranges[1].heaviest <= 1 << 10;
}

// The two highest ranks, as two nibbles.
INLINE lanes rank_nibbles(lanes ranks) {
    lanes first = rank_number(v_take_highest(&ranks));
    return v_or(v_left(first, 4), rank_number(v_highest(ranks)));
}

static void make_keys(const uint16_t *restrict record, const board_batch *restrict batch,
                      unsigned unfit, uint16_t *restrict keys) {
    int width = batch->width;
    EACH_COLUMN(i, width) {
        strength value = load_strength(record, width, i);
        hand board = load_board(&batch->rows, i);
        lanes lead = v_and(value.major, v_all(ALL_RANKS)), category = v_xor(value.major, lead);
        lead = v_without(lead, v_and(board.suited, v_equal(category, v_all(FLUSH))));
        lanes shared = v_without(board.any, v_equal(category, v_all(FULL_HOUSE)));
        lanes kickers = rank_nibbles(v_without(value.minor, shared));
        kickers = v_choose(v_equal(category, v_all(TWO_PAIR)), v_right(kickers, 4), kickers);
        lanes key = v_or(v_or(v_right(category, 1), v_left(rank_nibbles(lead), 4)), kickers);
        lanes fits = v_is_set(v_load(fit_row(record, width) + i));
        // Adding one keeps a board that plays clear of FIRST_UNFIT.
        v_store(keys + i, v_choose(fits, v_add(key, v_all(1)), v_all(unfit)));
    }
}

// The weights of the second range's hands that fit each board: of all, and of those with each card.
typedef struct {
    uint32_t all[BATCH], with_card[52][BATCH];
    uint32_t of_holding[OHS_HOLDINGS];
} range_weights;

INLINE int low_card(ohs_cards cards) { return card_number(first_card(cards)); }
INLINE int high_card(ohs_cards cards) { return low_card(cards & (cards - 1)); }

static void add_weights(range_weights *restrict sums, ohs_cards cards, uint32_t weight,
                        const uint16_t *restrict fits, int width) {
    uint32_t *restrict low = sums->with_card[low_card(cards)];
    uint32_t *restrict high = sums->with_card[high_card(cards)];
    for (int i = 0; i < width; i++) {
        uint32_t added = weight * fits[i];
        sums->all[i] += added;
        low[i] += added;
        high[i] += added;
    }
    sums->of_holding[holding_number(cards)] += weight;
}

// The weight of a first hand's deals. Its own holding has both its cards, and is taken off twice.
static double deals_with(const range_weights *sums, ohs_cards cards, const uint16_t *fits,
                         int width) {
    const uint32_t *low = sums->with_card[low_card(cards)],
                   *high = sums->with_card[high_card(cards)];
    uint32_t own = sums->of_holding[holding_number(cards)], deals = 0;
    for (int i = 0; i < width; i++) deals += fits[i] * (sums->all[i] - low[i] - high[i] + own);
    return deals;
}

// Gives the wins and the ties. `others` holds a row of keys for each hand of the range.
INLINE duel_result against_range(const uint16_t *own, ohs_cards taken, const ohs_range *range,
                                 const uint16_t *others, int width) {
    lanes keys[BATCH / LANES];
    EACH_COLUMN(i, width) keys[i / LANES] = v_load(own + i);
    lane_sum wins = v_no_sum(), level = wins;
    for (size_t index = 0; index < range->count; index++, others += width) {
        if (range->hands[index] & taken) continue;
        lanes ahead = v_all(0), equal = ahead, weight = v_all(weight_of(range, index));
        EACH_COLUMN(i, width) {
            lanes first = keys[i / LANES], second = v_load(others + i);
            ahead = v_add(ahead, v_above(first, second));
            equal = v_add(equal, v_equal(first, second));
        }
        wins = v_add_product(wins, ahead, weight);
        level = v_add_product(level, equal, weight);
    }
    return (duel_result){total_where(wins), total_where(level), 0};
}

// `others` is space for the keys of the second range, which are few enough to stay in the cache.
static void range_duel(const ohs_range ranges[2], const board_batch *batch, uint16_t *others,
                       ohs_cards taken, double weight, ohs_tally *tally) {
    int width = batch->width;
    ALIGNED uint16_t record[OHS_SCRATCH_WORDS * BATCH], own[BATCH];
    const uint16_t *fits = fit_row(record, width);
    range_weights sums = {0};
    for (size_t index = 0; index < ranges[1].count; index++) {
        ohs_cards cards = ranges[1].hands[index];
        if (cards & taken) continue;
        record_hand(OHS_HOLDEM, cards, batch, record);
        make_keys(record, batch, SECOND_UNFIT, others + index * (size_t)width);
        add_weights(&sums, cards, weight_of(&ranges[1], index), fits, width);
    }
    for (size_t index = 0; index < ranges[0].count; index++) {
        ohs_cards cards = ranges[0].hands[index];
        if (cards & taken) continue;
        record_hand(OHS_HOLDEM, cards, batch, record);
        make_keys(record, batch, FIRST_UNFIT, own);
        // With a constant width the wide loop unrolls.
        duel_result result = LANES > 1 && width == BATCH
                                 ? against_range(own, taken | cards, &ranges[1], others, BATCH)
                                 : against_range(own, taken | cards, &ranges[1], others, width);
        result.losses = deals_with(&sums, cards, fits, width) - result.wins - result.ties;
        add_duel(result, weight * weight_of(&ranges[0], index), tally);
    }
}

#endif
