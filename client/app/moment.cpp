#include "client/app/moment.hpp"

#include "client/app/builder.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox {
namespace {

constexpr int sign_range_blocks = 48;
constexpr int drop_range_blocks = 40;

std::vector<NearSign> signs_near(const WorldCopy& world, const glm::dvec3& point) {
    const int32_t x = block_at(point).x;
    const auto first = world.signs().lower_bound({x - sign_range_blocks, limits::world_bottom, 0});
    const auto end = world.signs().lower_bound({x + sign_range_blocks, limits::world_top, 0});

    std::vector<NearSign> signs;
    for (auto sign = first; sign != end; ++sign) {
        if (glm::distance(corner_of(sign->first), point) > sign_range_blocks) {
            continue;
        }
        if (const StateId state = world.block(sign->first).value_or(air); world.registry()[state].holds_text) {
            signs.push_back({sign->first, state, sign->second});
        }
    }
    return signs;
}

std::vector<Drop> drops_near(const WorldCopy& world, const glm::dvec3& point) {
    std::vector<Drop> near;
    for (const auto& [column, drops] : world.drops()) {
        std::ranges::copy_if(drops, std::back_inserter(near), [&](const Drop& drop) {
            return glm::distance(corner_of(drop.cell), point) < drop_range_blocks;
        });
    }
    return near;
}

} // namespace

Moment observe(const Client& client, const Lens& lens, TimePoint now) {
    Moment moment{.body = client.self().body(),
                  .feet = client.self().smooth_position(now),
                  .others = client.others().at(now),
                  .vitals = client.vitals(),
                  .time_of_day = client.time_of_day(now),
                  .view = client.view()};

    const Camera eyes{.position = moment.feet + glm::dvec3(0, eye_height, 0),
                      .yaw_degrees = static_cast<float>(lens.look.x),
                      .pitch_degrees = static_cast<float>(lens.look.y),
                      .fov_degrees = lens.fov_degrees};
    moment.camera = camera_at(lens.vantage, eyes, client.world());
    moment.immersion = immersion_at(moment.camera.position, client.world());
    moment.drops = drops_near(client.world(), moment.camera.position);
    moment.signs = signs_near(client.world(), moment.camera.position);
    if (const std::optional<RayHit> hit = aimed_block(client, Gaze::from_degrees(lens.look.x, lens.look.y), now)) {
        moment.aimed = {hit->block, hit->state};
    }

    const LinkStats link = client.link_stats();
    moment.network = {.round_trip_ms = link.round_trip_ms,
                      .bytes_received = link.bytes_received,
                      .bytes_sent = link.bytes_sent,
                      .open_requests = client.unanswered(),
                      .corrections = client.self().corrections()};
    return moment;
}

} // namespace farvox
