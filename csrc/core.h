// Everything that Python calls. cffi reads this file too, so it holds declarations only.
//
// Nothing here allocates or keeps state between calls: the caller owns every buffer, threads need
// no locks, and equal arguments give equal results on both paths. Arguments are trusted, because
// ohscript/native checks them.
#ifndef OHS_CORE_H
#define OHS_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Bit 16 * suit + rank, deuce = 0: one shift yields a suit's ranks.
typedef uint64_t ohs_cards;

// OHS_AVX2 may be passed only if ohs_best_path() returns it.
typedef enum { OHS_PORTABLE, OHS_AVX2 } ohs_path;

ohs_path ohs_best_path(void);

// ---- Hand values

// OpenHoldem's value of 0 to 7 cards: a category bit and five rank nibbles. Higher wins.
uint32_t ohs_pokerval(ohs_cards cards);

// The same of exactly two of 2 to 6 hole cards and three of 3 to 5 board cards. With no board,
// of the best two hole cards.
uint32_t ohs_omaha_pokerval(ohs_cards hole, ohs_cards board);

// The values of many hands, each with `board`, which in Omaha has 3 to 5 cards. False if some
// hand has a bit that is no card, a card of the board, or too few or too many cards.
bool ohs_pokervals(ohs_path path, bool omaha, const ohs_cards *hands, size_t count, ohs_cards board,
                   uint32_t *values);

// ---- Features of hero's cards

// How many of the unseen two-card holdings now beat hero, tie with him and lose to him.
typedef struct {
    int higher, equal, lower;
} ohs_standing;

// Hero's place, from 1, among the `total` full houses and quads that the board allows.
typedef struct {
    int place, total;
} ohs_nut_place;

ohs_standing ohs_nhands(ohs_path path, bool omaha, ohs_cards hole, ohs_cards board);
// Both fields are 0 unless hero has a full house or quads.
ohs_nut_place ohs_nut_full_house(ohs_path path, ohs_cards hole, ohs_cards board);
int ohs_nouts(ohs_path path, ohs_cards hole, ohs_cards board);
int ohs_ncardsbetter(ohs_path path, ohs_cards hole, ohs_cards board);
int ohs_pcbits(ohs_cards hole, ohs_cards board);

// ---- Showdowns

#define OHS_MOST_PLAYERS 23
#define OHS_MOST_TALLIED 10
// A pot, in units that split evenly among ten players in either half.
#define OHS_POT 5040

typedef enum {
    OHS_HOLDEM,
    OHS_OMAHA,
    OHS_OMAHA_HI_LO,
    OHS_STUD,
    OHS_STUD_HI_LO,
    OHS_RAZZ
} ohs_game;

// `count` hands of `size` cards each.
typedef struct {
    const ohs_cards *hands;
    const uint32_t *weights; // 1 to `heaviest`, or NULL if all are 1
    size_t count;
    uint32_t heaviest;
    int size;
} ohs_range;

// Sums over deals, each times its weight. Functions add to them, so that runs add up.
typedef struct {
    double share;   // in the units of OHS_POT
    double squares; // of the shares; only sampling keeps it
    double wins, ties, low_wins, low_ties, scoops;
} ohs_player_tally;

typedef struct {
    double deals;
    ohs_player_tally players[OHS_MOST_TALLIED];
} ohs_tally;

// False unless every hand has `size` cards and a weight above 0. Sets `heaviest`.
bool ohs_prepare_range(ohs_range *range);

// ---- Sampled showdowns

// A player, the board or the dead cards. It gets `known` or, if `range` has a size, a hand of that,
// and then as many random cards as it lacks.
typedef struct {
    ohs_cards known;
    ohs_range range;
    bool is_dealt; // the range lists deals already made: attempt n takes hand n
} ohs_seat;

typedef struct {
    ohs_game game;
    int hole_size, players, tallied;
    ohs_seat seats[OHS_MOST_PLAYERS + 2]; // the players, the board, the dead cards
    // When hands clash, all are drawn again, which weighs a deal by the product of its weights.
    // With this set only the later seat draws again, and takes any cards if none of its hands fit.
    bool seat_by_seat;
} ohs_sampling;

