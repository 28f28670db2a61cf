#include "server/terrain/sources/flat_source.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int32_t surface_chunk = -1;
constexpr int soil_blocks = 3;

} // namespace

FlatSource::FlatSource(const TerrainData& data) : rock_(share(Chunk(data.underground.rock))) {
    auto record = std::make_shared<ColumnRecord>();
    record->sky_height.fill(-1);
    record_ = std::move(record);

    const BiomeData& biome = data.biomes.front();
    const auto cells = std::make_unique<Cells>();
    for (int level = 0; level <= max_level; ++level) {
        const auto top = cells->end() - chunk_area;
        const auto soil = top - ptrdiff_t{soil_blocks >> level} * chunk_area;
        std::fill(cells->begin(), soil, data.underground.rock);
        std::fill(soil, top, biome.soil);
        std::fill(top, cells->end(), biome.top);
        surfaces_[level] = share(Chunk::from_cells(*cells));
    }
}

Column FlatSource::column(ColumnKey key, ChunkRange buried) const {
    Column column{key, record_, surface_chunk, {}};
    for (int32_t y = buried.bottom; y <= std::min(buried.top, surface_chunk - 1); ++y) {
        column.put(y, rock_);
    }
    column.put(surface_chunk, surfaces_[key.level]);
    return column;
}

ChunkPtr FlatSource::chunk(ChunkKey key) const {
    if (key.y > surface_chunk) {
        return share(Chunk(air));
    }
    return key.y == surface_chunk ? surfaces_[key.level] : rock_;
}

} // namespace farvox::server
