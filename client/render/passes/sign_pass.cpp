#include "client/render/passes/sign_pass.hpp"

#include "client/render/objects/shapes.hpp"
#include "client/render/passes/object_pass.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr float legible_blocks = 48;
constexpr float texels_per_block = 32;
constexpr Rgb dark_ink{38, 24, 16};
constexpr Rgb pale_ink{244, 232, 200};

// The one that stands out more against the board.
Rgb ink_on(Rgb board) {
    constexpr int dark_board = 112;
    return (board.r + 2 * board.g + board.b) / 4 < dark_board ? pale_ink : dark_ink;
}

// In blocks. The font's pixels are as large as fits while a whole number of them make a texel of the board.
glm::vec2 fitted_size(glm::ivec2 pixels, glm::vec2 board_blocks) {
    const glm::vec2 needed = glm::vec2(pixels) / (board_blocks * texels_per_block);
    return glm::vec2(pixels) / (texels_per_block * std::ceil(std::max(needed.x, needed.y)));
}

glm::vec3 front_of(const BlockState& state) {
    const auto is_faced = [&](Face face) { return axis_of(face) != 1 && state.property("facing") == name_of(face); };
    const auto* found = std::ranges::find_if(all_faces, is_faced);
    const Face face = found == all_faces.end() ? Face::south : *found;
    return {step_of(face, 0), 0, step_of(face, 2)};
}

// The box that is widest from the front.
Extent board_of(const BlockState& state, glm::vec3 right) {
    const auto half_width = [&](const Box& box) { return glm::dot(extent_of(box).half_size, glm::abs(right)); };
    return extent_of(*std::max_element(state.boxes.begin(), state.boxes.end(),
                                       [&](const Box& a, const Box& b) { return half_width(a) < half_width(b); }));
}

} // namespace

void SignPass::draw(const Frame& frame, const BlockRegistry& registry) {
    find_nearest(frame, registry);
    if (seen_.empty()) {
        return;
    }
    mesh_.clear();
    for (const SeenSign& seen : seen_) {
        add_text(frame.view, *seen.sign, registry[seen.sign->state]);
    }
    mesh_.upload();
    atlas_.update_mipmaps();
    draw_decals(frame, Shader::sign_text, mesh_);
}

void SignPass::find_nearest(const Frame& frame, const BlockRegistry& registry) {
    seen_.clear();
    for (const SignText& sign : frame.input.signs) {
        const glm::vec3 centre = frame.view.relative(glm::dvec3(sign.pos.x, sign.pos.y, sign.pos.z) + 0.5);
        const BlockState& state = registry[sign.state];
        if (state.holds_text && !state.boxes.empty() && !sign.text.empty() && glm::length(centre) < legible_blocks &&
            frame.view.sees({centre, glm::vec3(0.5F)})) {
            seen_.push_back({glm::length(centre), &sign});
        }
    }
    std::sort(seen_.begin(), seen_.end(), [](SeenSign a, SeenSign b) { return a.distance < b.distance; });
    seen_.resize(std::min(seen_.size(), limits::drawn_signs));
}

void SignPass::add_text(const CameraView& view, const SignText& sign, const BlockState& state) {
    constexpr glm::vec3 up(0, 1, 0);
    const glm::vec3 front = front_of(state);
    const glm::vec3 right = glm::cross(up, front);
    const Extent board = board_of(state, right);

    const glm::vec3 centre = view.corner_of(sign.pos) + board.centre +
                             front * (glm::dot(board.half_size, glm::abs(front)) + decal_lift_blocks);
    const SignAtlas::Cell cell = atlas_.find_or_paint(sign.text);
    const glm::vec2 size =
        fitted_size(cell.size, 2.0F * glm::vec2(glm::dot(board.half_size, glm::abs(right)), board.half_size.y));

    ObjectQuad quad{.normal = front};
    for (size_t corner = 0; corner < quad.corners.size(); ++corner) {
        const glm::vec2 side(corner & 1U, corner >> 1U);
        quad.corners[corner] = centre + right * (side.x - 0.5F) * size.x + up * (side.y - 0.5F) * size.y;
        quad.uvs[corner] = glm::mix(cell.top_left, cell.bottom_right, glm::vec2(side.x, 1 - side.y));
    }
    mesh_.add_quad(glm::mat4(1), quad, {.tint = ink_on(state.colour)});
}

} // namespace farvox::client
