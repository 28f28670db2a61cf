// The instruction sets that benchmarks report one by one, where the processor has them.
#pragma once

#include <hwy/targets.h>

#include <array>

namespace farvox {

struct InstructionSet {
    const char* name;
    int64_t targets;
};

// Highway's portable target is one of two, by the compiler.
inline constexpr std::array instruction_sets{InstructionSet{"scalar", HWY_SCALAR | HWY_EMU128},
                                             InstructionSet{"sse4", HWY_SSE4}, InstructionSet{"avx2", HWY_AVX2},
                                             InstructionSet{"avx512", HWY_AVX3}};

} // namespace farvox
