// Pictures of signs' text, kept side by side in one texture.
#pragma once

#include "client/render/gl/objects.hpp"
#include "client/render/objects/lettering.hpp"

#include <string>

namespace farvox::client {

class SignAtlas {
public:
    struct Cell {
        glm::vec2 top_left{0};
        glm::vec2 bottom_right{0};
        glm::ivec2 size{0}; // in the font's pixels
    };

    explicit SignAtlas(const std::string& font_path);

    // Paints the text over the cell that was used longest ago, unless a cell has it. So the cells of the last
    // limits::drawn_signs calls are valid.
    Cell find_or_paint(std::string_view text);

    // Call it after painting and before drawing.
    void update_mipmaps();

    size_t bytes() const { return texture_.bytes(); }

private:
    struct Slot {
        std::string text;
        glm::ivec2 size{0};
        uint64_t last_use = 0;
    };

    Lettering lettering_;
    gl::Texture texture_;
    std::array<Slot, limits::drawn_signs> slots_;
    uint64_t uses_ = 0;
    bool painted_ = false;
};

} // namespace farvox::client
