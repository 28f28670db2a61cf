#include "server/terrain/features/feature_models.hpp"

#include "server/terrain/features/feature_shapes.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int variant_count = 8;

bool is_leaves(const FeatureData& feature, StateId state) {
    return state != air && (state == feature.leaves || state == feature.cap);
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
    Sculpture outline;
    for (const ModelCell& cell : model.leaves) {
        outline.set(cell.x, cell.y, 0, cell.state);
        heights.set(cell.x, 0, cell.z, static_cast<StateId>(std::max(1, cell.y + 1)));
    }
    float area = 0;
    float volume = 0;
    heights.for_each([&](int, int, int, StateId height) {
        area += 1;
        volume += static_cast<float>(height);
    });
    outline.for_each([&](int, int, int, StateId) { models.side_area += 1.0F / variant_count; });
    models.shade_area += area / variant_count;
    models.canopy_height += volume / std::max(area, 1.0F) / variant_count;
}

FeatureModels make_models(uint64_t seed, const FeatureData& feature) {
    Dice dice(seed);
    FeatureModels models;
    models.variants.resize(variant_count);
    for (Model& model : models.variants) {
        const Sculpture blocks = sculpt(feature, dice);
        model = model_of(blocks, feature);
        add_structure(feature, model);
        model.far = FarParts(blocks, feature);
        measure_canopy(model, models);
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
