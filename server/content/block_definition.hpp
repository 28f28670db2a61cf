// A block as its table in a block file describes it, and the states that it expands into.
#pragma once

#include "server/content/block_basics.hpp"

namespace farvox::server {

struct BlockDefinition {
    // The first value of `property` is the main part, and its second lies on that `side` of it.
    struct SecondCell {
        std::string property;
        Face side = Face::up;
    };

    BlockState state{.boxes = {Box{}}}; // facing north, with no property's effect
    std::vector<Property> properties;   // in the order of their names
    std::vector<DataValue> variants;    // tables of keys for the states that their `when` matches
    std::string upper_texture;
    std::string toggles; // the property that using it moves on to its next value
    std::optional<SecondCell> second_cell;
    std::optional<bool> faces_player;

    // The place in `properties`.
    std::optional<size_t> find_property(std::string_view name) const;
};

// Each of these reads keys over the values that are there.

// Those that uses, kinds and blocks share.
void read_block_keys(const DataValue& table, BlockBasics& basics, BlockDefinition& block);

// The textures and the colour, which blocks and variants have.
void read_surface_keys(const DataValue& table, BlockBasics& basics, BlockState& state);

void read_variant_keys(const DataValue& table, BlockBasics& basics, BlockState& state);

// Appends a state for each combination of the properties' values, the default first. Mistakes are noted in `table`.
// False if the states would be too many.
bool expand_states(const DataValue& table, const BlockDefinition& block, BlockBasics& basics,
                   std::vector<BlockState>& states);

} // namespace farvox::server
