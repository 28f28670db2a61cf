#include "server/exporting/world_box.hpp"

#include "server/exporting/limits.hpp"
#include "server/tools/tasks.hpp"
#include "server/world/generated_loot.hpp"

#include <algorithm>
#include <mutex>

namespace farvox::server {
namespace {

// Any number of threads may each copy another column.
class BoxCopier {
public:
    BoxCopier(const WorldFolder& world, const Cuboid& bounds, WorldBox& box)
        : world_(world), loot_(world, *world.source), bounds_(bounds), box_(box) {}

    Result<> copy(ColumnKey key) {
        SavedColumn saved = FARVOX_TRY(world_.source->column(key));
        for (int32_t y = chunk_of(bounds_.low).y; y <= chunk_of(bounds_.high).y; ++y) {
            if (std::ranges::count(saved.damaged, y) > 0) {
                const BlockPos first = key.chunk(y).block();
                return fail(
                    ErrorCode::damaged,
                    "the chunk at {} {} {} is damaged; rebuild it with restorechunk, or export a box without it",
                    first.x, first.y, first.z);
            }
            world_.source->unbury(saved.column, y);
            if (const ChunkPtr chunk = saved.column.find(y)) {
                copy_cells(key.chunk(y), *chunk);
            }
        }
        copy_biomes(saved.column);

        std::vector<PlacedBlockData> stored = FARVOX_TRY(world_.store->load_block_data(key.x, key.z));
        std::vector<PlacedBlockData> rows = with_loot(std::move(stored), loot_.in(saved.column));
        const std::scoped_lock lock(data_mutex_);
        for (PlacedBlockData& row : rows) {
            if (bounds_.contains(row.position)) {
                box_.data.emplace(index_of(row.position), std::move(row.data));
            }
        }
        return {};
    }

private:
    uint32_t index_of(BlockPos pos) const {
        return box_.index_of({pos.x - bounds_.low.x, pos.y - bounds_.low.y, pos.z - bounds_.low.z});
    }

    void copy_cells(ChunkKey key, const Chunk& chunk) {
        Cells cells;
        chunk.unpack(cells);
        bounds_.for_each_cell(key, [&](LocalPos cell) { box_.cells[index_of(key.block(cell))] = cells[cell.index()]; });
    }

    void copy_biomes(const Column& column) {
        const Cuboid layer{bounds_.low, {bounds_.high.x, bounds_.low.y, bounds_.high.z}};
        const ChunkKey key = column.key.chunk(chunk_of(bounds_.low).y);
        layer.for_each_cell(key, [&](LocalPos cell) {
            box_.biomes[index_of(key.block(cell))] = column.record->biome[cell.column_index()];
        });
    }

    const WorldFolder& world_;
    GeneratedLoot loot_;
    Cuboid bounds_;
    WorldBox& box_;
    std::mutex data_mutex_;
};

} // namespace

Result<Cuboid> box_to_export(BlockPos corner, BlockPos other_corner) {
    FARVOX_TRY(check_in_world(corner));
    FARVOX_TRY(check_in_world(other_corner));
    const Cuboid bounds = Cuboid::around(corner, other_corner);
    const BoxSize size = bounds.size();
    if (std::max(size.x, size.z) > limits::export_side_blocks || bounds.volume() > limits::export_cells) {
        return fail(ErrorCode::bad_input,
                    "the box is {} by {} by {} blocks, and the limits are {} in all and {} along a side; export it in "
                    "parts",
                    size.x, size.y, size.z, limits::export_cells, limits::export_side_blocks);
    }
    return bounds;
}

Result<WorldBox> copy_world_box(const WorldFolder& world, const Cuboid& bounds, int workers) {
    WorldBox box{.size = bounds.size()};
    box.cells.resize(static_cast<size_t>(bounds.volume()), air);
    box.biomes.resize(box.cells.size() / static_cast<size_t>(box.size.y));

    const ColumnKey first = column_of(bounds.low);
    const ColumnKey last = column_of(bounds.high);
    const int64_t width = last.x - first.x + 1;
    BoxCopier copier(world, bounds, box);
    const auto copy = [&](int64_t index) {
        return copier.copy(
            {0, first.x + static_cast<int32_t>(index % width), first.z + static_cast<int32_t>(index / width)});
    };
    FARVOX_TRY(run_tasks("Reading", width * (last.z - first.z + 1), workers, copy));
    return box;
}

} // namespace farvox::server
