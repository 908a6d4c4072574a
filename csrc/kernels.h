// Every kernel, for the path that includes this file.
#ifndef OHS_KERNELS_H
#define OHS_KERNELS_H

#include "kernel_values.h"

#define KERNELS                                                                                    \
    { pokervals }

#endif
