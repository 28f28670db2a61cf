#include "client/render/passes/shadow_pass.hpp"

#include "client/mesh/chunk_sight.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr std::array<float, cascade_count> radii_blocks{22, 100, 640, 6144};

// Cascades below this one are small enough for entities and the holes in leaves to show.
constexpr int first_wide_cascade = 2;
constexpr uint64_t turn_frames = 4;

// The lighting uses this share of a cascade's radius. The rest lets a wide one lag behind the camera.
constexpr float used_share = 0.92F;
constexpr float greatest_lag_share = 0.04F;
constexpr float greatest_lag_radians = 0.02F;

// In std140 layout.
struct CascadeUniforms {
    std::array<glm::mat4, cascade_count> to_map;
    glm::vec4 reach_blocks;
    glm::vec4 texel_blocks;
    glm::vec4 stained;
};

// The light circles the pole of the heavens, so axes built on the pole never flip.
glm::mat3 light_axes(const Daylight& daylight) {
    const glm::vec3 pole = daylight.heavens[2];
    return {glm::cross(pole, daylight.light_direction), pole, daylight.light_direction};
}

} // namespace

glm::mat4 ShadowPass::Cascade::projection(const CameraView& view) const {
    const glm::mat4 lens = glm::scale(glm::mat4(1), glm::vec3(1, 1, -1) / radius);
    return glm::translate(lens * glm::mat4(glm::transpose(axes)), -view.relative(centre));
}

ShadowPass::ShadowPass() {
    maps_.bind();
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    release();
}

void ShadowPass::draw(const Frame& frame, const TerrainMeshes& terrain, const ShadowCasters& objects) {
    const glm::ivec2 size(std::min(frame.settings.shadow_map_size, gl::driver_limit(GL_MAX_TEXTURE_SIZE)));
    if (size != maps_.size()) {
        maps_.allocate(size, nullptr, cascade_count);
        cascades_ = {};
    }
    ++frames_;

    // Clamping flattens whatever lies between the light and the cascade onto its near plane.
    glEnable(GL_DEPTH_CLAMP);
    glDepthRange(0, 1);
    for (int index = 0; index < cascade_count; ++index) {
        Cascade wanted = follow_camera(frame, index);
        wanted.terrain_signature = terrain.signature();
        wanted.has_objects =
            index < first_wide_cascade && (objects.entities.has(Batch::shadow) || !objects.particles.empty());
        if (is_due(index, wanted)) {
            cascades_[index] = wanted;
            draw_cascade(frame, terrain, objects, index);
        }
    }
    glDisable(GL_DEPTH_CLAMP);
    upload_uniforms(frame.view);
}

void ShadowPass::release() {
    maps_.allocate(glm::ivec2(0), nullptr, 0);
    stains_.release();
    cascades_ = {};
    gl::fill_block(gl::Block::cascades, uniforms_, CascadeUniforms{});
}

// The steps are counted from where the cascade was, not from the world's origin: a billion blocks out, the sun's slow
// turn would sweep a grid anchored there across the ground.
ShadowPass::Cascade ShadowPass::follow_camera(const Frame& frame, int index) const {
    const Cascade& old = cascades_[index];
    const glm::dvec3 eye = frame.view.position();
    const float smaller_radius = index == 0 ? 0 : radii_blocks[index - 1];

    Cascade cascade{.centre = eye, .axes = light_axes(frame.daylight)};
    cascade.radius = std::min(radii_blocks[index], std::max(frame.input.view_blocks / used_share, 2 * smaller_radius));
    if (old.radius == cascade.radius && glm::distance(eye, old.centre) < old.radius) {
        const double texel = 2.0 * cascade.radius / maps_.size().x;
        const glm::dmat3 axes(cascade.axes);
        cascade.centre = old.centre + axes * (glm::round((eye - old.centre) * axes / texel) * texel);
    }
    return cascade;
}

