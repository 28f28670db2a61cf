// What a creature can be told to do. Speeds are in blocks a second.
#pragma once

#include "common/entity/pose.hpp"
#include "common/navigation/goal.hpp"
#include "server/entities/limits.hpp"

#include <variant>

namespace farvox::server {

// Along a route that is searched for.
struct WalkOrder {
    navigation::Goal goal;
    double speed = 0;
    bool swims = false; // the way may lead through water
    size_t search_cells = limits::path_cells_per_search;
};

// Straight on. It may point up or down in flight and in water.
struct HeadOrder {
    glm::dvec3 velocity{0};
    bool swims = false;
};

// Short straight strolls, with pauses between.
struct WanderOrder {
    std::optional<glm::dvec3> around; // by default, where it is
    double radius = 0;
    double speed = 0;
    bool swims = false;
};

// Straight while the way is clear, and otherwise along a route.
struct FollowOrder {
    EntityId target = no_entity;
    double within = 0;
    double speed = 0;
    bool swims = false;
};

struct FleeOrder {
    EntityId threat = no_entity; // none for a place
    glm::dvec3 from{0};          // or where the threat last was
    double distance = 0;
    double speed = 0;
    bool swims = false;
};

// With those of its kind that are near, through the air or the water.
struct FlockOrder {
    std::optional<glm::dvec3> around; // likewise
    double radius = 0;
    double speed = 0;
};

// In an arc from the ground, or straight through the air or the water.
struct LeapOrder {
    glm::dvec3 to{0};
    double speed = 0; // if it is straight
    bool swims = false;
};

// Of a flier, straight down. It ends a walk to the ground.
struct LandOrder {};

using Order = std::variant<std::monostate, WalkOrder, HeadOrder, WanderOrder, FollowOrder, FleeOrder, FlockOrder,
                           LeapOrder, LandOrder>;

enum class OrderReport : uint8_t { arrived, stuck };

} // namespace farvox::server
