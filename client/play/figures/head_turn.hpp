// Where a creature's head points: at what it watches, or else here and there while it stands about.
#pragma once

#include "common/entity/pose.hpp"

#include <glm/vec2.hpp>

namespace farvox::client {

class HeadTurn {
public:
    struct Focus {
        Gaze gaze;                         // of its body
        std::optional<glm::dvec3> watched; // from its eyes
        bool is_idle = false;
    };

    explicit HeadTurn(EntityId id) : id_(id) {}

    // In degrees from the body's heading: to the right, and up. It adds to the gaze's pitch.
    glm::vec2 advance(const Focus& focus, double seconds);

private:
    glm::vec2 glance() const;

    EntityId id_;
    double age_s_ = 0;
    glm::vec2 degrees_{0};
};

} // namespace farvox::client
