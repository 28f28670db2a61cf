#include "client/scene/change_reach.hpp"

#include "client/mesh/light_field.hpp"

namespace farvox {
namespace {

constexpr int last = chunk_size - 1;

// Cells of one column: X and Z within it, Y from the world's origin. Both corners are included.
struct CellBox {
    Offset low;
    Offset high;
};

class ReachBuilder {
public:
    explicit ReachBuilder(int level) : cells_(level == 0 ? light_reach : 1) {}

    void add(const CellBox& box) {
        const ChunkSpan chunks{(box.low.y - cells_) >> chunk_shift, (box.high.y + cells_) >> chunk_shift};
        for (int dz = (box.low.z - cells_) >> chunk_shift; dz <= (box.high.z + cells_) >> chunk_shift; ++dz) {
            for (int dx = (box.low.x - cells_) >> chunk_shift; dx <= (box.high.x + cells_) >> chunk_shift; ++dx) {
                reach_[ColumnsAround::place(dx, dz)].add(chunks);
            }
        }
    }

    const Reach& reach() const { return reach_; }

private:
    int cells_;
    Reach reach_{};
};

void add_sky_changes(const ColumnRecord& before, const ColumnRecord& after, ReachBuilder& builder) {
    for (int index = 0; index < chunk_area; ++index) {
        const auto [low, high] = std::minmax(before.sky_height[index], after.sky_height[index]);
        if (low != high) {
            // Open sea lights its water all the way down.
            const int bottom = low == sea_top || high == sea_top ? limits::world_bottom : low;
            const LocalPos cell = LocalPos::from_index(index);
            builder.add({{cell.x, bottom, cell.z}, {cell.x, high, cell.z}});
        }
    }
}

void add_chunk_change(const Column& before, const ColumnChange& change, int32_t y, ReachBuilder& builder) {
    const ChunkPtr old_chunk = before.find(y);
    const ChunkPtr new_chunk = change.column->find(y);
    if (old_chunk == new_chunk || (old_chunk && new_chunk && *old_chunk == *new_chunk)) {
        return;
    }

    bool explained = false;
    if (change.key.level == 0 && !before.is_buried(y) && !change.column->is_buried(y)) {
        for (const BlockPos pos : change.edited) {
            if (chunk_of(pos).y == y) {
                const Offset cell{local_of(pos).x, pos.y, local_of(pos).z};
                builder.add({cell, cell});
                explained = true;
            }
        }
    }
    if (!explained) {
        builder.add({{0, y * chunk_size, 0}, {last, y * chunk_size + last, last}});
    }
}

} // namespace

Reach reach_of(const Column* before, const ColumnChange& change) {
    const Column& after = *change.column;
    if (before == nullptr || before->floor != after.floor || before->record->biome != after.record->biome) {
        Reach everything;
        everything.fill(ChunkSpan::all());
        return everything;
    }

    ReachBuilder builder(change.key.level);
    if (before->record != after.record) {
        add_sky_changes(*before->record, *after.record, builder);
    }
    for (const PlacedChunk& chunk : after.chunks) {
        add_chunk_change(*before, change, chunk.y, builder);
    }
    for (const PlacedChunk& chunk : before->chunks) {
        if (!after.find(chunk.y)) {
            add_chunk_change(*before, change, chunk.y, builder);
        }
    }
    return builder.reach();
}

} // namespace farvox
