#include "server/terrain/features/scatter.hpp"

#include "server/terrain/features/sculpture.hpp"
#include "server/terrain/land/surface.hpp"
#include "server/terrain/noise/curves.hpp"
#include "server/terrain/noise/dice.hpp"

namespace farvox::server {
namespace {

constexpr int plot_shift = 3;
constexpr int plot_size = 1 << plot_shift;

// The slope at a root is from a point to its east and one to its south, this far away.
constexpr int slope_run = 2;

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

Area roots_around(ColumnKey key) {
    const int32_t last = key.width_blocks() - 1;
    const Area column{key.first_block_x(), key.first_block_z(), key.first_block_x() + last, key.first_block_z() + last};
    return column.grown(feature_reach);
}

Points survey_points(uint64_t seed, const Area& roots) {
    const int32_t plots_across = (roots.max_x - roots.min_x) / plot_size + 2;
    Points points;
    points.x.reserve(static_cast<size_t>(plots_across) * plots_across);
    points.z.reserve(points.x.capacity());
    for (int32_t z = roots.min_z >> plot_shift; z <= roots.max_z >> plot_shift; ++z) {
        for (int32_t x = roots.min_x >> plot_shift; x <= roots.max_x >> plot_shift; ++x) {
            // The last two blocks of a plot stay free, so that no two trunks touch.
            Dice dice(seed, x, z);
            const int32_t root_x = x * plot_size + dice.integer(0, plot_size - 3);
            const int32_t root_z = z * plot_size + dice.integer(0, plot_size - 3);
            if (roots.holds(root_x, root_z)) {
                points.add(root_x, root_z);
            }
        }
    }
    return points;
}

struct Choice {
    const Model* model = nullptr;
    float max_slope = 0;
    bool stands_alone = false;
};

Choice choose_at(const Terrain& terrain, const Site& site, Dice& dice) {
    const float waver = site.patch + dice.between(-1, 1);
    const BiomeData& biome = terrain.data.biomes[terrain.landscape.climate().biome(site, waver)];
    if (!dice.chance(biome.feature_chance * fertility(site))) {
        return {};
    }
    const size_t feature = pick_feature(biome, site.outline.grove, dice.unit());
    const auto& variants = terrain.features[feature].variants;
    return {&variants[dice.integer(0, static_cast<int>(variants.size()) - 1)], terrain.data.features[feature].max_slope,
            biome.feature_chance < terrain.data.land.far_trunks_below};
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

// In the line of cells that has its middle, if that is in the column.
void add_span(const PlacedFeature& feature, const FarPart& part, int level, std::vector<Span>& spans) {
    constexpr int footing_blocks = 2; // the far ground may lie a little lower than the root

    const int scale = eighths >> level;
    const std::array<int, 3> root{feature.x, 0, feature.z};
    std::array<int, 3> line{};
    Span span{.bottom = (feature.y + part.low[1] - (part.low[1] <= 0 ? footing_blocks : 0)) * scale,
              .top = (feature.y + part.high[1]) * scale,
              .state = part.state,
              .mix = part.mix};
    for (const size_t axis : {0U, 2U}) {
        line[axis] = (2 * root[axis] + part.low[axis] + part.high[axis] - 1) >> (level + 1);
        const int corner = (root[axis] - line[axis] * (1 << level)) * scale;
        span.sides.low[axis] = static_cast<int8_t>(std::max(corner + part.low[axis] * scale, -FarBox::overhang));
        span.sides.high[axis] =
            static_cast<int8_t>(std::min(corner + part.high[axis] * scale, eighths + FarBox::overhang));
    }
    if (static_cast<unsigned>(line[0] | line[2]) < chunk_size) {
        span.line = static_cast<uint16_t>(LocalPos{line[0], 0, line[2]}.column_index());
        spans.push_back(span);
    }
}

} // namespace

Area surroundings_of(ColumnKey key) {
    Area area = roots_around(key).grown((1 << key.level) - 1);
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
    const uint64_t seed = seed_for(terrain.seed, "features");
    std::vector<std::pair<const Site*, float>> roots; // with the steepest that each may be
    Points beside;
    for (const Site& site : sites) {
        Dice dice(seed, site.x, site.z);
        const auto [model, max_slope, stands_alone] = choose_at(terrain, site, dice);
        const PlacedFeature feature{model, site.x - key.first_block_x(), cells_high(site.height, 0),
                                    site.z - key.first_block_z(), stands_alone};
        if (model == nullptr || std::min(feature.x, feature.z) + model->radius < 0 ||
            std::max(feature.x, feature.z) - model->radius >= key.width_blocks()) {
            continue;
        }
        features.push_back(feature);
        roots.emplace_back(&site, max_slope);
        beside.add(site.x + slope_run, site.z);
        beside.add(site.x, site.z + slope_run);
    }
    if (beside.size() == 0) {
        return features;
    }

    const std::vector<Site> slopes = survey.sites(std::move(beside));
    for (size_t at = 0; at < features.size(); ++at) {
        const auto [root, max_slope] = roots[at];
        const float slope = length_of(slopes[2 * at].height - root->height, slopes[2 * at + 1].height - root->height);
        features[at].model = slope > max_slope * slope_run ? nullptr : features[at].model;
    }
    std::erase_if(features, [](const PlacedFeature& feature) { return feature.model == nullptr; });
    return features;
}

void stamp_features(std::span<const PlacedFeature> features, int32_t chunk_y, Cells& cells) {
    for (const auto part : {&Model::body, &Model::leaves, &Model::structure}) {
        for (const PlacedFeature& feature : features) {
            stamp(feature, feature.model->*part, chunk_y, cells);
        }
    }
}

void add_far_features(std::span<const PlacedFeature> features, int level, std::vector<Span>& spans) {
    for (const PlacedFeature& feature : features) {
        const FarParts& parts = feature.model->far;
        for (FarPart part : parts.at(level, feature.x, feature.z)) {
            // One that ran on into its crown would be merged with it, and lost.
            part.high[1] = feature.stands_alone ? part.bare_top.value_or(part.high[1]) : part.high[1];
            add_span(feature, part, level, spans);
        }
        if (const auto& trunk = parts.last_trunk(); trunk && feature.stands_alone && level == last_level_with_models) {
            add_span(feature, *trunk, level, spans);
        }
    }
}

Canopy canopy_at(const Terrain& terrain, const Site& site, uint8_t biome, int level) {
    // Far land is seen at a slant, at which the side of a crown hides several times its area of ground.
    constexpr float slant = 4;

    // Beyond this level a glade is smaller than a cell, and would be only speckle.
    constexpr int last_level_with_glades = 5;
    constexpr float mean_fertility = 0.85F;

    const BiomeData& data = terrain.data.biomes[biome];
    if (data.features.empty()) {
        return {};
    }
    Dice dice(terrain.seed, site.x, site.z);
    const bool has_many = level > last_level_with_models + 1; // so many trees in a cell that chance evens out
    const size_t first = pick_feature(data, site.outline.grove, has_many ? 0.3F : dice.unit());
    const size_t second = pick_feature(data, site.outline.grove, has_many ? 0.8F : dice.unit());
    const auto leaves_of = [&](size_t feature) {
        const FeatureData& tree = terrain.data.features[feature];
        return tree.cap != air && dice.chance(0.5F) ? tree.cap : tree.leaves;
    };
    const FeatureModels& models = terrain.features[first];
    const float share = level <= last_level_with_glades ? fertility(site) : mean_fertility;
    const float layers =
        data.feature_chance * share * (models.shade_area + slant * models.side_area) / (plot_size * plot_size);
    const float cover = 1 - 1 / (1 + layers + layers * layers / 2); // crowns overlap by chance
    return {leaves_of(first), leaves_of(second), cover,
            models.canopy_height * (has_many ? 0.85F : dice.between(0.55F, 1.1F))};
}

} // namespace farvox::server
