#include "paths.h"

#include "kernels.h"

const kernel_table ohs_portable_kernels = KERNELS;
