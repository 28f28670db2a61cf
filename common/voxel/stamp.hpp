// What validates a piece that outlives a run. docs/architecture.md says how it is made.
#pragma once

#include <cstdint>

namespace farvox {

// Identifies the edits under a piece by their content. A piece that nobody has changed has stamp 0.
using Stamp = uint64_t;

} // namespace farvox
