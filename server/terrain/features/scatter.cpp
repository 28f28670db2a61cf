#include "server/terrain/features/scatter.hpp"

#include "server/terrain/features/sculpture.hpp"
#include "server/terrain/land/surface.hpp"
#include "server/terrain/noise/curves.hpp"
#include "server/terrain/noise/dice.hpp"

namespace farvox::server {
namespace {

constexpr int plot_shift = 3;
constexpr int plot_size = 1 << plot_shift;

// A root is surveyed with a point to its east and one to its south, this far away, for the slope.
constexpr int slope_run = 2;
constexpr size_t points_per_plot = 3;

// How much of the choice between a biome's features is left to chance rather than to the grove.
constexpr float mixing = 0.45F;

// The share of the biome's chances that holds at a site: less towards a glade, and none on ground that is unsafe.
float fertility(const Site& site) {
    constexpr float least_height = 1;
    if (site.may_open() || site.is_built_on || site.height < site.water + least_height) {
        return 0;
    }
    return ramp(-0.75F, -0.4F, site.outline.grove);
}

// `roll` is in [0, 1). Alike rolls pick alike features within one grove.
size_t pick_feature(const BiomeData& biome, float grove, float roll) {
    const float turns = grove * 0.9F + roll * mixing;
    float left = (turns - std::floor(turns)) * biome.feature_chance;
    for (const FeatureChance& entry : biome.features) {
        left -= entry.chance;
        if (left < 0) {
            return entry.feature;
        }
    }
    return biome.features.back().feature;
}

// A coarse model may reach one cell further than the blocks it stands for.
Area roots_around(ColumnKey key) {
    const int32_t last = key.width_blocks() - 1;
    const Area column{key.first_block_x(), key.first_block_z(), key.first_block_x() + last, key.first_block_z() + last};
    return column.grown(feature_reach + (1 << key.level) - 1);
}

Points survey_points(uint64_t seed, const Area& roots) {
    const int32_t plots_across = (roots.max_x - roots.min_x) / plot_size + 2;
    Points points;
    points.x.reserve(points_per_plot * plots_across * plots_across);
    points.z.reserve(points.x.capacity());
    for (int32_t z = roots.min_z >> plot_shift; z <= roots.max_z >> plot_shift; ++z) {
        for (int32_t x = roots.min_x >> plot_shift; x <= roots.max_x >> plot_shift; ++x) {
            // The last two blocks of a plot stay free, so that no two trunks touch.
            Dice dice(seed, x, z);
            const int32_t root_x = x * plot_size + dice.integer(0, plot_size - 3);
            const int32_t root_z = z * plot_size + dice.integer(0, plot_size - 3);
            if (roots.holds(root_x, root_z)) {
                points.add(root_x, root_z);
                points.add(root_x + slope_run, root_z);
                points.add(root_x, root_z + slope_run);
            }
        }
    }
    return points;
}

const Model* model_at(const Terrain& terrain, std::span<const Site> plot, int level, Dice& dice) {
    const Site& site = plot[0];
    const float waver = site.patch + dice.between(-1, 1);
    const BiomeData& biome = terrain.data.biomes[terrain.landscape.climate().biome(site, waver)];
    if (!dice.chance(biome.feature_chance * fertility(site))) {
        return nullptr;
    }

    const size_t feature = pick_feature(biome, site.outline.grove, dice.unit());
    const float slope = length_of(plot[1].height - site.height, plot[2].height - site.height);
    if (slope > terrain.data.features[feature].max_slope * slope_run) {
        return nullptr;
    }
    const auto& variants = terrain.features[feature].variants;
    return &variants[dice.integer(0, static_cast<int>(variants.size()) - 1)][level];
}

void stamp(const PlacedFeature& feature, const std::vector<ModelCell>& part, int32_t chunk_y, Cells& cells) {
    const bool overwrites = &part == &feature.model->structure;
    const int root_y = feature.y - chunk_y * chunk_size;
    if (root_y + feature.model->top <= 0 || root_y + Sculpture::bottom >= chunk_size) {
        return;
    }
    for (const ModelCell& cell : part) {
        const LocalPos pos{feature.x + cell.x, root_y + cell.y, feature.z + cell.z};
        if (static_cast<unsigned>(pos.x | pos.y | pos.z) < chunk_size) {
            StateId& state = cells[pos.index()];
            state = state == air || overwrites ? cell.state : state;
        }
    }
}

} // namespace

Area surroundings_of(ColumnKey key) {
    Area area = roots_around(key);
    area.max_x += slope_run;
    area.max_z += slope_run;
    return area;
}

// The world is cut into plots, each with one root that its own dice place. A column looks at every root within
// `feature_reach` of it and keeps the features that touch it. Its neighbour rolls the same dice and meets the plots in
// the same order, so a tree on the border comes out whole, and overlapping ones win the same cells on both sides.
std::vector<PlacedFeature> scatter_features(const Terrain& terrain, const Survey& survey, ColumnKey key) {
    std::vector<PlacedFeature> features;
    if (key.level > last_level_with_models) {
        return features;
    }

    const std::vector<Site> sites = survey.sites(survey_points(seed_for(terrain.seed, "plots"), roots_around(key)));
    FARVOX_ASSERT(sites.size() % points_per_plot == 0);
    const uint64_t seed = seed_for(terrain.seed, "features");
    for (size_t at = 0; at < sites.size(); at += points_per_plot) {
        const Site& site = sites[at];
        Dice dice(seed, site.x, site.z);
        const PlacedFeature feature{.model = model_at(terrain, {&site, points_per_plot}, key.level, dice),
                                    .x = (site.x - key.first_block_x()) >> key.level,
                                    .y = cells_high(site.height, key.level),
                                    .z = (site.z - key.first_block_z()) >> key.level};
        if (feature.model != nullptr && std::min(feature.x, feature.z) + feature.model->radius >= 0 &&
            std::max(feature.x, feature.z) - feature.model->radius < chunk_size) {
            features.push_back(feature);
        }
    }
    return features;
}

void stamp_features(std::span<const PlacedFeature> features, int32_t chunk_y, Cells& cells) {
    for (const auto part : {&Model::body, &Model::leaves, &Model::structure}) {
        for (const PlacedFeature& feature : features) {
            stamp(feature, feature.model->*part, chunk_y, cells);
        }
    }
}

Canopy canopy_at(const Terrain& terrain, const Site& site, uint8_t biome, int level) {
    // Seen from the side, crowns hide the ground between them well before they cover it.
    constexpr float closed_cover = 0.17F;

    // Beyond this level a glade is smaller than a cell, and would be only speckle.
    constexpr int last_level_with_glades = 4;
    constexpr float mean_fertility = 0.85F;

    const BiomeData& data = terrain.data.biomes[biome];
    if (data.features.empty()) {
        return {};
    }
    const size_t feature = pick_feature(data, site.outline.grove, 0.5F);
    const FeatureModels& models = terrain.features[feature];
    const float share = level <= last_level_with_glades ? fertility(site) : mean_fertility;
    const float cover = data.feature_chance * share * models.shade_area / (plot_size * plot_size);
    if (cover < closed_cover && !Dice(terrain.seed, site.x, site.z).chance(cover)) {
        return {};
    }
    const FeatureData& tree = terrain.data.features[feature];
    return {tree.cap != air && site.outline.grove > 0 ? tree.cap : tree.leaves, models.canopy_height};
}

} // namespace farvox::server
