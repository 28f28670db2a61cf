// Draws a place in its ground, from a corner above and without a graphics card.
#pragma once

#include "common/base/files.hpp"
#include "server/terrain/generator.hpp"
#include "server/terrain/places/place.hpp"

namespace farvox::server {

struct PlaceView {
    int turn = 0;
    bool cut = false;
    std::optional<int> below;
    bool bare = false;
    int level = 0;
};

// `box` is in cells of the level. X varies fastest, then Z, then Y.
std::vector<StateId> generated_cells(const Generator& generator, const Cuboid& box, int level);

Result<> write_place_picture(const Generator& generator, const Place& place, const PlaceView& view, const Path& path);

} // namespace farvox::server
