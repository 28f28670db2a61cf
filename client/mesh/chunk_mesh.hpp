// One chunk's quads, in ranges that the renderer draws or skips as a whole.
#pragma once

#include "client/mesh/quad.hpp"

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace farvox::client {

// The ranges of a mesh, in the order in which they are stored.
enum class QuadRange : uint8_t {
    opaque = 0,        // Six ranges of cube faces, by Face. Above level 0, leaves are here too.
    cutout = 6,        // Six ranges, by Face: the outside of leaves.
    inner_cutout = 12, // Faces between two leaves. Only worth drawing nearby, and only with the alpha test.
    skirt = 13,        // Four ranges of opaque cube faces that close the chunk's sides, in the order of skirt_faces.
    models = 17,       // Model quads of slabs, stairs, torches and signs. Needs the alpha test.
    plants = 18,       // Model quads of plants, each side a quad of its own. May be skipped at a distance.
                       // Above level 0, the lamps.
    translucent = 19,  // Cube faces and model quads (flowing water), mixed.
};

constexpr int quad_range_count = 20;
constexpr std::array<Face, 4> skirt_faces = {Face::west, Face::east, Face::north, Face::south};

// The range `offset` places after `first`: `QuadRange::opaque + face`, `QuadRange::skirt + side`.
constexpr QuadRange operator+(QuadRange first, int offset) {
    return static_cast<QuadRange>(static_cast<int>(first) + offset);
}

// A box of cells within a chunk: `low` is inside it, `high` is just outside.
struct CellBounds {
    std::array<uint8_t, 3> low{};
    std::array<uint8_t, 3> high{};

    bool empty() const { return high[0] <= low[0]; }
};

// All that is known of a mesh but its quads.
struct MeshLayout {
    // Range r is the quads from starts[r] up to starts[r + 1].
    std::array<uint32_t, quad_range_count + 1> starts{};

    // Tight around every quad but the skirts, which may cover the chunk's whole side.
    CellBounds bounds;

    // Whether the translucent quads need sort_back_to_front(). If so, each covers one cell. If not, they are all of
    // one liquid, and their order hardly shows.
    bool needs_sorting = false;

    uint32_t first(QuadRange range) const { return starts[static_cast<size_t>(range)]; }
    uint32_t count(QuadRange range) const { return first(range + 1) - first(range); }
    uint32_t total() const { return starts.back(); }

    // For its maker: ends a range after so many quads in all. Once the last is ended, finish() closes those that were
    // skipped.
    void end(QuadRange range, size_t quads) { starts[static_cast<size_t>(range) + 1] = static_cast<uint32_t>(quads); }
    void finish() { std::partial_sum(starts.begin(), starts.end(), starts.begin(), std::ranges::max); }
};

struct ChunkMesh {
    MeshLayout layout;
    std::vector<Quad> quads;

    std::span<const Quad> range(QuadRange range) const {
        return std::span(quads).subspan(layout.first(range), layout.count(range));
    }
};

// Orders one-cell quads so that none is drawn after one that covers it. The eye is in cells from the chunk's origin.
// The order stays right while the eye stays in its cell.
void sort_back_to_front(std::span<Quad> quads, const glm::dvec3& eye);

} // namespace farvox::client
