#include "client/render/frame/frame.hpp"

#include "client/scene/frame.hpp"

#include <cmath>

namespace farvox::client {
namespace {

// Waves, wind and clouds repeat after these, so shaders get the place and the time as small, precise numbers.
constexpr double pattern_period_blocks = 32768;
constexpr double pattern_period_s = 4096;

// In std140 layout.
struct FrameUniforms {
    glm::mat4 whole_projection;
    glm::mat4 camera_axes;
    glm::mat4 heavens;
    glm::ivec4 camera_block;
    glm::vec4 camera_fraction;
    glm::vec4 camera_in_pattern;
    glm::vec4 light_direction;
    glm::vec4 light_colour;
    glm::vec4 high_air;
    glm::vec4 low_air;
    glm::vec4 ambient;
    glm::vec4 depth_to_nearness;
    glm::vec2 half_extent;
    glm::vec2 target_size;
    float time_s;
    float dusk;
    float stars;
    float view_blocks;
    float cloud_height;
    float liquid_surface;
    float in_lava;
    float detail_blocks;
    float cloud_time_s;
    float brightness;
    float sample_index;
    float shelter;
    glm::vec2 jitter;
    glm::vec2 padding; // a block's size is a multiple of 16 bytes
};

// Nearness, the inverse of the depth in blocks, is linear in the depth buffer's value within each slice.
constexpr glm::vec4 depth_to_nearness{1 / near_plane_blocks, 2 * (1 / near_slice_end_blocks - 1 / near_plane_blocks),
                                      2 / slice_plane_blocks, 0};

} // namespace

void upload_frame_uniforms(const Frame& frame, gl::Buffer& buffer) {
    const glm::dvec3 position = frame.view.position();
    const glm::dvec3 in_pattern(glm::mod(position.x, pattern_period_blocks), position.y,
                                glm::mod(position.z, pattern_period_blocks));
    const Daylight& daylight = frame.daylight;

    const FrameUniforms uniforms{
        .whole_projection = frame.view.whole_projection(),
        .camera_axes = frame.view.axes(),
        .heavens = daylight.heavens,
        .camera_block = {glm::floor(position), 0},
        .camera_fraction = {glm::fract(position), 0},
        .camera_in_pattern = {in_pattern, 0},
        .light_direction = {daylight.light_direction, 0},
        .light_colour = {daylight.light_colour, 0},
        .high_air = {daylight.high_air, 0},
        .low_air = {daylight.low_air, 0},
        .ambient = {daylight.ambient, 0},
        .depth_to_nearness = depth_to_nearness,
        .half_extent = frame.view.half_extent(),
        .target_size = frame.targets.size(),
        .time_s = static_cast<float>(std::fmod(frame.input.time_s, pattern_period_s)),
        .dusk = daylight.dusk,
        .stars = daylight.stars,
        .view_blocks = frame.input.view_blocks,
        .cloud_height = cloud_height_blocks - static_cast<float>(position.y),
        .liquid_surface = static_cast<float>(frame.input.liquid_surface_y - position.y),
        .in_lava = frame.input.medium == Medium::lava ? 1.0F : 0.0F,
        .detail_blocks = frame.input.detail_blocks,
        .cloud_time_s =
            static_cast<float>(std::fmod(frame.input.weather.age_s.value_or(frame.input.time_s), pattern_period_s)),
        .brightness = frame.settings.brightness,
        .sample_index = static_cast<float>(frame.sample_index),
        .shelter = frame.input.scene != nullptr ? frame.input.scene->shelter : 0,
        .jitter = frame.view.jitter(),
        .padding = {},
    };
    gl::fill_block(gl::Block::frame, buffer, uniforms);
}

} // namespace farvox::client
