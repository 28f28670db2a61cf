#include "client/render/passes/weather_pass.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr size_t most_storms = 8;
constexpr float storm_base_blocks = 1000;
constexpr float shower_height_blocks = 900;
constexpr float thunderhead_height_blocks = 2100;
constexpr float flash_reach_blocks = 900;
constexpr int bolt_segments = 96; // as in lightning.vert

// Takes the blue out of the sky that water mirrors and that haze shows.
constexpr glm::vec3 grey_sky{0.62F, 0.33F, 0.18F};

constexpr float most_raindrops = 5000;
constexpr float most_snowflakes = 9000;

glm::vec3 greyed(glm::vec3 colour, float share) {
    constexpr glm::vec3 luminance{0.25F, 0.55F, 0.2F};
    constexpr glm::vec3 slate{0.88F, 1.0F, 1.16F};
    return glm::mix(colour, slate * glm::dot(colour, luminance), share);
}

const gl::Program& use_over_climate(const Frame& frame, Shader shader) {
    const ClimateMap& climate = *frame.input.weather.climate;
    const glm::vec3 corner = frame.view.relative({climate.corner.x, 0, climate.corner.y});
    const gl::Program& program = frame.shaders.use(shader);
    program.set("u_climate_area", glm::vec3(corner.x, corner.z, ClimateMap::side * ClimateMap::square_blocks));
    program.set("u_here", glm::vec2(frame.input.weather.openness, frame.input.weather.overcast));
    return program;
}

void draw_storm(const Frame& frame, const Storm& storm) {
    const float height = storm.thunders ? thunderhead_height_blocks : shower_height_blocks;
    const auto radius = static_cast<float>(storm.radius);
    const glm::vec3 base = frame.view.relative({storm.centre.x, storm_base_blocks, storm.centre.y});
    const glm::vec3 half_size(radius, (storm_base_blocks + height) / 2, radius);
    if (!frame.view.sees({base + glm::vec3(0, height - half_size.y, 0), half_size})) {
        return;
    }

    glm::vec3 flash(0);
    for (const Bolt& bolt : frame.input.weather.bolts) {
        if (frame.settings.lightning && storm.cloud_over({bolt.foot.x, bolt.foot.z}) > 0) {
            const glm::vec3 foot = frame.view.relative(bolt.foot);
            flash = {foot.x, foot.z, bolt.brightness};
        }
    }
    const gl::Program& program = use_over_climate(frame, Shader::storm);
    program.set("u_base", base);
    program.set("u_size", glm::vec3(radius, height, storm.strength));
    program.set("u_flash", flash);
    frame.shaders.draw_triangles(12);
}

} // namespace

Daylight under_weather(Daylight daylight, const FrameInput& input, const GraphicsSettings& settings) {
    const float height = static_cast<float>(input.camera.position.y) - storm_base_blocks;
    const float overcast = input.weather.overcast * (1 - glm::smoothstep(0.0F, shower_height_blocks, height));
    daylight.light_colour *= 1 - 0.93F * overcast;
    daylight.ambient = greyed(daylight.ambient, 0.8F * overcast) * (1 - 0.12F * overcast);
    daylight.high_air *= glm::mix(glm::vec3(1), grey_sky, overcast * overcast);
    daylight.low_air = greyed(daylight.low_air, 0.7F * overcast) * (1 - 0.5F * overcast);
    for (const Bolt& bolt : settings.lightning ? input.weather.bolts : std::span<const Bolt>()) {
        const auto distance = static_cast<float>(glm::distance(bolt.foot, input.camera.position)) / flash_reach_blocks;
        daylight.ambient += glm::vec3(0.30F, 0.32F, 0.42F) * (bolt.brightness / (1 + distance * distance));
    }
    return daylight;
}

void WeatherPass::draw_distant(const Frame& frame) {
    const WeatherView& weather = frame.input.weather;
    frame.targets.draw_into_lit();
    gl::set_state({.blend = gl::Blend::premultiplied});
    climate_.allocate(glm::ivec2(ClimateMap::side), weather.climate->squares.data());

    if (weather.valley_fog > 0) {
        use_over_climate(frame, Shader::fog)
            .set("u_fog", glm::vec2(weather.valley_fog, UINT8_MAX * ClimateMap::fog_step_blocks));
        frame.shaders.cover_target();
    }

    gl::set_state({.cull_back_faces = true, .blend = gl::Blend::premultiplied});
    for (size_t left = std::min(weather.storms.size(), most_storms); left > 0; --left) {
        draw_storm(frame, weather.storms[left - 1]);
    }

    gl::set_state({.blend = gl::Blend::premultiplied});
    for (const Bolt& bolt : frame.settings.lightning ? weather.bolts : std::span<const Bolt>()) {
        const gl::Program& program = frame.shaders.use(Shader::lightning);
        program.set("u_foot", frame.view.relative(bolt.foot));
        program.set("u_bolt", glm::vec2(storm_base_blocks - static_cast<float>(bolt.foot.y), bolt.brightness));
        program.set("u_shape", static_cast<int>(bolt.shape >> 8U));
        frame.shaders.draw_triangles(2 * bolt_segments);
    }
}

void WeatherPass::draw_drops(const Frame& frame) {
    const WeatherView& weather = frame.input.weather;
    if (frame.view.position().y > storm_base_blocks) {
        return;
    }
    frame.targets.draw_into_lit();
    gl::set_state({.blend = gl::Blend::premultiplied});
    roofs_.allocate(glm::ivec2(RoofMap::side), weather.roofs->heights.data());

    const glm::vec3 corner = frame.view.relative({weather.roofs->corner.x, 0, weather.roofs->corner.y});
    for (const auto& [shader, count] : {std::pair(Shader::rain, weather.rain * most_raindrops),
                                        std::pair(Shader::snow, weather.snow * most_snowflakes)}) {
        if (count >= 1) {
            frame.shaders.use(shader).set("u_roof_corner", corner);
            frame.shaders.draw_triangles(2 * static_cast<int>(count));
        }
    }
}

} // namespace farvox::client
