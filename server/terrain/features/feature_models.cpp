#include "server/terrain/features/feature_models.hpp"

#include "server/terrain/features/feature_shapes.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int variant_count = 8;

bool is_leaves(const FeatureData& feature, StateId state) {
    return state != air && (state == feature.leaves || state == feature.cap);
}

// Halves the sculpture `level` times. A cell that is full enough takes its highest block, which is what shows from
// afar.
Sculpture shrink(const Sculpture& blocks, const FeatureData& feature, int level) {
    constexpr std::array blocks_needed{1, 2, 11};
    const int centring = (1 << level) / 2;

    Sculpture counts;
    Sculpture highest;
    blocks.for_each([&](int x, int y, int z, StateId state) {
        const int cell_x = (x + centring) >> level;
        const int cell_z = (z + centring) >> level;
        counts.set(cell_x, y >> level, cell_z, counts.at(cell_x, y >> level, cell_z) + 1);
        if (is_leaves(feature, state) || !is_leaves(feature, highest.at(cell_x, y >> level, cell_z))) {
            highest.set(cell_x, y >> level, cell_z, state);
        }
    });

    // Two blocks keep a trunk at level 1, but so few leaves would swell every crown.
    Sculpture cells;
    int lowest = Sculpture::top;
    highest.for_each([&](int x, int y, int z, StateId state) {
        if (counts.at(x, y, z) >= blocks_needed[level] + (is_leaves(feature, state) ? 1 : 0)) {
            cells.set(x, y, z, state);
            lowest = std::min(lowest, y);
        }
    });

    // Where the trunk has vanished, the crown must not float. A whole cell of bark would stand out, so leaves hold it
    // up.
    for (int y = 0; y < lowest && lowest < Sculpture::top; ++y) {
        cells.set(0, y, 0, feature.leaves != air ? feature.leaves : feature.body[0]);
    }
    return cells;
}

Model model_of(const Sculpture& cells, const FeatureData& feature) {
    Model model;
    cells.for_each([&](int x, int y, int z, StateId state) {
        (is_leaves(feature, state) ? model.leaves : model.body)
            .push_back({static_cast<int8_t>(x), static_cast<int8_t>(y), static_cast<int8_t>(z), state});
        model.top = y + 1;
        model.radius = std::max({model.radius, std::abs(x), std::abs(z)});
    });
    FARVOX_ASSERT(model.radius <= feature_reach); // or a column would miss the part of it that reaches in
    return model;
}

void add_structure(const FeatureData& feature, Model& model) {
    model.structure = feature.cells;
    for (const ModelCell& cell : feature.cells) {
        model.top = std::max(model.top, cell.y + 1);
        model.radius = std::max({model.radius, std::abs(cell.x), std::abs(cell.z)});
    }
}

void measure_canopy(const Model& model, FeatureModels& models) {
    Sculpture heights;
    for (const ModelCell& cell : model.leaves) {
        heights.set(cell.x, 0, cell.z, static_cast<StateId>(std::max(1, cell.y + 1)));
    }
    float area = 0;
    float volume = 0;
    heights.for_each([&](int, int, int, StateId height) {
        area += 1;
        volume += static_cast<float>(height);
    });
    models.shade_area += area / variant_count;
    models.canopy_height += volume / std::max(area, 1.0F) / variant_count;
}

FeatureModels make_models(uint64_t seed, const FeatureData& feature) {
    Dice dice(seed);
    FeatureModels models;
    models.variants.resize(variant_count);
    for (auto& levels : models.variants) {
        const Sculpture blocks = sculpt(feature, dice);
        levels[0] = model_of(blocks, feature);
        add_structure(feature, levels[0]);
        for (int level = 1; level <= last_level_with_models; ++level) {
            levels[level] = model_of(shrink(blocks, feature, level), feature);
        }
        measure_canopy(levels[0], models);
    }
    return models;
}

} // namespace

FeatureModelCache::FeatureModelCache(uint64_t world_seed, const std::vector<FeatureData>& features)
    : world_seed_(world_seed), slots_(features.size()) {
    for (size_t index = 0; index < features.size(); ++index) {
        slots_[index].feature = features[index];
    }
}

const FeatureModels& FeatureModelCache::operator[](size_t feature) const {
    Slot& slot = slots_[feature];
    std::call_once(slot.made, [&] {
        slot.models = make_models(seed_for(world_seed_, "feature " + slot.feature.name), slot.feature);
    });
    return slot.models;
}

} // namespace farvox::server
