#include "client/play/frame_snapshot.hpp"

#include "client/play/block_interaction.hpp"
#include "client/play/figures/riders.hpp"
#include "client/play/limits.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr int sign_range_blocks = 48;

void find_signs_near(const WorldCopy& world, const glm::dvec3& point, std::vector<NearSign>& signs) {
    const int32_t x = block_at(point).x;
    const auto first = world.signs().lower_bound({x - sign_range_blocks, limits::world_bottom, 0});
    const auto end = world.signs().lower_bound({x + sign_range_blocks, limits::world_top, 0});

    // Where there are too many, the range shrinks to leave the nearest.
    std::array<size_t, sign_range_blocks + 1> at_distance{};
    const auto distance_of = [&](BlockPos pos) { return static_cast<size_t>(glm::distance(corner_of(pos), point)); };
    for (auto sign = first; sign != end; ++sign) {
        ++at_distance[std::min<size_t>(distance_of(sign->first), sign_range_blocks)];
    }
    size_t range = 0;
    for (size_t within = at_distance[0]; range < sign_range_blocks && within <= limits::near_signs;) {
        within += at_distance[++range];
    }

    size_t count = 0;
    for (auto sign = first; sign != end; ++sign) {
        if (distance_of(sign->first) >= range) {
            continue;
        }
        if (const StateId state = world.block(sign->first).value_or(air); world.registry()[state].holds_text) {
            NearSign& near = count < signs.size() ? signs[count] : signs.emplace_back();
            near.pos = sign->first;
            near.state = state;
            near.text = sign->second;
            ++count;
        }
    }
    signs.resize(count);
}

} // namespace

void place_bodies(const Client& client, Gaze gaze, TimePoint now, FrameSnapshot& snapshot) {
    snapshot.body = client.self().body();
    snapshot.feet = client.self().smooth_position(now);
    snapshot.own_id = client.welcome().player;
    client.others().read_at(now, snapshot.others);
    client.entities().read_at(client.others().shown_time(now), snapshot.entities);
    seat_riders(snapshot, gaze, now);
}

void take_snapshot(const Client& client, const CameraSetup& setup, TimePoint now, FrameSnapshot& snapshot) {
    snapshot.vitals = client.vitals();
    snapshot.armour = items_of(client.armour());
    const std::optional<ItemInUse>& use = client.item_in_use();
    snapshot.item_use = use ? std::optional(ShownItemUse{use->item, client.charge(now)}) : std::nullopt;
    snapshot.clock = client.day_clock(now);
    snapshot.is_paused = client.is_paused();
    snapshot.view = client.view();
    client.entities().read_at(client.others().shown_time(now), snapshot.player_actions);
    snapshot.glider = client.self().glider();
    const Gaze gaze = Gaze::from_degrees(setup.look.x, setup.look.y);
    place_bodies(client, gaze, now, snapshot);

    const Camera eyes{.position = snapshot.feet + glm::dvec3(0, client.self().body().eye_height(), 0),
                      .yaw_degrees = static_cast<float>(setup.look.x),
                      .pitch_degrees = static_cast<float>(setup.look.y),
                      .fov_degrees = setup.fov_degrees,
                      .roll_degrees = setup.roll_degrees};
    snapshot.camera = camera_at(setup.perspective, eyes, client.world(), setup.pull_back);
    snapshot.immersion = immersion_at(snapshot.camera.position, client.world());
    find_signs_near(client.world(), snapshot.camera.position, snapshot.signs);
    snapshot.aimed.reset();
    if (const std::optional<RayHit> hit = aimed_block(client, gaze, now); hit && !aimed_entity(client, gaze, now)) {
        snapshot.aimed = {hit->block, hit->state};
    }

    const LinkStats link = client.link_stats();
    snapshot.network = {.round_trip_ms = link.round_trip_ms,
                        .bytes_received = link.bytes_received,
                        .bytes_sent = link.bytes_sent,
                        .open_requests = client.unanswered(),
                        .corrections = client.self().corrections()};
}

} // namespace farvox::client
