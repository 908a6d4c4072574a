// A batch of boards, and what one hand makes on each of them.
#ifndef OHS_RECORDS_H
#define OHS_RECORDS_H

#include "rows.h"

typedef struct {
    board_rows rows;
    uint16_t suits[4][BATCH], is_real[BATCH];
    int width;
} board_batch;

static void load_boards(const ohs_cards *boards, size_t count, board_batch *batch) {
    ohs_cards filled[BATCH];
    batch->width = padded(count);
    fill_row(batch->is_real, 1, batch->width);
    if (count < (size_t)batch->width) {
        for (size_t i = 0; i < (size_t)batch->width; i++) {
            filled[i] = i < count ? boards[i] : 0;
            batch->is_real[i] = i < count;
        }
        boards = filled;
    }
    EACH_COLUMN(i, batch->width) {
        lanes suits[4];
        v_load_suits(boards + i, suits);
        lanes flush_tag = long_suit(sum_tags(suits), 3);
        store_board(&batch->rows, i, hand_of(suits, flush_tag), flush_tag);
        for (int suit = 0; suit < 4; suit++) v_store(batch->suits[suit] + i, suits[suit]);
    }
}

// A hand's record is its strengths, then a row that is 1 where the board holds none of its cards.
INLINE const uint16_t *fit_row(const uint16_t *record, int width) {
    return record + STRENGTH_WORDS * width;
}

static void record_hand(ohs_game game, ohs_cards cards, const board_batch *restrict batch,
                        uint16_t *restrict record) {
    int width = batch->width;
    card_row hole[MOST_HOLE_ROWS];
    fill_cards(hole, hole_rows(game), cards, width);
    evaluate_rows(game, hole, &batch->rows, width, record);
    lanes own[4];
    spread_suits(cards, own);
    EACH_COLUMN(i, width) {
        lanes shared = v_all(0);
        for (int suit = 0; suit < 4; suit++)
            shared = v_or(shared, v_and(own[suit], v_load(batch->suits[suit] + i)));
        v_store(record + STRENGTH_WORDS * width + i,
                v_and(v_is_zero(shared), v_load(batch->is_real + i)));
    }
}

#endif
