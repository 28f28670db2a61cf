#include "client/play/riders.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace farvox::client {
namespace {

// Gives the pose of the rider's figure.
Pose carry(ShownEntity& mount, const glm::dvec3& seat, Pose rider, double speed) {
    mount.state.pose = rider;
    mount.state.pose.gaze.pitch = 0;
    mount.state.pose.riding = false;
    mount.speed = speed;

    const double sin_yaw = sine(rider.gaze.yaw);
    const double cos_yaw = cosine(rider.gaze.yaw);
    rider.position += glm::dvec3(seat.x * cos_yaw - seat.z * sin_yaw, seat.y - seated_hip_blocks,
                                 seat.x * sin_yaw + seat.z * cos_yaw);
    rider.sitting = rider.on_ground = true;
    rider.swimming = false;
    return rider;
}

} // namespace

void seat_riders(FrameSnapshot& snapshot, Gaze own_gaze) {
    snapshot.in_saddle.reset();
    for (ShownEntity& mount : snapshot.entities) {
        if (!mount.state.rider) {
            continue;
        }
        const Rider rider = *mount.state.rider;
        const auto other =
            std::ranges::find(snapshot.others, rider.player, [](const OtherPlayer& player) { return player.info.id; });
        if (rider.player == snapshot.own_id && snapshot.body.riding) {
            Pose own = Pose::of(snapshot.body, own_gaze);
            own.position = snapshot.feet;
            const glm::dvec3& velocity = snapshot.body.velocity;
            snapshot.in_saddle = carry(mount, rider.seat, own, std::hypot(velocity.x, velocity.z));
        } else if (other != snapshot.others.end() && other->pose && other->pose->riding) {
            other->pose = carry(mount, rider.seat, *other->pose, std::exchange(other->speed, 0));
        }
    }
}

} // namespace farvox::client
