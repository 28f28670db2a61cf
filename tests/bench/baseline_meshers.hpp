// The two known meshers that ours is compared with. Both get their input ready-made, and neither shades its faces.
#pragma once

#include "client/mesh/bit_grid.hpp"

#include <vector>

namespace farvox {

using namespace client;

// Blocks are bytes, numbered so that what hides more is higher.
struct BlockOrder {
    uint8_t first_cube = 1;   // lower ones have no faces
    uint8_t first_cutout = 1; // lower ones hide the faces of their like
    uint8_t first_opaque = 1;

    bool shows(uint8_t block, uint8_t beside) const {
        return block >= first_cube && beside < first_opaque && (beside != block || block >= first_cutout);
    }
};

struct FlatChunk {
    std::array<uint8_t, padded_volume> blocks{}; // by padded_index()
    BlockOrder order;
};

// The same as runs along X. All blocks that have no faces are one, 0.
struct RunChunk {
    struct Run {
        uint8_t end = 0; // just past its last block; a row's last run ends at padded_size
        uint8_t block = 0;
    };

    explicit RunChunk(const FlatChunk& flat);

    std::array<uint16_t, padded_area> first_runs{}; // by row
    std::vector<Run> runs;
    BlockOrder order;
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
