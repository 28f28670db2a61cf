#include "client/bot/surroundings.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

template <typename Key>
struct Ranked {
    int64_t distance_squared = 0;
    Key key;

    auto operator<=>(const Ranked&) const = default;
};

int64_t distance_squared(BlockPos from, BlockPos to) {
    const auto squared = [](int64_t difference) { return difference * difference; };
    return squared(int64_t{to.x} - from.x) + squared(int64_t{to.y} - from.y) + squared(int64_t{to.z} - from.z);
}

BlockPos nearest_in(ChunkKey key, BlockPos pos) {
    const BlockPos low = key.block();
    const auto clamp = [](int32_t value, int32_t first) { return std::clamp(value, first, first + chunk_size - 1); };
    return {clamp(pos.x, low.x), clamp(pos.y, low.y), clamp(pos.z, low.z)};
}

} // namespace

Surroundings::Surroundings(const WorldCopy& world) : registry_(world.catalogue().blocks) {
    copy_columns(world);
}

void Surroundings::update(const WorldCopy& world, BlockPos centre, int32_t radius) {
    const View around{centre};
    std::erase_if(columns_, [&](const auto& entry) { return around.distance_to(entry.first) > radius; });
    copy_columns(world);
    last_key_ = {.level = -1};
}

void Surroundings::copy_columns(const WorldCopy& world) {
    barriers_.assign(world.barriers().begin(), world.barriers().end());
    for (const ColumnPtr& column : world.columns()) {
        if (column->key.level == 0) {
            columns_.insert_or_assign(column->key, column);
        }
    }
}

const Chunk* Surroundings::chunk(ChunkKey key) const {
    const auto found = columns_.find(key.column());
    if (found == columns_.end() || !in_world(key) || found->second->is_buried(key.y)) {
        return nullptr;
    }
    const ChunkPtr stored = found->second->find(key.y);
    return stored ? stored.get() : &air_;
}

std::optional<StateId> Surroundings::block(BlockPos pos) const {
    if (const ChunkKey key = chunk_of(pos); key != last_key_) {
        last_key_ = key;
        last_chunk_ = chunk(key);
    }
    return last_chunk_ != nullptr ? std::optional(last_chunk_->at(local_of(pos))) : std::nullopt;
}

std::optional<int32_t> Surroundings::sky_height(BlockPos pos) const {
    const auto found = columns_.find(column_of(pos));
    if (found == columns_.end()) {
        return std::nullopt;
    }
    return found->second->record->sky_height[local_of(pos).column_index()];
}

std::vector<BlockPos> Surroundings::find(const std::vector<bool>& wanted, BlockPos centre, int32_t radius,
                                         size_t limit) const {
    int64_t farthest = int64_t{radius} * radius;
    std::vector<Ranked<ChunkKey>> candidates;
    for (const auto& [column_key, column] : columns_) {
        for (int32_t y = lowest_chunk(0); y <= highest_chunk(0); ++y) {
            const ChunkKey key = column_key.chunk(y);
            const int64_t distance = distance_squared(centre, nearest_in(key, centre));
            const Chunk* loaded = distance <= farthest ? chunk(key) : nullptr;
            if (loaded != nullptr && std::ranges::any_of(loaded->palette(), [&](StateId id) { return wanted[id]; })) {
                candidates.push_back({distance, key});
            }
        }
    }
    std::sort(candidates.begin(), candidates.end());

    std::vector<Ranked<BlockPos>> found;
    const auto cells = std::make_unique<Cells>();
    for (const auto& [distance, key] : candidates) {
        if (distance > farthest || limit == 0) {
            break;
        }
        chunk(key)->unpack(*cells);
        for (int index = 0; index < chunk_volume; ++index) {
            const BlockPos pos = key.block(LocalPos::from_index(index));
            if (wanted[(*cells)[index]] && distance_squared(centre, pos) <= farthest) {
                found.push_back({distance_squared(centre, pos), pos});
            }
        }
        if (found.size() >= limit) {
            std::nth_element(found.begin(), found.begin() + static_cast<ptrdiff_t>(limit - 1), found.end());
            found.resize(limit);
            farthest = found.back().distance_squared;
        }
    }

    std::sort(found.begin(), found.end());
    std::vector<BlockPos> nearest(found.size());
    std::ranges::transform(found, nearest.begin(), &Ranked<BlockPos>::key);
    return nearest;
}

void Surroundings::copy_box(BlockPos low, BlockPos high, std::span<StateId> states) const {
    const size_t y_stride = high.z - low.z + 1;
    const size_t x_stride = (high.y - low.y + 1) * y_stride;
    const auto cells = std::make_unique<Cells>();

    const auto copy_chunk = [&](ChunkKey key) {
        const BlockPos first = nearest_in(key, low);
        const BlockPos last = nearest_in(key, high);
        for (int32_t x = first.x; x <= last.x; ++x) {
            for (int32_t y = first.y; y <= last.y; ++y) {
                const size_t row = (x - low.x) * x_stride + (y - low.y) * y_stride;
                for (int32_t z = first.z; z <= last.z; ++z) {
                    states[row + (z - low.z)] = (*cells)[local_of({x, y, z}).index()];
                }
            }
        }
    };

    const ChunkKey first = chunk_of(low);
    const ChunkKey last = chunk_of(high);
    for (ChunkKey key = first; key.x <= last.x; ++key.x) {
        for (key.z = first.z; key.z <= last.z; ++key.z) {
            for (key.y = first.y; key.y <= last.y; ++key.y) {
                if (const Chunk* loaded = chunk(key)) {
                    loaded->unpack(*cells);
                    copy_chunk(key);
                }
            }
        }
    }
}

} // namespace farvox::bot
