// The instruction sets that the code on rows and masks is compiled for. It goes before any of Highway's headers.
#pragma once

// The scalar form too, as the measure of what the vectors gain, and AVX-512 with the byte shuffles of its later chips.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_WANT_AVX3_DL

// The code keeps vectors in arrays, so their size must be known. Processors with SVE use NEON.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
