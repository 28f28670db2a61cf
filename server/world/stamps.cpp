#include "server/world/stamps.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

uint64_t hash_across(uint64_t salt, BlockPos pos) {
    return mix_bits(((uint64_t{static_cast<uint32_t>(pos.x)} << 32U) | static_cast<uint32_t>(pos.z)) + salt);
}

Stamp difference_at(uint64_t across, int32_t y, StateId before, StateId after) {
    const uint64_t place = across + (uint64_t{static_cast<uint16_t>(y)} << 16U);
    return mix_bits(place + after) - mix_bits(place + before);
}

} // namespace

Stamp stamp_difference(uint64_t salt, BlockPos pos, StateId before, StateId after) {
    return difference_at(hash_across(salt, pos), pos.y, before, after);
}

Stamp stamp_difference(uint64_t salt, ChunkKey key, std::span<const CellEdit> edits, std::span<const StateId> before) {
    Stamp sum = 0;
    if (edits.size() < chunk_area) {
        for (size_t n = 0; n < edits.size(); ++n) {
            sum += stamp_difference(salt, key.block(LocalPos::from_index(edits[n].cell)), before[n], edits[n].state);
        }
        return sum;
    }

    std::array<uint64_t, chunk_area> across; // NOLINT(*-member-init): filled next
    for (int index = 0; index < chunk_area; ++index) {
        across[index] = hash_across(salt, key.block(LocalPos::from_index(index)));
    }
    const int32_t bottom = key.block().y;
    for (size_t n = 0; n < edits.size(); ++n) {
        const auto [cell, state] = edits[n];
        sum += difference_at(across[cell % chunk_area], bottom + cell / chunk_area, before[n], state);
    }
    return sum;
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
