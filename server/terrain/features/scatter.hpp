// Decides where trees and other features stand. Each square plot of the world holds at most one.
#pragma once

#include "common/voxel/chunk.hpp"

#include "server/terrain/far/spans.hpp"
#include "server/terrain/land/survey.hpp"
#include "server/terrain/terrain.hpp"

namespace farvox::server {

struct PlacedFeature {
    const Model* model = nullptr;

    // The root, in blocks from the column's corner at any level; X and Z may lie outside it.
    int x = 0;
    int y = 0;
    int z = 0;

    bool stands_alone = false; // it keeps its trunk from afar
};

// The blocks that a column's survey must cover, for its features and for the slopes at its edges.
Area surroundings_of(ColumnKey key);

// Every feature that reaches into the column, in an order that all columns agree on.
std::vector<PlacedFeature> scatter_features(const Terrain& terrain, const Survey& survey, ColumnKey key);

// Puts the features into the air of chunk `chunk_y`.
void stamp_features(std::span<const PlacedFeature> features, int32_t chunk_y, Cells& cells);

// The same above level 0.
void add_far_features(std::span<const PlacedFeature> features, int level, std::vector<Span>& spans);

// What the trees at a site look like from too far to tell them apart.
struct Canopy {
    StateId leaves = air;
    StateId other_leaves = air; // of a second tree, picked as the first
    float cover = 0;            // the share of the ground that they hide, seen at a slant
    float height = 0;
};

Canopy canopy_at(const Terrain& terrain, const Site& site, uint8_t biome, int level);

} // namespace farvox::server
