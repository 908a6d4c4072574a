// The showdowns behind the percent orderings. generate.py compiles this and calls it.
//
// One table is dealt without hero: a blind, the other seats and a board. Every hand that can be
// made from a pool of the cards left over is then scored against it. A hand is as good as its best
// two cards, so only the pool's pairs are evaluated.
#include <string.h>

#include "low.h"
#include "omaha.h"

#define MOST_HOLE 6
#define MOST_POOL 48
#define MOST_VALUES (MOST_POOL * (MOST_POOL - 1) / 2 + 32)

// How ohscript/ranges/counting/classes.py numbers the classes.
typedef struct {
    int hole, hi_lo, rows;
    const int32_t *first_of_row;
    const uint8_t *shapes;
    const uint16_t *place_in_row;
} numbering;

typedef struct {
    double returns, trials;
} tally;

// A card as 4 * (12 - rank) + suit, so that ascending order is that of a table's cell.
static ohs_cards bit_of(int card) { return card_bit(16 * (card & 3) + 12 - (card >> 2)); }

// What a card at each position takes off the last row's number: the combinatorial number system.
static int row_steps[MOST_HOLE][13];

static void prepare(int hole) {
    for (int position = 0; position < hole; position++)
        for (int rank = 0; rank < 13; rank++) {
            int choose = hole - position, ways = 1;
            for (int i = 0; i < choose; i++) ways = ways * (rank + i) / (i + 1);
            row_steps[position][12 - rank] = ways;
        }
}

static int class_at(const numbering *classes, int row, int column) {
    return classes->first_of_row[row] +
           classes->place_in_row[classes->shapes[row] << 2 * classes->hole | column];
}

// Bit n of `cards` is card n.
static int class_of(const numbering *classes, uint64_t cards) {
    int row = classes->rows - 1, column = 0;
    for (int position = 0; cards; cards &= cards - 1, position++) {
        row -= row_steps[position][first_card(cards) >> 2];
        column = 4 * column + (first_card(cards) & 3);
    }
    return class_at(classes, row, column);
}

// Vigna's SplitMix64.
static uint32_t random_below(uint64_t *state, uint32_t bound) {
    uint64_t z = *state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return (uint32_t)(((z ^ z >> 31) >> 32) * bound >> 32);
}

typedef struct {
    uint8_t cards[52];
    int dealt;
    uint64_t random;
} deck;

static uint64_t deal(deck *from, int count, ohs_cards *mask) {
    uint64_t cards = 0;
    for (*mask = 0; count; count--, from->dealt++) {
        int pick = from->dealt + (int)random_below(&from->random, (uint32_t)(52 - from->dealt));
        uint8_t card = from->cards[pick];
        from->cards[pick] = from->cards[from->dealt];
        from->cards[from->dealt] = card;
        cards |= UINT64_C(1) << card;
        *mask |= bit_of(card);
    }
    return cards;
}

// The arrays have room for `count` rounded up to whole lanes.
static void evaluate(const numbering *classes, const ohs_cards *hands, int count, ohs_cards board,
                     uint32_t *highs, uint16_t *lows) {
    lanes shared[4], suits[4];
    spread_suits(board, shared);
    lanes flush_tag = long_suit(sum_tags(shared), 3);
    omaha_board prepared = omaha_board_of(hand_of(shared, flush_tag));
    for (int i = 0; i < count; i += LANES) {
        v_load_suits(hands + i, suits);
        strength best;
        if (classes->hole == 2) {
            for (int suit = 0; suit < 4; suit++) suits[suit] = v_or(suits[suit], shared[suit]);
            best = seven_card_strength(hand_of(suits, long_suit(sum_tags(suits), 5)));
        } else {
            hand own = hand_of(suits, flush_tag);
            best = omaha_strength(own, &prepared);
            if (classes->hi_lo) v_store(lows + i, omaha_low(own.any, prepared.cards.any));
        }
        v_store_pairs(highs + i, best.major, best.minor);
    }
}

typedef struct {
    float high, low;
} shares;

typedef struct {
    const numbering *classes;
    tally *tallies;
    int size, pool[MOST_POOL], low_is_taken;
    float pot;
    shares pairs[MOST_POOL][MOST_POOL];
} table;

static shares better(shares a, shares b) {
    shares best = {a.high > b.high ? a.high : b.high, a.low > b.low ? a.low : b.low};
    return best;
}

// `with[i]` is the best that the cards chosen so far and pool card i can do.
static void score_hands(const table *at, int position, int from, int row, int column,
                        const shares *with) {
    int left = at->classes->hole - position;
    for (int i = from; i <= at->size - left; i++) {
        int next_row = row - row_steps[position][at->pool[i] >> 2];
        int next_column = 4 * column + (at->pool[i] & 3);
        if (left == 1) {
            tally *counted = at->tallies + class_at(at->classes, next_row, next_column);
            int is_split = at->low_is_taken | (with[i].low > 0);
            counted->returns += at->pot * (with[i].high + with[i].low) * (1 - 0.5f * is_split);
            counted->trials += 1;
            continue;
        }
        shares next[MOST_POOL];
        for (int j = i + 1; j < at->size; j++)
            next[j] = better(better(with[i], with[j]), at->pairs[i][j]);
        score_hands(at, position + 1, i + 1, next_row, next_column, next);
    }
}

