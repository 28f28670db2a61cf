#include "client/render/frame/shaders.hpp"

#include "client/render/terrain/texture_array.hpp"
#include "common/base/text.hpp"

#include <algorithm>
#include <cctype>

namespace farvox::client {
namespace {

struct Recipe {
    Shader shader;
    std::string_view vertex_file;
    std::string_view pixel_file;
    std::string_view macros; // separated by spaces
};

constexpr std::array recipes{
    Recipe{Shader::shadow_solid, "shadow.vert", "shadow.frag", ""},
    Recipe{Shader::shadow_cutout, "shadow.vert", "shadow.frag", "CUTOUT"},
    Recipe{Shader::shadow_objects, "objects.vert", "object_shadow.frag", ""},
    Recipe{Shader::shadow_entities, "objects.vert", "object_shadow.frag", "INSTANCED"},
    Recipe{Shader::stain, "stain.vert", "stain.frag", ""},
    Recipe{Shader::terrain_solid, "terrain.vert", "terrain.frag", ""},
    Recipe{Shader::terrain_solid_fading, "terrain.vert", "terrain.frag", "FADING"},
    Recipe{Shader::terrain_distant, "distant.vert", "distant.frag", ""},
    Recipe{Shader::terrain_distant_fading, "distant.vert", "distant.frag", "FADING"},
    Recipe{Shader::terrain_cutout, "terrain.vert", "terrain.frag", "CUTOUT FADING"},
    Recipe{Shader::objects, "objects.vert", "objects.frag", ""},
    Recipe{Shader::entities, "objects.vert", "objects.frag", "INSTANCED"},
    Recipe{Shader::sign_text, "objects.vert", "sign_text.frag", ""},
    Recipe{Shader::cracks, "objects.vert", "cracks.frag", ""},
    Recipe{Shader::moving_light, "moving_light.vert", "moving_light.frag", ""},
    Recipe{Shader::occlusion, "screen.vert", "occlusion.frag", ""},
    Recipe{Shader::half_size_blur, "screen.vert", "half_size_blur.frag", ""},
    Recipe{Shader::lighting, "lighting.vert", "lighting.frag", ""},
    Recipe{Shader::lighting_in_liquid, "lighting.vert", "lighting.frag", "IN_LIQUID"},
    Recipe{Shader::heavens, "heavens.vert", "heavens.frag", ""},
    Recipe{Shader::clouds, "clouds.vert", "clouds.frag", ""},
    Recipe{Shader::liquid_exits, "liquid_exits.vert", "liquid_exits.frag", ""},
    Recipe{Shader::far_water, "translucent.vert", "translucent.frag", "FAR"},
    Recipe{Shader::water, "translucent.vert", "translucent.frag", ""},
    Recipe{Shader::translucent, "translucent.vert", "translucent.frag", "GLASS"},
    Recipe{Shader::translucent_with_exits, "translucent.vert", "translucent.frag", "GLASS EXITS"},
    Recipe{Shader::translucent_in_liquid, "translucent.vert", "translucent.frag", "GLASS IN_LIQUID"},
    Recipe{Shader::shafts, "shafts.vert", "shafts.frag", ""},
    Recipe{Shader::shafts_in_water, "shafts.vert", "shafts.frag", "IN_LIQUID"},
    Recipe{Shader::shafts_blend, "screen.vert", "shafts_blend.frag", ""},
    Recipe{Shader::fog, "lighting.vert", "fog.frag", ""},
    Recipe{Shader::storm, "storm.vert", "storm.frag", ""},
    Recipe{Shader::lightning, "lightning.vert", "lightning.frag", ""},
    Recipe{Shader::rain, "drops.vert", "drops.frag", ""},
    Recipe{Shader::snow, "drops.vert", "drops.frag", "SNOW"},
    Recipe{Shader::temporal, "screen.vert", "temporal.frag", ""},
    Recipe{Shader::beams, "beam.vert", "beam.frag", ""},
    Recipe{Shader::borders, "border.vert", "border.frag", ""},
    Recipe{Shader::bloom_extract, "screen.vert", "bloom_extract.frag", ""},
    Recipe{Shader::bloom_shrink, "screen.vert", "bloom_shrink.frag", ""},
    Recipe{Shader::bloom_spread, "screen.vert", "bloom_spread.frag", ""},
    Recipe{Shader::tone_map, "screen.vert", "tone_map.frag", ""},
    Recipe{Shader::present, "screen.vert", "present.frag", ""},
    Recipe{Shader::highlight, "screen.vert", "highlight.frag", ""},
    Recipe{Shader::preview, "preview.vert", "preview.frag", ""},
    Recipe{Shader::preview_blend, "screen.vert", "preview_blend.frag", ""},
    Recipe{Shader::guides, "guides.vert", "guides.frag", ""},
    Recipe{Shader::lines, "lines.vert", "lines.frag", ""},
    Recipe{Shader::target_view, "screen.vert", "target_view.frag", ""},
};

std::string define(std::string_view name) {
    std::string macro(name);
    std::transform(macro.begin(), macro.end(), macro.begin(), [](unsigned char c) { return std::toupper(c); });
    return macro.empty() ? "" : fmt::format("#define {}\n", macro);
}

} // namespace

Result<Shaders> Shaders::load(const GraphicsSettings& settings) {
    std::string effects = uses_hdr_target(settings) ? define("HDR_TARGET") : "";
    effects += fmt::format("#define LAYERS_PER_SLICE {}\n", layers_per_slice());
    for (const Effect& effect : all_effects) {
        if (settings.*effect.enabled) {
            effects += define(effect.name);
        }
    }

    Shaders shaders;
    for (const Recipe& recipe : recipes) {
        FARVOX_ASSERT(static_cast<size_t>(recipe.shader) == shaders.programs_.size());
        std::string defines = effects;
        for (const std::string_view macro : split(recipe.macros, ' ')) {
            defines += define(macro);
        }
        gl::Program program = FARVOX_TRY(gl::Program::load(recipe.vertex_file, recipe.pixel_file, defines));
        shaders.programs_.push_back(std::move(program));
    }
    return shaders;
}

const gl::Program& Shaders::use(Shader shader) const {
    const gl::Program& program = programs_[static_cast<size_t>(shader)];
    program.use();
    return program;
}

void Shaders::draw_triangles(int count) const {
    glBindVertexArray(no_attributes_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3 * count);
}

} // namespace farvox::client
