#include "client/play/camera_rig.hpp"

#include "client/play/filtered_blocks.hpp"
#include "common/sim/body.hpp"
#include "common/sim/raycast.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr double boom_blocks = 4;
constexpr double pulled_back_blocks = 2;
constexpr double pulled_back_rise = 0.34; // for each block of the boom
constexpr double wall_clearance = 0.15;   // more than the near plane's half diagonal

} // namespace

Camera camera_at(Perspective perspective, Camera eyes, const BlockSource& world, double pull_back) {
    if (perspective == Perspective::first_person) {
        return eyes;
    }
    Camera camera = eyes;
    if (perspective == Perspective::in_front) {
        camera.yaw_degrees += 180;
        camera.pitch_degrees = -camera.pitch_degrees;
        camera.roll_degrees = -camera.roll_degrees;
    }

    const glm::dmat3 axes = camera.axes();
    const glm::dvec3 boom = glm::normalize(axes[2] + axes[1] * (pull_back * pulled_back_rise));
    double length = boom_blocks + pull_back * pulled_back_blocks;
    const FilteredBlocks solid(world, [](const BlockState& block) { return !block.solid; }); // plants would jolt it
    for (const glm::dvec3& side : {axes[0] + axes[1], axes[0] - axes[1], -axes[0] + axes[1], -axes[0] - axes[1]}) {
        if (const auto hit = raycast(solid, eyes.position + side * wall_clearance, boom, length)) {
            length = hit->distance;
        }
    }
    camera.position += boom * std::max(length - wall_clearance, 0.0);
    return camera;
}

} // namespace farvox::client
