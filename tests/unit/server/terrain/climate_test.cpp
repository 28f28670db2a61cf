// How the climates lie, and what belongs to each.
#include "server/terrain/terrain_data.hpp"
#include "tests/support/base_kinds.hpp"
#include "tests/unit/server/terrain/explorer.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <numeric>
#include <set>

namespace farvox::server {
namespace {

using Names = std::set<std::string>;

const Names frozen_land{"tundra", "snowy_taiga", "frozen_ocean"};
const Names hot_land{"desert", "badlands", "scrubland", "savanna", "monsoon_wood", "jungle"};

// The biomes of a square 32,768 blocks wide, at every 128th block.
class BiomeMap {
public:
    static constexpr int level = 7;
    static constexpr int width = 256;

    explicit BiomeMap(const GeneratorPtr& generator) {
        Explorer far(generator, level);
        far.for_each_top({}, width / 2, [&](BlockPos top) { names_.push_back(far.biome(top.x, top.z)); });
    }

    // In blocks, along the longer axis. It floods outwards from the first kind of land.
    std::optional<int> least_distance(const Names& from, const Names& to) const {
        std::vector<int> steps(names_.size(), -1);
        std::deque<int> front;
        for (int at = 0; at < width * width; ++at) {
            if (from.contains(names_[at])) {
                steps[at] = 0;
                front.push_back(at);
            }
        }
        for (; !front.empty(); front.pop_front()) {
            const int at = front.front();
            if (to.contains(names_[at])) {
                return steps[at] << level;
            }
            for (int way = 0; way < 9; ++way) {
                const int x = std::clamp(at % width + way % 3 - 1, 0, width - 1);
                const int next = std::clamp(at / width + way / 3 - 1, 0, width - 1) * width + x;
                if (steps[next] < 0) {
                    steps[next] = steps[at] + 1;
                    front.push_back(next);
                }
            }
        }
        return std::nullopt;
    }

    const std::vector<std::string>& names() const { return names_; }

private:
    std::vector<std::string> names_;
};

TEST(Climates, KeepFrozenAndHotLandFarApartAndStillGiveEveryBiome) {
    const uint64_t seeds = std::getenv("FARVOX_LONG") != nullptr ? 200 : 6;
    const TerrainFiles files = terrain_without_places();
    Names seen;
    int lowland = INT32_MAX;
    for (uint64_t seed = 1; seed <= seeds; ++seed) {
        const BiomeMap map(generator_of(files, seed));
        seen.insert(map.names().begin(), map.names().end());
        lowland = std::min(lowland, map.least_distance(frozen_land, hot_land).value_or(INT32_MAX));
    }
    RecordProperty("frozen_to_hot", lowland);
    EXPECT_THAT(lowland, testing::AllOf(testing::Ge(1200), testing::Lt(INT32_MAX)));
    EXPECT_EQ(seen.size(), generator_of(files, 1)->biomes().size());

    const BiomeMap old(generator_of(terrain_of_first_release(), 1));
    RecordProperty("frozen_to_hot_in_1_0", old.least_distance(frozen_land, hot_land).value());
    EXPECT_LT(old.least_distance(frozen_land, hot_land).value(), 1200) << "the measure tells the two apart";
}

// Over how many blocks of a line one biome gives way to another, on average: from the first cell of the new one to the
// last of the old.
double mean_border_width(const GeneratorPtr& generator) {
    constexpr int level = 2;
    constexpr int reach = 128; // in cells
    Explorer far(generator, level);
    std::vector<int> widths;
    for (int32_t z = -3000; z <= 3000; z += 1500) {
        for (int32_t x = -2048; x < 2048; x += reach) {
            const std::string before = far.biome(x, z);
            const std::string after = far.biome(x + reach, z);
            int first_new = reach;
            int last_old = 0;
            for (int step = 0; step <= reach; ++step) {
                first_new = far.biome(x + step, z) == after ? std::min(first_new, step) : first_new;
                last_old = far.biome(x + step, z) == before ? step : last_old;
            }
            if (before != after) {
                widths.push_back(std::max(last_old - first_new, 0) << level);
            }
        }
    }
    return std::accumulate(widths.begin(), widths.end(), 0.0) / static_cast<double>(widths.size());
}

TEST(Climates, MingleWidelyAtTheirBorders) {
    const double now = mean_border_width(generator_of(terrain_without_places(), 1));
    const double then = mean_border_width(generator_of(terrain_of_first_release(), 1));
    RecordProperty("widths", fmt::format("{} {}", now, then));
    EXPECT_GT(now, 100);
    EXPECT_GT(now, 2 * then);
}

TEST(Climates, EachHaveTheirOwnWoodsCropsAndStones) {
    const GeneratorPtr generator = generator_of(terrain_without_places(), 1);
    Explorer wide(generator, BiomeMap::level);
    const std::vector<std::pair<std::string, std::string>> homes{
        {"steppe", "ripe_barley"},        {"meadow", "ripe_carrot"},     {"heath", "ripe_flax"},
        {"forest", "ripe_bean"},          {"savanna", "ripe_pepper"},    {"jungle", "ripe_melon"},
        {"ash_wood", "ash_log"},          {"walnut_wood", "walnut_log"}, {"olive_hills", "olive_log"},
        {"monsoon_wood", "mahogany_log"}, {"olive_hills", "marble"},     {"jungle", "amazonite"}};
    const auto columns_with = [&](const std::string& biome, const std::string& block) {
        const StateId state = *generator->registry()->parse(block);
        const auto is_deep_in = [&](BlockPos top) {
            return wide.biome(top.x, top.z) == biome && wide.biome(top.x + 1, top.z + 1) == biome;
        };
        return std::ranges::count_if(wide.find(BiomeMap::width / 2, 60, is_deep_in), [&](BlockPos pos) {
            const Column column = generator->column(column_of({pos.x + 128, 0, pos.z + 128}), {0, 0});
            return std::ranges::any_of(column.chunks, [&](const PlacedChunk& placed) {
                return std::ranges::count(placed.chunk->palette(), state) > 0;
            });
        });
    };
    for (const auto& [biome, block] : homes) {
        EXPECT_GT(columns_with(biome, block), 0) << block << " in " << biome;
        EXPECT_EQ(columns_with("snowy_taiga", block), 0) << block;
    }
}

TEST(Climates, AllHaveAnimalsAndNoAnimalNamesABiomeThatIsNotThere) {
    const GeneratorPtr generator = generator_of(terrain_without_places(), 1);
    std::map<std::string, int> kinds_in;
    for (const EntityKind& kind : base_entity_kinds()->all()) {
        for (const WildRule& rule : kind.traits.wild) {
            for (const std::string& biome : rule.biomes) {
                kinds_in[biome] += kind.traits.is_hostile || rule.habitat == WildHabitat::cave ? 0 : 1;
            }
        }
    }
    for (const BiomeData& biome : generator->data().biomes) {
        EXPECT_GE(kinds_in[biome.look.name], biome.zone == Zone::land ? 3 : 1) << biome.look.name;
        kinds_in.erase(biome.look.name);
    }
    EXPECT_THAT(kinds_in, testing::IsEmpty());
}

} // namespace
} // namespace farvox::server
