#include "client/play/entity_visuals.hpp"

#include <glm/common.hpp>

#include <numbers>

namespace farvox::client {
namespace {

constexpr double figure_margin = 0.3;
constexpr double full_stride_speed = 4.5; // blocks a second
constexpr double fastest_stride_speed = 8;
constexpr double radians_per_block = 2.1;
constexpr double easing_s = 0.1;
constexpr double drop_scatter_blocks = 0.22;

// How much of the way to its goal an eased value goes in this time.
double eased_share(double seconds) {
    return 1 - std::exp(-seconds / easing_s);
}

ThingLight light_on_body(Scene& scene, const glm::dvec3& feet) {
    return {scene.light_at(block_at(feet + glm::dvec3(0, eye_height, 0)))};
}

// Players do not collide, and all start in one spot. From inside, a figure would only block the view.
bool surrounds(const Figure& figure, const glm::dvec3& camera) {
    const glm::dvec3 offset = camera - figure.feet;
    return std::hypot(offset.x, offset.z) < body_half_width + figure_margin && offset.y > -figure_margin &&
           offset.y < body_height + figure_margin;
}

// Drops that share a cell lie around its middle.
glm::dvec3 resting_place(const Drop& drop) {
    constexpr double golden_angle = 2.39996;
    const double angle = drop.id * golden_angle;
    return feet_in(drop.cell) + glm::dvec3(std::cos(angle), 0, std::sin(angle)) * drop_scatter_blocks;
}

} // namespace

void EntityVisuals::Gait::advance(double blocks_per_second, bool sneaking, double seconds) {
    const double speed = std::min(blocks_per_second, fastest_stride_speed);
    amount = static_cast<float>(std::lerp(amount, std::min(speed / full_stride_speed, 1.0), eased_share(seconds)));
    crouch = static_cast<float>(std::lerp(crouch, sneaking ? 1 : 0, eased_share(seconds)));
    phase = static_cast<float>(std::fmod(phase + speed * radians_per_block * seconds, 2 * std::numbers::pi));
}

void EntityVisuals::update(const FrameSnapshot& snapshot, const OwnPose& pose, std::span<const DigBurst> bursts,
                           Scene& scene, TimePoint now) {
    const double seconds = to_seconds(now - updated_at_.value_or(now));
    updated_at_ = now;

    figures_.clear();
    people_.clear();
    add_self(snapshot, pose, scene, seconds);
    add_others(snapshot, seconds);
    std::erase_if(figures_, [&](const Figure& figure) { return surrounds(figure, snapshot.camera.position); });
    for (Figure& figure : figures_) {
        figure.light = light_on_body(scene, figure.feet);
    }
    move_drops(snapshot, scene, seconds);

    bursts_.assign(bursts.begin(), bursts.end());
    for (DigBurst& burst : bursts_) {
        burst.light = {scene.light_at(burst.pos)};
    }
    signs_.clear();
    for (const NearSign& sign : snapshot.signs) {
        signs_.push_back({sign.pos, sign.state, sign.text});
    }
}

void EntityVisuals::add_self(const FrameSnapshot& snapshot, const OwnPose& pose, Scene& scene, double seconds) {
    const Body& body = snapshot.body;
    const auto yaw_degrees = static_cast<float>(pose.look.x);
    own_gait_.advance(body.flying ? 0 : std::hypot(body.velocity.x, body.velocity.z), body.sneaking, seconds);
    people_.push_back({.name = own_name_, .feet = snapshot.feet, .yaw_degrees = yaw_degrees, .is_self = true});

    held_.reset();
    if (pose.perspective == Perspective::first_person) {
        held_ = {.state = pose.held.block,
                 .icon = pose.held.icon,
                 .walk_phase = own_gait_.phase,
                 .walk_amount = own_gait_.amount,
                 .swing = pose.swing,
                 .outfit = pose.outfit,
                 .light = light_on_body(scene, snapshot.feet)};
    } else {
        figures_.push_back({.feet = snapshot.feet,
                            .yaw_degrees = yaw_degrees,
                            .pitch_degrees = static_cast<float>(pose.look.y),
                            .walk_phase = own_gait_.phase,
                            .walk_amount = own_gait_.amount,
                            .swing = pose.swing,
                            .crouch = own_gait_.crouch,
                            .held = pose.held.block,
                            .held_icon = pose.held.icon,
                            .outfit = pose.outfit});
    }
}

void EntityVisuals::add_others(const FrameSnapshot& snapshot, double seconds) {
    std::map<PlayerId, Gait> gaits;
    for (const auto& other : snapshot.others) {
        Person& person = people_.emplace_back(Person{.name = other.info.name, .is_bot = other.info.is_bot});
        if (!other.pose) {
            continue;
        }
        person.feet = other.pose->position;
        person.yaw_degrees = static_cast<float>(other.pose->gaze.yaw_degrees());

        gaits.insert(gaits_.extract(other.info.id));
        Gait& gait = gaits[other.info.id];
        gait.advance(other.pose->flying ? 0 : other.speed, other.pose->sneaking, seconds);
        figures_.push_back({.feet = other.pose->position,
                            .yaw_degrees = person.yaw_degrees,
                            .pitch_degrees = static_cast<float>(other.pose->gaze.pitch_degrees()),
                            .walk_phase = gait.phase,
                            .walk_amount = gait.amount,
                            .crouch = gait.crouch,
                            .outfit = other.info.outfit});
    }
    gaits_ = std::move(gaits);
}

void EntityVisuals::move_drops(const FrameSnapshot& snapshot, Scene& scene, double seconds) {
    std::map<uint32_t, DroppedItem> moved;
    drops_.clear();
    for (const Drop& drop : snapshot.drops) {
        moved.insert(drops_by_id_.extract(drop.id));
        const DroppedItem fresh{.position = resting_place(drop) + glm::dvec3(0, 0.5, 0)};
        DroppedItem& item = moved.try_emplace(drop.id, fresh).first->second;
        item.position = glm::mix(item.position, resting_place(drop), eased_share(seconds));
        item.state = (*items_)[drop.items.item].block;
        item.icon = (*items_)[drop.items.item].icon;
        item.count = drop.items.count;
        item.age_s += static_cast<float>(seconds);
        item.light = {scene.light_at(drop.cell)};
        drops_.push_back(item);
    }
    drops_by_id_ = std::move(moved);
}

void EntityVisuals::add_to(FrameInput& picture) const {
    picture.figures = figures_;
    picture.drops = drops_;
    picture.dig_bursts = bursts_;
    picture.signs = signs_;
    picture.held = held_;
}

} // namespace farvox::client
