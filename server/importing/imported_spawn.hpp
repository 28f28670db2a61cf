// Where newcomers start in an imported world.
#pragma once

#include "server/importing/import_plan.hpp"
#include "server/importing/tile_report.hpp"

namespace farvox::server::importing {

// The source's spawn if one can stand there, and otherwise the dry ground under the open sky that is nearest to it.
// Without one, that is the source's origin if it lies well inside, or else its middle. `tiles` have been imported.
BlockPos find_imported_spawn(const ImportPlan& plan, std::vector<ColumnKey> tiles, const TileReport& report);

} // namespace farvox::server::importing
