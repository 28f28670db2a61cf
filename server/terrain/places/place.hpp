// A place as the rest of the server sees it: what it is, where its pieces are, and the spots that they mark.
#pragma once

#include "common/voxel/cuboid.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace farvox::server {

using SpotValue = std::variant<bool, double, std::string>;

struct Spot {
    std::string name;
    BlockPos pos;
    Face facing = Face::north;

    // As they were typed, with the style's words filled in. A bare name is that of `mod`, or else the base game's.
    std::string loot;
    std::string creature;
    std::string mod;

    std::optional<int> returns_after;
    std::map<std::string, SpotValue> data;
    size_t piece = 0; // in Place::pieces
};

struct PlacePiece {
    std::string name;
    Cuboid box;
    int quarters = 0; // how far it is turned, clockwise from above
    bool is_buried = false;
};

// What all places of one [[place]] share.
struct PlaceKind {
    std::string name;
    std::string title;
    std::vector<std::string> tags;
    int32_t spacing = 0; // the side of the squares that have at most one each
    bool is_landmark = false;
    bool is_guarded = false;

    bool is(std::string_view kind_or_tag) const {
        return name == kind_or_tag || std::ranges::find(tags, kind_or_tag) != tags.end();
    }
};

struct Place {
    uint64_t id = 0; // a hash of the seed, the kind and its square; from 1 to below 2^53
    PlaceKind kind;
    std::string style;
    std::string biome;
    BlockPos origin;                // the start's (0, 0, 0): for most, the first cell above the ground
    Cuboid box;                     // around all pieces
    std::vector<PlacePiece> pieces; // the start first
    std::vector<Spot> spots;        // always in the same order, so an index names one for good
};

using PlacePtr = std::shared_ptr<const Place>;

} // namespace farvox::server
