#include "client/picture/software_renderer.hpp"

#include "client/picture/limits.hpp"
#include "common/base/assert.hpp"
#include "common/sim/exact_math.hpp"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace farvox::client {
namespace {

constexpr double land_period_blocks = 32768;

Lens lens_for(const PictureScene& scene, int width, int height) {
    const double half_angle = glm::radians(scene.fov_degrees) / 2;
    const glm::vec3 right(cosine(scene.gaze.yaw), 0, sine(scene.gaze.yaw));
    const glm::vec3 ahead = scene.gaze.direction();
    return {width, height, static_cast<float>(height / 2.0 * exact::cos(half_angle) / exact::sin(half_angle)),
            glm::mat3(right, glm::cross(ahead, right), ahead), static_cast<float>(scene.view_blocks)};
}

Illumination illumination_of(const PictureScene& scene) {
    const glm::dvec3& eye = scene.eye;
    return {daylight_at(static_cast<float>(scene.time_of_day)),
            glm::vec3(glm::mod(eye.x, land_period_blocks), eye.y, glm::mod(eye.z, land_period_blocks)),
            scene.immersion.medium,
            static_cast<float>(scene.immersion.surface_y - eye.y),
            scene.is_sheltered,
            scene.held_light};
}

bool is_in_view(const glm::vec3& centre, float view_blocks) {
    const glm::vec2 gap = glm::max(glm::abs(glm::vec2(centre.x, centre.z)) - float{chunk_size} / 2, 0.0F);
    return glm::length(gap) < view_blocks;
}

} // namespace

SoftwareRenderer::SoftwareRenderer(PictureAssetsPtr assets)
    : assets_(std::move(assets)), terrain_(*assets_), figures_(*assets_, terrain_), rasteriser_(Rasteriser::make()) {}

Pixels SoftwareRenderer::draw(const PictureScene& scene, int width, int height) {
    FARVOX_ASSERT(std::min(width, height) > 0 && std::max(width, height) <= limits::picture_side);
    const Lens lens = lens_for(scene, width, height);
    rasteriser_->begin(lens, assets_->texels());
    terrain_.update(scene.columns);

    std::vector<std::pair<ChunkFacesPtr, glm::mat4>> translucent;
    bool has_panes = false;
    const glm::vec3 half_chunk(float{chunk_size} / 2);
    for (const ChunkKey key : terrain_.chunks_from(chunk_of(block_at(scene.eye)))) {
        const glm::vec3 corner = corner_of(key.block()) - scene.eye;
        if (!is_in_view(corner + half_chunk, lens.view_blocks) ||
            !rasteriser_->may_see(corner + half_chunk, half_chunk)) {
            continue;
        }
        const ChunkFacesPtr faces = terrain_.faces_of(key);
        const glm::mat4 place = glm::translate(glm::mat4(1), corner);
        rasteriser_->draw(faces->opaque, place, nullptr);
        if (!faces->translucent.empty()) {
            translucent.emplace_back(faces, place);
            has_panes = has_panes || faces->has_panes;
        }
    }

    for (size_t index = 0; index < std::min(scene.figures.size(), limits::picture_figures); ++index) {
        figures_.draw(scene.figures[index], static_cast<uint16_t>(index + 1), scene.eye, scene.time_s, *rasteriser_);
    }

    for (bool wants_pane = !translucent.empty(); wants_pane && rasteriser_->begin_pane(); wants_pane = has_panes) {
        for (const auto& [faces, place] : translucent) {
            rasteriser_->draw(faces->translucent, place, nullptr);
        }
    }
    return rasteriser_->finish(illumination_of(scene));
}

} // namespace farvox::client
