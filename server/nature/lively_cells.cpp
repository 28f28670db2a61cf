#include "server/nature/lively_cells.hpp"

#include "common/voxel/cuboid.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

Cuboid bounds_of(const ChunkChange& changed) {
    LocalPos low{chunk_size, chunk_size, chunk_size};
    LocalPos high;
    for (const CellEdit& edit : changed.edits) {
        const LocalPos cell = LocalPos::from_index(edit.cell);
        low = {std::min(low.x, cell.x), std::min(low.y, cell.y), std::min(low.z, cell.z)};
        high = {std::max(high.x, cell.x), std::max(high.y, cell.y), std::max(high.z, cell.z)};
    }
    return {changed.chunk.block(low), changed.chunk.block(high)};
}

} // namespace

LivelyCells::LivelyCells(World& world, const NatureRules& rules, const ChunkChange& changed, TimePoint now) {
    const auto is_lively = [&](StateId state) { return rules[state].is_lively; };
    const BlockPos origin = changed.chunk.block();
    const Cuboid searched = bounds_of(changed).grown(1).clipped_to_world();

    // By y and z, with bit x; each counts from the cell before the chunk.
    std::array<std::array<uint64_t, chunk_size + 2>, chunk_size + 2> lively{};
    for (const ChunkKey key : searched.chunks()) {
        const ChunkPtr chunk = world.load_now(key, now) ? world.find(key.column())->saved.column.find(key.y) : nullptr;
        if (chunk && std::ranges::any_of(chunk->palette(), is_lively)) {
            searched.for_each_cell(key, [&](LocalPos cell) {
                const BlockPos pos = key.block(cell);
                lively[pos.y - origin.y + 1][pos.z - origin.z + 1] |= uint64_t{is_lively(chunk->at(cell))}
                                                                      << static_cast<unsigned>(pos.x - origin.x + 1);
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
    const auto widened = static_cast<uint32_t>(lively | lively >> 1U | lively >> 2U);
    for (int near_y = std::max(y - 1, 0); near_y <= std::min(y + 1, chunk_size - 1); ++near_y) {
        for (int near_z = std::max(z - 1, 0); near_z <= std::min(z + 1, chunk_size - 1); ++near_z) {
            rows_[near_y][near_z] |= widened;
        }
    }
}

} // namespace farvox::server
