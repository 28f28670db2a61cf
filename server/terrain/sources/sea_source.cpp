#include "server/terrain/sources/sea_source.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

uint8_t first_sea_biome(const TerrainData& data) {
    const auto sea = std::ranges::find(data.biomes, Zone::sea, &BiomeData::zone);
    return static_cast<uint8_t>(sea == data.biomes.end() ? 0 : sea - data.biomes.begin());
}

} // namespace

StateId SeaSource::bed_of(const TerrainData& data) {
    return data.biomes[first_sea_biome(data)].bed;
}

SeaSource::SeaSource(const TerrainData& data, const BlockRegistry& blocks)
    : rock_(share(Chunk(data.underground.rock))) {
    const auto cells = std::make_unique<Cells>();
    for (int level = 0; level <= max_level; ++level) {
        const int bed_y = -std::max(depth_blocks >> level, 1) - 1;
        auto record = std::make_shared<ColumnRecord>();
        record->biome.fill(first_sea_biome(data));
        record->sky_height.fill(static_cast<int16_t>(blocks[data.water].blocks_sky ? -1 : bed_y));

        Column& made = columns_[level];
        made = {.record = std::move(record), .floor = bed_y >> chunk_shift};
        for (int32_t chunk_y = made.floor; chunk_y < 0; ++chunk_y) {
            for (int slice = 0; slice < chunk_size; ++slice) {
                const int y = chunk_y * chunk_size + slice;
                const StateId ground = y == bed_y ? bed_of(data) : data.underground.rock;
                std::fill_n(&(*cells)[LocalPos{0, slice, 0}.index()], chunk_area, y > bed_y ? data.water : ground);
            }
            made.put(chunk_y, share(Chunk::from_cells(*cells)));
        }
    }
}

Column SeaSource::column(ColumnKey key, ChunkRange buried) const {
    Column made = columns_[key.level];
    made.key = key;
    for (int32_t y = buried.bottom; y <= std::min(buried.top, made.floor - 1); ++y) {
        made.put(y, rock_);
    }
    return made;
}

ChunkPtr SeaSource::chunk(ChunkKey key) const {
    const Column& made = columns_[key.level];
    if (key.y >= 0) {
        return share(Chunk(air));
    }
    return key.y < made.floor ? rock_ : made.find(key.y);
}

} // namespace farvox::server
