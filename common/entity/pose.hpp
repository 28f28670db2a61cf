// What names an entity, and where and how it stands.
#pragma once

#include "common/sim/movement/seats.hpp"

#include <optional>
#include <string>
#include <vector>

namespace farvox {

// Never used twice in one world. An entity keeps its id when it is unloaded, and across restarts.
using EntityId = uint64_t;

constexpr EntityId no_entity = 0;

// All of a body that others see.
struct Pose {
    glm::dvec3 position{0}; // the middle of the feet
    Gaze gaze;
    bool on_ground = false;
    bool flying = false;
    bool swimming = false;
    bool sneaking = false;
    bool sitting = false;
    bool lying = false;  // on the back, with the head towards the yaw
    bool riding = false; // then the position is that of the mount
    bool gliding = false;

    static Pose of(const Body& body, Gaze gaze) {
        gaze.yaw = body.sitting ? seated_yaw(body.position).value_or(gaze.yaw) : gaze.yaw;
        return {body.position, gaze,         body.on_ground, body.flying, body.swimming,
                body.sneaking, body.sitting, body.lying,     body.riding, body.gliding};
    }

    bool operator==(const Pose&) const = default;
};

// A player on a creature's back, or in a boat.
struct Rider {
    uint32_t player = 0;
    glm::vec3 seat{0}; // from the feet of a creature that faces -Z, in blocks
    bool in_boat = false;

    bool operator==(const Rider&) const = default;
};

// An animation that a mod has told an entity to play.
struct EntityAction {
    std::string animation; // empty for none
    uint32_t began = 0;    // the tick
    bool loops = false;

    bool operator==(const EntityAction&) const = default;
};

// How one entity differs from others of its kind. Names that its model lacks are passed over.
struct EntityLook {
    float scale = 1;
    std::optional<std::vector<std::string>> show; // of the model's options; nothing for its usual ones
    std::string coat;                             // empty for the usual one

    bool operator==(const EntityLook&) const = default;
};

// Whom an entity keeps its eyes on: at most one of the two.
struct Watched {
    EntityId entity = no_entity;
    std::optional<uint32_t> player; // by the id that clients know

    bool operator==(const Watched&) const = default;
};

// The cell that a drop counts as lying in: the one above the ground, the slab or the water that carries it.
inline BlockPos cell_of_drop(const glm::dvec3& position) {
    return block_at(position + glm::dvec3(0, 0.5, 0));
}

} // namespace farvox
