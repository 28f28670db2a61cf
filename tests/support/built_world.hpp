// A flat or void world with boxes of blocks in it, at every level. Far levels come through the Coarsener, as builds do.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "common/voxel/sky_height.hpp"
#include "server/terrain/far/coarsener.hpp"
#include "server/terrain/generator.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <vector>

namespace farvox {

class BuiltWorld {
public:
    explicit BuiltWorld(server::TerrainType type = server::TerrainType::flat) : generator_(generator_of(type)) {}

    const server::Generator& generator() const { return *generator_; }
    StateId state(std::string_view text) const { return *generator_->registry()->parse(text); }

    // Both corners are included.
    BuiltWorld& fill(BlockPos low, BlockPos high, std::string_view text) {
        boxes_.emplace_back(Cuboid{low, high}, state(text));
        return *this;
    }

    Column column(ColumnKey key) const {
        Column column = generator_->column(key);
        if (key.level == 0) {
            for (const auto& [box, filling] : boxes_) {
                paint(box, filling, column);
            }
            return column;
        }
        server::FarLines lines;
        for (const ColumnKey child : key.children()) {
            if (is_built_on(child)) {
                server::Coarsener(*generator_->registry()).add(this->column(child), lines);
            }
        }
        return server::with_lines(column, lines, *generator_->registry());
    }

private:
    static server::GeneratorPtr generator_of(server::TerrainType type) {
        static std::map<server::TerrainType, server::GeneratorPtr> made;
        return made.contains(type) ? made[type] : made[type] = *server::load_generator(1, type);
    }

    bool is_built_on(ColumnKey key) const {
        const Cuboid under{{key.first_block_x(), limits::world_bottom, key.first_block_z()},
                           {key.first_block_x() + key.width_blocks() - 1, limits::world_top,
                            key.first_block_z() + key.width_blocks() - 1}};
        return std::ranges::any_of(boxes_, [&](const auto& box) { return box.first.overlaps(under); });
    }

    void paint(const Cuboid& box, StateId filling, Column& column) const {
        for (const ChunkKey key : box.chunks()) {
            if (key.column() == column.key) {
                std::vector<CellEdit> edits;
                box.for_each_cell(key, [&](LocalPos cell) {
                    edits.push_back({static_cast<uint16_t>(cell.index()), filling});
                });
                column.edit(key.y, edits);
                update_sky(column, key.y, edits, *generator_->registry());
            }
        }
    }

    server::GeneratorPtr generator_;
    std::vector<std::pair<Cuboid, StateId>> boxes_;
};

} // namespace farvox
