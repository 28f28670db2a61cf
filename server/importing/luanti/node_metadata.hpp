// The fields and inventories of a map block's nodes, of which signs' text and containers' items are kept.
#pragma once

#include "common/base/byte_io.hpp"
#include "server/importing/source_column.hpp"

namespace farvox::server::importing {

// The positions are within the block, and mirrored along Z. It counts the stacks that had metadata of their own.
Result<std::vector<SourceData>> read_node_metadata(ByteReader& in, size_t& marked_stacks);

} // namespace farvox::server::importing
