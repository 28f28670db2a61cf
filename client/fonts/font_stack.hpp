// Draws single characters from one of the game's fonts, or else from a font of the system's that has them.
#pragma once

#include <glm/vec2.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

namespace farvox::client {

struct GlyphPicture {
    glm::ivec2 offset{0}; // of its top left from the pen on the baseline, with Y down
    glm::ivec2 size{0};
    std::vector<uint8_t> coverage; // row by row
};

// No file is opened before a character needs it, and none is read whole.
class FontStack {
public:
    explicit FontStack(std::filesystem::path own_font);
    ~FontStack();

    FontStack(const FontStack&) = delete;
    FontStack& operator=(const FontStack&) = delete;

    // In ems. Nothing if no font has the character.
    std::optional<float> advance(char32_t character);

    // Where no font has it, the own font's sign for that. An em may be wider than it is high.
    GlyphPicture draw(char32_t character, glm::vec2 em_pixels);

private:
    struct Face;

    const Face* open(const std::filesystem::path& file, int index);
    const Face* face_with(char32_t character);

    std::filesystem::path own_font_;
    std::map<std::pair<std::filesystem::path, int>, std::unique_ptr<Face>> faces_; // null if it cannot be read
    std::unordered_map<char32_t, const Face*> met_;
};

} // namespace farvox::client
