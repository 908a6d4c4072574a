// Adds the results of two players to a tally.
#ifndef OHS_TALLY_H
#define OHS_TALLY_H

#include "cards.h"

typedef struct {
    double wins, ties, losses;
} duel_result;

INLINE void add_duel_side(ohs_player_tally *player, double wins, double ties) {
    player->share += OHS_POT * (wins + ties / 2);
    player->squares += OHS_POT * OHS_POT * (wins + ties / 4);
    player->wins += wins;
    player->scoops += wins;
    player->ties += ties;
}

INLINE void add_duel(duel_result result, double factor, ohs_tally *tally) {
    tally->deals += factor * (result.wins + result.ties + result.losses);
    add_duel_side(&tally->players[0], factor * result.wins, factor * result.ties);
    add_duel_side(&tally->players[1], factor * result.losses, factor * result.ties);
}

#endif
