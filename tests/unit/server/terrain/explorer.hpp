// Looks at a generated world cell by cell, for tests.
#pragma once

#include "common/base/files.hpp"
#include "server/content/blocks.hpp"
#include "server/terrain/generator.hpp"

#include <map>

namespace farvox::server {

// What a world that was made by release 1.0 has.
inline TerrainFiles terrain_of_first_release() {
    TerrainFiles files;
    for (const std::string name : {"land.toml", "features.toml", "biomes.toml", "underground.toml"}) {
        files[name] = *read_file(FARVOX_FIXTURES "/terrain_of_1.0/" + name, limits::data_file_bytes);
    }
    return files;
}

// Today's land, with no places built on it.
inline TerrainFiles terrain_without_places() {
    TerrainFiles files = *load_terrain_files();
    std::erase_if(files, [](const auto& file) { return file.first.starts_with("places/"); });
    return files;
}

inline GeneratorPtr generator_of(const TerrainFiles& files, uint64_t seed) {
    static const RegistryPtr registry = *load_registry();
    return *Generator::create({.seed = seed, .files = files}, registry);
}

// Positions are in cells of the level.
class Explorer {
public:
    Explorer(GeneratorPtr generator, int level) : generator_(std::move(generator)), level_(level) {}

    const BlockState& at(BlockPos pos) { return (*generator_->registry())[state_at(pos)]; }

    StateId state_at(BlockPos pos) {
        Column& column = column_at(pos.x, pos.z);
        const int32_t y = pos.y >> chunk_shift;
        if (column.is_buried(y)) {
            column.put(y, generator_->chunk(column.key.chunk(y)));
        }
        return column.at(y, local_of(pos)).value_or(air);
    }

    // The highest cell that blocks the sky.
    BlockPos top(int32_t x, int32_t z) {
        return {x, column_at(x, z).record->sky_height[local_of({x, 0, z}).column_index()], z};
    }

    const std::string& biome(int32_t x, int32_t z) {
        return biomes_[column_at(x, z).record->biome[local_of({x, 0, z}).column_index()]].name;
    }

    // Calls `visit` with the top of each cell column in a square.
    template <typename Visit>
    void for_each_top(BlockPos centre, int radius, Visit visit) {
        for (int32_t z = centre.z - radius; z < centre.z + radius; ++z) {
            for (int32_t x = centre.x - radius; x < centre.x + radius; ++x) {
                visit(top(x, z));
            }
        }
    }

    // Up to `count` blocks, spread over the square around the origin, at whose cells `wanted` holds.
    template <typename Wanted>
    std::vector<BlockPos> find(int radius, size_t count, Wanted wanted) {
        std::vector<BlockPos> all;
        for_each_top({}, radius, [&](BlockPos pos) {
            if (wanted(pos)) {
                all.push_back({pos.x * (1 << level_), pos.y * (1 << level_), pos.z * (1 << level_)});
            }
        });
        std::vector<BlockPos> some;
        for (size_t index = 0; index < std::min(count, all.size()); ++index) {
            some.push_back(all[(2 * index + 1) * all.size() / (2 * std::min(count, all.size()))]);
        }
        return some;
    }

private:
    Column& column_at(int32_t x, int32_t z) {
        const ColumnKey key{level_, x >> chunk_shift, z >> chunk_shift};
        const auto found = columns_.find(key);
        return found != columns_.end() ? found->second : columns_.emplace(key, generator_->column(key)).first->second;
    }

    GeneratorPtr generator_;
    int level_;
    std::vector<Biome> biomes_ = generator_->biomes();
    std::map<ColumnKey, Column> columns_;
};

} // namespace farvox::server
