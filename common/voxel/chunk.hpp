// An immutable cube of 32 by 32 by 32 cells: a palette, and slices of rows in one slab.
#pragma once

#include "common/base/bytes.hpp"
#include "common/voxel/block_state.hpp"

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

class Slice;

class Chunk {
public:
    explicit Chunk(StateId fill = air) : fill_(fill) {}

    static Chunk from_cells(const Cells& cells);

    // Every state in the chunk, in ascending order.
    std::span<const StateId> palette() const {
        return is_uniform() ? std::span(&fill_, 1) : std::span(slab_.data(), palette_size_);
    }

    bool is_uniform() const { return slab_.empty(); }
    bool is_air() const { return is_uniform() && fill_ == air; }

    StateId at(LocalPos pos) const;
    void unpack(Cells& cells) const;

    // Defined in rows.hpp, for the few readers that need to know about rows.
    inline Slice slice(int y) const;

    // A copy with the edits made in order.
    Chunk with(std::span<const CellEdit> edits) const;

    size_t memory_bytes() const { return sizeof(Chunk) + slab_.capacity() * sizeof(uint16_t); }

    // The same cells always pack to the same slab, so this compares contents.
    bool operator==(const Chunk&) const = default;

private:
    friend class SlabWriter;

    std::vector<uint16_t> slab_; // empty in a uniform chunk
    uint16_t palette_size_ = 1;
    StateId fill_ = air; // of a uniform chunk
};

using ChunkPtr = std::shared_ptr<const Chunk>;

inline ChunkPtr share(Chunk chunk) {
    return std::make_shared<const Chunk>(std::move(chunk));
}

} // namespace farvox
