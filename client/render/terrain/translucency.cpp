#include "client/render/terrain/translucency.hpp"

#include <algorithm>
#include <bitset>

namespace farvox::client {
namespace {

constexpr int cells_in_chunk = chunk_size * chunk_size * chunk_size;

int index_of(const Quad& quad) {
    return quad.coordinate(0) + chunk_size * (quad.coordinate(1) + chunk_size * quad.coordinate(2));
}

// Of the cell that a face of one cell looks at, or of its own if that is in another chunk.
int index_in_front(const Quad& quad) {
    constexpr std::array strides{1, chunk_size, chunk_size * chunk_size};
    const int axis = axis_of(quad.face());
    const int from = quad.coordinate(axis);
    const int to = std::clamp(from + step_of(quad.face(), axis), 0, chunk_size - 1);
    return index_of(quad) + (to - from) * strides[axis];
}

} // namespace

Translucency translucency_of(const ChunkMesh& mesh, const BlockRegistry& blocks) {
    const std::span<const Quad> quads = mesh.range(QuadRange::translucent);
    const auto is_glass = [&](const Quad& quad) { return blocks[quad.state()].shape != Shape::liquid; };
    Translucency result{.has_glass = std::ranges::any_of(quads, is_glass)};
    if (!result.has_glass || !mesh.layout.needs_sorting) {
        return result;
    }

    std::bitset<cells_in_chunk> glass;
    for (const Quad& quad : quads) {
        if (is_glass(quad)) {
            glass.set(index_of(quad));
        }
    }
    result.has_wet_glass = std::ranges::any_of(
        quads, [&](const Quad& quad) { return !is_glass(quad) && !quad.is_model() && glass[index_in_front(quad)]; });
    return result;
}

} // namespace farvox::client
