// What places do to the land itself: they level it under their feet, and keep trees and caves away.
#pragma once

#include "server/terrain/land/area.hpp"
#include "server/terrain/land/site.hpp"

#include <span>
#include <vector>

namespace farvox::server {

// It changes sites before anything is made from them, so every level agrees, and the slopes get the biome's own soil.
struct Earthworks {
    struct Pad {
        Area core;
        float level = 0;
        int32_t skirt = 1; // how far from the core the land is as it was
    };

    // Nothing changes further than this from a pad's core or a clearing.
    static constexpr int32_t influence = 32;

    std::vector<Pad> pads;
    std::vector<Area> clearings;

    // Adds those of `other` that can change a site in `area`.
    void add_near(const Earthworks& other, const Area& area);

    void apply(std::span<Site> sites) const;
};

} // namespace farvox::server
