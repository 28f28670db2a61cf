#include "server/importing/shore.hpp"

#include "server/terrain/sources/sea_source.hpp"

#include <algorithm>

namespace farvox::server::importing {
namespace {

constexpr int shore_span = 3 * chunk_size;

// Distances in thirds of a block, so that a diagonal step is about its true length.
constexpr int straight_step = 3;
constexpr int diagonal_step = 4;

using ShoreGrid = std::array<int16_t, size_t{shore_span} * shore_span>;

// One sweep of a chamfer distance transform, from the first cell or from the last.
void sweep_depths(ShoreGrid& grid, int direction) {
    const int first = direction > 0 ? 1 : shore_span - 2;
    for (int z = first; z > 0 && z < shore_span - 1; z += direction) {
        for (int x = first; x > 0 && x < shore_span - 1; x += direction) {
            const int here = z * shore_span + x;
            const int behind = here - direction * shore_span;
            grid[here] = static_cast<int16_t>(
                std::min({int{grid[here]}, grid[here - direction] + straight_step, grid[behind] + straight_step,
                          grid[behind - 1] + diagonal_step, grid[behind + 1] + diagonal_step}));
        }
    }
}

// As the surroundings or an earlier shore have it: nothing but water and bed, down to the open sea's bed. Any other
// line is an earlier import's.
bool is_open_sea(const Column& column, LocalPos cell, StateId water, StateId bed) {
    for (cell.y = 0; cell.y < chunk_size; ++cell.y) {
        if (const std::optional<StateId> state = column.at(-1, cell); state != water && state != bed) {
            return false;
        }
    }
    return column.at(-2, {cell.x, chunk_size - 1, cell.z}) == bed;
}

} // namespace

WaterDepths water_depths(const AssembledColumn& assembled, const BlockRegistry& blocks) {
    WaterDepths depths;
    if (assembled.known_at_sea_level.none()) {
        return depths;
    }
    const auto cells = std::make_unique<Cells>();
    if (const ChunkPtr chunk = assembled.column.find(-1)) {
        chunk->unpack(*cells);
    }
    for (int index = 0; index < chunk_area; ++index) {
        const auto state_at = [&](int depth) -> const BlockState& {
            return blocks[(*cells)[(chunk_size - 1 - depth) * chunk_area + index]];
        };
        int depth = state_at(0).solid && state_at(1).is_wet() ? 1 : 0; // ice
        while (depth < SeaSource::depth_blocks && state_at(depth).is_wet()) {
            ++depth;
        }
        if (assembled.known_at_sea_level[index]) {
            depths[index] = static_cast<uint8_t>(depth);
        }
    }
    return depths;
}

// The bed is as deep as the source's ground beside it, and a block deeper for each step away.
std::vector<CellEdit> shore_edits(const std::array<const WaterDepths*, 9>& around, const Column& column, StateId water,
                                  StateId bed) {
    constexpr int open_sea = SeaSource::depth_blocks * straight_step;
    ShoreGrid grid{};
    for (int index = 0; index < std::ssize(grid); ++index) {
        const int x = index % shore_span;
        const int z = index / shore_span;
        const WaterDepths& depths = *around[z / chunk_size * 3 + x / chunk_size];
        const std::optional<uint8_t> depth = depths[LocalPos{x % chunk_size, 0, z % chunk_size}.column_index()];
        grid[index] = static_cast<int16_t>(depth ? (*depth - 1) * straight_step : open_sea);
    }
    sweep_depths(grid, 1);
    sweep_depths(grid, -1);

    std::vector<CellEdit> edits;
    const ChunkPtr sea = column.find(-1);
    for (int index = 0; sea && index < chunk_area; ++index) {
        LocalPos cell = LocalPos::from_index(index);
        const int depth = grid[(cell.z + chunk_size) * shore_span + cell.x + chunk_size] / straight_step;
        if ((*around[4])[index] || depth >= chunk_size || !is_open_sea(column, cell, water, bed)) {
            continue;
        }
        for (; cell.y < chunk_size - depth; ++cell.y) {
            if (sea->at(cell) == water) {
                edits.push_back({static_cast<uint16_t>(cell.index()), bed});
            }
        }
    }
    return edits;
}

} // namespace farvox::server::importing
