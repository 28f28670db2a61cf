// Times edits and lines of chat, from sending to the server's answer, while terrain fills the link.
#include "client/core/io_thread.hpp"
#include "client/core/session.hpp"
#include "tests/bench/bench_server.hpp"
#include "tests/bench/benchmarks.hpp"

namespace farvox {

using namespace client;

namespace {

using namespace std::chrono_literals;

constexpr LinkConditions slow_link{.round_trip_ms = 100, .loss = 0.01, .bytes_per_second = 250'000, .buffer_ms = 1000};
constexpr ViewSettings widest_view{.distance = limits::max_view_blocks, .detail = limits::max_detail_blocks};
constexpr Duration longest_run = 12s;
constexpr Duration patience = 30s;
constexpr size_t min_samples = 5;
constexpr int height_of_edits = 3; // above the feet

Result<double> time_request_ms(Session& session, const std::function<RequestId(Client&)>& send) {
    const TimePoint start = clock_now();
    const RequestId id = send(*session.lock());
    if (!session.wait([&](Client& client) { return client.answer(id).has_value(); }, patience)) {
        return fail("a request got no answer");
    }
    const double elapsed_ms = to_milliseconds(clock_now() - start);
    if (const Outcome outcome = session.lock()->answer(id)->outcome; outcome != Outcome::accepted) {
        return fail("a request was refused: {}", describe(outcome));
    }
    return elapsed_ms;
}

RequestId toggle_block(Client& client) {
    const BlockPos pos = block_at(client.self().body().position + glm::dvec3(0, height_of_edits, 0));
    return client.set_block(pos, client.world().block(pos) == air ? *client.world().registry().parse("brick") : air);
}

Result<> sample_while_streaming(Session& session, const std::string& prefix, Report& report) {
    std::vector<double> edits;
    std::vector<double> lines;
    const uint64_t bytes_before = session.lock()->link_stats().bytes_received;
    const TimePoint start = clock_now();
    while (clock_now() < start + longest_run && !session.lock()->progress().complete()) {
        const Result<double> edit = time_request_ms(session, toggle_block);
        const Result<double> line = time_request_ms(session, [](Client& client) { return client.say("hello"); });
        FARVOX_TRY(edit);
        FARVOX_TRY(line);
        edits.push_back(*edit);
        lines.push_back(*line);
    }
    if (edits.size() < min_samples) {
        return fail("the view was complete after only {} edits", edits.size());
    }

    const auto bytes = static_cast<double>(session.lock()->link_stats().bytes_received - bytes_before);
    report.add(prefix + "terrain_bytes_per_s", bytes / to_seconds(clock_now() - start));
    report.add(prefix + "samples", static_cast<double>(edits.size()));
    report.add(prefix + "edit_ms_p50", median(edits));
    report.add(prefix + "edit_ms_p90", percentile(edits, 0.9));
    report.add(prefix + "chat_ms_p50", median(lines));
    report.add(prefix + "chat_ms_p90", percentile(lines, 0.9));
    return {};
}

// `prefix` starts the keys of its figures.
Result<> measure(uint64_t seed, const LinkConditions& link, const std::string& prefix, Report& report) {
    const Result<std::unique_ptr<BenchServer>> server = BenchServer::start(seed);
    const Result<std::shared_ptr<IoThread>> io = IoThread::start();
    FARVOX_TRY(server);
    FARVOX_TRY(io);
    (*server)->relay().set_conditions(link);

    const Result<std::unique_ptr<Session>> session =
        Session::connect(*io, {.address = to_string((*server)->relay().address()),
                               .profile = (*server)->profile_folder(),
                               .use_cache = false,
                               .client = {.name = "bench", .view = widest_view}});
    FARVOX_TRY(session);
    if (!(*session)->wait([](Client& client) { return client.joined() && client.progress().ground; }, patience)) {
        return fail("timed out waiting for the ground");
    }
    return sample_while_streaming(**session, prefix, report);
}

} // namespace

Result<Report> bench_latency(const BenchOptions& options) {
    Report report;
    FARVOX_TRY(measure(options.seed, ordinary_link, "", report));
    FARVOX_TRY(measure(options.seed, slow_link, "slow_", report));
    return report;
}

} // namespace farvox
