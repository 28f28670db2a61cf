// A picture in main memory, and its files.
#pragma once

#include "common/base/result.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace farvox::client {

struct Rgba {
    uint8_t r = 0;
    uint8_t g = 0;
    uint8_t b = 0;
    uint8_t a = 255;

    bool operator==(const Rgba&) const = default;
};

// sRGB, in rows from the top.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Rgba> pixels;

    static Image filled(int width, int height, Rgba colour = {}) {
        return {width, height, std::vector<Rgba>(static_cast<size_t>(width) * height, colour)};
    }

    Rgba& at(int x, int y) { return pixels[static_cast<size_t>(y) * width + x]; }
    const Rgba& at(int x, int y) const { return pixels[static_cast<size_t>(y) * width + x]; }
};

// The bytes of a PNG file.
std::string encode_png(const Image& image);

// Reads assets/textures/NAME.png. The name may come from a server, so it cannot leave that folder.
Result<Image> load_block_texture(std::string_view name);

} // namespace farvox::client
