// Geometry as the rasteriser reads it: parallelograms and triangles in batches of 16, with a vector for each field.
#pragma once

#include "client/mesh/quad.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace farvox::client {

// The same on every instruction set, so that all of them draw the same faces in the same order.
constexpr int batch_size = 16;

using BatchFloats = std::array<float, batch_size>;

// All that decides the colour of a face's pixels. The shader gathers it word by word.
struct FaceSurface {
    static constexpr uint8_t has_holes = 1;
    static constexpr uint8_t has_tint_mask = 2; // in its texels' alpha; otherwise the grey ones take the tint
    static constexpr uint8_t is_foliage = 4;
    static constexpr uint8_t is_land = 8;
    static constexpr uint8_t glows = 16;
    static constexpr uint8_t is_liquid = 32;
    static constexpr uint8_t is_figure = 64;
    static constexpr uint8_t is_hurt = 128;

    static constexpr uint8_t full_shade = 128;
    static constexpr float normal_unit = 127;
    static constexpr float layer_uv_unit = 256;
    static constexpr float whole_uv_unit = 16384;

    uint32_t first_texel = 0;
    std::array<int16_t, 2> uv{}; // at its origin, and from there along each side
    std::array<int16_t, 2> uv_across{};
    std::array<int16_t, 2> uv_along{};
    std::array<PackedLight, 4> lights{}; // by corner
    std::array<uint8_t, 4> shades{};
    Rgb tint{255, 255, 255};
    uint8_t flags = 0;
    std::array<int8_t, 3> normal{};
    uint8_t dye = 0;         // a Dye, which takes the place of the tint
    uint16_t label = 0;      // its block's state, or with is_figure that figure's number
    uint16_t whole_side = 0; // of a model's own texture, which has no mipmaps; 0 for a layer
};

static_assert(sizeof(FaceSurface) == 40);

// `direction` may have any length.
std::array<int8_t, 3> packed_normal(const glm::vec3& direction);

// Each face is origin + a * across + b * along, for a and b from 0 to 1. A triangle ends at a + b = 1.
struct alignas(64) FaceBatch {
    std::array<BatchFloats, 3> origin{};
    std::array<BatchFloats, 3> across{};
    std::array<BatchFloats, 3> along{};
};

// Around each of 16 batches. `facing` is the normal that all of a batch's faces have, or zero.
struct alignas(64) BatchBounds {
    std::array<BatchFloats, 3> centre{};
    std::array<BatchFloats, 3> half_size{};
    std::array<BatchFloats, 3> facing{};
};

// From afar, leaves have no holes and nothing behind them.
enum class FaceKind : uint8_t { solid, with_holes, leaves, inner_leaves };

struct BatchTraits {
    FaceKind kind = FaceKind::solid;
    uint16_t triangles = 0; // a bit for each face
};

struct FaceMesh {
    std::vector<FaceBatch> batches;
    std::vector<BatchTraits> traits;
    std::vector<BatchBounds> bounds;
    std::vector<FaceSurface> surfaces; // 16 for each batch

    bool empty() const { return batches.empty(); }
    size_t bytes() const { return batches.size() * (sizeof(FaceBatch) + batch_size * sizeof(FaceSurface)); }
};

struct FaceCorner {
    glm::vec3 position{0};
    glm::vec2 uv{0};
    PackedLight light = full_sky_light;
    uint8_t shade = FaceSurface::full_shade;
};

// Corners 0, 1, 3, 2 run counter-clockwise from the front.
using FaceCorners = std::array<FaceCorner, 4>;

// Which faces may share a batch, and which had better.
struct FaceGroup {
    FaceKind kind = FaceKind::solid;
    std::optional<Face> facing{}; // only if that is exactly its normal
    glm::ivec3 cell{0};           // of its chunk
};

// Keeps its memory from one mesh to the next.
class FaceMeshBuilder {
public:
    // `surface` has all but what the corners give.
    void add(const FaceCorners& corners, const FaceSurface& surface, const FaceGroup& group);

    // `surface` is complete.
    void add(const glm::vec3& origin, const glm::vec3& across, const glm::vec3& along, const FaceSurface& surface,
             const FaceGroup& group);

    // Of all that was added since the last call.
    FaceMesh finish();

private:
    struct Pending {
        glm::vec3 origin;
        glm::vec3 across;
        glm::vec3 along;
        FaceSurface surface;
        uint16_t region;
        uint8_t group;
        bool is_triangle;
    };

    void add_one(const FaceCorners& corners, const FaceSurface& surface, const FaceGroup& group, bool is_triangle);
    void sort();
    void add_batch(FaceMesh& mesh, std::span<const uint32_t> members) const;

    std::vector<Pending> pending_;
    std::vector<uint32_t> order_;
    std::vector<uint32_t> spare_order_;
};

} // namespace farvox::client
