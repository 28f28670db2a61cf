#include "server/toolbox/tree_brush.hpp"

#include "common/base/text.hpp"
#include "common/building/ground_brush.hpp"
#include "server/terrain/noise/dice.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

// Between trunks: at a strength of 1, and at the most.
constexpr int32_t widest_spacing = 8;
constexpr int32_t closest_spacing = 3;

bool is_tree(const FeatureData& feature) {
    return feature.shape == FeatureShape::broadleaf || feature.shape == FeatureShape::conifer ||
           feature.shape == FeatureShape::palm || feature.shape == FeatureShape::cactus;
}

// Throws darts: each column of the disc in a shuffled order, and the middle first, gets a tree if none is too near.
class Planter {
public:
    Planter(const World& world, const TreeKinds& kinds, const Brush& brush)
        : world_(world), blocks_(world.registry()), kinds_(kinds), brush_(brush),
          spacing_(std::max(closest_spacing, widest_spacing + 1 - brush.strength)) {}

    std::vector<BlockEdit> plant_all() {
        std::vector<BlockPos> roots = survey();
        std::ranges::sort(roots, {}, [&](BlockPos root) {
            const bool is_middle = root.x == brush_.centre.x && root.z == brush_.centre.z;
            return std::pair(!is_middle, hash_of_cell(root, brush_.seed));
        });
        for (const BlockPos root : roots) {
            if (has_space(root)) {
                plant(root);
            }
        }
        std::vector<BlockEdit> edits;
        for (const auto& [pos, state] : planted_) {
            edits.push_back({pos, state});
        }
        return edits;
    }

private:
    const BlockState& block(BlockPos pos) const { return blocks_[world_.block(pos).value_or(air)]; }

    bool is_open(BlockPos pos) const {
        const std::optional<StateId> state = world_.block(pos);
        return state && blocks_.liquid_in(*state) == air &&
               (*state == air || (blocks_[*state].replaceable && blocks_[*state].material == Material::plant));
    }

    // Gives the cells in which a tree could take root, and notes the trunks that stand around.
    std::vector<BlockPos> survey() {
        std::vector<BlockPos> roots;
        const int32_t reach = brush_.radius + widest_spacing;
        for (int32_t z = brush_.centre.z - reach; z <= brush_.centre.z + reach; ++z) {
            for (int32_t x = brush_.centre.x - reach; x <= brush_.centre.x + reach; ++x) {
                const std::optional<int32_t> height = ground_height(world_, brush_, x, z);
                const BlockPos root{x, height.value_or(0) + 1, z};
                if (height && block(root).is_opaque_cube() && block(root).material == Material::wood) {
                    trunks_.push_back(root);
                } else if (height && brush_.covers(x, z) && is_open(root) &&
                           block(root.beside(Face::down)).material != Material::stone) {
                    roots.push_back(root);
                }
            }
        }
        return roots;
    }

    // A single tree goes where it is asked for. The others keep distances that vary, or a wood would look like an
    // orchard.
    bool has_space(BlockPos root) const {
        const auto extra = static_cast<int32_t>(hash_of_cell(root, brush_.seed) % 1024) * spacing_ / 2048;
        const int32_t least = brush_.radius == 0 ? 1 : spacing_ - spacing_ / 4 + extra;
        return std::ranges::none_of(trunks_, [&](BlockPos trunk) {
            return (trunk.x - root.x) * (trunk.x - root.x) + (trunk.z - root.z) * (trunk.z - root.z) < least * least;
        });
    }

    void plant(BlockPos root) {
        const uint64_t luck = hash_of_cell(root, brush_.seed + 1);
        const uint8_t biome = world_.find(column_of(root))->saved.column.record->biome[local_of(root).column_index()];
        const FeatureData* kind = brush_.tree.empty() ? kinds_.pick(biome, luck) : kinds_.find(brush_.tree);
        std::vector<PlacedState> tree =
            kind != nullptr ? kinds_.grow(*kind, mix_bits(luck)) : std::vector<PlacedState>();
        for (PlacedState& part : tree) {
            part.pos = moved_by(root, part.pos.x, part.pos.y, part.pos.z);
        }
        const auto is_foliage = [&](StateId state) {
            return blocks_[state].look == Look::cutout && blocks_[state].material == Material::plant;
        };
        const auto is_blocked = [&](const PlacedState& part) {
            const bool is_stem = part.pos.x == root.x && part.pos.z == root.z;
            return is_stem && !is_open(part.pos) && !is_foliage(world_.block(part.pos).value_or(air));
        };
        if (std::ranges::any_of(tree, is_blocked)) {
            return;
        }
        trunks_.push_back(root);
        for (const auto& [pos, state] : tree) {
            const bool is_wood = !is_foliage(state);
            if (brush_.bounds().contains(pos) && (is_wood || !planted_.contains(pos)) &&
                (is_open(pos) || (is_wood && is_foliage(world_.block(pos).value_or(air))))) {
                planted_[pos] = state;
            }
        }
    }

    const World& world_;
    const BlockRegistry& blocks_;
    const TreeKinds& kinds_;
    const Brush& brush_;
    int32_t spacing_;
    std::vector<BlockPos> trunks_;
    std::map<BlockPos, StateId> planted_;
};

} // namespace

std::vector<const FeatureData*> TreeKinds::all() const {
    std::vector<const FeatureData*> trees;
    for (const std::vector<FeatureData>* features : {&generator_.data().features, &nature_.rules().planted_trees()}) {
        for (const FeatureData& feature : *features) {
            if (is_tree(feature)) {
                trees.push_back(&feature);
            }
        }
    }
    return trees;
}

std::vector<std::string> TreeKinds::names() const {
    std::set<std::string> names;
    for (const FeatureData* tree : all()) {
        names.insert(tree->name);
    }
    return {names.begin(), names.end()};
}

const FeatureData* TreeKinds::find(std::string_view name) const {
    const std::vector<const FeatureData*> trees = all();
    const auto found = std::ranges::find(trees, name, &FeatureData::name);
    return found == trees.end() ? nullptr : *found;
}

const FeatureData* TreeKinds::pick(uint8_t biome, uint64_t luck) const {
    const TerrainData& data = generator_.data();
    Dice dice(luck);
    const FeatureData* picked = nullptr;
    float total = 0;
    for (const FeatureChance& each : data.biomes.at(biome).features) {
        if (const FeatureData& feature = data.features[each.feature]; is_tree(feature)) {
            total += each.chance;
            picked = dice.unit() * total <= each.chance ? &feature : picked;
        }
    }
    const std::vector<const FeatureData*> trees = picked != nullptr ? std::vector{picked} : all();
    return trees.empty() ? nullptr : trees.front();
}

std::vector<PlacedState> TreeKinds::grow(const FeatureData& tree, uint64_t variant) const {
    std::vector<PlacedState> blocks = blocks_of(tree, variant);
    for (PlacedState& block : blocks) {
        block.state = nature_.rules()[block.state].grown;
    }
    return blocks;
}

Result<std::vector<BlockEdit>> tree_edits(const World& world, const TreeKinds& kinds, const Brush& brush) {
    if (!brush.tree.empty() && kinds.find(brush.tree) == nullptr) {
        return fail("this world has no tree named '{}'; it has {}", escape_controls(brush.tree),
                    fmt::join(kinds.names(), ", "));
    }
    return Planter(world, kinds, brush).plant_all();
}

} // namespace farvox::server
