// farvox-bot: the command line of the bot tools.
#include "client/bot/swarm.hpp"
#include "common/base/json_line.hpp"
#include "common/base/limits.hpp"
#include "common/base/version.hpp"
#include "common/platform/process.hpp"
#include "protocol/net/invitation.hpp"

#include <CLI/CLI.hpp>

#include <cmath>

namespace farvox::bot {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_usage = 2;
constexpr double max_seconds = 86400;
constexpr int32_t max_spread = 1'000'000;

double to_tenths(double value) {
    return std::round(value * 10) / 10;
}

void print_report(const SwarmReport& report, bool json) {
    if (json) {
        fmt::print("{}\n", json_line({{"joined", report.joined},
                                      {"dropped", report.dropped},
                                      {"edits", report.edits},
                                      {"refused_edits", report.refused_edits},
                                      {"edit_ms_p50", to_tenths(report.edit_ms_p50)},
                                      {"edit_ms_p99", to_tenths(report.edit_ms_p99)}}));
        return;
    }
    fmt::print(
        "{} joined, {} dropped; {} edits accepted, {} refused; answered in {:.1f} ms (median), {:.1f} ms (p99)\n",
        report.joined, report.dropped, report.edits, report.refused_edits, report.edit_ms_p50, report.edit_ms_p99);
}

int swarm(const SwarmOptions& options, bool json) {
    allow_many_files(); // Each bot has a socket.
    const Result<SwarmReport> report = run_swarm(options);
    if (!report) {
        fmt::print(stderr, "farvox-bot: {}\n", report.error().message);
        return exit_failed;
    }

    print_report(*report, json);
    if (!report->first_failure.empty()) {
        fmt::print(stderr, "farvox-bot: not every bot joined {} and stayed: {}\n", without_secret(options.address),
                   report->first_failure);
        return exit_failed;
    }
    return 0;
}

int run(int argc, char** argv) {
    CLI::App app("Loads a Farvox server with bots.", "farvox-bot");
    app.set_version_flag("--version", fmt::format("farvox-bot {}", version()));
    app.footer("Example:\n  farvox-bot swarm --connect localhost:27450 --count 50 --seconds 30 --json");
    app.require_subcommand(1);

    SwarmOptions options;
    bool json = false;
    CLI::App& command = *app.add_subcommand("swarm", "Load your server with bots that walk, and edit once a second");
    command.option_defaults()->always_capture_default();
    command.add_option("--connect", options.address, "The server")->type_name("HOST[:PORT]|LINK")->required();
    command.add_option("--count", options.count, "How many bots")->check(CLI::Range(size_t{1}, limits::swarm_bots));
    command.add_option("--seconds", options.seconds, "How long to play once all have joined")
        ->check(CLI::Range(0.0, max_seconds));
    command.add_option("--view", options.view, "Each bot's view in blocks")
        ->check(CLI::Range(limits::min_view_blocks, limits::max_view_blocks));
    command
        .add_option("--spread", options.spread, "Scatter them over a square this wide; their key must be an admin's")
        ->check(CLI::Range(0, max_spread));
    command.add_option("--at-once", options.at_once, "How many may be joining at a time")
        ->check(CLI::Range(size_t{1}, limits::swarm_bots));
    command.add_option("--password", options.password, "For a server that has one")->envname("FARVOX_PASSWORD");
    command.add_option("--name", options.name, "The bots are NAME-1, NAME-2 and so on")->type_name("NAME");
    command.add_option("--profile", options.profile, "The folder of the key that the bots share")->type_name("DIR");
    command.add_flag("--json", json, "Print one JSON object");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_wrong_usage;
    }
    return swarm(options, json);
}

} // namespace
} // namespace farvox::bot

int main(int argc, char** argv) {
    return farvox::bot::run(argc, argv);
}
