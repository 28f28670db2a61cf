#include "server/terrain/sources/noise_source.hpp"

#include "server/terrain/column_maker.hpp"
#include "server/terrain/land/spawn.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// The columns whose buried chunks one player's view has, at 90 KiB each.
constexpr size_t kept_column_makers = 24;

} // namespace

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

NoiseSource::~NoiseSource() = default;

Column NoiseSource::column(ColumnKey key, ChunkRange buried) const {
    if (key.level == 0 && buried.top < buried.bottom) {
        auto maker = std::make_unique<ColumnMaker>(terrain_, key);
        Column column = maker->column();
        keep_maker(key, std::move(maker));
        return column;
    }
    ColumnMaker maker(terrain_, key);
    Column column = maker.column();
    for (int32_t y = std::min(buried.top, column.floor - 1); y >= buried.bottom; --y) {
        column.put(y, maker.chunk(y));
    }
    return column;
}

ChunkPtr NoiseSource::chunk(ChunkKey key) const {
    std::unique_ptr<ColumnMaker> maker = take_maker(key.column());
    ChunkPtr chunk = maker->chunk(key.y);
    keep_maker(key.column(), std::move(maker));
    return chunk;
}

std::unique_ptr<ColumnMaker> NoiseSource::take_maker(ColumnKey key) const {
    std::unique_lock lock(mutex_);
    if (const auto kept = std::ranges::find(makers_, key, &KeptMaker::key); kept != makers_.end()) {
        std::unique_ptr<ColumnMaker> maker = std::move(kept->maker);
        makers_.erase(kept);
        return maker;
    }
    lock.unlock();
    return std::make_unique<ColumnMaker>(terrain_, key);
}

void NoiseSource::keep_maker(ColumnKey key, std::unique_ptr<ColumnMaker> maker) const {
    const std::scoped_lock lock(mutex_);
    if (makers_.size() == kept_column_makers) {
        makers_.erase(makers_.begin());
    }
    makers_.push_back({key, std::move(maker)});
}

BlockPos NoiseSource::spawn() const {
    return find_spawn(terrain_);
}

const Places& NoiseSource::places() const {
    return *terrain_.places;
}

} // namespace farvox::server
