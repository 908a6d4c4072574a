// A batch of up to OHS_BATCH deals, as rows with one 16-bit column for each deal.
//
// Work goes one row after another, LANES columns at a time. The width in use is a multiple of 16
// on both paths, so they batch alike. A column that is not wanted gets the weight 0.
#ifndef OHS_ROWS_H
#define OHS_ROWS_H

#include "low.h"
#include "omaha.h"

#define BATCH OHS_BATCH
#define EACH_COLUMN(i, width) for (int i = 0; i < (width); i += LANES)

// A rank bit and a suit tag. A rank of 0 is no card.
typedef struct {
    ALIGNED uint16_t rank[BATCH], tag[BATCH];
} card_row;

typedef struct {
    ALIGNED uint16_t any[BATCH], two[BATCH], three[BATCH], four[BATCH];
    uint16_t suited[BATCH], suited_count[BATCH], flush_tag[BATCH];
} board_rows;

// One player's strengths are `width` majors, then as many minors, then as many lows.
enum { STRENGTH_WORDS = 3 };
// Omaha hands are filled up to this with rows that hold no card.
enum { OMAHA_ROWS = 6, MOST_HOLE_ROWS = 7 };

INLINE int padded(size_t columns) { return columns < BATCH ? ((int)columns + 15) & ~15 : BATCH; }

INLINE bool is_stud(ohs_game game) { return game >= OHS_STUD; }
INLINE bool is_hi_lo(ohs_game game) { return game == OHS_OMAHA_HI_LO || game == OHS_STUD_HI_LO; }
INLINE int hole_rows(ohs_game game) {
    return game == OHS_HOLDEM ? 2 : is_stud(game) ? MOST_HOLE_ROWS : OMAHA_ROWS;
}

INLINE void fill_row(uint16_t *row, unsigned value, int width) {
    EACH_COLUMN(i, width) v_store(row + i, v_all(value));
}

// Puts the same cards in every column of `count` rows.
static void fill_cards(card_row *rows, int count, ohs_cards cards, int width) {
    for (int row = 0; row < count; row++, cards &= cards - 1) {
        int card = cards ? first_card(cards) : 0;
        fill_row(rows[row].rank, cards ? 1u << (card & 15) : 0, width);
        fill_row(rows[row].tag, SUIT_TAG(card >> 4), width);
    }
}

INLINE hand load_board(const board_rows *board, int i) {
    hand cards = {v_load(board->any + i),    v_load(board->two + i),
                  v_load(board->three + i),  v_load(board->four + i),
                  v_load(board->suited + i), v_load(board->suited_count + i)};
    return cards;
}

INLINE void store_board(board_rows *board, int i, hand cards, lanes flush_tag) {
    v_store(board->any + i, cards.any);
    v_store(board->two + i, cards.two);
    v_store(board->three + i, cards.three);
    v_store(board->four + i, cards.four);
    v_store(board->suited + i, cards.suited);
    v_store(board->suited_count + i, cards.suited_count);
    v_store(board->flush_tag + i, flush_tag);
}

INLINE strength load_strength(const uint16_t *strengths, int width, int i) {
    strength value = {v_load(strengths + i), v_load(strengths + width + i)};
    return value;
}

INLINE void store_strength(uint16_t *strengths, int width, int i, strength value) {
    v_store(strengths + i, value.major);
    v_store(strengths + width + i, value.minor);
}

INLINE hand with_rows(hand cards, const card_row *rows, int count, lanes flush_tag, int i) {
    for (int row = 0; row < count; row++)
        cards = with_card(cards, v_load(rows[row].rank + i),
                          v_equal(v_load(rows[row].tag + i), flush_tag));
    return cards;
}

INLINE void gather(const card_row *restrict rows, int count, unsigned flush_size, int width,
                   board_rows *restrict board) {
    EACH_COLUMN(i, width) {
        lanes tag_sum = v_all(0);
        for (int row = 0; row < count; row++) tag_sum = v_add(tag_sum, v_load(rows[row].tag + i));
        lanes flush_tag = long_suit(tag_sum, flush_size);
        store_board(board, i, with_rows(no_cards(), rows, count, flush_tag, i), flush_tag);
    }
}

static void holdem_strengths(const card_row *restrict hole, const board_rows *restrict board,
                             int width, uint16_t *restrict strengths) {
    EACH_COLUMN(i, width) {
        hand cards = with_rows(load_board(board, i), hole, 2, v_load(board->flush_tag + i), i);
        store_strength(strengths, width, i, seven_card_strength(cards));
    }
}

static void omaha_strengths(bool hi_lo, const card_row *restrict hole,
                            const board_rows *restrict board, int width,
                            uint16_t *restrict strengths) {
    ALIGNED uint16_t ranks[BATCH];
    EACH_COLUMN(i, width) {
        hand cards = with_rows(no_cards(), hole, OMAHA_ROWS, v_load(board->flush_tag + i), i);
        omaha_board shared = omaha_board_of(load_board(board, i));
        store_strength(strengths, width, i, omaha_strength(cards, &shared));
        v_store(ranks + i, cards.any);
    }
    if (!hi_lo) return;
    EACH_COLUMN(i, width) {
        v_store(strengths + 2 * width + i, omaha_low(v_load(ranks + i), v_load(board->any + i)));
    }
}

static void stud_strengths(ohs_game game, const card_row *restrict hole, int width,
                           uint16_t *restrict strengths) {
    board_rows own;
    gather(hole, 7, 5, width, &own);
    EACH_COLUMN(i, width) {
        hand cards = load_board(&own, i);
        strength value = game == OHS_RAZZ ? razz_strength(cards) : seven_card_strength(cards);
        store_strength(strengths, width, i, value);
        v_store(strengths + 2 * width + i, stud_low(cards.any));
    }
}

// `hole` is hole_rows(game) rows.
INLINE void evaluate_rows(ohs_game game, const card_row *hole, const board_rows *board, int width,
                          uint16_t *strengths) {
    if (game == OHS_HOLDEM)
        holdem_strengths(hole, board, width, strengths);
    else if (is_stud(game))
        stud_strengths(game, hole, width, strengths);
    else
        omaha_strengths(is_hi_lo(game), hole, board, width, strengths);
}

#endif
