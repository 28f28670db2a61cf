#include "client/lobby/title_panorama.hpp"

#include "client/lobby/local_worlds.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"

namespace farvox::client {
namespace {

constexpr const char* panorama_seed = "1655900902";
constexpr int32_t farthest_view_blocks = 4096;
constexpr float time_of_day = 0.285F;
constexpr double height_above_spawn = 45;
constexpr double degrees_per_second = 0.8;
constexpr double lead_in_s = 15;
constexpr double curtain_s = 1.5;

// It turns through the direction in which a new player looks, which is towards the view.
Camera camera_above(const glm::dvec3& spawn, Gaze gaze, double time_s) {
    return {.position = spawn + glm::dvec3(0, height_above_spawn, 0),
            .yaw_degrees =
                static_cast<float>(std::fmod(gaze.yaw_degrees() + (time_s - lead_in_s) * degrees_per_second, 360)),
            .pitch_degrees = 2,
            .fov_degrees = 60};
}

} // namespace

TitlePanorama::TitlePanorama(const Services& services, const Path& profile, std::shared_ptr<IoThread> io)
    : services_(services) {
    const Destination destination{
        .name = "title", .files = LocalWorlds(profile).files_behind_title(), .seed = panorama_seed};
    const ViewSettings view{.distance = std::min(services.settings.view_blocks, farthest_view_blocks),
                            .detail = detail_blocks_of(Preset::low)};

    auto opened = Connection::open(destination, {.name = "camera", .view = view}, profile, std::move(io));
    if (opened) {
        connection_ = std::move(*opened);
    }
}

FrameInput TitlePanorama::sky() {
    return {.camera = camera_above(glm::dvec3(0), {}, 0), .time_of_day = time_of_day};
}

FrameInput TitlePanorama::update(TimePoint now) {
    if (const Result<> followed = connection_ ? connection_->update() : Result<>(); !followed) {
        log::info("the title has no live view: {}", split(followed.error().message, '\n').front());
        terrain_.reset();
        arrived_at_.reset();
        connection_.reset();
    }
    Session* session = connection_ ? connection_->joined_session() : nullptr;
    if (session == nullptr) {
        return sky();
    }

    if (!terrain_) {
        const Catalogue catalogue = session->lock()->world().catalogue();
        terrain_.emplace(services_, catalogue);
        const Session::Locked client = session->lock();
        spawn_ = client->welcome().body.position;
        spawn_gaze_ = client->welcome().gaze;
        client->set_input({.gaze = spawn_gaze_}); // the server remembers it for the next time
    }
    const std::vector<ColumnChange> changes = session->lock()->take_changes();
    const View view = session->lock()->view();
    const Camera camera = camera_above(spawn_, spawn_gaze_, to_seconds(now - started_at_));
    FrameInput picture = terrain_->update(changes, camera, view, now);
    picture.time_of_day = time_of_day;

    if (!arrived_at_ && terrain_->scene().progress().horizon) {
        arrived_at_ = now;
    }
    return picture;
}

float TitlePanorama::revealed(TimePoint now) const {
    return static_cast<float>(std::min(to_seconds(now - arrived_at_.value_or(now)) / curtain_s, 1.0));
}

} // namespace farvox::client
