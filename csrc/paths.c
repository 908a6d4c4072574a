// Finds out what the processor can do, and hands each call to the kernel of its path.
#include "paths.h"

#if !defined(OHS_HAS_AVX2_PATH)
static bool has_avx2(void) { return false; }
#elif defined(_MSC_VER)
#include <intrin.h>

static bool has_avx2(void) {
    enum { OS_SAVES_STATE = 1 << 27, AVX = 1 << 28, AVX2 = 1 << 5, WIDE_STATE = 6 };
    int registers[4];
    __cpuid(registers, 0);
    if (registers[0] < 7) return false;
    __cpuid(registers, 1);
    if (!(registers[2] & OS_SAVES_STATE) || !(registers[2] & AVX)) return false;
    if ((_xgetbv(0) & WIDE_STATE) != WIDE_STATE) return false;
    __cpuidex(registers, 7, 0);
    return (registers[1] & AVX2) != 0;
}
#else
static bool has_avx2(void) { return __builtin_cpu_supports("avx2"); }
#endif

ohs_path ohs_best_path(void) { return has_avx2() ? OHS_AVX2 : OHS_PORTABLE; }

static const kernel_table *kernels(ohs_path path) {
#ifdef OHS_HAS_AVX2_PATH
    if (path == OHS_AVX2) return &ohs_avx2_kernels;
#endif
    (void)path;
    return &ohs_portable_kernels;
}

bool ohs_pokervals(ohs_path path, bool omaha, const ohs_cards *hands, size_t count, ohs_cards board,
                   uint32_t *values) {
    return kernels(path)->pokervals(omaha, hands, count, board, values);
}

int ohs_sample(ohs_path path, const ohs_sampling *job, uint64_t trials, uint64_t attempts,
               uint64_t seed, ohs_tally *tally) {
    return kernels(path)->sample(job, trials, attempts, seed, tally);
}

void ohs_enumerate(ohs_path path, ohs_game game, const ohs_range *ranges, int players,
                   ohs_cards taken, const ohs_cards *boards, size_t board_count, double weight,
                   uint16_t *scratch, ohs_tally *tally) {
    kernels(path)->enumerate(game, ranges, players, taken, boards, board_count, weight, scratch,
                             tally);
}

void ohs_matchups(ohs_path path, ohs_cards hole, ohs_cards board, ohs_matchup *holdings) {
    kernels(path)->matchups(hole, board, holdings);
}

void ohs_known_preflop(ohs_path path, const ohs_cards *hands, int players, ohs_cards dead,
                       double weight, ohs_tally *tally) {
    kernels(path)->known_preflop(hands, players, dead, weight, tally);
}

void ohs_against_random(ohs_path path, ohs_cards hole, ohs_cards board, ohs_cards dead,
                        int opponents, bool tally_opponents, double weight, ohs_tally *tally) {
    kernels(path)->against_random(hole, board, dead, opponents, tally_opponents, weight, tally);
}
