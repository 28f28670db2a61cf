#include "client/render/objects/sign_atlas.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client {
namespace {

constexpr glm::ivec2 cell_size = Lettering::page_size * Lettering::dots_per_pixel;
constexpr int cells_across = 4;
constexpr int cells_down = limits::drawn_signs / cells_across;
constexpr glm::ivec2 atlas_size = cell_size * glm::ivec2(cells_across, cells_down);

} // namespace

SignAtlas::SignAtlas(const std::string& font_path)
    : lettering_(font_path),
      texture_(gl::Unit::sign_atlas, GL_TEXTURE_2D, gl::r8, {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR}) {}

SignAtlas::Cell SignAtlas::find_or_paint(std::string_view text) {
    if (uses_ == 0) { // many sessions never see a sign
        texture_.allocate(atlas_size, std::vector<uint8_t>(static_cast<size_t>(atlas_size.x) * atlas_size.y).data());
    }
    auto* slot = std::find_if(slots_.begin(), slots_.end(), [&](const Slot& other) { return other.text == text; });
    const bool missing = slot == slots_.end();
    if (missing) {
        slot = std::min_element(slots_.begin(), slots_.end(),
                                [](const Slot& a, const Slot& b) { return a.last_use < b.last_use; });
        slot->text = text;
    }
    slot->last_use = ++uses_;

    const auto index = static_cast<int>(slot - slots_.begin());
    const glm::ivec2 corner = cell_size * glm::ivec2(index % cells_across, index / cells_across);
    if (missing) {
        const Lettering::Page page = lettering_.set(text);
        slot->size = page.size;
        texture_.write(corner, cell_size, page.dots.data());
        painted_ = true;
    }
    const glm::ivec2 margin = (cell_size - slot->size * Lettering::dots_per_pixel) / 2;
    return {glm::vec2(corner + margin) / glm::vec2(atlas_size),
            glm::vec2(corner + cell_size - margin) / glm::vec2(atlas_size), slot->size};
}

void SignAtlas::update_mipmaps() {
    if (std::exchange(painted_, false)) {
        texture_.bind();
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

} // namespace farvox::client
