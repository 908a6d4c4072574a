// The independent chip model, by dynamic programming over the sets of players not yet placed.
#include "cards.h"

void ohs_icm(const double *stacks, int players, const double *prizes, int paid, double *scratch,
             double *equities) {
    size_t everyone = ((size_t)1 << players) - 1;
    // For each set: its chips, and the chance that exactly these players miss the higher places.
    double *chips = scratch, *chance = scratch + everyone + 1;
    chips[0] = chance[0] = 0;
    for (size_t set = 1; set <= everyone; set++) {
        chips[set] = chips[set & (set - 1)] + stacks[first_card(set)];
        chance[set] = set == everyone;
    }
    for (int player = 0; player < players; player++) equities[player] = 0;

    for (size_t set = everyone; set; set--) {
        if (chance[set] == 0) continue;
        int place = players - count_cards(set);
        if (place >= paid) continue;
        for (size_t left = set; left; left &= left - 1) {
            int player = first_card(left);
            double takes_place = chance[set] * (stacks[player] / chips[set]);
            equities[player] += takes_place * prizes[place];
            chance[set ^ (size_t)1 << player] += takes_place;
        }
    }
}
