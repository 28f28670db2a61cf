// What the last frame drew, and what it cost.
#pragma once

#include "common/voxel/coords.hpp"

#include <array>
#include <cstddef>
#include <vector>

namespace farvox::client {

struct PassTime {
    const char* name = nullptr;
    double gpu_ms = 0;
};

struct RenderStats {
    // In the camera's view, after all culling.
    std::array<size_t, level_count> chunks_per_level{};
    std::array<size_t, level_count> quads_per_level{};
    size_t quads_drawn = 0;

    // All the quads of the chunks in the frustum, and those of them that hills and walls hide.
    size_t frustum_quads = 0;
    size_t hidden_chunks = 0;
    size_t hidden_quads = 0;

    size_t glass_quads = 0; // translucent ones around the camera, in the chunks that are full of them
    float far_cell_px = 0;  // the height of the largest cell of level 2 or above that was drawn, if looked at straight
    bool is_settled = true; // false while temporal anti-aliasing has too few frames

    size_t shadow_quads = 0;
    size_t multi_draws = 0; // of terrain, in all passes

    size_t terrain_bytes = 0; // the quad pool and its page table, as allocated
    size_t gpu_bytes = 0;     // those, and all textures and render targets

    // Only with DebugOptions::measure, and a few frames old.
    std::vector<PassTime> passes;
    double overdraw = 0; // terrain fragments that passed the depth test, per pixel of the picture
};

} // namespace farvox::client
