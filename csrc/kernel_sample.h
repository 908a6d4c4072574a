// Monte Carlo, a batch of deals at a time.
//
// Hands from ranges are picked one deal at a time. All other cards are drawn a row at a time and
// never clash: a draw is a place among the cards that are left, and becomes a card number (0 to
// 51) by stepping past each earlier draw, latest first, and then past each card that was taken.
#ifndef OHS_KERNEL_SAMPLE_H
#define OHS_KERNEL_SAMPLE_H

#include "random.h"
#include "showdown.h"

// Eleven Omaha hands of four cards, in six rows each, and the board need the most.
enum { MOST_ROWS = 11 * OMAHA_ROWS + 5, QUICK_REDRAWS = 64, HALF = BATCH / 2 };

typedef struct {
    const ohs_sampling *job;
    generator random;
    int seats, starved;
    uint64_t attempt, attempts;
    ohs_cards known;
    // The cards that are known or come from ranges, in rising order; then the random draws.
    int taken_count, draw_count;
    // A word holds two columns, n in its low byte and n + HALF in its high one.
    ALIGNED uint16_t order[52][HALF];
    // A seat's rows hold the cards that it is given, then its random ones.
    int first_row[OHS_MOST_PLAYERS + 2], draw_row[52];
    card_row rows[MOST_ROWS];
    ALIGNED uint16_t weights[BATCH];
} dealer;

INLINE ohs_cards pick_hand(generator *random, const ohs_range *range) {
    for (;;) {
        uint32_t index = random_below(random, (uint32_t)range->count);
        if (!range->weights || random_below(random, range->heaviest) < range->weights[index])
            return range->hands[index];
    }
}

static ohs_cards pick_any_cards(generator *random, int count, ohs_cards taken) {
    ohs_cards cards = 0;
    while (count_cards(cards) < count)
        cards |= card_bit((int)(next_random(random) >> 58)) & DECK & ~taken;
    return cards;
}

// By weight among the hands that hold no taken card, or 0 if there is none.
static ohs_cards pick_free_hand(generator *random, const ohs_range *range, ohs_cards taken) {
    for (int redraw = 0; range->count && redraw < QUICK_REDRAWS; redraw++) {
        ohs_cards cards = pick_hand(random, range);
        if (!(cards & taken)) return cards;
    }
    uint64_t total = 0;
    for (size_t i = 0; i < range->count; i++)
        if (!(range->hands[i] & taken)) total += weight_of(range, i);
    if (!total) return 0;
    uint64_t chosen = next_random(random) % total;
    for (size_t i = 0;; i++) {
        uint32_t weight = range->hands[i] & taken ? 0 : weight_of(range, i);
        if (chosen < weight) return range->hands[i];
        chosen -= weight;
    }
}

// One attempt at a hand for each seat with a range. Returns all cards taken, or 0 on a clash.
INLINE ohs_cards pick_hands(dealer *deal, ohs_cards *hands) {
    ohs_cards taken = deal->known;
    uint64_t attempt = deal->attempt++;
    for (int seat = 0; seat < deal->seats; seat++) {
        const ohs_seat *source = &deal->job->seats[seat];
        if (!source->range.size) continue;
        ohs_cards cards;
        if (source->is_dealt) {
            cards = source->range.hands[attempt];
        } else if (!deal->job->seat_by_seat) {
            cards = pick_hand(&deal->random, &source->range);
        } else if (!(cards = pick_free_hand(&deal->random, &source->range, taken))) {
            cards = pick_any_cards(&deal->random, source->range.size, taken);
            if (source->range.count && deal->starved < 0) deal->starved = seat;
        }
        if (cards & taken) return 0;
        taken |= hands[seat] = cards;
    }
    return taken;
}

// Fills up to `wanted` columns from the ranges, and returns how many.
static int deal_from_ranges(dealer *deal, int wanted) {
    int column = 0;
    while (column < wanted && deal->attempt < deal->attempts) {
        ohs_cards hands[OHS_MOST_PLAYERS + 2], taken = pick_hands(deal, hands);
        if (!taken) continue;
        for (int row = 0; taken; row++, taken &= taken - 1) {
            uint16_t *pair = &deal->order[row][column % HALF];
            int number = card_number(first_card(taken));
            *pair = (uint16_t)(column < HALF ? number : *pair | number << 8);
        }
        for (int seat = 0; seat <= deal->job->players; seat++) {
            const ohs_seat *source = &deal->job->seats[seat];
            if (!source->range.size) continue;
            card_row *row = deal->rows + deal->first_row[seat];
            for (ohs_cards cards = hands[seat]; cards; cards &= cards - 1, row++) {
                row->rank[column] = (uint16_t)(1u << (first_card(cards) & 15));
                row->tag[column] = (uint16_t)SUIT_TAG(first_card(cards) >> 4);
            }
        }
        column++;
    }
    return column;
}

// Half a row, which the compiler can keep in registers.
#define EACH_PART(i) for (int i = 0; i < HALF / LANES; i++)

