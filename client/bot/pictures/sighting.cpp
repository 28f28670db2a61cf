#include "client/bot/pictures/sighting.hpp"

#include "common/sim/movement/riding.hpp"

#include <algorithm>

namespace farvox::bot {

using namespace client;

namespace {

constexpr uint64_t first_player_label = UINT64_MAX; // and downwards
constexpr double crowding_blocks = 0.3;

// Players do not collide, and all start in one spot. From inside, a figure would only block the view.
bool stands_around(const glm::dvec3& feet, const glm::dvec3& eye) {
    const glm::dvec3 offset = eye - feet;
    const double width = player_shape.half_width + crowding_blocks;
    return offset.x * offset.x + offset.z * offset.z < width * width && offset.y > -crowding_blocks &&
           offset.y < player_shape.height + crowding_blocks;
}

// A rider's own pose is at the feet of their mount.
void seat_on(const Pose& mount, const std::optional<Rider>& rider, std::vector<OtherPlayer>& players) {
    for (OtherPlayer& player : players) {
        if (rider && player.info.id == rider->player && player.pose) {
            const double sin_yaw = sine(mount.gaze.yaw);
            const double cos_yaw = cosine(mount.gaze.yaw);
            const glm::dvec3 seat = rider->seat;
            const glm::dvec3 offset(seat.x * cos_yaw - seat.z * sin_yaw, seat.y - seated_hip_blocks,
                                    seat.x * sin_yaw + seat.z * cos_yaw);
            player.pose = Pose{.position = mount.position + offset,
                               .gaze = player.pose->gaze,
                               .on_ground = true,
                               .sitting = true,
                               .riding = !rider->in_boat};
            player.speed = 0;
        }
    }
}

void add_entity(const Client& client, ShownEntity shown, Sighting& sighting) {
    EntityState& state = shown.state;
    if (state.id == client.self().mount_id()) {
        state.pose.position = client.self().body().position;
    }
    const std::string& kind = (*client.world().catalogue().entity_kinds)[state.kind].name;
    sighting.figures.push_back({state.id, kind, kind == drop_kind_name ? client.items()[state.items.item].name : ""});
    sighting.scene.figures.push_back({.id = state.id,
                                      .kind = state.kind,
                                      .activity = {.pose = state.pose,
                                                   .speed = shown.speed,
                                                   .holds_item = state.items.item != no_item,
                                                   .action_loops = state.action.loops,
                                                   .action_s = shown.action_s,
                                                   .hurt_s = shown.hurt_s.value_or(Activity::never),
                                                   .dead_s = shown.dead_s.value_or(Activity::never)},
                                      .action = shown.dead_s ? "" : std::move(state.action.animation),
                                      .look = std::move(state.look),
                                      .items = state.items});
}

void add_players(const Client& client, const std::vector<OtherPlayer>& players, Sighting& sighting) {
    const std::optional<KindId> kind =
        players.empty() ? std::nullopt : client.world().catalogue().entity_kinds->find(player_kind_name);
    for (const OtherPlayer& player : players) {
        if (!kind || !player.pose || stands_around(player.pose->position, sighting.scene.eye)) {
            continue;
        }
        const uint64_t id = first_player_label - player.info.id;
        sighting.figures.push_back({id, std::string(player_kind_name), player.info.name});
        sighting.scene.figures.push_back(
            {.id = id,
             .kind = *kind,
             .activity = {.pose = *player.pose, .speed = player.speed, .holds_item = player.held != no_item},
             .items = {player.held, 1},
             .outfit = player.info.outfit,
             .armour = player.info.armour});
    }
}

} // namespace

// The game shows others a moment in the past. A picture has them where Bot::entities and Bot::players do.
Sighting sighting_of(const Client& client, TimePoint now, const PictureOptions& options) {
    const WorldCopy& world = client.world();
    const glm::dvec3 eye = client.self().body().eye();
    const Gaze own = client.self().input().gaze;
    const Gaze asked = Gaze::from_degrees(options.yaw.value_or(0), options.pitch.value_or(0));
    const TimePoint newest = now + interpolation_delay;
    const Duration server_time = client.others().shown_time(newest);
    Sighting sighting{{.eye = eye,
                       .gaze = {options.yaw ? asked.yaw : own.yaw, options.pitch ? asked.pitch : own.pitch},
                       .fov_degrees = options.fov,
                       .view_blocks = std::min(client.view().settings.distance, client.view().settings.detail),
                       .time_of_day = client.time_of_day(now),
                       .time_s = std::max(to_seconds(server_time), 0.0),
                       .immersion = immersion_at(eye, world),
                       .is_sheltered = world.sky_height(block_at(eye)) > block_at(eye).y,
                       .held_light = world.registry()[client.items()[client.held_item()].block].light,
                       .columns = world.columns()}};

    std::vector<ShownEntity> entities;
    std::vector<OtherPlayer> players;
    client.entities().read_at(server_time, entities);
    client.others().read_at(newest, players);
    for (ShownEntity& shown : entities) {
        seat_on(shown.state.pose, shown.state.rider, players);
        seat_on(shown.state.pose, shown.state.passenger, players);
        add_entity(client, std::move(shown), sighting);
    }
    add_players(client, players, sighting);
    return sighting;
}

} // namespace farvox::bot
