#include "client/lobby/world_picture.hpp"

#include "client/render/image.hpp"
#include "common/textures/texture_files.hpp"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr size_t world_picture_bytes = limits::mib;

Rgba pixel_of(glm::vec3 colour) {
    const glm::ivec3 parts = glm::round(colour);
    return {static_cast<uint8_t>(parts.r), static_cast<uint8_t>(parts.g), static_cast<uint8_t>(parts.b)};
}

// Of the pixels from `low` to before `high`, and at least of the first.
Rgba mean_colour(const Image& image, glm::ivec2 low, glm::ivec2 high) {
    high = glm::max(high, low + 1);
    glm::vec3 sum(0);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            sum += glm::vec3(image.at(x, y).r, image.at(x, y).g, image.at(x, y).b);
        }
    }
    return pixel_of(sum / static_cast<float>((high.x - low.x) * (high.y - low.y)));
}

struct Scenery {
    glm::vec3 zenith;
    glm::vec3 horizon;
    glm::vec3 land; // of the nearest ridge; those behind it fade into the horizon
};

// From 0 to 1.
float chance_at(uint64_t seed, int place) {
    return static_cast<float>(mix_bits(seed + place) % 1024) / 1024;
}

// From 0 to 1, with a peak or a valley every `stretch` pixels.
float ridge_at(uint64_t seed, int x, int stretch) {
    const float share = static_cast<float>(x % stretch) / static_cast<float>(stretch);
    const int place = x / stretch;
    return glm::mix(chance_at(seed, place), chance_at(seed, place + 1), share);
}

} // namespace

Result<> save_world_picture(const Path& file, const Image& frame) {
    const glm::dvec2 size(world_picture_width, world_picture_height);
    const double scale = std::min(frame.width / size.x, frame.height / size.y);
    const glm::dvec2 corner = glm::max((glm::dvec2(frame.width, frame.height) - size * scale) / 2.0, 0.0);
    Image picture = Image::filled(world_picture_width, world_picture_height);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            picture.at(x, y) =
                mean_colour(frame, corner + glm::dvec2(x, y) * scale, corner + glm::dvec2(x + 1, y + 1) * scale);
        }
    }
    return write_file(file, encode_png(picture), Durability::cached);
}

Result<Image> load_world_picture(const Path& file) {
    const std::string bytes = FARVOX_TRY(read_file(file, world_picture_bytes));
    return decode_png(file.string(), bytes, 2 * world_picture_width);
}

Image stand_in_picture(std::string_view name) {
    constexpr int ridges = 4;
    const std::array<Scenery, 3> sceneries{{{{84, 140, 208}, {214, 228, 232}, {44, 92, 52}},
                                            {{74, 76, 140}, {255, 188, 128}, {46, 36, 62}},
                                            {{104, 156, 196}, {252, 226, 176}, {84, 88, 44}}}};
    const uint64_t seed = hash_bytes(bytes_of(name));
    const Scenery& scenery = sceneries.at(seed % sceneries.size());
    const glm::vec2 sun(12 + 56 * chance_at(seed, -1), 11);

    Image picture = Image::filled(world_picture_width / 4, world_picture_height / 4);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const float from_sun = glm::distance(glm::vec2(x, y), sun);
            glm::vec3 colour =
                glm::mix(scenery.zenith, scenery.horizon, std::min(static_cast<float>(y - y % 3) / 27, 1.0F));
            colour = glm::mix(colour, glm::vec3(255, 246, 214), from_sun < 3.5F ? 1 : (from_sun < 6.5F ? 0.25F : 0));
            for (int ridge = 0; ridge < ridges; ++ridge) {
                const uint64_t own = mix_bits(seed + ridge);
                const float rise = ridge_at(own, x, 13 + 4 * ridge) + 0.2F * ridge_at(~own, x, 4);
                if (static_cast<float>(y) >
                    static_cast<float>(30 + 4 * ridge) - rise * static_cast<float>(15 - 2 * ridge)) {
                    colour = glm::mix(glm::mix(scenery.horizon, scenery.zenith, 0.4F), scenery.land,
                                      static_cast<float>(ridge + 1) / ridges);
                }
            }
            picture.at(x, y) = pixel_of(colour);
        }
    }
    return picture;
}

} // namespace farvox::client
