#include "client/scene/column_meshes.hpp"

namespace farvox::client {
namespace {

// Thinner ones are roofs and treetops, and the ground under them hides more.
constexpr int min_slab_cells = 6;

constexpr Passages no_passages{};
constexpr Passages all_passages{every_face, every_face, every_face, every_face, every_face, every_face};

void release(UploadedChunk& chunk, MeshLedger& ledger) {
    if (chunk.quads != 0) {
        ledger.free(chunk.id);
    }
    chunk = {};
}

uint8_t skirts_of(const MeshLayout& layout) {
    unsigned sides = 0;
    for (int side = 0; side < static_cast<int>(skirt_faces.size()); ++side) {
        sides |= unsigned{layout.count(QuadRange::skirt + side) != 0} << side;
    }
    return static_cast<uint8_t>(sides);
}

} // namespace

const Passages& ColumnMeshes::passages(int32_t y) const {
    if (extent_.contains(y)) {
        return chunk(y).sight.passages;
    }
    return y > extent_.last ? all_passages : no_passages;
}

size_t ColumnMeshes::quads() const {
    size_t total = 0;
    for (const UploadedChunk& chunk : chunks_) {
        total += chunk.quads;
    }
    return total;
}

void ColumnMeshes::resize(ChunkSpan extent, MeshLedger& ledger) {
    std::vector<UploadedChunk> chunks(extent.empty() ? 0 : extent.last - extent.first + 1);
    for (int32_t y = extent_.first; y <= extent_.last; ++y) {
        UploadedChunk& old = chunks_[y - extent_.first];
        if (extent.contains(y)) {
            chunks[y - extent.first] = std::move(old);
        } else {
            release(old, ledger);
        }
    }
    chunks_ = std::move(chunks);
    extent_ = extent;
}

void ColumnMeshes::replace(ColumnKey key, MeshedColumn meshed, MeshLedger& ledger) {
    resize(meshed.extent, ledger);
    const bool whole = meshed.chunks.size() == chunks_.size();
    loose_sides_ = whole ? meshed.loose_sides : static_cast<uint8_t>(loose_sides_ | meshed.loose_sides);

    for (MeshedChunk& fresh : meshed.chunks) {
        UploadedChunk& chunk = chunks_[fresh.y - extent_.first];
        release(chunk, ledger);

        const MeshLayout& layout = fresh.mesh.layout;
        chunk = {.quads = layout.total(), .bounds = layout.bounds, .skirts = skirts_of(layout), .sight = fresh.sight};
        chunk.walls = std::move(fresh.walls);
        if (chunk.quads != 0) {
            chunk.id = ledger.upload(key.chunk(fresh.y), std::move(fresh.mesh));
        }
    }

    for (int tile = 0; tile < tile_count; ++tile) {
        slabs_[tile] = find_slab(tile);
    }
    walls_.clear();
    for (const UploadedChunk& chunk : chunks_) {
        walls_.insert(walls_.end(), chunk.walls.begin(), chunk.walls.end());
    }
    join_walls(walls_);
    ready_ = true;
}

void ColumnMeshes::clear(MeshLedger& ledger) {
    resize({}, ledger);
    slabs_ = {};
    walls_.clear();
    ready_ = false;
}

Slab ColumnMeshes::find_slab(int tile) const {
    if (extent_.empty()) {
        return {};
    }

    // Walks down through runs of solid and of open layers.
    int32_t top = (extent_.last + 1) * chunk_size;
    for (int32_t height = top; height > extent_.first * chunk_size;) {
        const int32_t below = height - 1;
        const int layers_left = (below & (chunk_size - 1)) + 1;
        const RowBits solid = chunk(below >> chunk_shift).sight.solid_layers[tile] << (chunk_size - layers_left);
        if (const int run = std::countl_one(solid); run > 0) {
            height -= run;
        } else if (top - height >= min_slab_cells) {
            return {height, top};
        } else {
            height -= std::min(std::countl_zero(solid), layers_left);
            top = height;
        }
    }
    return {Slab::bottomless, top};
}

} // namespace farvox::client
