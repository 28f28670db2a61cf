#include "server/entities/steering/steering.hpp"

#include "common/sim/exact_math.hpp"
#include "server/entities/entities.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int ticks_until_stuck = ticks_per_second / 4;
constexpr int longest_dash_ticks = 60 * ticks_per_second;

// It faces along its leg once the cosine between the two is this.
constexpr double facing_cosine = 0.9;

// Of its speed: what flies or swims keeps this much in the sharpest turn, where a walker turns on the spot.
constexpr double least_drift_share = 0.3;

constexpr double landing_speed = 3;
constexpr double dash_tolerance = 0.5;

Gaze turned_towards(Gaze gaze, Gaze wanted, int most) {
    const auto share = [most](int way) { return std::clamp(way, -most, most); };
    return {static_cast<uint16_t>(gaze.yaw + share(static_cast<int16_t>(wanted.yaw - gaze.yaw))),
            static_cast<int16_t>(gaze.pitch + share(wanted.pitch - gaze.pitch))};
}

// Whether `order` only changes the numbers of `present`. If it names no place, it is given the present one's.
bool continues(Order& order, const Order& present) {
    return std::visit(
        [&]<typename Given>(Given& given) {
            const Given* before = std::get_if<Given>(&present);
            if constexpr (requires { given.around; }) {
                given.around = before != nullptr && !given.around ? before->around : given.around;
            } else if constexpr (std::is_same_v<Given, FollowOrder>) {
                return before != nullptr && before->target == given.target;
            } else if constexpr (std::is_same_v<Given, LeapOrder> || std::is_same_v<Given, std::monostate>) {
                return false;
            }
            return before != nullptr;
        },
        order);
}

} // namespace

double Steering::Context::roll(double low, double high) {
    luck = mix_bits(luck + tick + 1);
    return low + (high - low) * static_cast<double>(luck >> 11U) * 0x1p-53;
}

void Steering::give(Order order) {
    if (!continues(order, order_)) {
        leg_ = {};
        blocked_ticks_ = setbacks_ = 0;
        is_resting_ = has_begun_ = has_caught_up_ = false;
        looks_at_.reset();
        report_.reset();
        if (!std::holds_alternative<WalkOrder>(order)) {
            walk_.reset();
        }
    }
    order_ = std::move(order);
    if (const auto* walk = std::get_if<WalkOrder>(&order_)) {
        seek_route(*walk);
    }
}

void Steering::seek_route(WalkOrder order) {
    ++goals_;
    if (!walk_) {
        walk_ = std::make_unique<RouteWalk>();
    }
    walk_->aim(std::move(order));
}

bool Steering::awaits_first_route() const {
    return std::holds_alternative<WalkOrder>(order_) && unplanned() != nullptr && !walk_->has_route();
}

std::optional<Stride> Steering::decide(Entity& self, const Entities& entities, const BlockSource& world) {
    const EntityKind& kind = entities.kinds()[self.kind];
    Locomotion& locomotion = self.creature->locomotion;
    if (order_.index() != 0 && !std::holds_alternative<WanderOrder>(order_)) {
        locomotion.set_perched(false);
    }
    Context context{self,   kind, entities, world, entities.tick(), kind.traits.swims || locomotion.is_flying(kind),
                    self.id};
    is_resting_ = is_resting_ && context.tick < rests_until_;
    Stride stride =
        is_resting_ ? stand(context) : std::visit([&](auto& order) { return carry_out(order, context); }, order_);
    if (walk_ && walk_->has_route() && !locomotion.is_thrown() && !locomotion.is_leaping()) {
        return std::nullopt;
    }
    stride.jumps = std::exchange(jumps_, false);
    return stride;
}

void Steering::take_route(Entity& self, const EntityKind& kind, const BlockSource& world) {
    const Abilities abilities = at_speed(kind.abilities, walk_->order().speed);
    for (int step = 0; step < steps_per_tick; ++step) {
        Input input = walk_->steer(self.body, self.gaze, world);
        input.jump = std::exchange(jumps_, false) || input.jump;
        input.fly = abilities.may_fly;
        self.creature->locomotion.step(self.body, input, abilities, world);
        self.gaze = turned_towards(self.gaze, input.gaze, brisk_turn_per_tick / steps_per_tick);
    }
}

Stride Steering::finish(Report report) {
    stop();
    report_ = report;
    return {};
}

