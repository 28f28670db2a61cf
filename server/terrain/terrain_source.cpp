#include "server/terrain/terrain_source.hpp"

namespace farvox::server {

Column empty_column(ColumnKey key) {
    auto record = std::make_shared<ColumnRecord>();
    record->sky_height.fill(static_cast<int16_t>((limits::world_bottom >> key.level) - 1));
    return {key, std::move(record), lowest_chunk(key.level), {}};
}

} // namespace farvox::server
