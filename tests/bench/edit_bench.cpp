// Places and digs blocks from the moment the ground shows until the view is complete, and times each to its mesh.
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/headless_player.hpp"

namespace farvox {
namespace {

constexpr size_t least_edits = 200;
constexpr int frames_between_edits = 2;
constexpr Duration edit_timeout = std::chrono::seconds(10);

// A ring of blocks in the air around the player's head.
BlockPos target_of(BlockPos feet, size_t edit) {
    constexpr std::array<std::array<int, 2>, 8> ring{
        {{3, 0}, {2, 2}, {0, 3}, {-2, 2}, {-3, 0}, {-2, -2}, {0, -3}, {2, -2}}};
    const auto [x, z] = ring[edit % ring.size()];
    return {feet.x + x, feet.y + 3, feet.z + z};
}

// Whether the lamp is there, in its own light. Nothing when the frame has no new mesh for that block's chunk.
std::optional<bool> shows_block(const SceneFrame& frame, BlockPos pos, StateId state) {
    const auto upload = std::ranges::find(frame.uploads, chunk_of(pos), &MeshUpload::key);
    if (upload == frame.uploads.end()) {
        return std::nullopt;
    }
    return std::ranges::any_of(upload->mesh->quads, [&](const Quad& quad) {
        return quad.state() == state && quad.light(0) > full_sky_light &&
               LocalPos{quad.coordinate(0), quad.coordinate(1), quad.coordinate(2)} == local_of(pos);
    });
}

// Gives milliseconds. A mesh that misses its own frame is seen in a later one, as it would be in the game.
Result<double> time_edit(HeadlessPlayer& player, BlockPos pos, StateId lamp) {
    player.pace();
    const TimePoint click = clock_now();
    const bool placing = player.client()->world().block(pos) != lamp;
    player.client()->set_block(pos, placing ? lamp : air);
    FARVOX_TRY(player.update());

    while (shows_block(player.frame(), pos, lamp) != placing) {
        if (clock_now() - click > edit_timeout) {
            return fail("the edit at {}, {}, {} never showed", pos.x, pos.y, pos.z);
        }
        player.pace();
        FARVOX_TRY(player.update());
    }
    return to_milliseconds(clock_now() - click);
}

struct EditTimes {
    std::vector<double> milliseconds;
    double with_late_light = 0;
};

Result<> edit_during_a_join(const BenchOptions& options, EditTimes& times) {
    const Result<std::unique_ptr<BenchServer>> server = BenchServer::start(options.seed);
    FARVOX_TRY(server);
    Result<std::unique_ptr<HeadlessPlayer>> connected = HeadlessPlayer::connect(**server, options.view);
    FARVOX_TRY(connected);
    HeadlessPlayer& player = **connected;
    FARVOX_TRY(player.play_until("the ground", [&] { return player.sees_ground(); }));

    // A lamp is the most work: it floods all four channels of every chunk that it reaches.
    const Result<StateId> lamp = player.scene().tables().registry().parse("lamp");
    FARVOX_TRY(lamp);
    const BlockPos feet = block_at(player.client()->self().body().position);

    for (size_t edit = 0; edit == 0 || !player.has_everything(); ++edit) {
        const uint64_t late_before = player.scene().stats().late_light;
        const Result<double> time = time_edit(player, target_of(feet, edit), *lamp);
        FARVOX_TRY(time);
        times.milliseconds.push_back(*time);
        times.with_late_light += player.scene().stats().late_light > late_before ? 1 : 0;

        int frames = 0;
        FARVOX_TRY(player.play_until("the next frames", [&] { return frames++ == frames_between_edits; }));
    }
    return {};
}

} // namespace

// A view streams for only a few seconds, so it joins one new world after another.
Result<Report> bench_edit(const BenchOptions& options) {
    EditTimes times;
    while (times.milliseconds.size() < least_edits) {
        FARVOX_TRY(edit_during_a_join(options, times));
    }

    Report report;
    report.add("edits", static_cast<double>(times.milliseconds.size()));
    report.add("edits_with_late_light", times.with_late_light);
    report.add("edit_ms_p50", median(times.milliseconds));
    report.add("edit_ms_p99", percentile(times.milliseconds, 0.99));
    return report;
}

} // namespace farvox
