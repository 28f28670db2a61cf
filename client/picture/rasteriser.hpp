// Finds the face that each pixel shows, and then shades each pixel once.
#pragma once

#include "client/appearance/daylight.hpp"
#include "client/appearance/immersion.hpp"
#include "client/picture/face_mesh.hpp"
#include "common/asset/pixels.hpp"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <memory>

namespace farvox::client {

struct Lens {
    int width = 0;
    int height = 0;
    float focal_length = 0; // the pixels that a block spans at a depth of 1
    glm::mat3 axes{1};      // its columns point right, down and ahead
    float view_blocks = 0;  // the world fades into the sky towards this distance on the map
};

// What one figure makes of the faces of its kind.
struct Dressing {
    uint16_t number = 0; // counted from 1
    PackedLight light = 0;
    Outfit dyes;
    bool is_hurt = false;
};

struct Illumination {
    Daylight daylight;
    glm::vec3 eye_in_pattern{0}; // for the patches of the land
    Medium medium = Medium::open_air;
    float liquid_surface = 0;  // above the eye
    bool is_sheltered = false; // then what no sky light reaches fades into darkness
    Rgb held_light;            // its levels at the eye
};

// Each has its rows from the top, and one entry for each pixel but `colours`, which has red, green and blue.
struct Pixels {
    std::vector<uint8_t> colours;
    std::vector<float> depths;     // along the look; infinity for the sky
    std::vector<StateId> states;   // air for the sky and for figures
    std::vector<uint16_t> figures; // Dressing::number, or 0
};

// Space is the world's, with the eye at the origin. Every instruction set gives the same bytes, since each does the
// same IEEE 754 operations for a pixel, and draws the faces in the same order.
class Rasteriser {
public:
    // For the instruction set that Highway has chosen.
    static std::unique_ptr<Rasteriser> make();
    virtual ~Rasteriser() = default;

    // `texels` must last until finish().
    virtual void begin(const Lens& lens, std::span<const Rgba> texels) = 0;

    // False if the box holds no pixel's ray, or lies behind what has been drawn. So draw from near to far.
    virtual bool may_see(const glm::vec3& centre, const glm::vec3& half_size) const = 0;

    // `place` may not mirror. `dressing` is null for terrain.
    virtual void draw(const FaceMesh& mesh, const glm::mat4& place, const Dressing* dressing) = 0;

    // What is drawn from now on is translucent, and counts only behind the panes before. It peels depth: draw the same
    // meshes after each call. False if there is no further pane to draw.
    virtual bool begin_pane() = 0;

    virtual Pixels finish(const Illumination& illumination) = 0;
};

} // namespace farvox::client
