// Keeps what players have made of a column while an import changes the terrain under it.
#pragma once

#include "server/importing/column_assembler.hpp"

namespace farvox::server::importing {

// An edited chunk is stored whole, so it would hide the new terrain. Its cells that differ from the old terrain are the
// players', and so is a block whose data is not as an import left it. Those stay, and every other cell follows the new
// terrain. With `overwrite`, all do wherever the source reaches.
//
// Adds the edited chunks and the block data to `write`, and gives the number of cells that stay unlike the new terrain.
// `before` is in the form of ImportedSource::stored.
Result<uint64_t> merge_players_work(const ImportPlan& plan, const Column& before, const AssembledColumn& after,
                                    ImportedWrite& write);

} // namespace farvox::server::importing
