#include "server/terrain/terrain_source.hpp"

#include "server/terrain/places/places.hpp"

namespace farvox::server {

const Places& TerrainSource::places() const {
    static const Places none;
    return none;
}

Column empty_column(ColumnKey key) {
    auto record = std::make_shared<ColumnRecord>();
    record->sky_height.fill(static_cast<int16_t>((limits::world_bottom >> key.level) - 1));
    return {key, std::move(record), lowest_chunk(key.level), {}};
}

} // namespace farvox::server
