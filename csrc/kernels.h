// Every kernel, for the path that includes this file.
#ifndef OHS_KERNELS_H
#define OHS_KERNELS_H

#include "kernel_against_random.h"
#include "kernel_enumerate.h"
#include "kernel_preflop.h"
#include "kernel_sample.h"
#include "kernel_values.h"

#define KERNELS                                                                                    \
    { pokervals, sample, enumerate, matchups, known_preflop, against_random }

#endif
