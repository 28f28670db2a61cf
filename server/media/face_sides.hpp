// Decides which sides of a mesh's faces are drawn. Private to this module.
#pragma once

#include "server/media/gltf_scene.hpp"

namespace farvox::server {

// The texels that a triangle's corners span, the high ones excluded. Never empty.
struct TexelBox {
    glm::ivec2 low{0};
    glm::ivec2 high{0};

    static TexelBox of(const ModelTriangle& triangle, const Image& image);

    glm::ivec2 size() const { return high - low; }

    bool operator==(const TexelBox&) const = default;
};

// Counts a picture's holes in any box in constant time: it is a summed-area table.
class HoleCounter {
public:
    explicit HoleCounter(const Image& image);

    int holes_in(const TexelBox& box) const;

private:
    int before(int x, int y) const { return sums_[static_cast<size_t>(y) * stride_ + x]; }

    int stride_;
    std::vector<int> sums_;
};

struct MeshFace {
    SceneTriangle triangle;
    bool is_two_sided = false;
    bool has_holes = false;
};

// Blockbench marks every face as two-sided, but the back of one shows only if its mesh is open or has holes. So only
// then is the back added, and a plain cube stays twelve triangles.
std::vector<SceneTriangle> visible_sides(std::span<const MeshFace> mesh);

} // namespace farvox::server
