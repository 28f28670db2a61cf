// Times each stage from noise to terrain.db beside its limit, with each instruction set, and on one and two threads.

#include "common/base/temporary_folder.hpp"
#include "common/voxel/column_codec.hpp"
#include "server/terrain/noise/noise.hpp"
#include "server/terrain/noise/simplex.hpp"
#include "server/world/terrain_cache.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/instruction_sets.hpp"
#include "tests/bench/spawn_box.hpp"

#include <atomic>
#include <thread>

namespace farvox {

using namespace server;

namespace {

template <typename Measure>
double median_of_five(Measure measure) {
    std::vector<double> samples(5);
    std::ranges::generate(samples, measure);
    return median(std::move(samples));
}

class GenerateBench {
public:
    explicit GenerateBench(GeneratorPtr generator)
        : generator_(std::move(generator)), middle_(column_of(generator_->spawn())) {}

    Result<Report> run() {
        const NoiseSamples before = noise_samples_so_far();
        columns_ = generate(1);
        samples_ = {noise_samples_so_far().flat - before.flat, noise_samples_so_far().solid - before.solid};
        entries_ = encode(columns_);
        report_.add("noise_samples_per_block", static_cast<double>(samples_.flat + samples_.solid) / spawn_box::blocks);

        FARVOX_TRY(time_instruction_sets());
        FARVOX_TRY(time_encoding());
        FARVOX_TRY(time_storing());
        FARVOX_TRY(time_threads());
        return report_;
    }

private:
    std::vector<Column> generate(int threads, size_t boxes = 1) const {
        std::vector<Column> columns(boxes * spawn_box::columns);
        std::atomic<int> next = 0;
        const auto work = [&] {
            for (int n = next++; n < std::ssize(columns); n = next++) {
                columns[n] =
                    generator_->column(spawn_box::column(middle_, n), {spawn_box::bottom_chunk, spawn_box::top_chunk});
            }
        };
        std::vector<std::jthread> others;
        for (int thread = 1; thread < threads; ++thread) {
            others.emplace_back(work);
        }
        work();
        others.clear();
        return columns;
    }

    static std::vector<TerrainEntry> encode(const std::vector<Column>& columns) {
        std::vector<TerrainEntry> entries;
        for (const Column& column : columns) {
            std::ranges::move(terrain_entries(column), std::back_inserter(entries));
        }
        return entries;
    }

    bool is_same_terrain(const std::vector<Column>& columns) const {
        return std::ranges::equal(encode(columns), entries_, {}, &TerrainEntry::blob, &TerrainEntry::blob);
    }

    // Of one octave, over a batch that stays in the cache, as the generator's do.
    template <typename Sampler>
    static double samples_per_second(const Sampler& noise) {
        Points points = Points::grid(0, 0, 3, chunk_size);
        points.y = points.x;
        points.pad();
        return static_cast<double>(points.size()) /
               median_of_five([&] { return cpu_seconds([&] { return noise(points); }); });
    }

    // The limit is the speed that generating would have if it did nothing but its noise.
    Result<> time_instruction_sets() {
        const int64_t supported = hwy::SupportedTargets();
        for (const auto& [name, targets] : instruction_sets) {
            if ((supported & targets) == 0) {
                continue;
            }
            hwy::SetSupportedTargetsForTest(targets);
            const double flat_rate = samples_per_second(Noise(1, {100}));
            const double solid_rate = samples_per_second(NoiseVolume(1, {100}, 1));
            std::vector<Column> columns;
            const double seconds = median_of_five([&] { return cpu_seconds([&] { columns = generate(1); }); });
            hwy::SetSupportedTargetsForTest(0);
            if (!is_same_terrain(columns)) {
                return fail("the terrain differs with {}", name);
            }

            const double noise_seconds =
                static_cast<double>(samples_.flat) / flat_rate + static_cast<double>(samples_.solid) / solid_rate;
            report_.add(fmt::format("{}_noise_2d_per_s", name), flat_rate);
            report_.add(fmt::format("{}_noise_3d_per_s", name), solid_rate);
            report_.add(fmt::format("{}_blocks_per_s", name), spawn_box::blocks / seconds);
            report_.add(fmt::format("{}_limit_blocks_per_s", name), spawn_box::blocks / noise_seconds);
        }
        return {};
    }

    Result<> time_encoding() {
        const double seconds = median_of_five([&] { return cpu_seconds([&] { return encode(columns_); }); });
        report_.add("encode_blocks_per_s", spawn_box::blocks / seconds);

        for (const Column& column : columns_) {
            const Result<Column> decoded = decode_column(column.key, encode_column(column),
                                                         {generator_->registry()->size(), generator_->biomes().size()});
            FARVOX_TRY(decoded);
            if (*decoded->record != *column.record || *decoded->chunks.back().chunk != *column.chunks.back().chunk) {
                return fail("a column does not decode to what was encoded");
            }
        }
        return {};
    }

    // Into a new file, until it is closed. Neither side syncs.
    Result<> time_storing() {
        std::string bytes;
        for (const TerrainEntry& entry : entries_) {
            bytes += text_of(entry.blob);
        }
        std::vector<double> stored;
        std::vector<double> plain;
        for (int run = 0; run < 5; ++run) {
            const TemporaryFolder folder;
            std::unique_ptr<TerrainStore> store = std::make_unique<TerrainStore>(folder.path(), 1);
            const Duration start = thread_cpu_time();
            FARVOX_TRY(store->put_now(entries_));
            store.reset();
            const Duration middle = thread_cpu_time();
            FARVOX_TRY(write_file(folder.file("plain"), bytes, Durability::cached));
            plain.push_back(to_seconds(thread_cpu_time() - middle));
            stored.push_back(to_seconds(middle - start));

            store = std::make_unique<TerrainStore>(folder.path(), 1);
            if (!std::ranges::all_of(entries_,
                                     [&](const auto& entry) { return store->get(entry.key, 0) == entry.blob; })) {
                return fail("terrain.db does not give back what was stored");
            }
        }
        const auto size = static_cast<double>(bytes.size());
        report_.add("encoded_bytes", size);
        report_.add("store_blocks_per_s", spawn_box::blocks / median(stored));
        report_.add("store_bytes_per_s", size / median(stored));
        report_.add("plain_write_bytes_per_s", size / median(plain));
        return {};
    }

    // By the wall clock, over a row of boxes: one is done before the system has moved a new thread to another core.
    Result<> time_threads() {
        std::vector<Column> columns;
        const auto seconds_with = [&](int threads) {
            const TimePoint start = clock_now();
            columns = generate(threads, 8);
            return to_seconds(clock_now() - start);
        };
        report_.add("two_thread_speedup", median_of_five([&] {
                        const double alone = seconds_with(1);
                        return alone / seconds_with(2);
                    }));
        columns.resize(columns_.size());
        return is_same_terrain(columns) ? Result<>() : fail("the terrain differs on two threads");
    }

    GeneratorPtr generator_;
    ColumnKey middle_;
    std::vector<Column> columns_;
    std::vector<TerrainEntry> entries_;
    NoiseSamples samples_; // that the box takes
    Report report_;
};

} // namespace

Result<Report> bench_generate(const BenchOptions& options) {
    const Result<GeneratorPtr> generator = load_generator(options.seed);
    FARVOX_TRY(generator);
    return GenerateBench(*generator).run();
}

} // namespace farvox
