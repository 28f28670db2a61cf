#include "client/scene/cave_ends.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

// A coarse cell may be solid where the blocks in it are not, as under a low roof.
constexpr int32_t margin_blocks = 2;

// The height below which the level that is shown at `pos` is solid all the way down. Nothing if none is shown.
std::optional<int32_t> coarse_ground(const ColumnTree& tree, BlockPos pos) {
    for (int level = 1; level <= max_level; ++level) {
        const ColumnNode* node = tree.find(column_of(pos, level));
        if (node != nullptr && !node->shown.empty()) {
            const LocalPos cell = local_of(pos, level);
            const Slab slab = node->meshes.slabs()[cell.z / tile_size * tiles_per_side + cell.x / tile_size];
            const bool is_ground = slab.bottom == Slab::bottomless;
            return (is_ground ? slab.top : (node->meshes.extent().first + 1) * chunk_size) * (1 << level);
        }
    }
    return std::nullopt;
}

void add_side(const ColumnTree& tree, const ColumnNode& node, int32_t y, Face side, std::vector<CaveEnd>& ends) {
    const auto& heights = node.column->record->sky_height;
    const bool runs_along_x = axis_of(side) == 2;
    const int across = step_of(side, axis_of(side)) < 0 ? 0 : chunk_size - 1;
    const auto cell_at = [&](int along) {
        return runs_along_x ? LocalPos{along, 0, across} : LocalPos{across, 0, along};
    };

    for (int first = 0; first < chunk_size; first += tile_size) {
        const BlockPos corner = node.key.chunk(y).block(cell_at(first));
        const std::optional<int32_t> beyond =
            coarse_ground(tree, {corner.x + step_of(side, 0), corner.y, corner.z + step_of(side, 2)});

        // With nothing beyond, only what is under all of the column's ground is surely no open air.
        int32_t ground = beyond ? *beyond : int32_t{*std::ranges::min_element(heights)};
        for (int along = first; along < first + tile_size; ++along) {
            ground = std::min<int32_t>(ground, heights[cell_at(along).column_index()]);
        }
        if (const int32_t height = std::min(ground - margin_blocks - corner.y, chunk_size); height > 0) {
            ends.push_back({corner, side, tile_size, height});
        }
    }
}

} // namespace

void add_cave_ends(const ColumnTree& tree, const ColumnNode& node, int32_t y, std::vector<CaveEnd>& ends) {
    for (const Face side : skirt_faces) {
        const ColumnNode* neighbour = node.beside(side);
        const bool is_edge = neighbour == nullptr || neighbour->shown.empty();
        if (is_edge && node.column && node.meshes.passages(y)[static_cast<size_t>(side)] != 0) {
            add_side(tree, node, y, side, ends);
        }
    }
}

} // namespace farvox::client
