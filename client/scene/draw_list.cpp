#include "client/scene/draw_list.hpp"

#include "client/scene/cave_ends.hpp"

#include <cmath>

namespace farvox::client {
namespace {

int32_t block_of(double coordinate) {
    constexpr double furthest = 1.5 * limits::world_radius_blocks;
    return static_cast<int32_t>(std::floor(std::clamp(coordinate, -furthest, furthest)));
}

// A side is closed only by the column that it was meshed against, shown on the very same pixels.
uint8_t open_sides(const ColumnNode& node) {
    unsigned sides = node.meshes.loose_sides();
    for (size_t side = 0; side < skirt_faces.size(); ++side) {
        const ColumnNode* neighbour = node.beside(skirt_faces[side]);
        sides |= unsigned{neighbour == nullptr || neighbour->shown != node.shown} << side;
    }
    return static_cast<uint8_t>(sides);
}

} // namespace

void DrawList::build(const ColumnTree& tree, const glm::dvec3& eye, bool find_hidden, SceneFrame& frame) {
    eye_ = {block_of(eye.x), block_of(eye.y), block_of(eye.z)};
    find_hidden_ = find_hidden;

    const ColumnKey eye_root = column_of(eye_, max_level);
    roots_.assign(tree.roots().begin(), tree.roots().end());
    std::ranges::sort(roots_, {}, [&](const ColumnNode* root) {
        return std::abs(root->key.x - eye_root.x) + std::abs(root->key.z - eye_root.z);
    });
    shown_.clear();
    for (const ColumnNode* root : roots_) {
        collect(*root);
    }

    if (find_hidden) {
        caves_.sweep(shown_, eye_);
        horizon_.reset(eye);
    }
    frame.drawn.clear();
    frame.cave_ends.clear();
    for (const ColumnNode* node : shown_) {
        add_column(tree, *node, frame);
    }
}

// The child on the eye's side comes first and the one across from it last, so every ray meets columns in this order.
void DrawList::collect(const ColumnNode& node) {
    if (node.split > 0 && node.key.level > 0) {
        const ColumnKey eye = column_of(eye_, node.key.level - 1);
        const unsigned nearest = (eye.x > 2 * node.key.x ? 1 : 0) + (eye.z > 2 * node.key.z ? 2 : 0);
        for (unsigned step = 0; step < node.children.size(); ++step) {
            if (const ColumnNode* child = node.children[nearest ^ step]) {
                collect(*child);
            }
        }
    }
    if (!node.shown.empty()) {
        shown_.push_back(&node);
    }
}

void DrawList::add_column(const ColumnTree& tree, const ColumnNode& node, SceneFrame& frame) {
    const uint8_t sides = open_sides(node);
    const Horizon::Shadow shadow = find_hidden_ ? horizon_.shadow_on(node.key) : Horizon::Shadow();

    const auto add_chunk = [&](int32_t y) {
        const UploadedChunk& chunk = node.meshes.chunk(y);
        const auto skirts = static_cast<uint8_t>(sides & chunk.skirts);
        if (node.key.level == 0 && sides != 0 && (!find_hidden_ || caves_.reaches(node.key.chunk(y)))) {
            add_cave_ends(tree, node, y, frame.cave_ends);
        }
        if (chunk.bounds.empty() && skirts == 0) {
            return;
        }

        const ChunkKey key = node.key.chunk(y);
        const int32_t bottom = y * chunk_size + (skirts != 0 ? 0 : chunk.bounds.low[1]);
        const int32_t top = y * chunk_size + (skirts != 0 ? chunk_size : chunk.bounds.high[1]);
        const bool hidden = find_hidden_ && (!caves_.reaches(key) || shadow.hides(bottom, top));
        frame.drawn.push_back({chunk.id, key, node.shown.from, node.shown.to, skirts, hidden});
    };

    const ChunkSpan extent = node.meshes.extent();
    const int32_t eye_y = chunk_of(eye_, node.key.level).y;
    for (int32_t y = std::max(eye_y, extent.first); y <= extent.last; ++y) {
        add_chunk(y);
    }
    for (int32_t y = std::min(eye_y - 1, extent.last); y >= extent.first; --y) {
        add_chunk(y);
    }

    // A column that is hidden itself can hide nothing more.
    const bool is_hidden = shadow.hides(Slab::bottomless, (extent.last + 1) * chunk_size);
    if (find_hidden_ && node.shown.whole() && !is_hidden) {
        horizon_.add(node.key, node.meshes.slabs());
        horizon_.add(node.key, node.meshes.walls());
    }
}

} // namespace farvox::client
