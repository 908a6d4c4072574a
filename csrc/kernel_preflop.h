// Known hold'em hands on all boards, without visiting each board.
//
// First each of the 6,175 choices of five ranks is played as if there were no flushes, weighted by
// the boards that have those ranks. Then the boards on which someone does make a flush are put
// right: played with their suit, and once more without it and with a negative weight. They are
// grouped by their cards in that suit and the ranks of the others.
#ifndef OHS_KERNEL_PREFLOP_H
#define OHS_KERNEL_PREFLOP_H

#include "showdown.h"

enum { MOST_SUITED_SETS = 1287 };

typedef struct {
    int players, filled;
    card_row holes[OHS_MOST_TALLIED][2];
    board_rows boards;
    uint16_t weights[BATCH];
    double factor;
    ohs_tally *tally;
} board_queue;

static void play_queue(board_queue *queue) {
    ALIGNED uint16_t space[OHS_MOST_TALLIED * STRENGTH_WORDS * BATCH];
    const uint16_t *strengths[OHS_MOST_TALLIED];
    for (int i = queue->filled; i < BATCH; i++) queue->weights[i] = 0;
    for (int player = 0; player < queue->players; player++) {
        uint16_t *own = space + player * STRENGTH_WORDS * BATCH;
        holdem_strengths(queue->holes[player], &queue->boards, BATCH, own);
        strengths[player] = own;
    }
    add_showdowns(false, strengths, queue->players, queue->players, queue->weights, BATCH,
                  queue->factor, queue->tally);
    queue->filled = 0;
}

// Four masks of 16 bits, the ranks held at least once to four times, and the ways to deal them.
typedef struct {
    uint64_t held;
    int ways;
} rank_choice;

INLINE uint16_t held_times(rank_choice choice, int times) {
    return (uint16_t)(choice.held >> 16 * (times - 1));
}

// Adds `count` of the `live` cards of a new rank.
INLINE rank_choice with_rank(rank_choice choice, int rank, int count, int live) {
    static const int choices[6][6] = {{1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}};
    choice.held |= DEUCES >> 16 * (4 - count) << rank;
    choice.ways *= choices[live][count];
    return choice;
}

INLINE void queue_board(board_queue *queue, rank_choice choice) {
    int i = queue->filled++;
    queue->boards.any[i] = held_times(choice, 1);
    queue->boards.two[i] = held_times(choice, 2);
    queue->boards.three[i] = held_times(choice, 3);
    queue->boards.four[i] = held_times(choice, 4);
    queue->weights[i] = (uint16_t)choice.ways;
    if (queue->filled == BATCH) play_queue(queue);
}

static void queue_ranks(board_queue *queue, const int live[13], rank_choice choice, int lowest,
                        int missing) {
    for (int rank = lowest; rank < 13; rank++) {
        for (int count = 1; count < missing && count <= live[rank]; count++) {
            rank_choice more = with_rank(choice, rank, count, live[rank]);
            queue_ranks(queue, live, more, rank + 1, missing - count);
        }
        if (missing <= live[rank]) queue_board(queue, with_rank(choice, rank, missing, live[rank]));
    }
}

// Every choice of `size` cards of one suit, followed by zeros up to a multiple of 16.
typedef struct {
    uint16_t ranks[MOST_SUITED_SETS + 16];
    int count, size, suit;
} suited_sets;

static void queue_flushes(board_queue *queue, const suited_sets *sets, rank_choice others) {
    for (int first = 0; first < sets->count; first += 16) {
        int column = queue->filled;
        EACH_COLUMN(i, 16) {
            lanes suited = v_load(sets->ranks + first + i);
            lanes weight = v_and(v_is_set(suited), v_all((unsigned)others.ways));
            hand cards = no_cards();
            cards.any = v_all(held_times(others, 1));
            cards.two = v_all(held_times(others, 2));
            cards = with_card(cards, suited, v_all(0));
            store_board(&queue->boards, column + i, cards, v_all(0));
            v_store(queue->weights + column + i, v_sub(v_all(0), weight));
            cards.suited = suited;
            cards.suited_count = v_all((unsigned)sets->size);
            store_board(&queue->boards, column + 16 + i, cards, v_all(SUIT_TAG(sets->suit)));
            v_store(queue->weights + column + 16 + i, weight);
        }
        queue->filled += 32;
        if (queue->filled == BATCH) play_queue(queue);
    }
}

static void queue_off_suit(board_queue *queue, const suited_sets *sets, const int live[13],
                           rank_choice choice, int lowest, int missing) {
    if (!missing) queue_flushes(queue, sets, choice);
    for (int count = 1; count <= missing; count++)
        for (int rank = lowest; rank < 13; rank++) {
            if (count > live[rank]) continue;
            rank_choice more = with_rank(choice, rank, count, live[rank]);
            queue_off_suit(queue, sets, live, more, rank + 1, missing - count);
        }
}

static void queue_suit(board_queue *queue, ohs_cards deck, int suit, int size) {
    ohs_cards chosen[MOST_SUITED_SETS];
    suited_sets sets;
    sets.suit = suit;
    sets.size = size;
    sets.count = (int)ohs_completions(0, suit_ranks(deck, suit), size, chosen);
    for (int i = 0; i < sets.count + 16; i++)
        sets.ranks[i] = (uint16_t)(i < sets.count ? chosen[i] : 0);
    int live[13];
    for (int rank = 0; rank < 13; rank++)
        live[rank] = count_rank(deck, rank) - (suit_ranks(deck, suit) >> rank & 1);
    queue_off_suit(queue, &sets, live, (rank_choice){0, 1}, 0, 5 - size);
}

static void known_preflop(const ohs_cards *hands, int players, ohs_cards dead, double weight,
                          ohs_tally *tally) {
    board_queue queue = {.players = players, .factor = weight, .tally = tally};
    ohs_cards deck = DECK & ~dead;
    int longest[4] = {0}, live[13];
    for (int player = 0; player < players; player++) {
        deck &= ~hands[player];
        fill_cards(queue.holes[player], 2, hands[player], BATCH);
        for (int suit = 0; suit < 4; suit++) {
            int held = count_cards(suit_ranks(hands[player], suit));
            if (held > longest[suit]) longest[suit] = held;
        }
    }
    for (int rank = 0; rank < 13; rank++) live[rank] = count_rank(deck, rank);

    queue_ranks(&queue, live, (rank_choice){0, 1}, 0, 5);
    play_queue(&queue);
    for (int suit = 0; suit < 4; suit++)
        for (int size = 5 - longest[suit]; size <= 5; size++) queue_suit(&queue, deck, suit, size);
    play_queue(&queue);
}

#endif
