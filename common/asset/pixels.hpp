// A picture in main memory, and the plain form in which it travels.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/limits.hpp"
#include "common/base/result.hpp"

namespace farvox {

struct Rgba {
    uint8_t r = 0;
    uint8_t g = 0;
    uint8_t b = 0;
    uint8_t a = 255;

    bool operator==(const Rgba&) const = default;
};

// Of the textures of blocks, items and particles, as the game keeps them.
constexpr int tile_side = 32;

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

    bool operator==(const Image&) const = default;
};

// The width and the height as u16, and then the pixels.
Bytes encode_pixels(const Image& image);

// Safe on any input.
Result<Image> decode_pixels(ByteView bytes, int max_side = limits::texture_side);

} // namespace farvox
