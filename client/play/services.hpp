// The long-lived parts of the program that a world's parts work with.
#pragma once

#include "client/play/notice.hpp"
#include "client/render/renderer.hpp"
#include "client/settings/settings.hpp"
#include "common/jobs/executor.hpp"

#include <glm/vec4.hpp>

namespace farvox::client {

// What the program decides, from frame to frame, about how a world is seen.
struct Viewing {
    ViewSettings view;          // what to ask a server for, on this screen and at this frame rate
    glm::dvec4 camera_shift{0}; // from the player's eyes, while frames are recorded: X, Y, Z and yaw
};

struct Services {
    Settings& settings;
    Renderer& renderer;
    Executor& workers;
    Notice& notice;
    const Viewing& viewing;
};

} // namespace farvox::client
