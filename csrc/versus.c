// Hold'em, one against one: hero's results against each holding, and the preflop table.
//
// Preflop, a matchup is its two pairs of ranks and which of its four cards share a suit. The table
// has a slot for each of the 4,186 unordered choices of rank pairs and each of the 15 ways to
// share suits. A slot is the wins and the ties of the higher rank pair, 24 bits each, low byte
// first. Slots that no cards fit are zero.
#include <string.h>

#include "paths.h"
#include "tally.h"

enum { SUIT_PATTERNS = 15, SLOT_BYTES = 6, PREFLOP_BOARDS = 1712304 };
enum { ALL, AHEAD, AHEAD_NOW = 4 };

typedef struct {
    int ranks, high_suit, low_suit;
} holding;

static holding holding_of(ohs_cards cards) {
    int first = first_card(cards), second = first_card(cards & (cards - 1));
    int high = (first & 15) > (second & 15) ? first : second, low = first + second - high;
    return (holding){(high & 15) * ((high & 15) + 1) / 2 + (low & 15), high >> 4, low >> 4};
}

// Names the suits 0, 1, 2, 3 as they first appear, and numbers the patterns in order.
static int suit_pattern(int a, int b, int c, int d) {
    static const int earlier_patterns[2][3] = {{0, 2, 0}, {5, 8, 11}};
    int second = b != a;
    int third = c == a ? 0 : c == b ? second : second + 1;
    int unused = (third > second ? third : second) + 1;
    return earlier_patterns[second][third] + (d == a   ? 0
                                              : d == b ? second
                                              : d == c ? third
                                                       : unused);
}

// The ranks of `a` are not below those of `b`.
static size_t slot_start(holding a, holding b) {
    int pattern = suit_pattern(a.high_suit, a.low_suit, b.high_suit, b.low_suit);
    return (size_t)((a.ranks * (a.ranks + 1) / 2 + b.ranks) * SUIT_PATTERNS + pattern) * SLOT_BYTES;
}

static uint32_t read_count(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16;
}

static void write_count(uint8_t *bytes, double count) {
    for (int i = 0; i < 3; i++) bytes[i] = (uint8_t)((uint32_t)count >> 8 * i);
}

static ohs_matchup look_up(const uint8_t *table, holding own, holding other) {
    bool is_higher = own.ranks >= other.ranks;
    const uint8_t *slot = table + (is_higher ? slot_start(own, other) : slot_start(other, own));
    uint32_t wins = read_count(slot), level = read_count(slot + 3);
    uint32_t losses = PREFLOP_BOARDS - wins - level;
    return (ohs_matchup){is_higher ? wins : losses, level, is_higher ? losses : wins};
}

void ohs_fill_preflop_table(ohs_path path, ohs_cards hole, uint8_t *table) {
    ohs_cards holdings[OHS_HOLDINGS];
    for (int i = list_holdings(DECK & ~hole, holdings); i--;) {
        holding own = holding_of(hole), other = holding_of(holdings[i]);
        if (own.ranks < other.ranks) continue;
        uint8_t *slot = table + slot_start(own, other);
        if (read_count(slot) || read_count(slot + 3)) continue;
        ohs_cards hands[2] = {hole, holdings[i]};
        ohs_tally tally = {0};
        ohs_known_preflop(path, hands, 2, 0, 1, &tally);
        write_count(slot, tally.players[0].wins);
        write_count(slot + 3, tally.players[0].ties);
    }
}

void ohs_ranges_preflop(const uint8_t *table, const ohs_range *first, const ohs_range *second,
                        ohs_tally *tally) {
    for (size_t i = 0; i < first->count; i++) {
        holding own = holding_of(first->hands[i]);
        for (size_t j = 0; j < second->count; j++) {
            if (first->hands[i] & second->hands[j]) continue;
            ohs_matchup found = look_up(table, own, holding_of(second->hands[j]));
            add_duel((duel_result){found.wins, found.ties, found.losses},
                     (double)weight_of(first, i) * weight_of(second, j), tally);
        }
    }
}

static void add_to_group(ohs_group *group, ohs_matchup found, double weight) {
    group->hands += weight;
    group->wins += weight * found.wins;
    group->ties += weight * found.ties;
    group->losses += weight * found.losses;
}

// 0 if the opponent is ahead, 1 if level, 2 if behind.
static int standing(uint32_t own, uint32_t other) { return (own >= other) + (own > other); }

void ohs_versus_all(ohs_path path, const uint8_t *table, ohs_cards hole, ohs_cards board,
                    ohs_versus *found) {
    ohs_cards holdings[OHS_HOLDINGS];
    uint32_t values[OHS_HOLDINGS], own = ohs_pokerval(hole | board);
    int count = list_holdings(DECK & ~(hole | board), holdings);
    memset(found, 0, sizeof *found);
    if (board) {
        ohs_matchups(path, hole, board, found->holdings);
        ohs_pokervals(path, false, holdings, (size_t)count, board, values);
    }
    for (int i = 0; i < count; i++) {
        ohs_matchup *result = &found->holdings[holding_number(holdings[i])];
        if (board)
            add_to_group(&found->groups[AHEAD_NOW + standing(own, values[i])], *result, 1);
        else
            *result = look_up(table, holding_of(hole), holding_of(holdings[i]));
        add_to_group(&found->groups[AHEAD + standing(result->wins, result->losses)], *result, 1);
        add_to_group(&found->groups[ALL], *result, 1);
    }
}

ohs_group ohs_versus_range(const ohs_versus *found, const ohs_range *range) {
    ohs_group group = {0};
    for (size_t i = 0; i < range->count; i++) {
        ohs_matchup result = found->holdings[holding_number(range->hands[i])];
        if (result.wins || result.ties || result.losses)
            add_to_group(&group, result, weight_of(range, i));
    }
    return group;
}
