#include "client/core/pending_edits.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

constexpr size_t first_slot_count = 16;

uint32_t cell_in_column(BlockPos pos) {
    return static_cast<uint32_t>((pos.y - limits::world_bottom) * chunk_area + local_of(pos).column_index());
}

} // namespace

std::optional<StateId> PendingEdits::find(BlockPos pos) const {
    if (count_ == 0) {
        return std::nullopt;
    }
    const Slot& slot = slots_[place_of(cell_in_column(pos))];
    return slot.cell == no_cell ? std::nullopt : std::optional(slot.state);
}

void PendingEdits::set(BlockPos pos, StateId state) {
    if (2 * (count_ + 1) > slots_.size()) {
        grow();
    }
    Slot& slot = slots_[place_of(cell_in_column(pos))];
    count_ += slot.cell == no_cell ? 1 : 0;
    slot = {cell_in_column(pos), state};
}

std::vector<BlockPos> PendingEdits::pack_into(Column& column) const {
    std::vector<Slot> slots = slots_;
    std::erase_if(slots, [](const Slot& slot) { return slot.cell == no_cell; });
    std::ranges::sort(slots, {}, &Slot::cell);

    std::vector<BlockPos> edited;
    std::vector<CellEdit> edits;
    for (auto slot = slots.begin(); slot != slots.end(); edits.clear()) {
        const uint32_t from_bottom = slot->cell / chunk_volume;
        const ChunkKey key = column.key.chunk(lowest_chunk(0) + static_cast<int32_t>(from_bottom));
        for (; slot != slots.end() && slot->cell / chunk_volume == from_bottom; ++slot) {
            edits.push_back({static_cast<uint16_t>(slot->cell % chunk_volume), slot->state});
            edited.push_back(key.block(LocalPos::from_index(edits.back().cell)));
        }
        column.edit(key.y, edits);
    }

    if (!sky_.empty()) {
        ColumnRecord record = *column.record;
        for (const SkyChange& sky : sky_) {
            record.sky_height[sky.column_index] = sky.height;
        }
        column.record = std::make_shared<const ColumnRecord>(record);
    }
    return edited;
}

// The slot that holds the cell, or the free one where it belongs.
size_t PendingEdits::place_of(uint32_t cell) const {
    const size_t mask = slots_.size() - 1;
    size_t place = mix_bits(cell) & mask;
    while (slots_[place].cell != cell && slots_[place].cell != no_cell) {
        place = (place + 1) & mask;
    }
    return place;
}

void PendingEdits::grow() {
    const size_t count = std::max(first_slot_count, 2 * slots_.size());
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(count))) {
        if (slot.cell != no_cell) {
            slots_[place_of(slot.cell)] = slot;
        }
    }
}

} // namespace farvox::client
