#include "server/modding/light_probe.hpp"

#include <algorithm>
#include <bitset>

namespace farvox::server {

ProbedLight probe_light(const BlockSource& blocks, const World& world, BlockPos pos) {
    ProbedLight light;
    std::bitset<chunk_volume> is_listed; // the search spans less than a chunk, so no two cells share a bit
    is_listed.set(local_of(pos).index());
    std::vector<BlockPos> ring{pos};
    for (int distance = 0; max_light - distance > std::min(light.sky, light.blocks); ++distance) {
        for (const BlockPos cell : std::exchange(ring, {})) {
            ++light.cells_visited;
            const std::optional<StateId> state = blocks.block(cell);
            if (!state) {
                continue;
            }
            const BlockState& block = blocks.registry()[*state];
            light.blocks = std::max(light.blocks, std::max({block.light.r, block.light.g, block.light.b}) - distance);
            if (block.is_opaque_cube()) {
                continue;
            }
            if (light.sky < max_light - distance && cell.y > sky_height(blocks, world, cell).value_or(INT32_MIN)) {
                light.sky = max_light - distance;
            }
            for (const Face face : all_faces) {
                if (const int index = local_of(cell.beside(face)).index(); !is_listed[index]) {
                    is_listed.set(index);
                    ring.push_back(cell.beside(face));
                }
            }
        }
    }
    return light;
}

std::optional<int32_t> sky_height(const BlockSource& blocks, const World& world, BlockPos pos) {
    if (!blocks.block(pos)) {
        return std::nullopt;
    }
    const int32_t height = world.find(column_of(pos))->saved.column.record->sky_height[local_of(pos).column_index()];
    return height < limits::world_bottom ? std::nullopt : std::optional(height);
}

} // namespace farvox::server
