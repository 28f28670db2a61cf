// Finds the places of a world. Generator::places() gives the one to ask.
#pragma once

#include "server/terrain/places/place.hpp"

#include <functional>
#include <span>

namespace farvox::server {

// Every answer is a pure function of the seed and the world's data, and any thread may ask. A square that was not asked
// about lately is laid out on the spot, which takes up to a few milliseconds; the rest are look-ups.
//
// This base has no places, as flat and void worlds have none.
class Places {
public:
    using Filter = std::function<bool(const Place&)>;

    virtual ~Places() = default;

    virtual std::span<const PlaceKind> kinds() const { return {}; }

    // Those whose box touches `box`, of one kind or tag unless that is empty. The cost grows with the box's area.
    virtual std::vector<PlacePtr> in(const Cuboid& /*box*/, std::string_view /*kind_or_tag*/) const { return {}; }

    // The one whose origin is nearest along the ground and which `accepts`, if that is given; or null. It looks no
    // further than `max_distance`, nor than 24 squares of each kind's grid.
    virtual PlacePtr nearest(std::string_view /*kind_or_tag*/, BlockPos /*from*/, int32_t /*max_distance*/,
                             const Filter& /*accepts*/) const {
        return nullptr;
    }

    // The one that has a piece whose box holds the cell, or null.
    virtual PlacePtr at(BlockPos /*pos*/) const { return nullptr; }

    // For each position, the height of the natural ground or of the water over it, whatever its y: without trees and
    // places, and right to a few blocks. Some microseconds each. All 0 in a flat or void world.
    virtual std::vector<float> ground_heights(std::span<const BlockPos> positions) const {
        return std::vector<float>(positions.size());
    }

    // Whether this world has a kind of this name or with this tag.
    bool has(std::string_view kind_or_tag) const {
        return std::ranges::any_of(kinds(), [&](const PlaceKind& kind) { return kind.is(kind_or_tag); });
    }
};

} // namespace farvox::server
