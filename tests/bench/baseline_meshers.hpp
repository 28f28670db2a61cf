// The two known meshers that ours is compared with. Both get their input ready-made, and neither shades its faces.
#pragma once

#include "client/mesh/bit_grid.hpp"

#include <vector>

namespace farvox {

// A byte for each block, by padded_index(), numbered so that what hides more is higher.
struct FlatChunk {
    std::array<uint8_t, padded_volume> blocks{};
    uint8_t first_cube = 1;   // lower ones have no faces
    uint8_t first_cutout = 1; // lower ones hide the faces of their like
    uint8_t first_opaque = 1;
};

// The same as runs along X. Its blocks are air (0) or opaque.
struct RunChunk {
    struct Run {
        uint8_t end = 0; // just past its last block; a row's last run ends at padded_size
        uint8_t block = 0;
    };

    explicit RunChunk(const FlatChunk& flat);

    std::array<uint16_t, padded_area> first_runs{}; // by row
    std::vector<Run> runs;
};

struct BaselineFace {
    uint8_t x;
    uint8_t y;
    uint8_t z;
    Face face;
    uint16_t length; // along X
    uint16_t block;
};

static_assert(sizeof(BaselineFace) == 8);

constexpr size_t max_baseline_faces = size_t{chunk_volume} * face_count;

// Both write at most max_baseline_faces from `out` on, and give the end.
BaselineFace* mesh_per_block(const FlatChunk& chunk, BaselineFace* out);
BaselineFace* mesh_runs(const RunChunk& chunk, BaselineFace* out);

} // namespace farvox
