#include "client/play/figures/riders.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr double least_rowed_speed = 1;

// Null unless that is another player, who is seen to ride.
OtherPlayer* other_rider(FrameSnapshot& snapshot, PlayerId id) {
    const auto other = std::ranges::find(snapshot.others, id, [](const OtherPlayer& player) { return player.info.id; });
    return other != snapshot.others.end() && other->pose && other->pose->riding ? &*other : nullptr;
}

bool is_own_seat(const FrameSnapshot& snapshot, const Rider& rider) {
    return rider.player == snapshot.own_id && snapshot.body.riding;
}

void move_mount(ShownEntity& mount, const Pose& rider, uint16_t yaw, double speed) {
    mount.state.pose = rider;
    mount.state.pose.gaze = {yaw, 0};
    mount.state.pose.riding = false;
    mount.speed = speed;
}

// The bow of another's boat is known only from the entity.
void follow_rider(FrameSnapshot& snapshot, ShownEntity& mount, const Rider& rider, Gaze own_gaze) {
    if (is_own_seat(snapshot, rider)) {
        const Body& body = snapshot.body;
        Pose own = Pose::of(body, own_gaze);
        own.position = snapshot.feet;
        move_mount(mount, own, rider.in_boat ? body.heading : own_gaze.yaw,
                   std::hypot(body.velocity.x, body.velocity.z));
    } else if (const OtherPlayer* other = other_rider(snapshot, rider.player)) {
        const Pose pose = other->pose.value_or(Pose());
        move_mount(mount, pose, (rider.in_boat ? mount.state.pose : pose).gaze.yaw, other->speed);
    }
}

Pose pose_on(const Pose& mount, const Rider& rider, Gaze gaze) {
    const double sin_yaw = sine(mount.gaze.yaw);
    const double cos_yaw = cosine(mount.gaze.yaw);
    const glm::dvec3 seat = rider.seat;
    return {.position = mount.position + glm::dvec3(seat.x * cos_yaw - seat.z * sin_yaw, seat.y - seated_hip_blocks,
                                                    seat.x * sin_yaw + seat.z * cos_yaw),
            .gaze = gaze,
            .on_ground = true,
            .sitting = true,
            .riding = !rider.in_boat};
}

void seat(FrameSnapshot& snapshot, const ShownEntity& mount, const Rider& rider, Gaze own_gaze,
          std::optional<double> rowed_s) {
    const Pose& pose = mount.state.pose;
    if (is_own_seat(snapshot, rider)) {
        const Pose own = pose_on(pose, rider, own_gaze);
        snapshot.in_saddle = own;
        if (rider == mount.state.passenger) {
            snapshot.feet = {own.position.x, pose.position.y, own.position.z};
        }
    } else if (OtherPlayer* other = other_rider(snapshot, rider.player)) {
        other->pose = pose_on(pose, rider, other->pose.value_or(Pose()).gaze);
        other->speed = 0;
    } else {
        return;
    }
    if (rider.in_boat) {
        snapshot.boaters.push_back({rider.player, pose.position, pose.gaze.yaw_degrees(), mount.speed, rowed_s});
    }
}

} // namespace

void seat_riders(FrameSnapshot& snapshot, Gaze own_gaze, TimePoint now) {
    snapshot.in_saddle.reset();
    snapshot.boaters.clear();
    for (ShownEntity& mount : snapshot.entities) {
        if (const std::optional<Rider> rider = mount.state.rider) {
            follow_rider(snapshot, mount, *rider, own_gaze);
            const bool rows = rider->in_boat && mount.speed > least_rowed_speed;
            if (rows) {
                mount.state.action = {.animation = std::string(rowing_action), .loops = true};
                mount.action_s = to_seconds(now.time_since_epoch());
            }
            seat(snapshot, mount, *rider, own_gaze, rows ? std::optional(mount.action_s) : std::nullopt);
        }
        if (const std::optional<Rider> passenger = mount.state.passenger) {
            seat(snapshot, mount, *passenger, own_gaze, std::nullopt);
        }
    }
}

} // namespace farvox::client
