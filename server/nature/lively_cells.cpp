#include "server/nature/lively_cells.hpp"

#include "common/voxel/cuboid.hpp"
#include "server/world/cell_reader.hpp"
#include "server/world/edit_bounds.hpp"

#include <algorithm>

namespace farvox::server {

LivelyCells::LivelyCells(World& world, const NatureRules& rules, const ChunkChange& changed, TimePoint now) {
    const auto is_lively = [&](StateId state) { return rules[state].is_lively; };
    const BlockPos origin = changed.chunk.block();
    const Cuboid searched = bounds_of(changed.chunk, changed.edits).grown(1).clipped_to_world();

    // By y and z, with bit x; each counts from the cell before the chunk.
    std::array<std::array<uint64_t, chunk_size + 2>, chunk_size + 2> lively{};
    for (const ChunkKey key : searched.chunks()) {
        const ChunkPtr chunk = world.load_now(key, now) ? world.find(key.column())->saved.column.find(key.y) : nullptr;
        if (chunk && std::ranges::any_of(chunk->palette(), is_lively)) {
            const CellReader cells(chunk.get(), key == changed.chunk ? static_cast<size_t>(searched.volume()) : 0);
            const BlockPos first = key.block();
            const LocalPos shift{first.x - origin.x + 1, first.y - origin.y + 1, first.z - origin.z + 1};
            searched.for_each_cell(key, [&](LocalPos cell) {
                if (is_lively(cells[cell.index()])) {
                    lively[cell.y + shift.y][cell.z + shift.z] |= uint64_t{1}
                                                                  << static_cast<unsigned>(cell.x + shift.x);
                }
            });
        }
    }
    for (int y = -1; y <= chunk_size; ++y) {
        for (int z = -1; z <= chunk_size; ++z) {
            if (const uint64_t row = lively[y + 1][z + 1]; row != 0) {
                add_row(y, z, row);
            }
        }
    }
}

void LivelyCells::add_row(int y, int z, uint64_t lively) {
    is_empty_ = false;
    const auto widened = static_cast<uint32_t>(lively | lively >> 1U | lively >> 2U);
    for (int near_y = std::max(y - 1, 0); near_y <= std::min(y + 1, chunk_size - 1); ++near_y) {
        for (int near_z = std::max(z - 1, 0); near_z <= std::min(z + 1, chunk_size - 1); ++near_z) {
            rows_[near_y][near_z] |= widened;
        }
    }
}

} // namespace farvox::server
