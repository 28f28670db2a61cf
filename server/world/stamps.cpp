#include "server/world/stamps.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {

Stamp stamp_difference(uint64_t salt, BlockPos pos, StateId before, StateId after) {
    const uint64_t across = (uint64_t{static_cast<uint32_t>(pos.x)} << 32U) | static_cast<uint32_t>(pos.z);
    const uint64_t place = mix_bits(across + salt) + (uint64_t{static_cast<uint16_t>(pos.y)} << 16U);
    return mix_bits(place + after) - mix_bits(place + before);
}

Stamps::Stamps(uint64_t salt, std::span<const ChunkStamp> saved) : salt_(salt) {
    stamps_.reserve(2 * saved.size());
    std::unordered_map<ColumnKey, Stamp, KeyHash> columns;
    for (const ChunkStamp& chunk : saved) {
        add({chunk.key.column(), chunk.key.y}, chunk.stamp);
        columns[chunk.key.column()] += chunk.stamp;
    }
    for (int level = 0; level <= max_level; ++level) {
        for (const auto& [column, stamp] : std::exchange(columns, {})) {
            add({column}, stamp);
            columns[column.parent()] += stamp;
        }
    }
}

Stamp Stamps::of(PieceKey key) const {
    const auto found = stamps_.find(key);
    return found == stamps_.end() ? 0 : found->second;
}

void Stamps::set(ChunkKey key, Stamp stamp, uint64_t commit) {
    change(key, stamp - of({key.column(), key.y}), commit);
}

void Stamps::change(ChunkKey key, Stamp difference, uint64_t commit) {
    const ColumnKey column = key.column();
    add({column, key.y}, difference);
    add({column}, difference);
    if (unpublished_.empty() || unpublished_.back().commit != commit || unpublished_.back().column != column) {
        unpublished_.push_back({commit, column, 0});
    }
    unpublished_.back().difference += difference;
}

std::vector<ColumnKey> Stamps::publish(uint64_t saved_commit) {
    std::vector<ColumnKey> changed;
    for (; !unpublished_.empty() && unpublished_.front().commit <= saved_commit; unpublished_.pop_front()) {
        for (int level = 1; level <= max_level; ++level) {
            changed.push_back(unpublished_.front().column.ancestor(level));
            add({changed.back()}, unpublished_.front().difference);
        }
    }
    std::ranges::sort(changed);
    changed.erase(std::ranges::unique(changed).begin(), changed.end());
    return changed;
}

void Stamps::add(PieceKey key, Stamp difference) {
    Stamp& stamp = stamps_[key];
    stamp += difference;
    if (stamp == 0) {
        stamps_.erase(key);
    }
}

} // namespace farvox::server
