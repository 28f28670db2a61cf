// The borders as they are drawn: the sides of those near the camera, each in the colour of its kind.
#pragma once

#include "client/render/frame_input.hpp"
#include "protocol/wire/border_messages.hpp"

namespace farvox::client {

// In the world and on the map alike.
Rgb colour_of(BorderKind kind);

// One side of a border's box, as two opposite corners of an upright rectangle.
std::pair<glm::dvec3, glm::dvec3> side_of(const Border& border, size_t side);

std::vector<DrawnBorder> borders_near(std::span<const Border> borders, const glm::dvec3& camera);

} // namespace farvox::client
