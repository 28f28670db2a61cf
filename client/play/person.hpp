// A player as the name tags, the list of players and the map show them.
#pragma once

#include <glm/glm.hpp>

#include <optional>
#include <string_view>

namespace farvox::client {

struct Person {
    std::string_view name;
    std::optional<glm::dvec3> feet; // unknown until the server has told
    float yaw_degrees = 0;
    bool is_self = false;
    bool is_bot = false;
};

} // namespace farvox::client
