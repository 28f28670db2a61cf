// An immutable cube of 32 by 32 by 32 cells: a palette, and slices of rows in one slab.
#pragma once

#include "common/base/bytes.hpp"
#include "common/voxel/block_state.hpp"
#include "common/voxel/rows.hpp"

#include <memory>
#include <span>
#include <vector>

namespace farvox {

// A chunk laid out flat, by LocalPos::index(). At 64 KiB it is for work in progress, not for keeping.
using Cells = std::array<StateId, chunk_volume>;

struct CellEdit {
    uint16_t cell = 0; // LocalPos::index()
    StateId state = air;
};

// How a chunk is stored, for the inspector and for tests.
struct ChunkCensus {
    std::array<int, 3> slices{};       // by SliceKind
    std::array<int, 4> rows{};         // by RowKind
    std::array<size_t, 4> row_bytes{}; // by RowKind, heads included
};

class Chunk {
public:
    explicit Chunk(StateId fill = air) : palette_{fill} {}

    static Chunk from_cells(const Cells& cells);

    // Every state in the chunk, each once.
    std::span<const StateId> palette() const { return palette_; }

    bool is_uniform() const { return slab_.empty(); }
    bool is_air() const { return is_uniform() && palette_[0] == air; }

    Slice slice(int y) const {
        const slab::SliceHead head = is_uniform() ? 0 : slab::load<slab::SliceHead>(slab_.data(), y);
        return {head, slab_.data(), is_wide()};
    }

    StateId at(LocalPos pos) const { return palette_[slice(pos.y).at(pos.x, pos.z)]; }

    void unpack(Cells& cells) const;

    // A copy with the edits made in order.
    Chunk with(std::span<const CellEdit> edits) const;

    size_t memory_bytes() const { return sizeof(Chunk) + palette_.capacity() * sizeof(StateId) + slab_.capacity(); }
    ChunkCensus census() const;

    // The same cells always pack to the same rows, so this compares contents.
    bool operator==(const Chunk&) const = default;

private:
    friend class ChunkDraft;

    bool is_wide() const { return palette_.size() > slab::narrow_palette_size; }

    std::vector<StateId> palette_;
    Bytes slab_;
};

using ChunkPtr = std::shared_ptr<const Chunk>;

inline ChunkPtr share(Chunk chunk) {
    return std::make_shared<const Chunk>(std::move(chunk));
}

} // namespace farvox