// Plays `trials` deals, or fewer if `attempts` at drawing from the ranges run out. Returns the
// first seat that had to take any cards although its range has hands, or -1.
int ohs_sample(ohs_path path, const ohs_sampling *job, uint64_t trials, uint64_t attempts,
               uint64_t seed, ohs_tally *tally);

// ---- Exact showdowns

#define OHS_BATCH 128
// What ohs_enumerate needs for each hand on each board, in 16-bit words.
#define OHS_SCRATCH_WORDS 4

// Writes `base` with every choice of `size` of the `free` cards, and returns their number.
size_t ohs_completions(ohs_cards base, ohs_cards free, int size, ohs_cards *sets);

// Every combination of one whole hand from each range, on every five-card board (in stud, on one
// empty board), leaving out hands with a `taken` card. The scratch space must serve all hands on
// the boards' number, rounded up to 16, or on OHS_BATCH boards if that is less.
void ohs_enumerate(ohs_path path, ohs_game game, const ohs_range *ranges, int players,
                   ohs_cards taken, const ohs_cards *boards, size_t board_count, double weight,
                   uint16_t *scratch, ohs_tally *tally);

// Known hold'em hands on all boards.
void ohs_known_preflop(ohs_path path, const ohs_cards *hands, int players, ohs_cards dead,
                       double weight, ohs_tally *tally);

// A hold'em hand against one or two random hands, on a board of 3 to 5 cards.
void ohs_against_random(ohs_path path, ohs_cards hole, ohs_cards board, ohs_cards dead,
                        int opponents, bool tally_opponents, double weight, ohs_tally *tally);

// ---- Hold'em, one against one

#define OHS_HOLDINGS 1326
#define OHS_PREFLOP_TABLE_BYTES 376740

// Hero's results over all completions of the board.
typedef struct {
    uint32_t wins, ties, losses;
} ohs_matchup;

typedef struct {
    double hands, wins, ties, losses;
} ohs_group;

typedef struct {
    ohs_matchup holdings[OHS_HOLDINGS]; // zeros where a card is taken
    // All holdings; those that are ahead of hero, level and behind by the river; the same now.
    ohs_group groups[7];
} ohs_versus;

// Each hand's results against all holdings, on a board of 3 to 5 cards. It takes as long for one
// hand as for all.
void ohs_all_against_random(ohs_path path, const ohs_cards *hands, size_t count, ohs_cards board,
                            ohs_matchup *found);

// `table` is the preflop table, and is read only if there is no board.
void ohs_versus_all(ohs_path path, const uint8_t *table, ohs_cards hole, ohs_cards board,
                    ohs_versus *found);
ohs_group ohs_versus_range(const ohs_versus *found, const ohs_range *range);
void ohs_ranges_preflop(const uint8_t *table, const ohs_range *first, const ohs_range *second,
                        ohs_tally *tally);
// Computes the table's entries for `hole` that are still zero.
void ohs_fill_preflop_table(ohs_path path, ohs_cards hole, uint8_t *table);

// Every holding against every other, on a board of 0 or 3 to 5 cards. `margins` has OHS_HOLDINGS
// rows of as many columns: how much more often the column's holding wins than the row's, or 0 where
// cards clash. Returns the margin of a certain win. Preflop it reads `table`, and rounds.
int ohs_margins(ohs_path path, const uint8_t *table, ohs_cards board, int16_t *margins);
// Each holding's margins against all holdings, added up by their weights.
void ohs_weigh_margins(const int16_t *margins, const float *weights, float *sums);

// ---- One hand against random ones

// `hands` is the number of deals. Hold'em or Omaha high, by the size of `hole`.
ohs_group ohs_sampled_chances(ohs_path path, ohs_cards hole, ohs_cards board, int opponents,
                              uint64_t trials, uint64_t seed);
// As ohs_against_random.
ohs_group ohs_exact_chances(ohs_path path, ohs_cards hole, ohs_cards board, int opponents);

// ---- Tournaments

// Each player's expected prize, if places go by lot in proportion to the stacks, which are all
// above zero. The scratch space is 2 << players numbers.
void ohs_icm(const double *stacks, int players, const double *prizes, int paid, double *scratch,
             double *equities);

#endif
