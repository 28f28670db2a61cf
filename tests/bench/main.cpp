#include "common/base/version.hpp"
#include "tests/bench/benchmarks.hpp"

#include <CLI/CLI.hpp>

namespace farvox {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_usage = 2;

// What the game asks for on the medium preset at 1920 by 1080.
constexpr int32_t medium_far_detail = 392;

std::string footer() {
    std::string text = "Benchmarks:\n";
    for (const Benchmark& benchmark : benchmarks) {
        text += fmt::format("  {:<8} {}\n", benchmark.name, benchmark.summary);
    }
    return text + "\nExamples:\n"
                  "  farvox-bench mesh --builds castle.schem inn.mts\n"
                  "  farvox-bench join --seed 7 --json\n"
                  "  farvox-bench scene --view 4096 --detail 128 --far-detail 128\n"
                  "  farvox-bench flight --seconds 15 --speed 250";
}

int run(int argc, char** argv) {
    std::vector<std::string> names;
    std::ranges::transform(benchmarks, std::back_inserter(names), &Benchmark::name);

    std::string name;
    bool json = false;
    BenchOptions options;

    CLI::App app("Measures Farvox. Each benchmark checks its own output, and fails if that is wrong.", "farvox-bench");
    app.footer(footer());
    app.set_version_flag("--version", fmt::format("farvox-bench {}", version()));
    app.option_defaults()->always_capture_default();
    app.add_option("name", name, "The benchmark to run")->required()->check(CLI::IsMember(names));
    app.add_flag("--json", json, "Print one JSON object");
    app.add_option("--seed", options.seed, "Of the world");
    app.add_option("--view", options.view.distance, "View distance in blocks")
        ->check(CLI::Range(limits::min_view_blocks, limits::max_view_blocks));
    app.add_option("--detail", options.view.detail, "Radius of level 0: 128 is low, 256 medium, 384 high")
        ->check(CLI::Range(2 * chunk_size, limits::max_detail_blocks));
    options.view.far_detail = medium_far_detail;
    app.add_option("--far-detail", options.view.far_detail,
                   "Level n reaches this times 2^n: at 1080p 128 is low, 392 medium, 776 high")
        ->check(CLI::Range(2 * chunk_size, ViewSettings::max_far_detail));
    app.add_option("--seconds", options.seconds, "Length of the flight")->check(CLI::Range(1.0, 86400.0));
    app.add_option("--speed", options.speed, "Of the flight, in blocks a second")->check(CLI::Range(1, 250));
    app.add_option("--worlds", options.worlds, "How many seeds to walk on, from --seed up")->check(CLI::Range(1, 1000));
    app.add_option("--builds", options.builds, "Files of builds, such as .schem, for mesh to make a scene of")
        ->check(CLI::ExistingFile);
    app.add_option("--before", options.before, "An earlier farvox-bench, whose light mesh compares with this one's")
        ->check(CLI::ExistingFile);
    app.add_option("--input", options.input, "A map.sqlite to unpack, or the folder of a world to join a copy of");
    CLI::Option* pictures = app.add_option("--pictures", options.pictures, "A folder for fidelity's pictures");
    app.add_flag("--reuse", options.reuse, "Take the references that are in that folder")->needs(pictures);
    app.add_option("--only", options.only, "One of fidelity's views, such as forest, or of growth's cases");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_wrong_usage;
    }
    options.view = options.view.clamped(limits::max_view_blocks);

    const Result<Report> report = std::ranges::find(benchmarks, name, &Benchmark::name)->run(options);
    if (!report) {
        fmt::print(stderr, "farvox-bench {}: {}\n", name, report.error().message);
        return exit_failed;
    }
    fmt::print("{}", json ? report->as_json() : report->as_table());
    return 0;
}

} // namespace
} // namespace farvox

int main(int argc, char** argv) {
    return farvox::run(argc, argv);
}
