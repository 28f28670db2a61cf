#include "tests/bench/headless_player.hpp"

#include "client/core/io_thread.hpp"

namespace farvox {

using namespace client;

namespace {

constexpr Duration frame_time = std::chrono::microseconds(16'667);
constexpr Duration wait_timeout = std::chrono::seconds(120);

} // namespace

Result<std::unique_ptr<HeadlessPlayer>> HeadlessPlayer::connect(const BenchServer& server, const ViewSettings& view) {
    Result<std::shared_ptr<IoThread>> io = IoThread::start();
    FARVOX_TRY(io);
    Result<std::unique_ptr<Session>> session =
        Session::connect(std::move(*io), {.address = to_string(server.relay().address()),
                                          .profile = server.profile_folder(),
                                          .client = {.name = "bench", .view = view, .record_changes = true}});
    FARVOX_TRY(session);

    auto player = std::make_unique<HeadlessPlayer>();
    player->session_ = std::move(*session);
    return player;
}

void HeadlessPlayer::pace() {
    std::this_thread::sleep_until(next_frame_);
    next_frame_ = std::max(next_frame_ + frame_time, clock_now());
}

Result<> HeadlessPlayer::update() {
    Viewpoint viewpoint;
    std::vector<ColumnChange> changes;
    {
        const Session::Locked client = session_->lock();
        if (client->phase() == Phase::closed) {
            return fail("the connection closed: {}", client->closure().text);
        }
        if (!client->joined()) {
            return {};
        }
        if (!scene_) {
            const Catalogue& catalogue = client->world().catalogue();
            scene_ = std::make_unique<Scene>(std::make_shared<const MeshTables>(catalogue.blocks, catalogue.biomes),
                                             *workers_);
        }
        viewpoint = {.eye = client->self().body().eye(), .view = client->view()};
        changes = client->take_changes();
    }

    for (const ColumnChange& change : changes) {
        scene_->apply(change);
    }
    frame_ = &scene_->update(viewpoint, clock_now());
    return {};
}

Result<> HeadlessPlayer::play_until(std::string_view what, const std::function<bool()>& done) {
    for (const TimePoint deadline = clock_now() + wait_timeout; !done();) {
        if (clock_now() > deadline) {
            return fail("timed out waiting for {}", what);
        }
        pace();

        // Before the update, so that the scene has all that this counts.
        if (joined()) {
            loaded_ = client()->progress();
        }
        FARVOX_TRY(update());
    }
    return {};
}

} // namespace farvox
