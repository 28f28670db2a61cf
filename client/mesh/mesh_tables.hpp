// What the mesher and the shaders look up about one world's blocks and biomes. Immutable, so any thread may read it.
#pragma once

#include "client/mesh/light/light_table.hpp"
#include "client/mesh/models/model_plans.hpp"
#include "client/mesh/models/model_table.hpp"
#include "client/mesh/quad.hpp"
#include "client/mesh/tint_table.hpp"
#include "common/voxel/chunk.hpp"

namespace farvox::client {

// How a cell is meshed, from what hides least to what hides most.
enum class CellKind : uint8_t { empty, model, translucent, cutout, opaque };

constexpr size_t cell_kind_count = 5;

// By StateId.
using CellKinds = std::vector<CellKind>;

class MeshTables {
public:
    MeshTables(RegistryPtr registry, std::span<const Biome> biomes);

    const BlockRegistry& registry() const { return *registry_; }

    // The two tables that quads refer to.
    std::span<const TintColours> tints() const { return tint_table_.colours(); }
    std::span<const ModelFace> model_faces() const { return model_table_.faces(); }

    // That of a model quad.
    const ModelFace& face_of(const Quad& quad) const {
        return model_faces()[model_table_.model(quad.state()).first + quad.model_face()];
    }

    const TintTable& tint_table() const { return tint_table_; }
    const ModelTable& model_table() const { return model_table_; }
    const LightTable& light_table() const { return light_table_; }
    const ModelPlans& model_plans() const { return model_plans_; }

    // Above level 0 there are no models and no cut-outs: what is bulky is a cube, and the rest is left out.
    const CellKinds& kinds(int level) const { return level == 0 ? near_kinds_ : far_kinds_; }

    // By state, at level 0. Bit n: its kind is n + 1 or a later one.
    const uint8_t* kind_flags() const { return kind_flags_.data(); }

    // What stands in for the chunks that a column lacks.
    const Chunk& air_chunk() const { return air_chunk_; }
    const Chunk& buried_chunk() const { return buried_chunk_; }

private:
    RegistryPtr registry_;
    TintTable tint_table_;
    ModelTable model_table_;
    CellKinds near_kinds_;
    CellKinds far_kinds_;
    std::vector<uint8_t> kind_flags_;
    LightTable light_table_;
    ModelPlans model_plans_;
    Chunk air_chunk_;
    Chunk buried_chunk_;
};

using MeshTablesPtr = std::shared_ptr<const MeshTables>;

} // namespace farvox::client
