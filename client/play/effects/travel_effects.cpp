#include "client/play/effects/travel_effects.hpp"

#include "client/play/figures/riders.hpp"
#include "common/sim/movement/wind.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace farvox::client {
namespace {

constexpr double view_bank_share = 0.4;

// The view widens by up to this share, between two speeds.
constexpr double widest_view_share = 0.26;
constexpr double widening_from_speed = 10;
constexpr double widening_to_speed = 38;

constexpr double longest_effects_frame_s = 0.25;
constexpr double travel_hint_s = 8;

// The air is sampled at random in a box around where the player is about to be, and what rises gets a mote.
constexpr double air_sample_s = 1.0 / 260;
constexpr double air_sample_on_foot_s = 1.0 / 40;
constexpr double air_reach_blocks = 36;
constexpr double air_height_blocks = 20;
constexpr double air_lead_s = 1.4;
constexpr double least_shown_updraft = 1.2;
constexpr double mote_rise_share = 1.6;

// Specks near the way ahead show the speed.
constexpr double speck_s = 1.0 / 40;
constexpr double speck_lead_s = 0.7;

constexpr double flutter_s = 0.45;
constexpr double flutter_from_speed = 19;
constexpr double lift_chime_s = 0.5;

constexpr double wake_s = 1.0 / 48;
constexpr double wake_spread_speed = 1.6;
constexpr double oar_reach_blocks = 1.5;
constexpr double waterline_blocks = 0.16;

double share_between(double value, double from, double to) {
    return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

std::optional<FlightReadings> readings_of(const Body& body, const BlockSource& world) {
    if (!body.gliding) {
        return std::nullopt;
    }
    const BlockPos feet = block_at(body.position);
    const std::optional<int32_t> ground = world.sky_height(feet);
    return FlightReadings{glm::length(body.velocity - glm::dvec3(0, body.lift, 0)), body.lift,
                          ground && *ground < feet.y ? std::optional(feet.y - *ground - 1) : std::nullopt};
}

// 0 if the player's figure has no such action.
double stroke_seconds_of(const EntityKinds& kinds) {
    const std::optional<KindId> player = kinds.find(player_kind_name);
    const std::optional<uint8_t> stroke = player ? kinds[*player].model.find_animation(rowing_action) : std::nullopt;
    return player && stroke ? kinds[*player].model.animations[*stroke].length : 0;
}

} // namespace

CameraSetup in_flight(CameraSetup setup, const Wing& wing, const Settings& settings) {
    setup.pull_back = wing.spread() * wing.spread() * (3 - 2 * wing.spread());
    if (settings.flight_camera) {
        const double haste = share_between(wing.speed(), widening_from_speed, widening_to_speed) * wing.spread();
        setup.fov_degrees *= static_cast<float>(1 + widest_view_share * haste);
        setup.roll_degrees = static_cast<float>(wing.bank_degrees() * view_bank_share);
    }
    return setup;
}

int TravelEffects::Frame::beats(double period_s) const {
    return period_s > 0 ? static_cast<int>(std::floor(ended_s / period_s) - std::floor(began_s / period_s)) : 0;
}

void TravelEffects::update(const Client& client, const FrameSnapshot& snapshot, TimePoint now,
                           std::vector<ClientEvent>& events) {
    const double now_s = to_seconds(now.time_since_epoch());
    const Frame frame{std::clamp(std::exchange(updated_s_, now_s), now_s - longest_effects_frame_s, now_s), now_s,
                      events};
    const Body& body = snapshot.body;
    if (body.gliding != flight_.has_value()) {
        events.emplace_back(event::Sound{body.gliding ? "glider_opens" : "glider_folds"});
    }
    flight_ = readings_of(body, client.world());
    if (body.gliding) {
        hear_wing(body, frame);
    }
    if (snapshot.glider != no_item) {
        show_air(client.world(), snapshot, frame);
    }
    for (const Boater& boater : snapshot.boaters) {
        const StateId under = client.world().block(block_at(boater.boat)).value_or(air);
        if (boater.rowed_s && client.world().registry()[under].is_wet()) {
            stir_water(boater, stroke_seconds_of(*client.world().catalogue().entity_kinds), frame);
        }
    }
}

void TravelEffects::hear_wing(const Body& body, const Frame& frame) {
    const double haste = share_between(glm::length(body.velocity), flutter_from_speed, widening_to_speed);
    if (haste > 0 && frame.beats(flutter_s) > 0) {
        frame.events.emplace_back(event::Sound{.name = "glider_flutters",
                                               .volume = static_cast<float>(haste),
                                               .pitch = static_cast<float>(0.8 + 0.6 * haste)});
    }
    if (body.lift > least_shown_updraft && frame.beats(lift_chime_s) > 0) {
        const double strength = share_between(body.lift, least_shown_updraft, 8);
        frame.events.emplace_back(event::Sound{.name = "updraft",
                                               .volume = static_cast<float>(0.4 + 0.6 * strength),
                                               .pitch = static_cast<float>(0.8 + 0.7 * strength)});
    }
}

void TravelEffects::show_air(const BlockSource& world, const FrameSnapshot& snapshot, const Frame& frame) {
    const Body& body = snapshot.body;
    const glm::dvec3 motion = body.gliding ? body.velocity : glm::dvec3(0);
    const auto either_way = [&] { return std::uniform_real_distribution<double>(-1, 1)(luck_); };
    for (int left = frame.beats(body.gliding ? air_sample_s : air_sample_on_foot_s); left > 0; --left) {
        const glm::dvec3 point = body.position + motion * air_lead_s +
                                 glm::dvec3{either_way() * air_reach_blocks, either_way() * air_height_blocks,
                                            either_way() * air_reach_blocks};
        if (const double updraft = updraft_at(world, point); updraft > least_shown_updraft) {
            frame.events.emplace_back(
                event::Particles{.name = "updraft",
                                 .position = point,
                                 .velocity = glm::vec3(wind_x / 4, updraft * mote_rise_share, wind_z / 4)});
        }
    }
    if (const int specks = body.gliding ? frame.beats(speck_s) : 0; specks > 0) {
        frame.events.emplace_back(
            event::Particles{"slipstream", body.eye() + motion * speck_lead_s, static_cast<uint16_t>(specks)});
    }
}

void TravelEffects::stir_water(const Boater& rower, double stroke_s, const Frame& frame) {
    const glm::dvec3 ahead = Gaze::from_degrees(rower.heading_degrees, 0).direction();
    const glm::dvec3 right(-ahead.z, 0, ahead.x);
    const glm::dvec3 middle = rower.boat + glm::dvec3(0, waterline_blocks, 0);
    const auto foam = static_cast<uint16_t>(frame.beats(wake_s));
    const bool dips_oars = frame.beats(stroke_s) > 0;
    for (const double side : {-1.0, 1.0}) {
        if (foam > 0) {
            frame.events.emplace_back(
                event::Particles{"wake", middle + ahead + right * (0.5 * side), foam,
                                 glm::vec3(right * (wake_spread_speed * side) + ahead * (rower.speed / 5))});
        }
        if (dips_oars) {
            frame.events.emplace_back(
                event::Particles{"oar_splash", middle + ahead / 2.0 + right * (oar_reach_blocks * side)});
        }
    }
    if (dips_oars) {
        frame.events.emplace_back(event::Sound{"oar_stroke", middle});
    }
}

void TravelEffects::show_hints(const FrameSnapshot& snapshot, const Bindings& keys, Notice& notice) {
    const auto key = [&](Action action) { return keys.label_of(action); };
    const bool is_in_boat = std::ranges::count(snapshot.boaters, snapshot.own_id, &Boater::player) > 0;
    if (snapshot.body.gliding && !std::exchange(told_of_steering_, true)) {
        told_of_opening_ = true;
        notice.show(fmt::format("Look down to dive and up to climb. {} brakes, and {} lets go", key(Action::back),
                                key(Action::sneak)),
                    travel_hint_s);
    } else if (snapshot.glider != no_item && !std::exchange(told_of_opening_, true)) {
        notice.show(fmt::format("Jump from a height, and press {} again to open your glider", key(Action::jump)),
                    travel_hint_s);
    } else if (is_in_boat && !std::exchange(told_of_rowing_, true)) {
        notice.show(fmt::format("From the front seat, {} rows to where you look and {} pulls harder. {} gets out",
                                key(Action::forward), key(Action::sprint), key(Action::sneak)),
                    travel_hint_s);
    }
}

} // namespace farvox::client
