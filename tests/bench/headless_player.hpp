// The game without its window: the real client and scene, at 60 frames a second, with nothing drawn.
#pragma once

#include "client/core/session.hpp"
#include "client/scene/scene.hpp"
#include "tests/bench/bench_server.hpp"

namespace farvox {

using namespace client;

class HeadlessPlayer {
public:
    static Result<std::unique_ptr<HeadlessPlayer>> connect(const BenchServer& server, const ViewSettings& view);

    Session::Locked client() { return session_->lock(); }

    // Sleeps until the next frame is due.
    void pace();

    // Takes the client's changes and updates the scene. Fails once the connection has closed.
    Result<> update();

    // Runs frames until `done()` holds. `what` completes "timed out waiting for".
    Result<> play_until(std::string_view what, const std::function<bool()>& done);

    // All of these are as of the last update, and the last four as of play_until(). The first two need joined().
    const Scene& scene() const { return *scene_; }
    const SceneFrame& frame() const { return *frame_; }
    bool joined() const { return scene_ != nullptr; }
    bool sees_ground() const { return joined() && loaded_.ground && scene_->progress().ground; }
    bool sees_horizon() const { return joined() && scene_->progress().horizon; }
    bool has_everything() const { return loaded_.complete(); }
    bool sees_everything() const { return joined() && loaded_.complete() && scene_->progress().settled; }

private:
    std::unique_ptr<Executor> workers_ = make_mesh_workers();
    std::unique_ptr<Session> session_;
    std::unique_ptr<Scene> scene_;
    const SceneFrame* frame_ = nullptr;
    ViewProgress loaded_;
    TimePoint next_frame_;
};

} // namespace farvox
