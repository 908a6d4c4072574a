// Hold'em, range against range: a table of every holding's edge over every other on one board.
//
// Once it is filled, a showdown of all holdings against any weighted range is one pass over it.
#include <string.h>

#include "cards.h"
#include "levels.h"

enum { PREFLOP_CERTAIN = 32767, PREFLOP_BOARDS = 1712304 };
// The level of a holding that has a card of the board. It loses to all others.
enum { BLOCKED = -1 };
// So many runouts' levels stay in the processor's cache while each row takes them in.
enum { RUNOUTS_A_PASS = 48 };

static void fill_preflop(ohs_path path, const uint8_t *table, const ohs_cards *holdings,
                         int16_t *margins) {
    ohs_versus found;
    for (int row = 0; row < OHS_HOLDINGS; row++) {
        ohs_versus_all(path, table, holdings[row], 0, &found);
        for (int column = 0; column < OHS_HOLDINGS; column++) {
            double edge = (double)found.holdings[column].losses - found.holdings[column].wins;
            double scaled = edge * PREFLOP_CERTAIN / PREFLOP_BOARDS;
            *margins++ = (int16_t)(scaled < 0 ? scaled - 0.5 : scaled + 0.5);
        }
    }
}

static void rank_holdings(ohs_path path, ohs_cards board, int16_t by_number[OHS_HOLDINGS]) {
    ohs_cards holdings[OHS_HOLDINGS];
    uint32_t values[OHS_HOLDINGS];
    uint16_t levels[OHS_HOLDINGS];
    int count = list_holdings(DECK & ~board, holdings);
    ohs_pokervals(path, false, holdings, (size_t)count, board, values);
    find_levels(values, count, levels);
    for (int i = 0; i < OHS_HOLDINGS; i++) by_number[i] = BLOCKED;
    for (int i = 0; i < count; i++) by_number[holding_number(holdings[i])] = (int16_t)levels[i];
}

// Only the columns before the row's own, since the others mirror them.
static void add_runout(const int16_t *restrict levels, int row, int16_t *restrict margins) {
    int16_t own = levels[row];
    if (own == BLOCKED) return;
    for (int column = 0; column < row; column++)
        margins[column] += (int16_t)((levels[column] > own) - (levels[column] < own));
}

int ohs_margins(ohs_path path, const uint8_t *table, ohs_cards board, int16_t *margins) {
    ohs_cards holdings[OHS_HOLDINGS], runouts[OHS_HOLDINGS];
    list_holdings(DECK, holdings);
    if (!board) {
        fill_preflop(path, table, holdings, margins);
        return PREFLOP_CERTAIN;
    }
    int lacking = 5 - count_cards(board);
    int count = (int)ohs_completions(0, DECK & ~board, lacking, runouts);
    int16_t levels[RUNOUTS_A_PASS][OHS_HOLDINGS];
    memset(margins, 0, sizeof *margins * OHS_HOLDINGS * OHS_HOLDINGS);
    for (int first = 0; first < count; first += RUNOUTS_A_PASS) {
        int size = count - first < RUNOUTS_A_PASS ? count - first : RUNOUTS_A_PASS;
        for (int i = 0; i < size; i++) rank_holdings(path, board | runouts[first + i], levels[i]);
        for (int row = 0; row < OHS_HOLDINGS; row++)
            for (int i = 0; i < size; i++) add_runout(levels[i], row, margins + row * OHS_HOLDINGS);
    }
    // The runouts that miss both holdings, and those that miss the row's but block the column's.
    // The second kind was counted as losses, and is the same number for every pair.
    static const int playable[] = {1, 44, 45 * 44 / 2}, blocking[] = {0, 2, 47 * 46 / 2 - 990};
    for (int row = 0; row < OHS_HOLDINGS; row++)
        for (int column = 0; column < row; column++) {
            ohs_cards a = holdings[row], b = holdings[column];
            int16_t *cell = &margins[row * OHS_HOLDINGS + column];
            *cell = (int16_t)((a & b) | ((a | b) & board) ? 0 : *cell + blocking[lacking]);
            margins[column * OHS_HOLDINGS + row] = (int16_t)(-*cell);
        }
    return playable[lacking];
}

void ohs_weigh_margins(const int16_t *margins, const float *weights, float *sums) {
    float totals[OHS_HOLDINGS] = {0};
    for (int row = 0; row < OHS_HOLDINGS; row++, margins += OHS_HOLDINGS) {
        float weight = weights[row];
        if (weight == 0) continue;
        for (int column = 0; column < OHS_HOLDINGS; column++)
            totals[column] += weight * margins[column];
    }
    memcpy(sums, totals, sizeof totals);
}
