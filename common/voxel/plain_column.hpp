// A far column for a client that knows nothing of far detail, and would take it for damage.
#pragma once

#include "common/base/bytes.hpp"

namespace farvox {

// Of what encode_column gave.
Bytes without_far_detail(ByteView column);

} // namespace farvox