INLINE void step_past(lanes *restrict next, const uint16_t *restrict earlier) {
    EACH_PART(i) next[i] = v_bump_bytes_above(next[i], v_load(earlier + i * LANES));
}

// A place below `left`. The few random numbers that would favour some places drop their deals.
INLINE lanes fair_place(const uint16_t *random, unsigned left, uint16_t *weights) {
    lanes bits = v_load(random);
    lanes is_fair = v_at_least(v_mul(bits, v_all(left)), v_all(0x10000 % left));
    v_store(weights, v_and(v_load(weights), is_fair));
    return v_mul_high(bits, v_all(left));
}

INLINE void store_card(card_row *cards, int column, lanes number) {
    lanes suit = v_mul_high(number, v_all(0x10000 / 13 + 1));
    v_store(cards->rank + column, v_bit(v_sub(number, v_mul(suit, v_all(13)))));
    v_store(cards->tag + column, v_bit(v_left(suit, 2)));
}

static void draw_card(dealer *deal, int draw) {
    int taken = deal->taken_count, own = taken + draw;
    unsigned left = 52 - (unsigned)own;
    ALIGNED uint16_t random[BATCH];
    fill_random(&deal->random, random, BATCH);
    // One more than the place, so that "at or past a card" is a single comparison.
    lanes next[HALF / LANES];
    EACH_PART(i) {
        int column = i * LANES;
        lanes low = fair_place(random + column, left, deal->weights + column);
        lanes high = fair_place(random + HALF + column, left, deal->weights + HALF + column);
        lanes places = v_or(low, v_left(high, 8));
        v_store(deal->order[own] + column, places);
        next[i] = v_add(places, v_all(0x0101));
    }
    for (int row = own - 1; row >= taken; row--) step_past(next, deal->order[row]);
    for (int row = 0; row < taken; row++) step_past(next, deal->order[row]);

    card_row *cards = deal->rows + deal->draw_row[draw];
    EACH_PART(i) {
        lanes numbers = v_sub(next[i], v_all(0x0101));
        store_card(cards, i * LANES, v_and(numbers, v_all(0xFF)));
        store_card(cards, HALF + i * LANES, v_right(numbers, 8));
    }
}

static void prepare_dealer(dealer *deal, const ohs_sampling *job) {
    deal->job = job;
    deal->seats = job->players + 2;
    deal->known = 0;
    deal->taken_count = deal->draw_count = 0;
    for (int seat = 0, row = 0; seat < deal->seats; seat++) {
        const ohs_seat *source = &job->seats[seat];
        int given = count_cards(source->known) + source->range.size;
        deal->known |= source->known;
        deal->taken_count += given;
        if (seat > job->players) break;
        int total = seat < job->players ? job->hole_size : is_stud(job->game) ? 0 : 5;
        int rows = seat < job->players ? hole_rows(job->game) : total;
        deal->first_row[seat] = row;
        fill_cards(deal->rows + row, rows, source->known, BATCH);
        for (int card = given; card < total; card++)
            deal->draw_row[deal->draw_count++] = row + card;
        row += rows;
    }
    ohs_cards known = deal->known;
    for (int row = 0; row < deal->taken_count; row++, known &= known - 1) {
        unsigned number = known ? (unsigned)card_number(first_card(known)) : 0;
        fill_row(deal->order[row], 0x0101 * number, HALF);
    }
}

static int sample(const ohs_sampling *job, uint64_t trials, uint64_t attempts, uint64_t seed,
                  ohs_tally *tally) {
    dealer deal;
    prepare_dealer(&deal, job);
    seed_generator(&deal.random, seed);
    deal.starved = -1;
    deal.attempt = 0;
    deal.attempts = attempts;
    bool has_ranges = deal.taken_count > count_cards(deal.known);

    board_rows board;
    ALIGNED uint16_t space[OHS_MOST_PLAYERS * STRENGTH_WORDS * BATCH];
    const uint16_t *strengths[OHS_MOST_PLAYERS];
    for (double goal = tally->deals + (double)trials; tally->deals < goal;) {
        int columns = goal - tally->deals < BATCH ? (int)(goal - tally->deals) : BATCH;
        if (has_ranges && !(columns = deal_from_ranges(&deal, columns))) break;
        int width = padded((size_t)columns);
        fill_row(deal.weights, 1, BATCH);
        for (int i = columns; i < width; i++) deal.weights[i] = 0;
        for (int draw = 0; draw < deal.draw_count; draw++) draw_card(&deal, draw);

        if (!is_stud(job->game))
            gather(deal.rows + deal.first_row[job->players], 5, 3, width, &board);
        for (int player = 0; player < job->players; player++) {
            uint16_t *own = space + player * STRENGTH_WORDS * width;
            evaluate_rows(job->game, deal.rows + deal.first_row[player], &board, width, own);
            strengths[player] = own;
        }
        add_showdowns(is_hi_lo(job->game), strengths, job->players, job->tallied, deal.weights,
                      width, 1, tally);
    }
    return deal.starved;
}

#endif
