// The mesher's lit quads as faces to rasterise. A chunk is meshed when it is first seen, and kept until it or a
// neighbour changes.
#pragma once

#include "client/mesh/light_flood.hpp"
#include "client/mesh/mesher.hpp"
#include "client/picture/picture_assets.hpp"

#include <map>
#include <unordered_map>

namespace farvox::client {

struct ChunkFaces {
    FaceMesh opaque;
    FaceMesh translucent;
    bool has_panes = false; // its translucent faces are not all of one liquid
};

using ChunkFacesPtr = std::shared_ptr<const ChunkFaces>;

class TerrainFaces {
public:
    // `assets` must outlive it.
    explicit TerrainFaces(const PictureAssets& assets);

    // Takes all the loaded columns. Those above level 0 are passed over.
    void update(std::span<const ColumnPtr> columns);

    // Those that may have faces, in an order in which none hides an earlier one from an eye in `from`.
    std::span<const ChunkKey> chunks_from(ChunkKey from);

    // Of one of those.
    ChunkFacesPtr faces_of(ChunkKey key);

    PackedLight light_at(BlockPos pos);

private:
    struct KeptChunk {
        ChunkFacesPtr faces;
        uint64_t quads_hash = 0;
        bool is_stale = true;
        std::unique_ptr<LightField> light;
    };

    struct KeptColumn {
        ColumnsAround around;
        std::optional<TintMap> tints;
        std::map<int32_t, KeptChunk> chunks;
    };

    void follow(KeptColumn& kept, ColumnsAround around);
    void list_chunks(const ColumnsAround& around);
    void make_room();
    ChunkFaces faces_from(const MeshView& mesh);
    void add_cube(const Quad& quad, FaceKind kind);
    void add_model(const Quad& quad);
    FaceSurface surface_of(const Quad& quad, size_t slot) const;

    const PictureAssets& assets_;
    const MeshTables& tables_;
    Mesher mesher_;
    LightFlood flood_;
    FaceMeshBuilder builder_;

    std::vector<ColumnPtr> loaded_;
    std::unordered_map<ColumnKey, KeptColumn, KeyHash> columns_;
    std::vector<ChunkKey> chunks_;
    std::optional<ChunkKey> sorted_from_;
    size_t kept_bytes_ = 0;
};

} // namespace farvox::client
