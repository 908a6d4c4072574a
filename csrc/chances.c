// `prwin` against any cards, in one call. A match asks at nearly every turn after the flop, and
// filling in a job from Python took longer than playing it.
#include "cards.h"

static ohs_group heros_share(const ohs_tally *tally) {
    double wins = tally->players[0].wins, ties = tally->players[0].ties;
    return (ohs_group){tally->deals, wins, ties, tally->deals - wins - ties};
}

ohs_group ohs_sampled_chances(ohs_path path, ohs_cards hole, ohs_cards board, int opponents,
                              uint64_t trials, uint64_t seed) {
    int size = count_cards(hole);
    ohs_sampling job = {.game = size == 2 ? OHS_HOLDEM : OHS_OMAHA,
                        .hole_size = size,
                        .players = opponents + 1,
                        .tallied = 1,
                        .seat_by_seat = true};
    job.seats[0].known = hole;
    job.seats[job.players].known = board;
    ohs_tally tally = {0};
    ohs_sample(path, &job, trials, 2 * trials + OHS_BATCH, seed, &tally);
    return heros_share(&tally);
}

ohs_group ohs_exact_chances(ohs_path path, ohs_cards hole, ohs_cards board, int opponents) {
    ohs_tally tally = {0};
    ohs_against_random(path, hole, board, 0, opponents, false, 1, &tally);
    return heros_share(&tally);
}
