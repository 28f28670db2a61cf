// The game's own pixel letters, for headings and the logo.
#pragma once

#include <imgui.h>

#include <string_view>
#include <vector>

namespace farvox::client::ui {

// The rows of a letter from the top of a capital down, in which '#' is ink. None for a character that it lacks.
std::vector<std::string_view> carved_rows(char character);

// Adds the letters to a font of the atlas, each pixel a whole number of the screen's, and builds the atlas.
void carve_font(ImFontAtlas& atlas, ImFont& font, float font_pixels);

} // namespace farvox::client::ui
