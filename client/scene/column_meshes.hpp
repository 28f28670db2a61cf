// What the scene remembers of one column's uploaded meshes.
#pragma once

#include "client/scene/mesh_ledger.hpp"

namespace farvox::client {

struct UploadedChunk {
    MeshId id = 0;
    uint32_t quads = 0; // with none, there is no mesh and no id
    CellBounds bounds;
    uint8_t skirts = 0; // the sides whose skirts have quads
    ChunkSight sight = ChunkSight::solid();
    std::vector<Wall> walls;
};

// The heights between which a tile of a column is opaque throughout, in cells of the column's level.
struct Slab {
    static constexpr int32_t bottomless = -(1 << 20);

    int32_t bottom = 0;
    int32_t top = 0; // just above it

    bool empty() const { return bottom >= top; }
};

class ColumnMeshes {
public:
    // Whether the whole column has been meshed. Parts of it may be out of date.
    bool ready() const { return ready_; }

    // Empty unless ready().
    ChunkSpan extent() const { return extent_; }
    const UploadedChunk& chunk(int32_t y) const { return chunks_[y - extent_.first]; }

    // For any y.
    const Passages& passages(int32_t y) const;

    // For each tile, its highest slab that is thick enough to hide something.
    const std::array<Slab, tile_count>& slabs() const { return slabs_; }

    // Of all its chunks, joined.
    std::span<const Wall> walls() const { return walls_; }

    uint8_t loose_sides() const { return loose_sides_; }
    size_t quads() const;

    // `meshed` holds every chunk of its extent that is not in the present one.
    void replace(ColumnKey key, MeshedColumn meshed, MeshLedger& ledger);
    void clear(MeshLedger& ledger);

private:
    void resize(ChunkSpan extent, MeshLedger& ledger);
    Slab find_slab(int tile) const;

    bool ready_ = false;
    uint8_t loose_sides_ = 0;
    ChunkSpan extent_;
    std::vector<UploadedChunk> chunks_;
    std::array<Slab, tile_count> slabs_{};
    std::vector<Wall> walls_;
};

} // namespace farvox::client
