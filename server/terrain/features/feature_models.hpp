// Ready-made variants of each feature, for the levels that show features one by one.
#pragma once

#include "server/terrain/features/far_parts.hpp"
#include "server/terrain/terrain_data.hpp"

#include <mutex>

namespace farvox::server {

struct Model {
    // From the bottom up. All bodies are placed before any leaves, so that no neighbour's crown cuts a trunk.
    std::vector<ModelCell> body;
    std::vector<ModelCell> leaves;
    std::vector<ModelCell> structure; // placed last, over whatever is there

    int top = 0;    // the first y above it
    int radius = 0; // along X and Z

    FarParts far;
};

struct FeatureModels {
    std::vector<Model> variants;

    // Means over the variants, in blocks.
    float shade_area = 0;
    float side_area = 0; // of the crown, seen level
    float canopy_height = 0;
};

// Shapes a feature when it is first asked for, so that a start waits for none. Any thread may use it.
class FeatureModelCache {
public:
    FeatureModelCache(uint64_t world_seed, const std::vector<FeatureData>& features);

    // By the feature's place in the data.
    const FeatureModels& operator[](size_t feature) const;

private:
    struct Slot {
        FeatureData feature;
        std::once_flag made;
        FeatureModels models;
    };

    uint64_t world_seed_;
    mutable std::vector<Slot> slots_;
};

} // namespace farvox::server
