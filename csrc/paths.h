// The kernels are compiled twice, by path_portable.c and path_avx2.c, into one table each.
#ifndef OHS_PATHS_H
#define OHS_PATHS_H

#include "core.h"

// Clang in MSVC's clothes hides the AVX2 intrinsics from a build without the flag.
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC) &&                            \
    !(defined(__clang__) && defined(_MSC_VER))
#define OHS_HAS_AVX2_PATH
#endif

// Hero's results against each holding, by holding_number, on a board of 3 to 5 cards.
void ohs_matchups(ohs_path path, ohs_cards hole, ohs_cards board, ohs_matchup *holdings);

// Each is the function with the same name after `ohs_`.
typedef struct {
    bool (*pokervals)(bool, const ohs_cards *, size_t, ohs_cards, uint32_t *);
    int (*sample)(const ohs_sampling *, uint64_t, uint64_t, uint64_t, ohs_tally *);
    void (*enumerate)(ohs_game, const ohs_range *, int, ohs_cards, const ohs_cards *, size_t,
                      double, uint16_t *, ohs_tally *);
    void (*matchups)(ohs_cards, ohs_cards, ohs_matchup *);
    void (*known_preflop)(const ohs_cards *, int, ohs_cards, double, ohs_tally *);
    void (*against_random)(ohs_cards, ohs_cards, ohs_cards, int, bool, double, ohs_tally *);
} kernel_table;

extern const kernel_table ohs_portable_kernels, ohs_avx2_kernels;

#endif
