// Counts calls of operator new, in a program that links this module.
#pragma once

#include <cstdint>

namespace farvox {

// By the calling thread, since it began.
uint64_t allocations_so_far();

} // namespace farvox
