#include "server/mapping/block_likeness.hpp"
#include "tests/unit/server/mapping/base_mapping.hpp"

#include <random>
#include <set>
#include <thread>

namespace farvox::server {
namespace {

TEST_F(BaseMapping, MinecraftsBlocksFaceTheSameWay) {
    expect_blocks({
        {"minecraft:dark_oak_stairs[facing=east,half=top,shape=inner_left]",
         "walnut_stairs[facing=east,half=top,corner=inner_left]"},
        {"minecraft:oak_door[facing=north,half=upper,hinge=left,open=true]",
         "oak_door[facing=south,half=top,hinge=left,open=true]"},
        {"minecraft:spruce_trapdoor[facing=west,half=top,open=true]",
         "spruce_trapdoor[facing=west,half=top,open=true]"},
        {"minecraft:birch_log[axis=z]", "birch_log[axis=z]"},
        {"minecraft:wall_torch[facing=east]", "torch[mount=west]"},
        {"minecraft:oak_sign[rotation=4]", "oak_sign[facing=west]"},
        {"minecraft:oak_wall_sign[facing=south]", "oak_sign[facing=south,mount=wall]"},
        {"minecraft:light_gray_bed[facing=west,part=head]", "light_grey_bed[facing=west,part=head]"},
        {"minecraft:cobblestone_wall[east=tall,north=low,south=none]", "cobblestone_wall[north=true,east=true]"},
        {"minecraft:stone_button[face=wall,facing=north]", "stone_button[mount=south]"},
        {"minecraft:vine[east=true,north=false,south=false,west=false]", "vine[facing=west]"},
    });
}

TEST_F(BaseMapping, OldNamesAndNumbersBecomeThoseOfToday) {
    expect_blocks({
        {"minecraft:grass", "tall_grass"},
        {"legacy:35:4", "yellow_wool"},
        {"legacy:17:9", "spruce_log[axis=z]"},
        {"legacy:53:6", "oak_stairs[facing=south,half=top]"},
        {"legacy:44:12", "brick_slab[half=top]"},
        {"legacy:50:1", "torch[mount=west]"},
        {"legacy:26:9[dye=11]", "blue_bed[facing=west,part=head]"},
    });
    EXPECT_EQ(translator().block("minecraft:stone_slab", 1631).state, id_of("polished_stone_slab"));
    EXPECT_EQ(translator().block("minecraft:stone_slab", 3700).state, id_of("stone_slab"));
    EXPECT_EQ(translator().block("legacy:98:0").source, "minecraft:stone_bricks");
}

TEST_F(BaseMapping, EveryNumberOfMinecraft112HasARule) {
    for (int id = 0; id <= 252; ++id) {
        for (int data = 0; data < 16; ++data) {
            const std::string text = fmt::format("legacy:{}:{}", id, data);
            EXPECT_NE(translator().block(text).grade.match, Match::guessed) << text;
        }
    }
}

TEST_F(BaseMapping, LuantisNorthIsOurs) {
    expect_blocks({
        {"stairs:stair_wood", "oak_stairs[facing=north]"},
        {"stairs:stair_wood[param2=1]", "oak_stairs[facing=east]"},
        {"stairs:stair_wood[param2=21]", "oak_stairs[facing=west,half=top]"},
        {"stairs:stair_outer_wood", "oak_stairs[facing=north,corner=outer_left]"},
        {"mcl_stairs:stair_cobble_outer[param2=20]", "cobblestone_stairs[facing=north,half=top,corner=outer_right]"},
        {"stairs:slab_stone[param2=12]", "stone_slab[half=west]"},
        {"default:tree[param2=4]", "oak_log[axis=z]"},
        {"default:torch_wall[param2=4]", "torch[mount=north]"},
        {"default:ladder_wood[param2=2]", "ladder[facing=west]"},
        {"default:chest[param2=3]", "chest[facing=east]"},
        {"doors:door_wood_c[param2=1]", "oak_door[facing=south,hinge=left,open=true]"},
        {"xpanes:pane_flat[param2=1]", "glass_pane[north=true,south=true]"},
        {"default:water_flowing[param2=7]", "water[level=1]"},
        {"mcl_walls:cobble_12", "cobblestone_wall"},
    });
}

TEST_F(BaseMapping, LeavesComeAsPlacedSoThatTheyNeverWither) {
    for (const char* text :
         {"minecraft:oak_leaves[distance=7]", "legacy:18:0", "default:leaves", "mcl_core:leaves", "a:b_leaves"}) {
        EXPECT_EQ(translator().block(text).state, id_of("oak_leaves[origin=placed]")) << text;
    }
}

TEST_F(BaseMapping, WhatStoodInWaterLeavesNoAir) {
    for (const char* text : {"minecraft:kelp", "minecraft:tall_seagrass[half=upper]", "minecraft:bubble_column",
                             "minecraft:chest[waterlogged=true]", "minecraft:light[waterlogged=true]",
                             "minecraft:tube_coral_fan[waterlogged=true]", "minecraft:red_candle[waterlogged=true]",
                             "mod:fir_fence[waterlogged=true]"}) {
        EXPECT_TRUE(blocks()[translator().block(text).state].is_wet()) << text;
    }
    EXPECT_EQ(translator().block("minecraft:oak_slab[type=double,waterlogged=true]").state,
              id_of("oak_slab[half=both]"));
}

TEST_F(BaseMapping, AGradeSaysWhatWasLost) {
    const auto grade = [](std::string_view text) { return translator().block(text).grade; };
    EXPECT_EQ(grade("minecraft:cave_air").match, Match::empty);
    EXPECT_EQ(grade("minecraft:oak_planks"), (Grade{Match::exact, true, true}));
    EXPECT_EQ(grade("minecraft:dark_oak_planks"), (Grade{Match::stand_in, true, true}));
    EXPECT_EQ(grade("minecraft:nether_brick_fence"), (Grade{Match::stand_in, true, false}));
    EXPECT_EQ(grade("minecraft:rail[shape=north_east]"), (Grade{Match::exact, true, true}));
    EXPECT_EQ(grade("stairs:stair_wood[param2=5]"), (Grade{Match::stand_in, false, true}));
    EXPECT_EQ(grade("minecraft:barrier"), (Grade{Match::left_out, false, false}));
    EXPECT_EQ(grade("mod:frobnicator"), (Grade{Match::guessed, false, false}));
}

TEST_F(BaseMapping, AnUnknownBlockGetsTheShapeAndMaterialOfItsName) {
    expect_blocks({
        {"forest:fir_stairs[facing=east,half=top]", "spruce_stairs[facing=east,half=top]"},
        {"forest:fir_log[axis=x]", "spruce_log[axis=x]"},
        {"stairs:slab_marble[param2=20]", "marble_slab[half=top]"},
        {"mod:lightblue_glass_pane", "light_blue_glass_pane"},
        {"mod:basaltbrickwall", "basalt_brick_wall"},
        {"mod:green_thing", "green_plaster"},
        {"farvox:ruby:oak_fence", "oak_fence"},
    });
}

TEST_F(BaseMapping, NoTextLeavesASilentHole) {
    std::mt19937 random(1);
    const std::vector<std::string> pieces{"minecraft:",
                                          "legacy:",
                                          "farvox:",
                                          "vox:#",
                                          "[",
                                          "]",
                                          "=",
                                          ",",
                                          "param2",
                                          "data",
                                          "9999999999",
                                          "_",
                                          "*",
                                          "stairs",
                                          "\xff",
                                          "\n",
                                          std::string(300, 'x')};
    for (int round = 0; round < 2000; ++round) {
        std::string text;
        for (size_t count = random() % 8; count > 0; --count) {
            text += pieces[random() % pieces.size()];
        }
        const Translation translation = translator().block(text);
        ASSERT_NE(translation.state, air) << text;
        ASSERT_EQ(translation.source.find('\n'), std::string::npos);
    }
}

TEST_F(BaseMapping, AVoxelGetsTheNearestColour) {
    EXPECT_THAT(blocks()[translator().block("vox:#b43c38").state].name, testing::StartsWith("red_"));
    EXPECT_THAT(blocks()[translator().block("vox:#3860b8").state].name, testing::StartsWith("blue_"));
    EXPECT_TRUE(translator().block("vox:#b43c38").grade.like_material);
    EXPECT_FALSE(translator().block("vox:#00ffff").grade.like_material);
}

TEST_F(BaseMapping, ThreadsGetTheSameGuesses) {
    const TranslatorPtr fresh = *load_translator(content());
    std::vector<StateId> guesses(4);
    {
        std::vector<std::jthread> threads;
        for (StateId& guess : guesses) {
            threads.emplace_back([&] { guess = fresh->block("mod:granite_stairs").state; });
        }
    }
    EXPECT_THAT(guesses, testing::Each(id_of("granite_stairs")));
}

TEST_F(BaseMapping, ItemsAreThoseThatWeHave) {
    const auto item = [](std::string_view text) { return (*content().items)[translator().item(text)].name; };
    EXPECT_EQ(item("minecraft:diamond_pickaxe"), "crystal_pickaxe");
    EXPECT_EQ(item("minecraft:dark_oak_planks"), "walnut_planks");
    EXPECT_EQ(item("minecraft:wool[data=14]"), "red_wool");
    EXPECT_EQ(item("minecraft:stone[data=1]"), "granite");
    EXPECT_EQ(item("legacy:351:1"), "red_dye");
    EXPECT_EQ(item("default:pick_steel"), "iron_pickaxe");
    EXPECT_EQ(translator().item("minecraft:ender_pearl"), no_item);
    EXPECT_EQ(translator().item("minecraft:tnt"), no_item);
}

TEST_F(BaseMapping, BiomesGoByNameNumberGroundOrGuess) {
    const std::vector<Biome> ours{{"plains"}, {"swamp"}, {"savanna"}};
    EXPECT_EQ(translator().biome("minecraft:mangrove_swamp", ours), 1);
    EXPECT_EQ(translator().biome("legacy:35", ours), 2);
    EXPECT_EQ(translator().biome("mod:misty_marsh", ours), 1);
    EXPECT_EQ(translator().biome("minecraft:desert", ours), 0);
    EXPECT_EQ(translator().biome_of_ground("default:dirt_with_dry_grass", ours), 2);
    EXPECT_EQ(translator().biome_of_ground("default:stone", ours), std::nullopt);
}

TEST_F(BaseMapping, OurOwnStatesComeBackExactly) {
    for (size_t id = 0; id < blocks().size(); id += 7) {
        const auto state = static_cast<StateId>(id);
        ASSERT_EQ(translator().block(translator().export_block(state, SourceGame::farvox)).state, state);
    }
}

TEST_F(BaseMapping, AnExportIsWhatAnImportReadsAsTheSame) {
    const std::set<std::string> in_both{"oak_stairs", "oak_log", "oak_gate", "oak_trapdoor",
                                        "ladder",     "chest",   "red_bed"};
    const std::set<std::string> in_minecraft{"oak_door", "oak_sign", "oak_fence", "brick_wall", "lever", "red_banner"};
    for (size_t id = 0; id < blocks().size(); ++id) {
        const BlockState& state = blocks().states()[id];
        const auto there_and_back = [&](SourceGame game) -> const BlockState& {
            return blocks()[translator().block(translator().export_block(static_cast<StateId>(id), game)).state];
        };
        if (in_both.contains(state.name)) {
            EXPECT_EQ(occupancy_of(there_and_back(SourceGame::luanti)), occupancy_of(state)) << state.text;
        }
        if ((in_both.contains(state.name) || in_minecraft.contains(state.name)) &&
            !(state.name == "oak_gate" && state.is_wet())) {
            EXPECT_EQ(there_and_back(SourceGame::minecraft).text, state.text);
        }
    }
}

TEST_F(BaseMapping, AnExportWritesEveryPropertyAndFindsStandIns) {
    const auto written = [](std::string_view text, SourceGame game) {
        return translator().export_block(id_of(text), game);
    };
    EXPECT_EQ(written("air", SourceGame::minecraft), "minecraft:air");
    EXPECT_EQ(written("air", SourceGame::luanti), "air");
    EXPECT_EQ(written("oak_leaves", SourceGame::minecraft),
              "minecraft:oak_leaves[distance=1,persistent=true,waterlogged=false]");
    EXPECT_EQ(written("torch[mount=east]", SourceGame::luanti), "default:torch_wall[param2=2]");
    EXPECT_EQ(written("oak_door[half=top]", SourceGame::luanti), "doors:hidden[param2=2]");
    EXPECT_EQ(written("oak_fence[north=true]", SourceGame::luanti), "default:fence_wood");
    EXPECT_EQ(written("stone_brick_slab[half=both]", SourceGame::luanti), "default:stonebrick");
    EXPECT_EQ(written("oak_roof[facing=east]", SourceGame::luanti), "stairs:stair_wood[param2=1]");
    EXPECT_EQ(written("blue_plaster", SourceGame::luanti), "wool:blue");
    EXPECT_EQ(translator().export_item(content().items->find("crystal_sword"), SourceGame::minecraft),
              "minecraft:diamond_sword");
    EXPECT_EQ(written("white_carpet", SourceGame::luanti), "default:snow");
    EXPECT_EQ(written("red_banner", SourceGame::luanti), "default:fence_wood");
    EXPECT_EQ(written("red_banner[mount=wall,facing=east]", SourceGame::luanti),
              written("oak_sign[mount=wall,facing=east]", SourceGame::luanti));
    EXPECT_THAT(written("ash_pressure_plate", SourceGame::luanti), testing::StartsWith("doors:trapdoor"));
}

TEST_F(BaseMapping, NoItemIsExportedUnderTheNameOfABlockThatHasNoItem) {
    for (size_t id = 1; id < content().items->items().size(); ++id) {
        const std::string name = translator().export_item(static_cast<ItemId>(id), SourceGame::minecraft);
        for (const char* pattern : {":potted_", "_wall_sign", "_wall_banner", "_wall_torch", ":air$", ":water$",
                                    ":lava$", ":carrots$", ":potatoes$", ":tripwire$", "_vines_plant", "berry_bush"}) {
            EXPECT_THAT(name, testing::Not(testing::ContainsRegex(pattern)));
        }
    }
    for (const char* name : {"flower_pot", "water_bucket", "carrot", "string"}) {
        EXPECT_EQ(translator().item(std::string("minecraft:") + name), content().items->find(name)) << name;
    }
    EXPECT_EQ(translator().item("minecraft:glow_berries"), content().items->find("berries"));
}

} // namespace
} // namespace farvox::server
