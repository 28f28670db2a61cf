// A block as its tables in the block files describe it, and the states that it expands into.
#pragma once

#include "server/content/blocks/block_basics.hpp"
#include "server/content/blocks/block_parts.hpp"

#include <functional>

namespace farvox::server {

// A state on its way, facing north and with no property's effect.
struct StateDraft {
    BlockState state{.boxes = {Box{}}};
    std::vector<PartsPtr> parts;
    Reorientation reorientation;
};

// What a table's keys do. The file is read once, however many blocks and states the table is for.
template <typename Target>
using Changes = std::vector<std::function<void(Target&)>>;

// Keys for the states that `when` matches.
struct BlockVariant {
    DataValue when;
    Changes<StateDraft> changes;
};

struct BlockDefinition : StateDraft {
    // The first value of `property` is the main part, and its second lies on that `side` of it.
    struct SecondCell {
        std::string property;
        Face side = Face::up;
    };

    std::vector<Property> properties; // in the order of their names
    std::vector<std::shared_ptr<const BlockVariant>> variants;
    std::vector<DataValue> texture_swaps; // tables from the names that parts use to textures; the last wins
    std::string upper_texture;
    std::string toggles; // the property that using it moves on to its next value
    std::optional<SecondCell> second_cell;
    std::optional<bool> faces_player;

    // For the default state.
    std::string category;
    std::string family;
    std::vector<std::string> joins;

    // The place in `properties`.
    std::optional<size_t> find_property(std::string_view name) const;

    void apply(const Changes<BlockDefinition>& changes);
};

// The keys that uses, kinds and blocks share.
Changes<BlockDefinition> read_block_keys(const DataValue& table, BlockBasics& basics);

// The textures and the colour, which blocks and variants have. They are read over the values that are there.
void read_surface_keys(const DataValue& table, BlockBasics& basics, BlockState& state);

// Appends a state for each combination of the properties' values, the default first. Mistakes are noted in `table`.
// False if the states would be too many.
bool expand_states(const DataValue& table, const BlockDefinition& block, BlockBasics& basics, ModelAssembler& models,
                   std::vector<BlockState>& states);

} // namespace farvox::server
