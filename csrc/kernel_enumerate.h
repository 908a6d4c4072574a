// Exact results by trying everything, with the boards as the columns of a batch.
//
// Each hand is evaluated once on each board. A combination of hands then costs only comparisons.
#ifndef OHS_KERNEL_ENUMERATE_H
#define OHS_KERNEL_ENUMERATE_H

#include "range_duel.h"
#include "records.h"
#include "showdown.h"

typedef struct {
    const ohs_range *ranges;
    int players, width;
    bool hi_lo;
    const uint16_t *records[OHS_MOST_TALLIED], *chosen[OHS_MOST_TALLIED];
    ohs_tally *tally;
} search;

static void combine(search *all, int seat, ohs_cards taken, const uint16_t *fits, double weight) {
    const ohs_range *range = &all->ranges[seat];
    int width = all->width;
    ALIGNED uint16_t still_fits[BATCH];
    for (size_t index = 0; index < range->count; index++) {
        if (range->hands[index] & taken) continue;
        const uint16_t *record = all->records[seat] + index * OHS_SCRATCH_WORDS * (size_t)width;
        all->chosen[seat] = record;
        EACH_COLUMN(i, width) {
            v_store(still_fits + i, v_and(v_load(fits + i), v_load(fit_row(record, width) + i)));
        }
        double product = weight * weight_of(range, index);
        if (seat + 1 < all->players)
            combine(all, seat + 1, taken | range->hands[index], still_fits, product);
        else
            add_showdowns(all->hi_lo, all->chosen, all->players, all->players, still_fits, width,
                          product, all->tally);
    }
}

static void enumerate(ohs_game game, const ohs_range *ranges, int players, ohs_cards taken,
                      const ohs_cards *boards, size_t board_count, double weight, uint16_t *scratch,
                      ohs_tally *tally) {
    search all = {ranges, players, 0, is_hi_lo(game), {0}, {0}, tally};
    board_batch batch;
    for (size_t first = 0; first < board_count; first += BATCH) {
        load_boards(boards + first, board_count - first, &batch);
        if (suits_range_duel(game, ranges, players)) {
            range_duel(ranges, &batch, scratch, taken, weight, tally);
            continue;
        }
        all.width = batch.width;
        uint16_t *record = scratch;
        for (int seat = 0; seat < players; seat++) {
            all.records[seat] = record;
            for (size_t index = 0; index < ranges[seat].count; index++) {
                record_hand(game, ranges[seat].hands[index], &batch, record);
                record += OHS_SCRATCH_WORDS * batch.width;
            }
        }
        combine(&all, 0, taken, batch.is_real, weight);
    }
}

static void matchups(ohs_cards hole, ohs_cards board, ohs_matchup *results) {
    ohs_cards unseen = DECK & ~(hole | board), boards[OHS_HOLDINGS], holdings[OHS_HOLDINGS];
    size_t board_count = ohs_completions(board, unseen, 5 - count_cards(board), boards);
    int holding_count = list_holdings(unseen, holdings);
    board_batch batch;
    ALIGNED uint16_t own[OHS_SCRATCH_WORDS * BATCH], other[OHS_SCRATCH_WORDS * BATCH];
    for (size_t first = 0; first < board_count; first += BATCH) {
        load_boards(boards + first, board_count - first, &batch);
        record_hand(OHS_HOLDEM, hole, &batch, own);
        for (int index = 0; index < holding_count; index++) {
            record_hand(OHS_HOLDEM, holdings[index], &batch, other);
            duel_result result = duel(own, other, fit_row(other, batch.width), batch.width);
            ohs_matchup *sums = &results[holding_number(holdings[index])];
            sums->wins += (uint32_t)result.wins;
            sums->ties += (uint32_t)result.ties;
            sums->losses += (uint32_t)result.losses;
        }
    }
}

#endif
