// A hold'em hand against one or two random hands, exactly, without dealing those hands.
//
// On a whole board only a card's rank matters, and whether it has the one suit that can make a
// flush. So the unseen cards are of at most 23 kinds, and a table of kind by kind holds the
// strength of every holding. Runouts are grouped in the same way. Think of the holdings that lose
// to hero as the edges of a graph on the cards: the pairs of them that share no card, which two
// opponents need, follow from the number of edges at each card.
#ifndef OHS_KERNEL_AGAINST_RANDOM_H
#define OHS_KERNEL_AGAINST_RANDOM_H

#include <string.h>

#include "showdown.h"

enum { KIND_COLUMNS = 32, MOST_KINDS = 23, NO_SUIT = 4, HASH_SLOTS = 512 };

typedef struct {
    int count;
    ALIGNED uint16_t rank[KIND_COLUMNS], is_suited[KIND_COLUMNS], cards[KIND_COLUMNS];
    uint16_t major[MOST_KINDS][KIND_COLUMNS], minor[MOST_KINDS][KIND_COLUMNS];
    uint16_t own_major, own_minor;
    // With one card of the kind, the holdings that lose to hero and those that tie.
    ALIGNED uint16_t losing[KIND_COLUMNS], tying[KIND_COLUMNS];
} kinds;

INLINE int flush_suit(ohs_cards board) {
    int suit = 0;
    while (suit < NO_SUIT && count_cards(suit_ranks(board, suit)) < 3) suit++;
    return suit;
}

INLINE void add_kind(kinds *all, int rank, bool is_suited, int cards) {
    all->rank[all->count] = (uint16_t)(1 << rank);
    all->is_suited[all->count] = is_suited ? 0xFFFF : 0;
    all->cards[all->count] = (uint16_t)cards;
    all->count += cards > 0;
}

// The table is symmetric. With `totals_only` its lower half counts twice and the rest is left out,
// so that only sums over all kinds hold.
INLINE void compare_kinds(kinds *all, ohs_cards hole, ohs_cards board, ohs_cards unseen,
                          bool totals_only) {
    static const uint16_t columns[KIND_COLUMNS] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11,
                                                   12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23};
    int suit = flush_suit(board);
    unsigned suited = suit == NO_SUIT ? 0 : suit_ranks(unseen, suit);
    memset(all, 0, offsetof(kinds, major));
    for (int rank = 0; rank < 13; rank++) {
        add_kind(all, rank, false, count_rank(unseen, rank) - (int)(suited >> rank & 1));
        add_kind(all, rank, true, suited >> rank & 1);
    }

    lanes suits[4], flush_tag = v_all(suit == NO_SUIT ? 0 : SUIT_TAG(suit));
    spread_suits(board, suits);
    hand shared = hand_of(suits, flush_tag);
    spread_suits(hole | board, suits);
    strength own = seven_card_strength(hand_of(suits, flush_tag));
    uint16_t own_words[2 * LANES];
    store_strength(own_words, LANES, 0, own);
    all->own_major = own_words[0];
    all->own_minor = own_words[LANES];

    int width = padded((size_t)all->count);
    fill_row(all->losing, 0, width);
    fill_row(all->tying, 0, width);
    for (int kind = 0; kind < all->count; kind++) {
        hand first = with_card(shared, v_all(all->rank[kind]), v_all(all->is_suited[kind]));
        lanes cards = v_all(all->cards[kind]), row = v_all((unsigned)kind);
        EACH_COLUMN(i, totals_only ? kind + 1 : width) {
            strength other = seven_card_strength(
                with_card(first, v_load(all->rank + i), v_load(all->is_suited + i)));
            // A card is no partner of itself.
            lanes column = v_load(columns + i), partners = v_add(cards, v_equal(column, row));
            if (totals_only)
                partners = v_add(v_without(partners, v_above(column, row)),
                                 v_and(cards, v_above(row, column)));
            v_store(all->major[kind] + i, other.major);
            v_store(all->minor[kind] + i, other.minor);
            v_store(all->losing + i,
                    v_add(v_load(all->losing + i), v_and(partners, beats(own, other))));
            v_store(all->tying + i,
                    v_add(v_load(all->tying + i), v_and(partners, ties(own, other))));
        }
    }
}

