// What the mesher and the shaders look up about one world's blocks and biomes. Immutable, so any thread may read it.
#pragma once

#include "client/mesh/model_table.hpp"
#include "client/mesh/tint_table.hpp"
#include "common/voxel/chunk.hpp"

namespace farvox {

// How a cell is meshed, from what hides least to what hides most.
enum class CellKind : uint8_t { empty, model, translucent, cutout, opaque };

constexpr size_t cell_kind_count = 5;

// States renumbered in the order of their kinds, so that one comparison sorts a whole row of cells into kinds.
using CellCode = uint16_t;

class CellCodes {
public:
    CellCodes(const BlockRegistry& registry, CellKind (*kind_of_state)(const BlockState&));

    CellCode code_of(StateId state) const { return codes_[state]; }
    StateId state_of(CellCode code) const { return states_[code]; }
    CellKind kind_of(StateId state) const { return kinds_[state]; }

    // Every code of this kind and of later ones is at least this.
    CellCode first_of(CellKind kind) const { return firsts_[static_cast<size_t>(kind)]; }

private:
    std::vector<CellKind> kinds_;
    std::vector<CellCode> codes_;
    std::vector<StateId> states_;
    std::array<CellCode, cell_kind_count> firsts_{};
};

class MeshTables {
public:
    MeshTables(RegistryPtr registry, std::span<const Biome> biomes);

    const BlockRegistry& registry() const { return *registry_; }

    // The two tables that quads refer to.
    std::span<const TintColours> tints() const { return tint_table_.colours(); }
    std::span<const ModelFace> model_faces() const { return model_table_.faces(); }

    const TintTable& tint_table() const { return tint_table_; }
    const ModelTable& model_table() const { return model_table_; }

    // Above level 0 there are no models and no cut-outs: what is bulky is a cube, and the rest is left out.
    const CellCodes& codes(int level) const { return level == 0 ? near_codes_ : far_codes_; }

    // What stands in for the chunks that a column lacks.
    const Chunk& air_chunk() const { return air_chunk_; }
    const Chunk& buried_chunk() const { return buried_chunk_; }

private:
    RegistryPtr registry_;
    TintTable tint_table_;
    ModelTable model_table_;
    CellCodes near_codes_;
    CellCodes far_codes_;
    Chunk air_chunk_;
    Chunk buried_chunk_;
};

using MeshTablesPtr = std::shared_ptr<const MeshTables>;

} // namespace farvox
