// How fast a simulation runs while one bot walks over land that is made as it goes, and how long going back takes.

#include "client/simulation/simulation.hpp"
#include "tests/bench/benchmarks.hpp"

#include <random>

namespace farvox {
namespace {

constexpr int simulated_worlds = 5;
constexpr int64_t ticks_of_walk = 300 * ticks_per_second;
constexpr int64_t ticks_of_short_walk = 30 * ticks_per_second;
constexpr int loads_per_world = 5;
constexpr int picture_side = 64;
constexpr int steps_per_load = 100;             // with pictures, that a load may cost
constexpr double least_blocks_per_second = 1.5; // or else it has been trapped, and the figure means nothing

struct Stroll {
    double cpu_seconds = 0;
    double blocks = 0;
};

// As an agent does, a tick at a time and with the keys. It turns aside wherever a second has not got it far.
Result<Stroll> stroll(
    simulation::Simulation& sim, bot::Bot& walker, int64_t ticks, const std::function<void()>& each_tick = [] {}) {
    std::mt19937 random(1);
    Stroll done;
    bot::Point last = walker.position();
    const Duration start = process_cpu_time();
    walker.look(0);
    walker.control({.forward = 1, .jump = true});
    for (int64_t tick = 1; tick <= ticks; ++tick) {
        FARVOX_TRY(sim.step());
        each_tick();
        if (tick % ticks_per_second == 0) {
            const bot::Point before = std::exchange(last, walker.position());
            const double blocks = std::hypot(last.x - before.x, last.z - before.z);
            done.blocks += std::min(blocks, 10.0); // a death is no walk
            if (blocks < least_blocks_per_second) {
                walker.look(static_cast<double>(random() % 360));
            }
        }
    }
    done.cpu_seconds = to_seconds(process_cpu_time() - start);
    return done;
}

double times_real_time(int64_t ticks, const Stroll& done) {
    return static_cast<double>(ticks) / ticks_per_second / done.cpu_seconds;
}

template <typename Work>
auto timed_ms(std::vector<double>& samples, Work work) {
    const Duration start = process_cpu_time();
    auto result = work();
    samples.push_back(to_milliseconds(process_cpu_time() - start));
    return result;
}

struct SimulationSamples {
    std::vector<double> start_ms;
    std::vector<double> speeds;
    std::vector<double> speeds_with_picture;
    std::vector<double> blocks_per_second;
    std::vector<double> save_ms;
    std::vector<double> load_ms;
    std::vector<double> digest_ms;
};

Result<> measure_going_back(simulation::Simulation& sim, bot::Bot& walker, SimulationSamples& samples) {
    const auto saved = FARVOX_TRY(timed_ms(samples.save_ms, [&] { return sim.save(); }));
    std::optional<uint64_t> first;
    for (int n = 0; n < loads_per_world; ++n) {
        FARVOX_TRY(stroll(sim, walker, ticks_of_short_walk));
        const uint64_t digest = FARVOX_TRY(timed_ms(samples.digest_ms, [&] { return sim.digest(); }));
        if (digest != first.value_or(digest)) {
            return fail("the same walk from a saved state gave the digests {:x} and {:x}", *first, digest);
        }
        first = digest;
        FARVOX_TRY(timed_ms(samples.load_ms, [&] { return sim.load(saved); }));
    }
    return {};
}

Result<> measure_simulation(uint64_t seed, SimulationSamples& samples) {
    const simulation::Setup setup{{{"seed", std::to_string(seed)}, {"mode", "survival"}}};
    const auto sim = FARVOX_TRY(timed_ms(samples.start_ms, [&] { return simulation::Simulation::start(setup); }));
    bot::Bot& walker = sim->join({.name = "walker"});

    const Stroll walked = FARVOX_TRY(stroll(*sim, walker, ticks_of_walk));
    samples.speeds.push_back(times_real_time(ticks_of_walk, walked));
    samples.blocks_per_second.push_back(walked.blocks * ticks_per_second / ticks_of_walk);

    static_cast<void>(walker.picture(picture_side, picture_side)); // the first one decodes the textures
    const auto look = [&] { static_cast<void>(walker.picture(picture_side, picture_side)); };
    const Stroll watched = FARVOX_TRY(stroll(*sim, walker, ticks_of_short_walk, look));
    samples.speeds_with_picture.push_back(times_real_time(ticks_of_short_walk, watched));
    return measure_going_back(*sim, walker, samples);
}

} // namespace

Result<Report> bench_simulation(const BenchOptions& options) {
    SimulationSamples samples;
    for (int world = 0; world < simulated_worlds; ++world) {
        FARVOX_TRY(measure_simulation(options.seed + static_cast<uint64_t>(world), samples));
    }
    if (median(samples.blocks_per_second) < least_blocks_per_second) {
        return fail("the bot walked only {:.1f} blocks a second", median(samples.blocks_per_second));
    }

    Report report;
    report.add("times_real_time", median(samples.speeds));
    report.add("times_real_time_by_world", samples.speeds);
    report.add("times_real_time_with_picture", median(samples.speeds_with_picture));
    report.add("times_real_time_with_picture_by_world", samples.speeds_with_picture);
    report.add("hundred_steps_with_picture_ms",
               steps_per_load * to_milliseconds(tick_duration) / median(samples.speeds_with_picture));
    report.add("blocks_per_second_by_world", samples.blocks_per_second);
    report.add("load_ms", median(samples.load_ms));
    report.add("save_ms", median(samples.save_ms));
    report.add("digest_ms", median(samples.digest_ms));
    report.add("start_ms", median(samples.start_ms));
    return report;
}

} // namespace farvox
