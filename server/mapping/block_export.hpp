// Reads the mapping backwards, to write our blocks in another game's names.
#pragma once

#include "server/mapping/block_likeness.hpp"
#include "server/mapping/mapping_tables.hpp"

namespace farvox::server {

// The foreign state that an import would turn into `id`, or else into the state that looks most like it.
ForeignState exported_state(StateId id, SourceGame game, const MappingTables& tables, const BlockRegistry& blocks,
                            const BlockLikeness& likeness);

} // namespace farvox::server
