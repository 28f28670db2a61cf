// Finds the fonts that are installed. It is the library farvox_system_fonts, which only the game links.
#pragma once

#include <filesystem>
#include <vector>

namespace farvox {

struct SystemFont {
    std::filesystem::path file;
    int index = 0; // in a file that holds several
};

// A few that may have the character, with the best for the user's language first. The first call may take some tens of
// milliseconds, and later ones next to nothing.
std::vector<SystemFont> system_fonts_for(char32_t character);

} // namespace farvox
