// Adds to the UI's fonts the characters that they lack, as those are met: Chinese, Japanese, Korean and any other that
// a font of the system's has.
#pragma once

#include "client/fonts/font_stack.hpp"

#include <imgui.h>

#include <string_view>
#include <utility>
#include <vector>

namespace farvox::client::ui {

// Call the first before ImGui measures a text that people may have written, and the second before it draws one. The
// first tells whether the second has anything left to do.
bool measure_glyphs(ImFont& face, std::string_view text);
void load_glyphs(ImFont& face, std::string_view text);

// A width is kept for good, and takes no room. Pictures are packed in rows into a spare part of ImGui's atlas. Once
// that is full, the next frame starts with it empty, and loads again those that it still draws.
class GlyphCache {
public:
    // Texels for the atlas's texture.
    struct Patch {
        glm::ivec2 corner{0};
        glm::ivec2 size{0};
        std::vector<uint8_t> coverage;
    };

    // Before the atlas is built, which forgets the fonts that were served.
    void reserve_room(ImFontAtlas& atlas, float body_pixels);

    // After that. Both must last until then again.
    void serve(ImFont& face, FontStack& fonts);

    void begin_frame();
    bool measure(ImFont& face, std::string_view text);
    void load(ImFont& face, std::string_view text);

    std::vector<Patch> take_patches() { return std::exchange(patches_, {}); }

private:
    struct Served {
        ImFont* face = nullptr;
        FontStack* fonts = nullptr;
        int own_glyphs = 0; // the first of the face's, which it was built with
    };

    template <typename Visit>
    void for_each_lacking(ImFont& face, std::string_view text, Visit visit);

    void add_glyph(const Served& served, ImWchar character);
    std::optional<glm::ivec2> find_room(const ImFontAtlas& atlas, glm::ivec2 size);

    std::vector<Served> served_;
    int room_ = 0; // the number of its rectangle in the atlas
    glm::ivec2 pen_{0};
    int row_height_ = 0;
    bool is_full_ = false;
    int loaded_in_frame_ = 0;
    std::vector<Patch> patches_;
};

} // namespace farvox::client::ui
