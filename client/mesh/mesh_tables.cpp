#include "client/mesh/mesh_tables.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

CellKind cube_kind(Look look) {
    constexpr std::array kinds{CellKind::empty, CellKind::opaque, CellKind::cutout, CellKind::translucent};
    return kinds.at(static_cast<size_t>(look));
}

// Still liquid fills its cell, so that the sea merges into few quads and lies at one height on every level.
CellKind near_kind(const BlockState& state) {
    if (state.shape == Shape::none || state.look == Look::invisible) {
        return CellKind::empty;
    }
    const bool fills_cell = state.shape == Shape::cube || (state.shape == Shape::liquid && state.is_default);
    return fills_cell ? cube_kind(state.look) : CellKind::model;
}

CellKind far_kind(const BlockState& state) {
    if (!state.has_bulk()) {
        return CellKind::empty;
    }
    return state.look == Look::cutout ? CellKind::opaque : cube_kind(state.look);
}

StateId buried_state(const BlockRegistry& registry) {
    const auto states = registry.states();
    auto found = std::ranges::find(states, "stone", &BlockState::name);
    if (found == states.end()) {
        found = std::ranges::find_if(states, &BlockState::is_opaque_cube);
    }
    return found == states.end() ? air : static_cast<StateId>(found - states.begin());
}

CellKinds kinds_of(const BlockRegistry& registry, CellKind (*kind_of)(const BlockState&)) {
    CellKinds kinds(registry.size());
    std::ranges::transform(registry.states(), kinds.begin(), kind_of);
    kinds[air] = CellKind::empty;
    return kinds;
}

std::vector<uint8_t> flags_of(const CellKinds& kinds) {
    std::vector<uint8_t> flags(kinds.size());
    std::ranges::transform(kinds, flags.begin(),
                           [](CellKind kind) { return static_cast<uint8_t>((1U << static_cast<unsigned>(kind)) - 1); });
    return flags;
}

} // namespace

MeshTables::MeshTables(RegistryPtr registry, std::span<const Biome> biomes)
    : registry_(std::move(registry)), tint_table_(biomes), model_table_(*registry_),
      near_kinds_(kinds_of(*registry_, near_kind)), far_kinds_(kinds_of(*registry_, far_kind)),
      kind_flags_(flags_of(near_kinds_)), light_table_(*registry_, model_table_),
      model_plans_(*registry_, model_table_, light_table_), buried_chunk_(buried_state(*registry_)) {}

} // namespace farvox::client
