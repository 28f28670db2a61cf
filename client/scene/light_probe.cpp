#include "client/scene/light_probe.hpp"
#include "client/scene/limits.hpp"

namespace farvox::client {
namespace {

// A flood runs on the frame's own thread, and takes a few tenths of a millisecond.
constexpr int floods_per_frame = 2;

PackedLight estimate(const Column& column, BlockPos pos) {
    const int depth = column.record->sky_height[local_of(pos).column_index()] + 1 - pos.y;
    return static_cast<PackedLight>(std::clamp(max_light - depth, 0, max_light));
}

} // namespace

void LightProbe::begin_frame() {
    ++frame_;
    floods_this_frame_ = 0;
}

void LightProbe::invalidate(ColumnKey column, ChunkSpan chunks) {
    for (Entry& entry : entries_) {
        entry.stale = entry.stale || (entry.key.column() == column && chunks.contains(entry.key.y));
    }
}

PackedLight LightProbe::light_at(const ColumnNode& node, BlockPos pos) {
    const ChunkKey key = chunk_of(pos);
    const bool may_flood = floods_this_frame_ < floods_per_frame;

    auto entry = std::ranges::find(entries_, key, &Entry::key);
    if (entry == entries_.end()) {
        // Taking an entry that is still in use would make its light flicker.
        entry = std::ranges::min_element(entries_, {}, &Entry::last_used);
        const bool is_taken = entry == entries_.end() || entry->last_used + 1 >= frame_;
        if (!may_flood || (is_taken && entries_.size() == limits::light_probe_chunks)) {
            return estimate(*node.column, pos);
        }
        entry = is_taken ? entries_.emplace(entries_.end()) : entry;
        entry->key = key;
        entry->stale = true;
    }

    if (entry->stale && may_flood) {
        const ColumnsAround around = node.columns_around();
        flood_.light(Neighbourhood(around, key.y, tables_), tables_, entry->field);
        entry->stale = false;
        ++floods_this_frame_;
    }
    entry->last_used = frame_;

    const LocalPos cell = local_of(pos);
    return entry->field[padded_index(cell.x, cell.y, cell.z)];
}

} // namespace farvox::client
