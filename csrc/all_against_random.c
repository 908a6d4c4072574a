// Many hold'em hands against one random hand, exactly, for the price of a few.
//
// On each runout every holding is valued once, and holdings of equal value form a level. A hand
// beats all holdings on lower levels, less those that share one of its cards. So running totals
// over the levels, of all holdings and of those with each card, give every hand's result.
#include <string.h>

#include "cards.h"
#include "levels.h"

enum { CARD_BITS = 64 };

static void add_runout(ohs_path path, ohs_cards board, ohs_matchup *results) {
    ohs_cards holdings[OHS_HOLDINGS];
    uint32_t values[OHS_HOLDINGS];
    uint16_t levels[OHS_HOLDINGS], below[MOST_LEVELS + 1] = {0};
    uint8_t below_with[MOST_LEVELS + 1][CARD_BITS];
    int count = list_holdings(DECK & ~board, holdings);
    ohs_pokervals(path, false, holdings, (size_t)count, board, values);
    int distinct = find_levels(values, count, levels);

    memset(below_with, 0, (size_t)(distinct + 1) * CARD_BITS);
    for (int i = 0; i < count; i++) {
        below[levels[i] + 1]++;
        below_with[levels[i] + 1][first_card(holdings[i])]++;
        below_with[levels[i] + 1][first_card(holdings[i] & (holdings[i] - 1))]++;
    }
    for (int level = 1; level <= distinct; level++) {
        below[level] += below[level - 1];
        for (int card = 0; card < CARD_BITS; card++)
            below_with[level][card] += below_with[level - 1][card];
    }
    for (int i = 0; i < count; i++) {
        int a = first_card(holdings[i]), b = first_card(holdings[i] & (holdings[i] - 1));
        int own = levels[i], next = own + 1;
        int wins = below[own] - below_with[own][a] - below_with[own][b];
        // The hand itself is taken off twice, once for each card, so one is added back.
        int not_lost = below[next] - below_with[next][a] - below_with[next][b] + 1;
        ohs_matchup *result = &results[holding_number(holdings[i])];
        result->wins += (uint32_t)wins;
        result->ties += (uint32_t)(not_lost - wins);
        result->losses += (uint32_t)(45 * 44 / 2 - not_lost);
    }
}

void ohs_all_against_random(ohs_path path, const ohs_cards *hands, size_t count, ohs_cards board,
                            ohs_matchup *found) {
    ohs_cards runouts[OHS_HOLDINGS];
    ohs_matchup results[OHS_HOLDINGS] = {{0}};
    for (size_t i = ohs_completions(0, DECK & ~board, 5 - count_cards(board), runouts); i--;)
        add_runout(path, board | runouts[i], results);
    for (size_t i = 0; i < count; i++) found[i] = results[holding_number(hands[i])];
}
