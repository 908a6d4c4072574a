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

#endif
