#include "client/app/scenery.hpp"

#include "client/ui/title_screen.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"

#include <imgui.h>

namespace farvox::client {
namespace {

constexpr const char* seed = "1655900902";
constexpr int32_t farthest_view_blocks = 4096;
constexpr float time_of_day = 0.285F;
constexpr double height_above_spawn = 45;
constexpr double degrees_per_second = 0.8;
constexpr double lead_in_s = 15;
constexpr double curtain_s = 1.5;

// It turns through the direction in which a new player looks, which is towards the view.
Camera camera_above(const glm::dvec3& spawn, Gaze gaze) {
    return {.position = spawn + glm::dvec3(0, height_above_spawn, 0),
            .yaw_degrees = static_cast<float>(
                std::fmod(gaze.yaw_degrees() + (ImGui::GetTime() - lead_in_s) * degrees_per_second, 360)),
            .pitch_degrees = 2,
            .fov_degrees = 60};
}

} // namespace

Scenery::Scenery(const Services& services, std::shared_ptr<IoThread> io) : services_(services) {
    const Profile& profile = services.profile;
    const Destination destination{.name = "title", .folder = profile.folder() / "title", .seed = seed};
    const ViewSettings view{.distance = std::min(services.profile.settings().view_blocks, farthest_view_blocks),
                            .detail = detail_blocks_of(Preset::low)};

    auto opened = Connection::open(destination, {.name = "camera", .view = view}, profile.folder(), std::move(io));
    if (opened) {
        connection_ = std::move(*opened);
    }
}

FrameInput Scenery::stand_in() {
    ui::paint_backdrop(ImGui::GetTime(), 0);
    return {.camera = camera_above(glm::dvec3(0), {}), .time_of_day = time_of_day};
}

FrameInput Scenery::update(TimePoint now) {
    if (const Result<> followed = connection_ ? connection_->update() : Result<>(); !followed) {
        log::info("the title has no live view: {}", split(followed.error().message, '\n').front());
        landscape_.reset();
        connection_.reset();
    }
    Session* session = connection_ ? connection_->joined_session() : nullptr;
    if (session == nullptr) {
        return stand_in();
    }

    if (!landscape_) {
        const Catalogue catalogue = session->lock()->world().catalogue();
        landscape_.emplace(services_, catalogue);
        const Session::Locked client = session->lock();
        spawn_ = client->welcome().body.position;
        spawn_gaze_ = client->welcome().gaze;
        client->set_input({.gaze = spawn_gaze_}); // the server remembers it for the next time
    }
    const std::vector<ColumnChange> changes = session->lock()->take_changes();
    const View view = session->lock()->view();
    const Camera camera = camera_above(spawn_, spawn_gaze_);
    FrameInput picture = landscape_->update(changes, camera, view, now);
    picture.time_of_day = time_of_day;

    if (!arrived_at_ && landscape_->scene().progress().horizon) {
        arrived_at_ = now;
    }
    if (const double sunk = to_seconds(now - arrived_at_.value_or(now)) / curtain_s; sunk < 1) {
        ui::paint_backdrop(ImGui::GetTime(), static_cast<float>(sunk));
    }
    return picture;
}

} // namespace farvox::client
