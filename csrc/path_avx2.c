// Only this file may use AVX2, so the build needs no flag for it. MSVC needs no pragma either.
#include "paths.h"

#ifdef OHS_HAS_AVX2_PATH
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC target("avx2,popcnt")
#endif

#define OHS_WIDE
#include "kernels.h"

const kernel_table ohs_avx2_kernels = KERNELS;

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
