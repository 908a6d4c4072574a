// The kernels are compiled twice, by path_portable.c and path_avx2.c, into one table each.
#ifndef OHS_PATHS_H
#define OHS_PATHS_H

#include "core.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define OHS_HAS_AVX2_PATH
#endif

// Each is the function of core.h with the same name.
typedef struct {
    bool (*pokervals)(bool, const ohs_cards *, size_t, ohs_cards, uint32_t *);
} kernel_table;

extern const kernel_table ohs_portable_kernels, ohs_avx2_kernels;

#endif
