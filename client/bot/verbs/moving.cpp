// The verbs that turn and move a bot.

#include "client/bot/actions/errand.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/travel/travel.hpp"
#include "common/navigation/ground.hpp"
#include "common/navigation/path_follower.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

// A walk that ends this near to a cell has it in reach.
constexpr double within_reach = 4;

int8_t to_axis(double share) {
    return static_cast<int8_t>(std::lround(std::clamp(share, -1.0, 1.0) * Input::full));
}

Goal to_goal(Cell cell, double within) {
    check_range("a distance", within, 0, limits::max_view_blocks);
    return {to_block_in_world(cell), within};
}

Goal to_goal(Spot spot, double within) {
    if (!in_world(BlockPos{spot.x, 0, spot.z})) {
        throw std::invalid_argument(fmt::format("({}, {}) is outside the world", spot.x, spot.z));
    }
    check_range("a distance", within, 0, limits::max_view_blocks);
    return Goal::on_ground(spot.x, spot.z, within);
}

// Such a block can mostly be seen from somewhere in reach, where a verb takes the bot without digging.
bool lies_open(const BlockSource& world, BlockPos pos) {
    return std::ranges::any_of(all_faces, [&](Face face) {
        return world.block(pos.beside(face)) == air && !navigation::is_underground(world, feet_in(pos.beside(face)));
    });
}

void walk(Driver& driver, const Goal& goal, const WalkOptions& options) {
    check_range("the damage", options.damage, 0, full_health);
    Trip trip{.goal = goal,
              .permits = {options.dig, options.build, options.material},
              .may_row = options.boat,
              .may_glide = options.glide,
              .may_use_rope = options.rope,
              .settles = options.nearest};
    trip.agent.sprints = options.sprint;
    trip.agent.spare_health = options.damage;
    travel(driver, trip, options.timeout);
}

} // namespace

void Bot::look(double yaw_degrees, double pitch_degrees) {
    check_finite({yaw_degrees, pitch_degrees});
    driver_->with_client([&](Client& client) { turn(client, Gaze::from_degrees(yaw_degrees, pitch_degrees)); });
}

void Bot::look_at(Point point) {
    const glm::dvec3 target = to_vector(point);
    driver_->with_client(
        [&](Client& client) { turn(client, navigation::gaze_along(target - client.self().body().eye())); });
}

void Bot::control(const Controls& controls) {
    check_finite({controls.forward, controls.right});
    driver_->with_client([&](Client& client) {
        const Gaze gaze = client.self().input().gaze; // which a halt levels in a glide
        halt(*driver_, client);
        client.set_input({.forward = to_axis(controls.forward),
                          .right = to_axis(controls.right),
                          .gaze = gaze,
                          .jump = controls.jump,
                          .sneak = controls.sneak,
                          .sprint = controls.sprint,
                          .fly = controls.fly});
    });
}

void Bot::stop() {
    driver_->with_client([&](Client& client) { halt(*driver_, client); });
}

void Bot::walk_to(Cell cell, double within, Timeout timeout) {
    walk_to(cell, WalkOptions{within, timeout});
}

void Bot::walk_to(Cell cell, const WalkOptions& options) {
    const Goal near = to_goal(cell, options.within);
    const bool digs_it_free =
        options.dig && near.within > 0 && near.within <= within_reach && mode() == "survival" &&
        !driver_->with_client([&](Client& client) { return lies_open(client.world(), near.cell); });
    walk(*driver_, digs_it_free ? in_sight_of(near.cell, near.within) : near, options);
}

void Bot::fly_to(Cell cell, double within, Timeout timeout) {
    travel(*driver_, {Travel::flying, to_goal(cell, within)}, timeout);
}

void Bot::walk_to(Spot spot, double within, Timeout timeout) {
    walk_to(spot, WalkOptions{within, timeout});
}

void Bot::walk_to(Spot spot, const WalkOptions& options) {
    walk(*driver_, to_goal(spot, options.within), options);
}

void Bot::fly_to(Spot spot, double within, Timeout timeout) {
    travel(*driver_, {Travel::flying, to_goal(spot, within)}, timeout);
}

} // namespace farvox::bot
