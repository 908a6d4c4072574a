// Two hold'em ranges on a batch of boards: the commonest exact job, so it has its own inner loop.
//
// Two hands on one board never differ first in a kicker or a flush card of the board. Without
// those, a strength has at most three ranks, and shrinks to one word: the category and three
// nibbles. These keys compare in one instruction.
#ifndef OHS_RANGE_DUEL_H
#define OHS_RANGE_DUEL_H

#include <string.h>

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

// A bit for each board of a batch.
typedef struct {
    uint64_t words[BATCH / 64];
} board_set;

// A hand's entry is a row of keys, then the boards that it fits. Entries are a quarter the size of
// records, so that those of a usual range stay in the nearest cache.
INLINE size_t entry_words(int width) { return (size_t)width + 16; }

INLINE board_set fitting_boards(const uint16_t *entry, int width) {
    board_set fits;
    memcpy(&fits, entry + width, sizeof fits);
    return fits;
}

static void find_boards_without(const board_batch *batch, board_set without_card[64]) {
    board_set real = {{0}};
    for (int i = 0; i < batch->width; i++)
        real.words[i / 64] |= (uint64_t)batch->is_real[i] << i % 64;
    for (int card = 0; card < 64; card++) without_card[card] = real;
    for (int i = 0; i < batch->width; i++) {
        ohs_cards cards = 0;
        for (int suit = 0; suit < 4; suit++) cards |= (ohs_cards)batch->suits[suit][i] << 16 * suit;
        for (; cards; cards &= cards - 1)
            without_card[first_card(cards)].words[i / 64] &= ~(UINT64_C(1) << i % 64);
    }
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

static void make_entry(ohs_cards cards, const board_batch *batch, const board_set without_card[64],
                       unsigned unfit, uint16_t *entry) {
    ALIGNED uint16_t record[OHS_SCRATCH_WORDS * BATCH];
    record_hand(OHS_HOLDEM, cards, batch, record);
    make_keys(record, batch, unfit, entry);
    board_set fits = without_card[first_card(cards)];
    for (int word = 0; word < BATCH / 64; word++)
        fits.words[word] &= without_card[first_card(cards & (cards - 1))].words[word];
    memcpy(entry + batch->width, &fits, sizeof fits);
}

INLINE duel_result against_range(const uint16_t *own, ohs_cards taken, const ohs_range *range,
                                 const uint16_t *other, int width) {
    lanes keys[BATCH / LANES];
    EACH_COLUMN(i, width) keys[i / LANES] = v_load(own + i);
    board_set own_fits = fitting_boards(own, width);
    lane_sum wins = v_no_sum(), level = wins;
    int64_t deals = 0;
    for (size_t index = 0; index < range->count; index++, other += entry_words(width)) {
        if (range->hands[index] & taken) continue;
        lanes ahead = v_all(0), equal = ahead;
        EACH_COLUMN(i, width) {
            lanes first = keys[i / LANES], second = v_load(other + i);
            ahead = v_add(ahead, v_above(first, second));
            equal = v_add(equal, v_equal(first, second));
        }
        uint32_t weight = weight_of(range, index);
        wins = v_add_product(wins, ahead, v_all(weight));
        level = v_add_product(level, equal, v_all(weight));
        board_set fits = fitting_boards(other, width);
        for (int word = 0; word < BATCH / 64; word++)
            deals += (int64_t)weight * count_cards(own_fits.words[word] & fits.words[word]);
    }
    duel_result result = {total_where(wins), total_where(level), (double)deals};
    result.losses -= result.wins + result.ties;
    return result;
}

// `entries` is space for those of the second range.
static void range_duel(const ohs_range ranges[2], const board_batch *batch, uint16_t *entries,
                       ohs_cards taken, double weight, ohs_tally *tally) {
    int width = batch->width;
    board_set without_card[64];
    find_boards_without(batch, without_card);
    for (size_t index = 0; index < ranges[1].count; index++) {
        uint16_t *entry = entries + index * entry_words(width);
        make_entry(ranges[1].hands[index], batch, without_card, SECOND_UNFIT, entry);
    }
    for (size_t index = 0; index < ranges[0].count; index++) {
        ohs_cards cards = ranges[0].hands[index];
        if (cards & taken) continue;
        ALIGNED uint16_t own[BATCH + 16];
        make_entry(cards, batch, without_card, FIRST_UNFIT, own);
        // With a constant width the wide loop unrolls.
        duel_result result = LANES > 1 && width == BATCH
                                 ? against_range(own, taken | cards, &ranges[1], entries, BATCH)
                                 : against_range(own, taken | cards, &ranges[1], entries, width);
        add_duel(result, weight * weight_of(&ranges[0], index), tally);
    }
}

#endif
