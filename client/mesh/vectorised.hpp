// Runs a loop that is compiled twice: for the oldest processors that we support, and for AVX2.
#pragma once

#include "common/voxel/row_masks.hpp"

// Clang flattens only the first level of calls, and the two instruction sets pass wide vectors differently.
#if defined(__x86_64__) && !defined(__clang__)
#define FARVOX_COMPILES_TWICE
#endif

namespace farvox::client {
namespace compiled_for {

// Each takes in all that `work` calls, which is how that comes to be compiled for another instruction set.
template <typename Work>
[[gnu::noinline, gnu::flatten]] auto baseline(Work work) {
    return work();
}

#ifdef FARVOX_COMPILES_TWICE
template <typename Work>
[[gnu::noinline, gnu::flatten, gnu::target("avx2,bmi,bmi2,lzcnt")]] auto avx2(Work work) {
    return work();
}
#endif

} // namespace compiled_for

// It follows Highway's choice, so that one switch selects the instruction set of all meshing.
template <typename Work>
auto vectorised(Work work) {
#ifdef FARVOX_COMPILES_TWICE
    if (uses_avx2()) {
        return compiled_for::avx2(work);
    }
#endif
    return compiled_for::baseline(work);
}

} // namespace farvox::client
