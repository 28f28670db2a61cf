#include "client/app/moment.hpp"

#include "client/app/builder.hpp"
#include "client/app/limits.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr int sign_range_blocks = 48;
constexpr int drop_range_blocks = 40;

void find_signs_near(const WorldCopy& world, const glm::dvec3& point, std::vector<NearSign>& signs) {
    const int32_t x = block_at(point).x;
    const auto first = world.signs().lower_bound({x - sign_range_blocks, limits::world_bottom, 0});
    const auto end = world.signs().lower_bound({x + sign_range_blocks, limits::world_top, 0});

    size_t count = 0;
    for (auto sign = first; sign != end && count < limits::near_signs; ++sign) {
        if (glm::distance(corner_of(sign->first), point) > sign_range_blocks) {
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

void find_drops_near(const WorldCopy& world, const glm::dvec3& point, std::vector<Drop>& near) {
    near.clear();
    for (const auto& [column, drops] : world.drops()) {
        std::ranges::copy_if(drops, std::back_inserter(near), [&](const Drop& drop) {
            return near.size() < limits::near_drops && glm::distance(corner_of(drop.cell), point) < drop_range_blocks;
        });
    }
}

} // namespace

void observe(const Client& client, const Lens& lens, TimePoint now, Moment& moment) {
    moment.body = client.self().body();
    moment.feet = client.self().smooth_position(now);
    moment.vitals = client.vitals();
    moment.time_of_day = client.time_of_day(now);
    moment.view = client.view();
    client.others().read_at(now, moment.others);

    const Camera eyes{.position = moment.feet + glm::dvec3(0, eye_height, 0),
                      .yaw_degrees = static_cast<float>(lens.look.x),
                      .pitch_degrees = static_cast<float>(lens.look.y),
                      .fov_degrees = lens.fov_degrees};
    moment.camera = camera_at(lens.vantage, eyes, client.world());
    moment.immersion = immersion_at(moment.camera.position, client.world());
    find_drops_near(client.world(), moment.camera.position, moment.drops);
    find_signs_near(client.world(), moment.camera.position, moment.signs);
    moment.aimed.reset();
    if (const std::optional<RayHit> hit = aimed_block(client, Gaze::from_degrees(lens.look.x, lens.look.y), now)) {
        moment.aimed = {hit->block, hit->state};
    }

    const LinkStats link = client.link_stats();
    moment.network = {.round_trip_ms = link.round_trip_ms,
                      .bytes_received = link.bytes_received,
                      .bytes_sent = link.bytes_sent,
                      .open_requests = client.unanswered(),
                      .corrections = client.self().corrections()};
}

} // namespace farvox::client
