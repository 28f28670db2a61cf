// A property that blocks can have, as a data file declares it, and how its values turn or reshape a state.
#pragma once

#include "server/content/data_file.hpp"

namespace farvox::server {

struct PropertyValue {
    static constexpr int whole_height = 8;

    std::string name;
    std::optional<Face> lay;    // where the bottom goes
    int turn = 0;               // quarter turns, clockwise as seen from above
    bool flip = false;          // upside down
    int eighths = whole_height; // what is left of each box's height
    bool placeable = true;

    // Moves the boxes, textures and supports. What is flipped has `upper_texture` on its sides, unless that is empty.
    void reshape(BlockState& state, const std::string& upper_texture) const;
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
