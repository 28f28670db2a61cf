// The game's command line.
#pragma once

#include "client/render/graphics_settings.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <optional>
#include <string>
#include <variant>

namespace farvox::client {

enum class ExitCode : uint8_t { done = 0, failed = 1, wrong_usage = 2 };

constexpr std::string_view default_world = "world";

struct Options {
    std::optional<std::string> link; // that was clicked
    std::optional<std::string> connect;
    std::optional<std::string> world;
    std::optional<std::string> seed;
    std::optional<std::string> profile;

    // These three overrule the settings file for one run.
    std::optional<std::string> name;
    std::optional<Preset> preset;
    std::optional<int> view_blocks;

    std::optional<glm::ivec2> size;
    std::optional<glm::dvec2> look; // yaw and pitch, in degrees
    bool fly = false;

    std::optional<std::string> screenshot;
    std::optional<double> timedemo_s;

    // After the screenshot, this many more follow, and the camera moves by `pan` before each: X, Y, Z and yaw.
    std::optional<int> frames;
    std::optional<glm::dvec4> pan;

    bool is_unattended() const { return screenshot || timedemo_s; }
};

// Gives an exit code once it has printed the help, the version or a mistake.
std::variant<Options, ExitCode> parse_options(int argc, const char* const* argv);

} // namespace farvox::client
