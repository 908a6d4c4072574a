// Awards the pots of a batch. A column's weight is a signed 16-bit number, at most 1024 in size.
#ifndef OHS_SHOWDOWN_H
#define OHS_SHOWDOWN_H

#include "rows.h"
#include "tally.h"

// Half a pot by the number of its winners. Beyond ten it is only known not to be the whole half.
INLINE lanes half_share(lanes winners) {
    static const lookup_table shares = LOOKUP_TABLE(0, 2520, 1260, 840, 630, 504, 420, 360, 315,
                                                    280, 252, 229, 210, 194, 180, 168);
    return v_lookup(&shares, v_choose(v_above(winners, v_all(15)), v_all(15), winners));
}

// The weight of the columns where the truth held.
INLINE double total_where(lane_sum truths) { return (double)-v_total(truths); }

INLINE duel_result duel(const uint16_t *first, const uint16_t *second, const uint16_t *weights,
                        int width) {
    lane_sum wins = v_no_sum(), level = v_no_sum(), all = v_no_sum();
    EACH_COLUMN(i, width) {
        strength a = load_strength(first, width, i), b = load_strength(second, width, i);
        lanes weight = v_load(weights + i);
        wins = v_add_product(wins, beats(a, b), weight);
        level = v_add_product(level, ties(a, b), weight);
        all = v_add_product(all, v_all(0xFFFF), weight);
    }
    duel_result result = {total_where(wins), total_where(level), total_where(all)};
    result.losses -= result.wins + result.ties;
    return result;
}

// The best hands of each column, and what each of their holders gets.
typedef struct {
    ALIGNED uint16_t major[BATCH], minor[BATCH], winners[BATCH], share[BATCH];
    uint16_t low[BATCH], low_winners[BATCH], low_share[BATCH];
} pots;

static void award_high(const uint16_t *const strengths[], int players, int width,
                       pots *restrict pot) {
    EACH_COLUMN(i, width) {
        strength first = load_strength(strengths[0], width, i);
        v_store(pot->major + i, first.major);
        v_store(pot->minor + i, first.minor);
        v_store(pot->winners + i, v_all(1));
    }
    for (int player = 1; player < players; player++) {
        const uint16_t *own = strengths[player];
        EACH_COLUMN(i, width) {
            strength best = {v_load(pot->major + i), v_load(pot->minor + i)};
            strength next = load_strength(own, width, i);
            lanes is_better = beats(next, best);
            lanes others = v_without(v_load(pot->winners + i), is_better);
            v_store(pot->winners + i, v_sub(others, v_or(is_better, ties(next, best))));
            v_store(pot->major + i, v_max(best.major, next.major));
            v_store(pot->minor + i, v_choose(is_better, next.minor, best.minor));
        }
    }
    EACH_COLUMN(i, width) v_store(pot->share + i, v_left(half_share(v_load(pot->winners + i)), 1));
}

static void award_low(const uint16_t *const strengths[], int players, int width,
                      pots *restrict pot) {
    // No low is 0 and every low is above 1, so no one ties with this.
    fill_row(pot->low, 1, width);
    fill_row(pot->low_winners, 0, width);
    for (int player = 0; player < players; player++) {
        const uint16_t *lows = strengths[player] + 2 * width;
        EACH_COLUMN(i, width) {
            lanes best = v_load(pot->low + i), next = v_load(lows + i);
            lanes others = v_without(v_load(pot->low_winners + i), v_above(next, best));
            v_store(pot->low_winners + i, v_sub(others, v_at_least(next, best)));
            v_store(pot->low + i, v_max(best, next));
        }
    }
    EACH_COLUMN(i, width) {
        lanes winners = v_load(pot->low_winners + i), share = v_load(pot->share + i);
        v_store(pot->low_share + i, half_share(winners));
        v_store(pot->share + i, v_choose(v_is_zero(winners), share, v_right(share, 1)));
    }
}

INLINE void add_player(bool hi_lo, const uint16_t *own, const pots *pot, const uint16_t *weights,
                       int width, double factor, ohs_player_tally *player) {
    lane_sum shares = v_no_sum(), squares = shares, wins = shares, bests = shares;
    lane_sum low_wins = shares, low_bests = shares, scoops = shares;
    EACH_COLUMN(i, width) {
        strength best = {v_load(pot->major + i), v_load(pot->minor + i)};
        lanes weight = v_load(weights + i), is_best = ties(load_strength(own, width, i), best);
        lanes share = v_and(is_best, v_load(pot->share + i));
        lanes is_alone = v_equal(v_load(pot->winners + i), v_all(1));
        bests = v_add_product(bests, is_best, weight);
        wins = v_add_product(wins, v_and(is_best, is_alone), weight);
        if (hi_lo) {
            is_best = v_equal(v_load(own + 2 * width + i), v_load(pot->low + i));
            is_alone = v_equal(v_load(pot->low_winners + i), v_all(1));
            share = v_add(share, v_and(is_best, v_load(pot->low_share + i)));
            low_bests = v_add_product(low_bests, is_best, weight);
            low_wins = v_add_product(low_wins, v_and(is_best, is_alone), weight);
            scoops = v_add_product(scoops, v_equal(share, v_all(OHS_POT)), weight);
        }
        shares = v_add_product(shares, share, weight);
        squares = v_add_product(squares, share, v_and(share, v_is_set(weight)));
    }
    player->share += factor * (double)v_total(shares);
    player->squares += (double)v_total(squares);
    player->wins += factor * total_where(wins);
    player->ties += factor * (total_where(bests) - total_where(wins));
    player->scoops += factor * total_where(hi_lo ? scoops : wins);
    if (!hi_lo) return;
    player->low_wins += factor * total_where(low_wins);
    player->low_ties += factor * (total_where(low_bests) - total_where(low_wins));
}

// Adds the results of the first `tallied` players, each column times its weight and `factor`.
static void add_showdowns(bool hi_lo, const uint16_t *const strengths[], int players, int tallied,
                          const uint16_t *weights, int width, double factor, ohs_tally *tally) {
    if (players == 2 && !hi_lo) {
        add_duel(duel(strengths[0], strengths[1], weights, width), factor, tally);
        return;
    }
    pots pot;
    award_high(strengths, players, width, &pot);
    if (hi_lo) award_low(strengths, players, width, &pot);
    for (int player = 0; player < tallied; player++) {
        ohs_player_tally *sums = &tally->players[player];
        // Two calls, so that each is compiled without the other's branches.
        if (hi_lo)
            add_player(true, strengths[player], &pot, weights, width, factor, sums);
        else
            add_player(false, strengths[player], &pot, weights, width, factor, sums);
    }
    lane_sum all = v_no_sum();
    EACH_COLUMN(i, width) all = v_add_product(all, v_all(1), v_load(weights + i));
    tally->deals += factor * (double)v_total(all);
}

#endif
