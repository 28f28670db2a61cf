#include "client/app/cast.hpp"

namespace farvox {
namespace {

constexpr double figure_margin = 0.3;

ThingLight light_on_body(Scene& scene, const glm::dvec3& feet) {
    return {scene.light_at(block_at(feet + glm::dvec3(0, eye_height, 0)))};
}

// Players do not collide, and all start in one spot. From inside, a figure would only block the view.
bool surrounds(const Figure& figure, const glm::dvec3& camera) {
    const glm::dvec3 offset = camera - figure.feet;
    return std::hypot(offset.x, offset.z) < body_half_width + figure_margin && offset.y > -figure_margin &&
           offset.y < body_height + figure_margin;
}

} // namespace

void Cast::update(const Moment& moment, const OwnPose& pose, std::span<const DigBurst> bursts, Scene& scene,
                  TimePoint now) {
    const double seconds = to_seconds(now - updated_at_.value_or(now));
    updated_at_ = now;

    own_gait_.advance(std::hypot(moment.body.velocity.x, moment.body.velocity.z), moment.body.flying, seconds);
    figures_ = others_.animate(moment.others, seconds);
    add_self(moment, pose, scene);
    std::erase_if(figures_, [&](const Figure& figure) { return surrounds(figure, moment.camera.position); });
    for (Figure& figure : figures_) {
        figure.light = light_on_body(scene, figure.feet);
    }

    bursts_.assign(bursts.begin(), bursts.end());
    for (DigBurst& burst : bursts_) {
        burst.light = {scene.light_at(burst.pos)};
    }

    signs_.clear();
    for (const NearSign& sign : moment.signs) {
        signs_.push_back({sign.pos, sign.state, sign.text});
    }
    list_people(moment, pose);
}

void Cast::add_self(const Moment& moment, const OwnPose& pose, Scene& scene) {
    held_.reset();
    if (pose.vantage == Vantage::eyes) {
        held_ = {.state = pose.held,
                 .walk_phase = own_gait_.phase,
                 .walk_amount = own_gait_.amount,
                 .swing = pose.swing,
                 .colours = colours_of(own_name_),
                 .light = light_on_body(scene, moment.feet)};
    } else {
        figures_.push_back({.feet = moment.feet,
                            .yaw_degrees = static_cast<float>(pose.look.x),
                            .pitch_degrees = static_cast<float>(pose.look.y),
                            .walk_phase = own_gait_.phase,
                            .walk_amount = own_gait_.amount,
                            .swing = pose.swing,
                            .held = pose.held,
                            .colours = colours_of(own_name_)});
    }
}

void Cast::list_people(const Moment& moment, const OwnPose& pose) {
    people_ = {
        {.name = own_name_, .feet = moment.feet, .yaw_degrees = static_cast<float>(pose.look.x), .is_self = true}};
    for (const OtherPlayer& other : moment.others) {
        ui::Person& person = people_.emplace_back(ui::Person{.name = other.info.name, .is_bot = other.info.is_bot});
        if (other.pose) {
            person.feet = other.pose->position;
            person.yaw_degrees = static_cast<float>(other.pose->gaze.yaw_degrees());
        }
    }
}

} // namespace farvox
