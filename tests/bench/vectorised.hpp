// Runs a baseline's loop with the instructions that our own code gets from Highway, as far as a compiler can use them.
#pragma once

#include <hwy/targets.h>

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

template <typename Work>
auto vectorised(Work work) {
#ifdef __x86_64__
    static const bool has_avx2 = (hwy::SupportedTargets() & HWY_AVX2) != 0;
    if (has_avx2) {
        return compiled_for::avx2(work);
    }
#endif
    return compiled_for::baseline(work);
}

} // namespace farvox
