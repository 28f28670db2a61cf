#include "server/tools/pregen.hpp"

#include "common/base/json_line.hpp"
#include "common/platform/process.hpp"
#include "common/voxel/column_codec.hpp"
#include "server/tools/open_world.hpp"
#include "server/tools/tasks.hpp"

#include <algorithm>
#include <atomic>

namespace farvox::server {
namespace {

// Each batch is one transaction, so an interruption loses little and leaves no column half stored.
constexpr int64_t batch_columns = 32;

// The chunks of level 0 that a box touches.
struct ChunkBox {
    ChunkKey min;
    ChunkKey max;

    int64_t width() const { return int64_t{max.x} - min.x + 1; }
    int64_t columns() const { return width() * (int64_t{max.z} - min.z + 1); }

    ColumnKey column(int64_t index) const {
        return {0, min.x + static_cast<int32_t>(index % width()), min.z + static_cast<int32_t>(index / width())};
    }
};

Result<ChunkBox> box_between(BlockPos from, BlockPos to) {
    for (const BlockPos corner : {from, to}) {
        if (!in_world(corner)) {
            return fail("{},{},{} is outside the world, where X and Z run from {} to {} and Y from {} to {}", corner.x,
                        corner.y, corner.z, -limits::world_radius_blocks, limits::world_radius_blocks - 1,
                        limits::world_bottom, limits::world_top);
        }
    }
    const ChunkBox box{chunk_of({std::min(from.x, to.x), std::min(from.y, to.y), std::min(from.z, to.z)}),
                       chunk_of({std::max(from.x, to.x), std::max(from.y, to.y), std::max(from.z, to.z)})};
    if (box.columns() > limits::pregen_columns) {
        return fail("the box covers {} columns of chunks, and terrain.db can hold {} at most; choose a smaller one",
                    box.columns(), limits::pregen_columns);
    }
    return box;
}

class Pregenerator {
public:
    Pregenerator(const WorldFolder& world, const ChunkBox& box)
        : generator_(*world.generator), store_(*world.terrain), box_(box), biome_count_(generator_.biomes().size()) {}

    Result<> run(int workers) {
        const int64_t batches = (box_.columns() + batch_columns - 1) / batch_columns;
        return run_tasks("Generating", batches, workers, [this](int64_t batch) { return run_batch(batch); });
    }

    int64_t generated_columns() const { return generated_; }

private:
    Result<> run_batch(int64_t batch) {
        std::vector<TerrainEntry> entries;
        for (int64_t index = batch * batch_columns; index < std::min((batch + 1) * batch_columns, box_.columns());
             ++index) {
            const ColumnKey key = box_.column(index);
            if (const std::optional<size_t> bytes = bytes_if_stored(key)) {
                bytes_ += *bytes;
                continue;
            }
            const Column column = generator_.column(key, {box_.min.y, box_.max.y});
            if (generator_.was_unreadable(key)) {
                continue;
            }
            for (TerrainEntry& entry : terrain_entries(column)) {
                bytes_ += bytes_on_disk(entry.blob);
                entries.push_back(std::move(entry));
            }
            ++generated_;
        }

        // Past its cap, terrain.db would drop the start of the box to make room for the end.
        if (const uint64_t capacity = store_.capacity_bytes(); bytes_ > capacity) {
            return fail(ErrorCode::disk_full,
                        "the box does not fit in terrain.db, which holds {} MiB{}; the server will generate the rest "
                        "when players come near",
                        capacity / limits::mib,
                        capacity < limits::terrain_store_bytes ? " on a disk with so little free room" : "");
        }
        return entries.empty() ? Result<>() : store_.put_now(entries);
    }

    // With its key, its place in the index and its share of half-empty pages.
    static size_t bytes_on_disk(const Bytes& blob) { return blob.size() + blob.size() / 8 + 64; }

    std::optional<size_t> bytes_if_stored(ColumnKey key) const {
        const std::optional<Bytes> blob = store_.get(terrain_key({key}), 0);
        if (!blob) {
            return std::nullopt;
        }
        const Result<Column> column = decode_column(key, *blob, {generator_.registry()->size(), biome_count_});
        if (!column) {
            return std::nullopt;
        }

        size_t bytes = bytes_on_disk(*blob);
        for (int32_t y = box_.min.y; y <= std::min(box_.max.y, column->floor - 1); ++y) {
            const std::optional<Bytes> buried = store_.get(terrain_key({key, y}), 0);
            if (!buried) {
                return std::nullopt;
            }
            bytes += bytes_on_disk(*buried);
        }
        return bytes;
    }

    const Generator& generator_;
    TerrainStore& store_;
    ChunkBox box_;
    size_t biome_count_;
    std::atomic<int64_t> generated_ = 0;
    std::atomic<size_t> bytes_ = 0;
};

} // namespace

Result<> run_pregen(const PregenOptions& options) {
    const TimePoint start = clock_now();
    const ChunkBox box = FARVOX_TRY(box_between(options.from, options.to));
    const std::unique_ptr<WorldFolder> world =
        FARVOX_TRY(open_world(options.folder, options.world, {.decodes_assets = false, .is_for_terrain = true}));

    // The program ends with this tool, and takes back the block states far sooner than their destructors would.
    [[maybe_unused]] static const auto* const kept = new RegistryPtr(world->blocks);

    Pregenerator pregenerator(*world, box);
    FARVOX_TRY(pregenerator.run(options.workers));

    const int64_t generated = pregenerator.generated_columns();
    const double seconds = to_seconds(clock_now() - start);
    if (options.json) {
        fmt::print("{}\n", json_line({{"columns", box.columns()},
                                      {"generated", generated},
                                      {"seconds", seconds},
                                      {"cpu_s", to_seconds(process_cpu_time())}}));
    } else {
        fmt::print("Generated {} of the box's {} columns of chunks in {:.1f} s; {} were stored already.\n", generated,
                   box.columns(), seconds, box.columns() - generated);
    }
    return {};
}

} // namespace farvox::server
