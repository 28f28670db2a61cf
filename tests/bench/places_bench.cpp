// What places cost, beside the same terrain without them, and how well the landmarks see each other.

#include "server/content/blocks.hpp"
#include "server/terrain/generator.hpp"
#include "server/terrain/places/places.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/spawn_box.hpp"

#include <map>

namespace farvox {

using namespace server;

namespace {

constexpr int places_seeds = 5;

// Everything here is timed once, since the second time would find it remembered.
template <typename Work>
double first_milliseconds(Work work) {
    return 1000 * cpu_seconds(work, Duration::zero());
}

void generate_view(const Generator& generator, ViewSettings view) {
    const BlockPos spawn = generator.spawn();
    for (int level = 0; level <= max_level && view.detail << level <= view.distance; ++level) {
        const int radius = view.detail / chunk_size;
        const ColumnKey middle = column_of(spawn, level);
        for (int z = -radius; z <= radius; ++z) {
            for (int x = -radius; x <= radius; ++x) {
                if (x * x + z * z <= radius * radius) {
                    generator.column({level, middle.x + x, middle.z + z});
                }
            }
        }
    }
}

Result<> time_stages(const BenchOptions& options, const TerrainFiles& files, const std::string& suffix,
                     Report& report) {
    const RegistryPtr blocks = FARVOX_TRY(load_registry());
    std::map<std::string, std::vector<double>> times;
    for (uint64_t seed = options.seed; seed < options.seed + places_seeds; ++seed) {
        Result<std::shared_ptr<Generator>> made = Error{};
        times["read"].push_back(
            first_milliseconds([&] { made = Generator::create({.seed = seed, .files = files}, blocks); }));
        FARVOX_TRY(made);
        const Generator& generator = **made;
        times["spawn"].push_back(first_milliseconds([&] { generator.spawn(); }));
        times["spawn_box"].push_back(first_milliseconds([&] {
            for (int index = 0; index < spawn_box::columns; ++index) {
                generator.column(spawn_box::column(column_of(generator.spawn()), index),
                                 {spawn_box::bottom_chunk, spawn_box::top_chunk});
            }
        }));
        times["view"].push_back(first_milliseconds([&] { generate_view(generator, options.view); }));
    }
    for (const auto& [stage, samples] : times) {
        report.add(fmt::format("{}_ms{}", stage, suffix), samples);
    }
    return {};
}

// From half-way up one to half-way up the other.
bool see_each_other(const Places& places, const Place& one, const Place& other) {
    constexpr int steps = 100;
    constexpr double furthest = 3000;

    if (std::hypot(one.origin.x - other.origin.x, one.origin.z - other.origin.z) > furthest) {
        return false;
    }
    const auto middle = [](const Place& place) { return (place.origin.y + place.box.high.y) / 2; };
    std::vector<BlockPos> line;
    for (int step = 0; step <= steps; ++step) {
        const auto between = [&](int32_t from, int32_t to) { return from + (to - from) * step / steps; };
        line.push_back({between(one.origin.x, other.origin.x), between(middle(one), middle(other)),
                        between(one.origin.z, other.origin.z)});
    }
    return std::ranges::equal(places.ground_heights(line), line,
                              [](float ground, BlockPos pos) { return ground < static_cast<float>(pos.y); });
}

// The share of the beacons within 10,000 blocks that a chain of sight lines joins to the first.
Result<double> share_in_network(uint64_t seed) {
    const GeneratorPtr generator = FARVOX_TRY(load_generator(seed));
    const Places& places = generator->places();
    std::vector<PlacePtr> all = places.in(Cuboid{generator->spawn(), generator->spawn()}.grown(10'000), "beacon");
    const PlacePtr first = places.nearest("beacon", generator->spawn(), 1000, {});
    if (!first) {
        return fail("seed {} has no beacon near its spawn", seed);
    }
    auto joined = std::partition(all.begin(), all.end(), [&](const PlacePtr& each) { return each->id == first->id; });
    for (auto from = all.begin(); from != joined; ++from) {
        joined =
            std::partition(joined, all.end(), [&](const PlacePtr& to) { return see_each_other(places, **from, *to); });
    }
    return static_cast<double>(joined - all.begin()) / static_cast<double>(all.size());
}

} // namespace

Result<Report> bench_places(const BenchOptions& options) {
    Report report;
    TerrainFiles files = FARVOX_TRY(load_terrain_files());
    FARVOX_TRY(time_stages(options, files, "", report));
    std::erase_if(files, [](const auto& file) { return is_place_file(file.first); });
    FARVOX_TRY(time_stages(options, files, "_without", report));

    std::vector<double> shares;
    for (uint64_t seed = options.seed; seed < options.seed + places_seeds; ++seed) {
        const double share = FARVOX_TRY(share_in_network(seed));
        shares.push_back(share);
    }
    report.add("share_of_beacons_in_network", shares);
    return report;
}

} // namespace farvox
