// Every shader program, compiled for one choice of effects.
#pragma once

#include "client/render/gl/program.hpp"
#include "client/render/graphics_settings.hpp"

#include <vector>

namespace farvox::client {

enum class Shader : uint8_t {
    shadow_solid,
    shadow_cutout,
    shadow_objects,
    shadow_entities,
    stain,
    terrain_solid,
    terrain_solid_fading,
    terrain_distant,
    terrain_distant_fading,
    terrain_cutout,
    objects,
    entities,
    sign_text,
    cracks,
    moving_light,
    occlusion,
    half_size_blur,
    lighting,
    lighting_in_liquid,
    heavens,
    clouds,
    liquid_exits,
    far_water,
    water,
    translucent,
    translucent_with_exits,
    translucent_in_liquid,
    shafts,
    shafts_in_water,
    shafts_blend,
    fog,
    storm,
    lightning,
    rain,
    snow,
    temporal,
    beams,
    borders,
    bloom_extract,
    bloom_shrink,
    bloom_spread,
    tone_map,
    present,
    highlight,
    preview,
    preview_blend,
    guides,
    lines,
    target_view,
};

// Whether light is gathered in a floating-point target. If not, each shader tone-maps its own output.
constexpr bool uses_hdr_target(const GraphicsSettings& settings) {
    return settings.bloom || settings.reflections || settings.refraction || settings.light_shafts ||
           settings.temporal_aa;
}

class Shaders {
public:
    // An effect that is on is a macro in every shader: `shadows` defines SHADOWS.
    static Result<Shaders> load(const GraphicsSettings& settings);

    const gl::Program& use(Shader shader) const;

    // For shaders that make their own vertices from gl_VertexID.
    void draw_triangles(int count) const;

    // Runs the program in use on every pixel of the target.
    void cover_target() const { draw_triangles(1); }

private:
    std::vector<gl::Program> programs_;
    gl::VertexArray no_attributes_;
};

} // namespace farvox::client