bool ShadowPass::is_due(int index, const Cascade& wanted) const {
    const Cascade& old = cascades_[index];
    const double moved = glm::distance(wanted.centre, old.centre);
    const float turned = glm::distance(wanted.axes[2], old.axes[2]);
    if (wanted.radius != old.radius || moved > wanted.radius * greatest_lag_share || turned > greatest_lag_radians) {
        return true;
    }
    const bool changed = turned > 0 || wanted.terrain_signature != old.terrain_signature;
    if (index < first_wide_cascade) {
        return changed || wanted.has_objects || old.has_objects;
    }
    return changed && (frames_ + 2 * static_cast<uint64_t>(index)) % turn_frames == 0;
}

void ShadowPass::gather(const Frame& frame, const TerrainMeshes& terrain, int index) {
    const Cascade& cascade = cascades_[index];
    const glm::vec3 centre = frame.view.relative(cascade.centre);
    const auto can_cast = [&](const Extent& bounds) {
        const Extent box{bounds.centre - centre, bounds.half_size};
        const glm::mat3& axes = cascade.axes;
        return std::min({box.highest_along(axes[0]), box.highest_along(-axes[0]), box.highest_along(axes[1]),
                         box.highest_along(-axes[1]), box.highest_along(axes[2])}) > -cascade.radius;
    };
    const FaceMask faces = faces_lit_from(cascade.axes[2]);

    // Turf casts from its underside, so light that enters it must be stopped by the far side of a wall that it touches.
    const FaceMask opaque_faces = index < first_wide_cascade ? every_face : faces;
    const bool dappled = frame.settings.cutout_leaves && index == 0;

    solid_.clear();
    cutout_.clear();
    glass_.clear();
    for (const ShownChunk& chunk : terrain.shown()) {
        const bool mostly_shown = chunk.drawn->dither_from <= 0.5F && chunk.drawn->dither_to > 0.5F;
        if (!mostly_shown || !can_cast(chunk.bounds)) {
            continue;
        }
        chunk.add_faces(solid_, QuadRange::opaque, opaque_faces);
        chunk.add_faces(dappled ? cutout_ : solid_, QuadRange::cutout, faces);
        chunk.add_skirts(solid_, faces);
        if (index < first_wide_cascade) {
            chunk.add_range(cutout_, QuadRange::models);
        }
        if (index < stained_cascade_count && chunk.translucency.has_glass) {
            chunk.add_range(glass_, QuadRange::translucent);
        }
    }
}

void ShadowPass::draw_cascade(const Frame& frame, const TerrainMeshes& terrain, const ShadowCasters& objects,
                              int index) {
    gl::draw_into(framebuffer_.name(), maps_.size());
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_.name(), 0, index);
    glClear(GL_DEPTH_BUFFER_BIT);

    gather(frame, terrain, index);
    const glm::mat4 projection = cascades_[index].projection(frame.view);
    gl::set_state({.depth_test = true});
    terrain.draw(frame, solid_, Shader::shadow_solid, projection);
    gl::set_state({.depth_test = true, .cull_back_faces = true});
    terrain.draw(frame, cutout_, Shader::shadow_cutout, projection);
    frame.stats.shadow_quads += solid_.quads() + cutout_.quads();

    if (cascades_[index].has_objects) {
        frame.shaders.use(Shader::shadow_objects).set("u_projection", projection);
        objects.particles.draw();
        frame.shaders.use(Shader::shadow_entities).set("u_projection", projection);
        objects.entities.draw(Batch::shadow);
    }

    cascades_[index].has_glass = !glass_.empty();
    if (cascades_[index].has_glass) {
        stains_.draw(frame, terrain, glass_, index, projection);
    }
}

void ShadowPass::upload_uniforms(const CameraView& view) {
    const glm::mat4 clip_to_map = glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)), glm::vec3(0.5F));
    CascadeUniforms uniforms{};
    for (int index = 0; index < cascade_count; ++index) {
        const Cascade& cascade = cascades_[index];
        uniforms.to_map[index] = clip_to_map * cascade.projection(view);
        uniforms.reach_blocks[index] = cascade.radius * used_share;
        uniforms.texel_blocks[index] = 2 * cascade.radius / static_cast<float>(maps_.size().x);
        uniforms.stained[index] = cascade.has_glass ? 1 : 0;
    }
    gl::fill_block(gl::Block::cascades, uniforms_, uniforms);
}

} // namespace farvox::client
