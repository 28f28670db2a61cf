#include "server/terrain/sources/noise_source.hpp"

#include "server/terrain/column_maker.hpp"
#include "server/terrain/land/spawn.hpp"

namespace farvox::server {

NoiseSource::NoiseSource(uint64_t seed, const TerrainData& data, RegistryPtr registry)
    : terrain_{.seed = seed,
               .registry = std::move(registry),
               .data = data,
               .landscape = Landscape(seed, data),
               .caves = Caves(seed, data.underground),
               .features = FeatureModelCache(seed, data.features)} {
    terrain_.places = std::make_shared<const placing::Atlas>(terrain_.landscape, terrain_.data, *terrain_.registry);
    for (const BlockState& state : terrain_.registry->states()) {
        terrain_.blocks_sky.push_back(state.blocks_sky ? 1 : 0);
    }
}

Column NoiseSource::column(ColumnKey key, ChunkRange buried) const {
    ColumnMaker maker(terrain_, key);
    Column column = maker.column();
    for (int32_t y = std::min(buried.top, column.floor - 1); y >= buried.bottom; --y) {
        column.put(y, maker.chunk(y));
    }
    return column;
}

ChunkPtr NoiseSource::chunk(ChunkKey key) const {
    return ColumnMaker(terrain_, key.column()).chunk(key.y);
}

BlockPos NoiseSource::spawn() const {
    return find_spawn(terrain_);
}

const Places& NoiseSource::places() const {
    return *terrain_.places;
}

} // namespace farvox::server
