// The base game has what builders use.

#include "common/base/text.hpp"
#include "server/content/blocks.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <set>

namespace farvox::server {
namespace {

constexpr std::string_view woods = "oak birch spruce acacia palm cherry walnut mahogany olive ash";
constexpr std::string_view stones = "stone slate granite limestone basalt marble obsidian sandstone red_sandstone "
                                    "ochre_sandstone brown_sandstone andesite diorite tuff calcite serpentine scoria "
                                    "amazonite sodalite porphyry";
constexpr std::string_view colours =
    "white light_grey grey black brown red orange yellow lime green cyan light_blue blue purple magenta pink";

// What buildings in other voxel games are most often made of, and the blocks that stand for it here. WOOD, STONE and
// COLOUR mean every one of those.
const std::vector<std::pair<std::string_view, std::string_view>> needs{
    {"timber", "WOOD_log stripped_WOOD_log WOOD_wood stripped_WOOD_wood WOOD_planks WOOD_slab WOOD_stairs WOOD_roof"},
    {"joinery", "WOOD_fence WOOD_gate WOOD_door WOOD_trapdoor WOOD_sign WOOD_button WOOD_pressure_plate ladder"},
    {"furniture", "WOOD_table WOOD_chair WOOD_shelf COLOUR_bed bookshelf lectern chest barrel flower_pot"},
    {"trees and hedges", "WOOD_leaves WOOD_sapling azalea_leaves flowering_azalea_leaves"},
    {"rough stone", "STONE STONE_slab STONE_stairs STONE_wall"},
    {"smooth stone, and white stone like quartz", "polished_STONE polished_STONE_slab polished_STONE_stairs"},
    {"bricks of stone", "STONE_brick STONE_brick_slab STONE_brick_stairs STONE_brick_wall carved_STONE"},
    {"worn stone", "cobblestone cobblestone_slab cobblestone_stairs cobblestone_wall mossy_cobblestone "
                   "mossy_stone_brick mossy_stone_brick_stairs cracked_stone_brick"},
    {"the dark rock of the deep, broken and laid", "rough_slate_slab rough_slate_stairs slate_wall slate_brick"},
    {"black, sea-green and blood-red stone", "basalt basalt_brick serpentine scoria"},
    {"switches of stone", "stone_button stone_pressure_plate lever"},
    {"ground", "dirt coarse_dirt rooted_dirt grass forest_floor path farmland gravel sand moss moss_carpet snow "
               "snow_layer water"},
    {"ore and metal", "coal_ore iron_ore gold_block iron_bars iron_chain iron_rod"},
    {"cloth", "COLOUR_wool COLOUR_carpet COLOUR_banner"},
    {"concrete, its powder, and baked and glazed clay",
     "COLOUR_plaster COLOUR_cement COLOUR_terracotta COLOUR_tiles COLOUR_mosaic"},
    {"glass", "glass glass_pane COLOUR_glass COLOUR_glass_pane"},
    {"flames, with a cold one", "torch lantern blue_lantern candle COLOUR_candle campfire"},
    {"blocks that glow, on land and in the sea", "sunstone pearl_lamp violet_crystal"},
    {"what glows as it grows, on walls, from ceilings and under water", "foxfire glow_vine glow_polyps"},
    {"short and tall grass, and creepers", "tall_grass long_grass vine berry_bush"},
    {"flowers", "dandelion poppy red_tulip orange_tulip white_tulip pink_tulip bluet orchid lily_of_the_valley peony"},
    {"the farm", "wheat carrots potatoes hay_bale compost_bin"},
    {"fires and vessels", "furnace smoker blast_furnace cauldron alembic"},
    {"workshops", "workbench loom anvil grindstone stone_saw"},
    {"machinery, with its wire and its lamp", "rail hopper copper_wire signal_lamp tripwire"},
    {"a music box, a magician's table and a monsters' den", "gramophone orrery cage"},
    {"ruins", "cobweb skull"},
};

std::vector<std::string> names_for(std::string_view pattern) {
    for (const auto& [mark, all] :
         {std::pair{"WOOD", woods}, std::pair{"STONE", stones}, std::pair{"COLOUR", colours}}) {
        if (const size_t place = pattern.find(mark); place != std::string_view::npos) {
            std::vector<std::string> names;
            for (const std::string_view each : split(all, ' ')) {
                names.push_back(std::string(pattern).replace(place, std::string_view(mark).size(), each));
            }
            return names;
        }
    }
    return {std::string(pattern)};
}

class Variety : public testing::Test {
protected:
    RegistryPtr blocks = *load_registry();
};

TEST_F(Variety, CoversWhatRealBuildingsUse) {
    for (const auto& [need, patterns] : needs) {
        for (const std::string_view pattern : split(patterns, ' ')) {
            for (const std::string& name : names_for(pattern)) {
                EXPECT_TRUE(blocks->defines(name)) << name << ", for " << need;
            }
        }
    }
}

TEST_F(Variety, HasOverNineHundredBlocksInUnderFifteenThousandStatesEachWithAPlaceInThePicker) {
    const std::set<std::string> categories{"wood",    "stone", "earth",  "plants",
                                           "colours", "metal", "lights", "furniture"};
    int count = 0;
    for (const BlockState& block : blocks->states().subspan(1)) {
        if (block.is_default && block.name != "grave") { // which only a death places
            ++count;
            EXPECT_TRUE(categories.contains(block.category) && !block.family.empty()) << block.name;
            EXPECT_TRUE(block.category != "lights" || block.light != Rgb() || block.toggled != air) << block.name;
        }
    }
    EXPECT_GT(count, 900);
    EXPECT_LT(blocks->size(), 15'000);
}

TEST_F(Variety, NoTwoWoodsOrStonesHaveNearlyTheSameColourFromAfar) {
    for (const std::string_view pattern : {"WOOD_planks", "polished_STONE"}) {
        const std::vector<std::string> names = names_for(pattern);
        for (size_t one = 0; one < names.size(); ++one) {
            for (size_t other = 0; other < one; ++other) {
                const Rgb a = (*blocks)[*blocks->parse(names[one])].colour;
                const Rgb b = (*blocks)[*blocks->parse(names[other])].colour;
                EXPECT_GT(std::hypot(a.r - b.r, a.g - b.g, a.b - b.b), 20) << names[one] << " and " << names[other];
            }
        }
    }
}

} // namespace
} // namespace farvox::server