// The ordered pairs of holdings with no card in common that beat hero and tie with each other.
static int64_t level_pairs_above(const kinds *all) {
    uint32_t own = (uint32_t)all->own_major << 16 | all->own_minor, values[HASH_SLOTS] = {0};
    // For each strength: twice its holdings, and those with the card whose row is being read.
    int ends[HASH_SLOTS] = {0}, with_this_card[HASH_SLOTS] = {0};
    int64_t twice_ends = 0, square_ends = 0, clashes = 0;
    for (int first = 0; first < all->count; first++) {
        int slots[MOST_KINDS], used = 0;
        for (int second = 0; second < all->count; second++) {
            uint32_t value = (uint32_t)all->major[first][second] << 16 | all->minor[first][second];
            if (value <= own) continue;
            uint32_t slot = (uint32_t)(value * 0x9E3779B1u) >> 23;
            while (values[slot] && values[slot] != value) slot = (slot + 1) % HASH_SLOTS;
            values[slot] = value;
            with_this_card[slot] += all->cards[second] - (second == first);
            slots[used++] = (int)slot;
        }
        while (used--) {
            int slot = slots[used], added = all->cards[first] * with_this_card[slot];
            clashes += added * with_this_card[slot];
            square_ends += added * (2 * ends[slot] + added);
            twice_ends += 2 * added;
            ends[slot] += added;
            with_this_card[slot] = 0;
        }
    }
    return (square_ends + twice_ends) / 4 - clashes;
}

static void add_board(const kinds *all, double ways, int opponents, bool tally_opponents,
                      ohs_tally *tally) {
    int cards = 0, losing = 0, tying = 0, lose_lose = 0, lose_tie = 0, tie_tie = 0;
    for (int kind = 0; kind < all->count; kind++) {
        int count = all->cards[kind], below = all->losing[kind], level = all->tying[kind];
        cards += count;
        losing += count * below;
        tying += count * level;
        lose_lose -= count * below * below;
        lose_tie -= count * below * level;
        tie_tie -= count * level * level;
    }
    losing /= 2;
    tying /= 2;
    int holdings = cards * (cards - 1) / 2;
    if (opponents == 1) {
        add_duel((duel_result){losing, tying, holdings - losing - tying}, ways, tally);
        return;
    }
    lose_lose += losing * losing + losing;
    lose_tie += losing * tying;
    tie_tie += tying * tying + tying;
    double deals = holdings * ((cards - 2) * (cards - 3) / 2);
    tally->deals += ways * deals;
    add_duel_side(&tally->players[0], ways * lose_lose, ways * 2 * lose_tie);
    if (tally_opponents) {
        double level = (double)level_pairs_above(all);
        double wins = (deals - lose_lose - 2 * lose_tie - tie_tie - level) / 2;
        for (int player = 1; player <= 2; player++)
            add_duel_side(&tally->players[player], ways * wins, ways * (lose_tie + level));
    }
    for (int player = 0; player < (tally_opponents ? 3 : 1); player++) {
        tally->players[player].share += ways * tie_tie * (OHS_POT / 3);
        tally->players[player].ties += ways * tie_tie;
    }
}

// Runouts with equal keys give equal results: they differ only in suits that make no flush.
INLINE int runout_key(ohs_cards runout, int suit) {
    int low = 0, high = 0;
    for (; runout; runout &= runout - 1) {
        int card = first_card(runout), kind = (card & 15) + (card >> 4 == suit ? 13 : 0);
        low = kind < high ? kind : high;
        high = kind < high ? high : kind;
    }
    return (suit * 26 + high) * 26 + low;
}

static void against_random(ohs_cards hole, ohs_cards board, ohs_cards dead, int opponents,
                           bool tally_opponents, double weight, ohs_tally *tally) {
    ohs_cards unseen = DECK & ~(hole | board | dead), runouts[OHS_HOLDINGS];
    size_t count = ohs_completions(0, unseen, 5 - count_cards(board), runouts), groups = 0;
    uint16_t ways[(NO_SUIT + 1) * 26 * 26] = {0}, keys[OHS_HOLDINGS];
    for (size_t i = 0; i < count; i++) {
        int key = runout_key(runouts[i], flush_suit(board | runouts[i]));
        keys[groups] = (uint16_t)key;
        runouts[groups] = runouts[i];
        groups += !ways[key]++;
    }
    kinds all;
    for (size_t i = 0; i < groups; i++) {
        // Two calls, so that each is compiled without the other's branches.
        if (opponents == 1)
            compare_kinds(&all, hole, board | runouts[i], unseen & ~runouts[i], true);
        else
            compare_kinds(&all, hole, board | runouts[i], unseen & ~runouts[i], false);
        add_board(&all, weight * ways[keys[i]], opponents, tally_opponents, tally);
    }
}

#endif
