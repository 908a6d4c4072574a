// Finds out what the processor can do, and hands each call to the kernel of its path.
#include "paths.h"

#ifdef OHS_HAS_AVX2_PATH
typedef struct {
    unsigned eax, ebx, ecx, edx;
} cpu_answer;

#ifdef _MSC_VER
#include <intrin.h>

static cpu_answer ask_cpu(int leaf) {
    int registers[4];
    __cpuidex(registers, leaf, 0);
    return (cpu_answer){registers[0], registers[1], registers[2], registers[3]};
}

static unsigned saved_registers(void) { return (unsigned)_xgetbv(0); }
#else
#include <cpuid.h>

static cpu_answer ask_cpu(int leaf) {
    cpu_answer answer;
    __cpuid_count(leaf, 0, answer.eax, answer.ebx, answer.ecx, answer.edx);
    return answer;
}

static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

// The processor must have AVX2, and the system must save its wide registers between threads.
// Not __builtin_cpu_supports: built with Zig, that says no on every processor.
static bool has_avx2(void) {
    enum { POPCNT = 1 << 23, HAS_XGETBV = 1 << 27, AVX = 1 << 28, AVX2 = 1 << 5, XMM_AND_YMM = 6 };
    const unsigned needed = POPCNT | HAS_XGETBV | AVX;
    return ask_cpu(0).eax >= 7 && (ask_cpu(1).ecx & needed) == needed &&
           (saved_registers() & XMM_AND_YMM) == XMM_AND_YMM && (ask_cpu(7).ebx & AVX2);
}
#else
static bool has_avx2(void) { return false; }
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
