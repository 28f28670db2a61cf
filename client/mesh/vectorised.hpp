// Runs a loop that is compiled twice: for the oldest processors that we support, and for AVX2.
#pragma once

#include "common/voxel/row_masks.hpp"

namespace farvox {
namespace compiled_for {

// Each takes in all that `work` calls, which is how that comes to be compiled for another instruction set.
template <typename Work>
[[gnu::noinline, gnu::flatten]] auto baseline(Work work) {
    return work();
}

#ifdef __x86_64__
template <typename Work>
[[gnu::noinline, gnu::flatten, gnu::target("avx2,bmi,bmi2,lzcnt")]] auto avx2(Work work) {
    return work();
}
#endif

} // namespace compiled_for

// It follows Highway's choice, so that one switch selects the instruction set of all meshing.
template <typename Work>
auto vectorised(Work work) {
#ifdef __x86_64__
    if (uses_avx2()) {
        return compiled_for::avx2(work);
    }
#endif
    return compiled_for::baseline(work);
}

} // namespace farvox