typedef struct {
    uint32_t value;
    int holders;
} leader;

static void challenge(leader *best, uint32_t value) {
    if (value > best->value) *best = (leader){value, 0};
    best->holders += value == best->value;
}

static float share_against(leader best, uint32_t value) {
    return (float)(value > best.value) + (value && value == best.value) / (best.holders + 1.0f);
}

// Adds to `tallies` what each class gets back for its one chip. Of the seats - 2 that are neither
// hero nor the blind, only those with a good hand play.
void play_tables(const numbering *classes, const uint8_t *is_good, int seats, int pool,
                 int64_t tables, uint64_t seed, tally *tallies) {
    static const shares nothing[MOST_POOL];
    static ohs_cards hands[MOST_VALUES];
    static uint32_t highs[MOST_VALUES];
    static uint16_t lows[MOST_VALUES];
    static table at;
    at.classes = classes, at.tallies = tallies, at.size = pool;
    deck cards = {.random = seed};
    for (int card = 0; card < 52; card++) cards.cards[card] = (uint8_t)card;
    memset(lows, 0, sizeof lows);
    prepare(classes->hole);

    for (; tables > 0; tables--) {
        ohs_cards board, unused;
        int rivals = 0;
        cards.dealt = 0;
        deal(&cards, 5, &board);
        for (int seat = 1; seat < seats; seat++) {
            uint64_t held = deal(&cards, classes->hole, hands + rivals);
            rivals += seat == 1 || is_good[class_of(classes, held)];
        }
        uint64_t spare = deal(&cards, pool, &unused);
        for (int i = 0; spare; spare &= spare - 1) at.pool[i++] = first_card(spare);
        int count = rivals;
        for (int i = 0; i < pool; i++)
            for (int j = i + 1; j < pool; j++)
                hands[count++] = bit_of(at.pool[i]) | bit_of(at.pool[j]);
        evaluate(classes, hands, count, board, highs, lows);

        leader high = {0, 0}, low = {0, 0};
        for (int i = 0; i < rivals; i++) challenge(&high, highs[i]), challenge(&low, lows[i]);
        for (int i = 0, n = rivals; i < pool; i++)
            for (int j = i + 1; j < pool; j++, n++)
                at.pairs[i][j] = (shares){share_against(high, highs[n]), share_against(low, lows[n])};
        at.pot = rivals + 1.0f, at.low_is_taken = low.value > 0;
        score_hands(&at, 0, 0, classes->rows - 1, 0, nothing);
    }
}

// Hold'em, exactly: adds each hand's equity against a random hand on every given board, and its
// square. A board counts `weights` times.
void play_boards(const numbering *classes, const ohs_cards *boards, const int32_t *weights,
                 int count, tally *equities, tally *squares) {
    static ohs_cards hands[MOST_VALUES];
    static uint32_t values[MOST_VALUES], by_cards[52][64];
    prepare(2);
    for (int b = 0; b < count; b++) {
        int live[52], size = 0, holdings = 0;
        for (int card = 0; card < 52; card++)
            if (!(bit_of(card) & boards[b])) live[size++] = card;
        for (int i = 0; i < size; i++)
            for (int j = i + 1; j < size; j++) hands[holdings++] = bit_of(live[i]) | bit_of(live[j]);
        evaluate(classes, hands, holdings, boards[b], values, NULL);
        for (int i = 0, n = 0; i < size; i++) {
            by_cards[i][i] = UINT32_MAX;
            for (int j = i + 1; j < size; j++) by_cards[i][j] = by_cards[j][i] = values[n++];
        }
        for (int i = 0; i < size; i++)
            for (int j = i + 1; j < size; j++) {
                // In half pots. The hand itself is added once and taken off twice, as a tie.
                uint32_t own = by_cards[i][j];
                int halves = 1;
                for (int n = 0; n < holdings; n++) halves += (own > values[n]) + (own >= values[n]);
                for (int k = 0; k < size; k++)
                    halves -= (own > by_cards[i][k]) + (own >= by_cards[i][k]) +
                              (own > by_cards[j][k]) + (own >= by_cards[j][k]);
                double equity = halves / (double)((size - 2) * (size - 3));
                int number = class_of(classes, UINT64_C(1) << live[i] | UINT64_C(1) << live[j]);
                equities[number].returns += weights[b] * equity;
                squares[number].returns += weights[b] * equity * equity;
                squares[number].trials = equities[number].trials += weights[b];
            }
    }
}
