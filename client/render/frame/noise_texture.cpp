#include "client/render/frame/noise_texture.hpp"

#include "client/appearance/scatter.hpp"
#include "client/render/image.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr int noise_side = 256;
constexpr int coarsest_cells = 5;
constexpr int finest_cells = 80;
constexpr float octave_gain = 0.55F;
constexpr float slope_gain = 5;

// Adds gradient noise on a lattice that repeats after `cells`.
void add_octave(std::vector<float>& heights, int cells, float amplitude) {
    std::vector<glm::vec2> gradients;
    for (int y = 0; y <= cells; ++y) {
        for (int x = 0; x <= cells; ++x) {
            const auto part = [&](int salt) { return scatter(x % cells, y % cells, salt) - 0.5F; };
            gradients.push_back(glm::normalize(glm::vec2(part(cells), part(-cells))));
        }
    }
    for (int y = 0; y < noise_side; ++y) {
        for (int x = 0; x < noise_side; ++x) {
            const glm::vec2 point = (glm::vec2(x, y) + 0.5F) * (static_cast<float>(cells) / noise_side);
            const glm::ivec2 cell(point);
            const glm::vec2 within = point - glm::vec2(cell);
            const auto from_corner = [&](int dx, int dy) {
                return glm::dot(gradients[(cell.y + dy) * (cells + 1) + cell.x + dx], within - glm::vec2(dx, dy));
            };
            const glm::vec2 blend = within * within * within * (within * (within * 6.0F - 15.0F) + 10.0F);
            heights[y * noise_side + x] +=
                amplitude * glm::mix(glm::mix(from_corner(0, 0), from_corner(1, 0), blend.x),
                                     glm::mix(from_corner(0, 1), from_corner(1, 1), blend.x), blend.y);
        }
    }
}

uint8_t centred_byte(float value) {
    return static_cast<uint8_t>(std::clamp(128 + value * 255, 0.0F, 255.0F));
}

} // namespace

gl::Texture make_noise_texture() {
    std::vector<float> heights(size_t{noise_side} * noise_side);
    float amplitude = 0.6F;
    for (int cells = coarsest_cells; cells <= finest_cells; cells *= 2) {
        add_octave(heights, cells, amplitude);
        amplitude *= octave_gain;
    }
    const auto height = [&](int x, int y) {
        return heights[(y + noise_side) % noise_side * noise_side + (x + noise_side) % noise_side];
    };

    Image image = Image::filled(noise_side, noise_side);
    for (int y = 0; y < noise_side; ++y) {
        for (int x = 0; x < noise_side; ++x) {
            image.at(x, y) = {centred_byte(height(x, y)),
                              centred_byte((height(x + 1, y) - height(x - 1, y)) / 2 * slope_gain),
                              centred_byte((height(x, y + 1) - height(x, y - 1)) / 2 * slope_gain)};
        }
    }

    gl::Texture texture(gl::Unit::noise, GL_TEXTURE_2D, gl::rgba8, {GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR, GL_REPEAT});
    texture.allocate({noise_side, noise_side}, image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

} // namespace farvox::client
