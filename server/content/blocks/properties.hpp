// A property that blocks can have, as a data file declares it, and how its values turn or reshape a state.
#pragma once

#include "server/content/blocks/orientation.hpp"

namespace farvox::server {

struct PropertyValue {
    static constexpr int whole_height = 8;

    std::string name;
    Reorientation reorientation;
    int eighths = whole_height; // what is left of each box's height
    bool placeable = true;
    std::string liquid; // that fills the rest of the cell

    // All but the reorientation, which is done for all of a state's values at once.
    void apply(BlockState& state) const;
};

struct Property {
    std::string name;
    std::vector<PropertyValue> values; // the first is the default
    std::optional<PlacedBy> placed_by;
    bool is_added = false; // to a block that had states without it, so it is not printed at its first value
};

Property read_property(const DataValue& table);

// "west", "east", "down", "up", "north" or "south".
Face read_face(const DataValue& name);

} // namespace farvox::server
