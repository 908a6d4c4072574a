// The card symbols that are too slow in Python.
#include "omaha.h"
#include "pokerval.h"

// Cards, with the tag of the suit that has at least `flush_size` of them.
static hand single_hand(ohs_cards cards, unsigned flush_size, lanes *flush_tag) {
    lanes suits[4];
    spread_suits(cards, suits);
    *flush_tag = long_suit(sum_tags(suits), flush_size);
    return hand_of(suits, *flush_tag);
}

static strength single_omaha(ohs_cards hole, ohs_cards board) {
    lanes flush_tag, suits[4];
    omaha_board shared = omaha_board_of(single_hand(board, 3, &flush_tag));
    spread_suits(hole, suits);
    return omaha_strength(hand_of(suits, flush_tag), &shared);
}

static uint32_t category(uint32_t value) { return value >> 24; }

static uint32_t joined(pokerval value) { return (uint32_t)value.high << 16 | value.low; }

uint32_t ohs_pokerval(ohs_cards cards) {
    lanes flush_tag;
    return joined(pokerval_of(single_hand(cards, 5, &flush_tag)));
}

uint32_t ohs_omaha_pokerval(ohs_cards hole, ohs_cards board) {
    if (board) return joined(pokerval_of(five_cards(single_omaha(hole, board))));
    ohs_cards holdings[OHS_HOLDINGS];
    uint32_t best = 0;
    for (int i = list_holdings(hole, holdings); i--;) {
        uint32_t value = ohs_pokerval(holdings[i]);
        if (value > best) best = value;
    }
    return best;
}

// The values of all unseen two-card holdings on the board.
static int holding_values(ohs_path path, bool omaha, ohs_cards hole, ohs_cards board,
                          uint32_t values[OHS_HOLDINGS]) {
    ohs_cards holdings[OHS_HOLDINGS];
    int count = list_holdings(DECK & ~(hole | board), holdings);
    if (count) ohs_pokervals(path, omaha && board, holdings, (size_t)count, board, values);
    return count;
}

ohs_standing ohs_nhands(ohs_path path, bool omaha, ohs_cards hole, ohs_cards board) {
    uint32_t values[OHS_HOLDINGS];
    uint32_t own = omaha ? ohs_omaha_pokerval(hole, board) : ohs_pokerval(hole | board);
    int count = holding_values(path, omaha, hole, board, values), higher = 0, equal = 0;
    for (int i = 0; i < count; i++) {
        higher += values[i] > own;
        equal += values[i] == own;
    }
    return (ohs_standing){higher, equal, count - higher - equal};
}

// Numbers the full houses and quads in their order, from 1; 0 for other hands. The kicker of
// quads counts only if all four are on the board.
static unsigned full_house_key(uint32_t value, ohs_cards board) {
    unsigned first = value >> 16 & 15, last = value & 15;
    if (category(value) == IS_FULL_HOUSE) return first << 4 | last;
    if (category(value) != IS_QUADS) return 0;
    return 256 | first << 4 | (count_rank(board, (int)first - 2) == 4 ? last : 0);
}

ohs_nut_place ohs_nut_full_house(ohs_path path, ohs_cards hole, ohs_cards board) {
    unsigned own = full_house_key(ohs_pokerval(hole | board), board);
    if (!own) return (ohs_nut_place){0, 0};
    uint32_t values[OHS_HOLDINGS];
    bool is_possible[512] = {false};
    is_possible[own] = true;
    for (int i = holding_values(path, false, hole, board, values); i--;)
        is_possible[full_house_key(values[i], board)] = true;
    ohs_nut_place found = {1, 0};
    for (unsigned key = 1; key < 512; key++) {
        found.total += is_possible[key];
        found.place += is_possible[key] && key > own;
    }
    return found;
}

// The values of `cards` with each card that is not `seen`.
static int next_card_values(ohs_path path, ohs_cards cards, ohs_cards seen, uint32_t values[52]) {
    ohs_cards unseen[52];
    int count = list_cards(DECK & ~seen, unseen);
    if (count) ohs_pokervals(path, false, unseen, (size_t)count, cards, values);
    return count;
}

int ohs_nouts(ohs_path path, ohs_cards hole, ohs_cards board) {
    if (count_cards(board) == 5) return 0;
    uint32_t own[52], shared[52], now = category(ohs_pokerval(hole | board));
    next_card_values(path, board, hole | board, shared);
    int outs = 0;
    for (int i = next_card_values(path, hole | board, hole | board, own); i--;)
        outs += category(own[i]) > now && category(own[i]) > category(shared[i]);
    return outs;
}

int ohs_ncardsbetter(ohs_path path, ohs_cards hole, ohs_cards board) {
    uint32_t values[52], own = ohs_pokerval(hole | board);
    int better = 0;
    for (int i = next_card_values(path, board, hole | board, values); i--;)
        better += values[i] > own;
    return better;
}

int ohs_pcbits(ohs_cards hole, ohs_cards board) {
    uint32_t value = ohs_pokerval(hole | board);
    if (category(value) & (IS_FLUSH | IS_STRAIGHT_FLUSH))
        for (int suit = 0; suit < 4; suit++)
            if (count_cards(suit_ranks(hole | board, suit)) >= 5)
                hole &= (ohs_cards)ALL_RANKS << 16 * suit;

    int bits = 0, earlier_in_group = 0, previous = 0;
    for (int slot = 4; slot >= 0; slot--) {
        int rank = value >> 4 * slot & 15;
        earlier_in_group = rank == previous ? earlier_in_group + 1 : 0;
        previous = rank;
        if (rank && count_rank(hole, rank == 1 ? 12 : rank - 2) > earlier_in_group)
            bits |= 1 << slot;
    }
    // OpenHoldem gives both kickers of three of a kind the same bit, and formulas rely on that.
    return category(value) == IS_TRIPS && bits & 1 ? (bits | 2) & ~1 : bits;
}
