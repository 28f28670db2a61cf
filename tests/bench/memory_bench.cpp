// What the heap holds for each loaded block of real terrain, records and the allocator's own overhead included.
#include "server/terrain/generator.hpp"
#include "tests/bench/benchmarks.hpp"

#include <malloc.h>

namespace farvox {
namespace {

// 480 by 480 blocks around the spawn, from y = -128 to 127.
constexpr int width_columns = 15;
constexpr int32_t bottom_chunk = -4;
constexpr int32_t top_chunk = 3;

constexpr size_t worlds_wanted = 5;
constexpr uint64_t seeds_to_try = 50;
constexpr double least_solid_share = 0.4;

constexpr double blocks_per_world =
    double{chunk_volume} * width_columns * width_columns * (top_chunk - bottom_chunk + 1);

size_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

// A copy that shares nothing, as a client's has after decoding.
ColumnPtr load_column(const Generator& generator, ColumnKey key) {
    const Column source = generator.column_with_buried(key, bottom_chunk, top_chunk);
    Column column{.key = key, .record = std::make_shared<const ColumnRecord>(*source.record), .floor = source.floor};
    for (const auto& [y, chunk] : source.chunks) {
        if (y >= bottom_chunk && y <= top_chunk) {
            column.put(y, share(*chunk));
        }
    }
    return share(std::move(column));
}

double solid_share(const std::vector<ColumnPtr>& columns, const BlockRegistry& registry) {
    const auto cells = std::make_unique<Cells>();
    double solid = 0;
    for (const ColumnPtr& column : columns) {
        for (const PlacedChunk& placed : column->chunks) {
            placed.chunk->unpack(*cells);
            solid += static_cast<double>(std::ranges::count_if(*cells, [&](StateId id) { return registry[id].solid; }));
        }
    }
    return solid / blocks_per_world;
}

} // namespace

Result<Report> bench_memory(const BenchOptions& options) {
    std::vector<double> seeds;
    std::vector<double> shares;
    std::vector<double> bytes_per_block;
    for (uint64_t seed = options.seed; seeds.size() < worlds_wanted; ++seed) {
        if (seed - options.seed == seeds_to_try) {
            return fail("fewer than {} of {} seeds are 40% solid around the spawn", worlds_wanted, seeds_to_try);
        }
        const Result<GeneratorPtr> generator = load_generator(seed);
        FARVOX_TRY(generator);

        const ColumnKey spawn = column_of((*generator)->spawn());
        std::vector<ColumnPtr> columns;
        for (int n = 0; n < width_columns * width_columns; ++n) {
            const ColumnKey key{0, spawn.x + n % width_columns - width_columns / 2,
                                spawn.z + n / width_columns - width_columns / 2};
            columns.push_back(load_column(**generator, key));
        }
        const double share = solid_share(columns, *(*generator)->registry());

        // What is given back is what they held, whatever the generator keeps for itself.
        const size_t loaded = heap_bytes();
        columns = std::vector<ColumnPtr>();
        const size_t held = loaded - heap_bytes();
        if (held == 0) {
            return fail("the allocator in use does not report its heap");
        }
        if (share >= least_solid_share) {
            seeds.push_back(static_cast<double>(seed));
            shares.push_back(share);
            bytes_per_block.push_back(static_cast<double>(held) / blocks_per_world);
        }
    }

    Report report;
    report.add("seeds", seeds);
    report.add("solid_share_by_seed", shares);
    report.add("bytes_per_block_by_seed", bytes_per_block);
    report.add("bytes_per_block", median(bytes_per_block));
    return report;
}

} // namespace farvox
