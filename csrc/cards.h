// Sets of cards, one at a time.
#ifndef OHS_CARDS_H
#define OHS_CARDS_H

#include "core.h"

#define ALL_RANKS 0x1FFF
#define DEUCES UINT64_C(0x0001000100010001)
#define DECK (DEUCES * ALL_RANKS)

#ifdef _MSC_VER
#define INLINE static __forceinline
#else
#define INLINE static inline __attribute__((always_inline, unused))
#endif

INLINE int count_cards(ohs_cards cards) {
    cards -= cards >> 1 & UINT64_C(0x5555555555555555);
    cards = (cards & UINT64_C(0x3333333333333333)) + (cards >> 2 & UINT64_C(0x3333333333333333));
    cards = (cards + (cards >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (int)(cards * UINT64_C(0x0101010101010101) >> 56);
}

// The bit number of the lowest card of a set that is not empty.
INLINE int first_card(ohs_cards cards) {
#ifdef __GNUC__
    return __builtin_ctzll(cards);
#else
    return count_cards(~cards & (cards - 1));
#endif
}

INLINE ohs_cards card_bit(int card) { return (ohs_cards)1 << card; }

// From 0 to 51, in the order of the bits.
INLINE int card_number(int card) { return card - 3 * (card >> 4); }

// The place of two cards among all that list_holdings gives for the deck.
INLINE int holding_number(ohs_cards cards) {
    int high = card_number(first_card(cards & (cards - 1)));
    return high * (high - 1) / 2 + card_number(first_card(cards));
}

INLINE uint32_t weight_of(const ohs_range *range, size_t index) {
    return range->weights ? range->weights[index] : 1;
}

INLINE uint16_t suit_ranks(ohs_cards cards, int suit) { return (uint16_t)(cards >> 16 * suit); }

INLINE int count_rank(ohs_cards cards, int rank) {
    return (int)((cards >> rank & DEUCES) * DEUCES >> 48);
}

// Writes each card of a set as a set of its own, lowest first, and returns their number.
static inline int list_cards(ohs_cards cards, ohs_cards singles[52]) {
    int count = 0;
    for (; cards; cards &= cards - 1) singles[count++] = card_bit(first_card(cards));
    return count;
}

// Writes every two cards of a set, and returns the number of such holdings.
static inline int list_holdings(ohs_cards cards, ohs_cards holdings[OHS_HOLDINGS]) {
    ohs_cards singles[52];
    int size = list_cards(cards, singles), count = 0;
    for (int high = 1; high < size; high++)
        for (int low = 0; low < high; low++) holdings[count++] = singles[high] | singles[low];
    return count;
}

#endif