Stride Steering::stand(Context& context) {
    Gaze& gaze = context.self.gaze;
    if (looks_at_) {
        const glm::dvec3 way = *looks_at_ - context.self.body.eye();
        const Gaze wanted = way == glm::dvec3(0) ? gaze : navigation::gaze_along(way);
        gaze = turned_towards(gaze, wanted, brisk_turn_per_tick);
        looks_at_ = gaze == wanted ? std::nullopt : looks_at_;
    }
    return {};
}

Stride Steering::rest(double seconds, Context& context) {
    is_resting_ = true;
    rests_until_ = context.tick + static_cast<uint32_t>(seconds * ticks_per_second);
    blocked_ticks_ = 0;
    leg_.ticks_left = 0;
    return stand(context);
}

// It goes where it faces, and the slower the further it has yet to turn. That rounds its corners.
Stride Steering::run(double speed, int turn_per_tick, Daring daring, Context& context) {
    Gaze& gaze = context.self.gaze;
    const int pitch = context.is_adrift ? leg_.way.pitch : 0;
    gaze = turned_towards(gaze, {leg_.way.yaw, static_cast<int16_t>(pitch)}, turn_per_tick);
    const double facing = gaze.yaw == leg_.way.yaw ? 1 : std::max(cosine(leg_.way.yaw - gaze.yaw), 0.0);
    faces_leg_ = facing >= facing_cosine;
    looks_at_.reset();
    --leg_.ticks_left;

    const double ahead = speed * std::max(facing * facing, context.is_adrift ? least_drift_share : 0);
    const double level = pitch == 0 ? ahead : ahead * cosine(pitch);
    return {{sine(gaze.yaw) * level, pitch == 0 ? 0 : speed * sine(pitch), -cosine(gaze.yaw) * level}, daring};
}

Stride Steering::dash(const glm::dvec3& to, double within, double speed, Context& context) {
    const glm::dvec3 way = to - context.self.body.position;
    if (glm::length(way) <= std::max(within, dash_tolerance + speed / ticks_per_second)) {
        return finish(Report::arrived);
    }
    if (blocked_ticks_ > ticks_until_stuck || leg_.ticks_left < -longest_dash_ticks) {
        return finish(Report::stuck);
    }
    leg_.way = navigation::gaze_along(way);
    return run(speed, brisk_turn_per_tick, {}, context);
}

Stride Steering::carry_out(std::monostate /*none*/, Context& context) {
    return stand(context);
}

Stride Steering::carry_out(const WalkOrder& walk, Context& context) {
    const bool to_ground = walk.goal.height == navigation::Goal::Height::of_ground;
    if (context.kind.traits.swims) { // a route might lead ashore
        walk_.reset();
        return dash(context.self.body.position + walk.goal.way_from(context.self.body.position), walk.goal.within,
                    walk.speed, context);
    }
    const std::optional<Report> end = walk_ ? walk_->end() : Report::stuck;
    if (end == Report::arrived && to_ground && context.is_adrift) {
        give(LandOrder{});
        return {};
    }
    return end ? finish(*end) : Stride();
}

Stride Steering::carry_out(const HeadOrder& head, Context& context) {
    const double speed =
        context.is_adrift ? glm::length(head.velocity) : exact::hypot(head.velocity.x, head.velocity.z);
    if (blocked_ticks_ > ticks_until_stuck || speed == 0) {
        return finish(Report::stuck);
    }
    leg_ = {navigation::gaze_along(head.velocity)};
    leg_.way.yaw = head.velocity.x == 0 && head.velocity.z == 0 ? context.self.gaze.yaw : leg_.way.yaw;
    return run(speed, brisk_turn_per_tick, {.enters_water = head.swims}, context);
}

Stride Steering::carry_out(const LeapOrder& leap, Context& context) {
    if (context.is_adrift) {
        return dash(leap.to, 0, leap.speed, context);
    }
    Locomotion& locomotion = context.self.creature->locomotion;
    if (!std::exchange(has_begun_, true) && context.self.body.on_ground) {
        leg_.way = navigation::gaze_along(leap.to - context.self.body.position);
        locomotion.leap(context.self.body, leap.to);
    }
    return locomotion.is_leaping() ? run(0, 2 * brisk_turn_per_tick, {.enters_water = leap.swims}, context)
                                   : finish(Report::arrived);
}

Stride Steering::carry_out(const LandOrder& /*land*/, Context& context) {
    if (context.self.body.on_ground) {
        context.self.creature->locomotion.set_perched(true);
        context.self.body.flying = false;
        context.self.gaze.pitch = 0;
        return finish(Report::arrived);
    }
    faces_leg_ = true;
    return blocked_ticks_ > 0 ? finish(Report::stuck) : Stride{{0, -landing_speed, 0}};
}

} // namespace farvox::server
