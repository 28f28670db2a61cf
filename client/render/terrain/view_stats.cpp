#include "client/render/terrain/view_stats.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr int first_far_level = 2;

} // namespace

void measure_view(const Frame& frame, const TerrainMeshes& terrain) {
    RenderStats& stats = frame.stats;
    const float focal_px = static_cast<float>(frame.targets.window_size().y) / (2 * frame.view.half_extent().y);
    for (const ShownChunk& chunk : terrain.shown()) {
        stats.glass_quads += chunk.drawn->hidden ? 0 : chunk.dense_quads;
        if (!frame.culling_view.sees(chunk.bounds)) {
            continue;
        }
        stats.frustum_quads += chunk.layout->total();
        if (!chunk.in_view(frame)) {
            stats.hidden_chunks += 1;
            stats.hidden_quads += chunk.layout->total();
        } else if (const int level = chunk.drawn->key.level; level >= first_far_level) {
            const float distance = chunk.bounds.distance();
            const auto cell_blocks = static_cast<float>(1 << level);
            stats.far_cell_px = std::max(stats.far_cell_px, focal_px * cell_blocks / std::max(distance, cell_blocks));
        }
    }
}

} // namespace farvox::client
