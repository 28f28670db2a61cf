#include "tests/unit/server/mapping/base_mapping.hpp"

namespace farvox::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Conversion : public BaseMapping {
protected:
    // An empty name is a cell that is left alone.
    static ForeignBuild build_of(SourceGame game, BoxSize size, const std::vector<std::string>& cells) {
        ForeignBuild build{.game = game, .size = size};
        for (const std::string& name : cells) {
            const auto entry = static_cast<size_t>(std::ranges::find(build.palette, name) - build.palette.begin());
            if (entry == build.palette.size() && !name.empty()) {
                build.palette.push_back(name);
            }
            build.cells.push_back(name.empty() ? ForeignBuild::leave_alone : static_cast<uint16_t>(entry));
        }
        return build;
    }

    static std::vector<StateId> cells_of(SourceGame game, BoxSize size, const std::vector<std::string>& cells) {
        return translator().convert(build_of(game, size, cells)).cells;
    }
};

TEST_F(Conversion, NumberedFencesJoinAndNumberedStairsMakeCorners) {
    EXPECT_THAT(cells_of(SourceGame::minecraft, {3, 1, 1}, {"legacy:1:0", "legacy:85:0", ""}),
                ElementsAre(id_of("stone"), id_of("oak_fence[west=true]"), untouched_cell));
    EXPECT_THAT(cells_of(SourceGame::minecraft, {2, 1, 1}, {"legacy:53:0", "legacy:53:3"}),
                ElementsAre(id_of("oak_stairs[facing=east,corner=outer_left]"), id_of("oak_stairs[facing=north]")));
}

TEST_F(Conversion, StoredJoinsAndCornersStayAsTheyAre) {
    EXPECT_THAT(cells_of(SourceGame::minecraft, {2, 1, 1}, {"minecraft:stone", "minecraft:oak_fence[west=false]"}),
                ElementsAre(id_of("stone"), id_of("oak_fence")));
    EXPECT_THAT(cells_of(SourceGame::luanti, {2, 1, 1}, {"stairs:stair_wood[param2=1]", "stairs:stair_wood"}),
                ElementsAre(id_of("oak_stairs[facing=east]"), id_of("oak_stairs[facing=north]")));
    EXPECT_THAT(cells_of(SourceGame::luanti, {2, 1, 1}, {"xpanes:pane", "xpanes:pane_flat"}),
                ElementsAre(id_of("glass_pane[east=true]"), id_of("glass_pane[east=true,west=true]")));
}

TEST_F(Conversion, TheHalvesOfNumberedDoorsAndPlantsLearnFromEachOther) {
    EXPECT_THAT(cells_of(SourceGame::minecraft, {1, 2, 1}, {"legacy:193:4", "legacy:193:8"}),
                ElementsAre(id_of("spruce_door[facing=west,open=true,hinge=left]"),
                            id_of("spruce_door[facing=west,open=true,hinge=left,half=top]")));
    EXPECT_THAT(cells_of(SourceGame::minecraft, {1, 2, 1}, {"legacy:175:4", "legacy:175:10"}),
                ElementsAre(id_of("rose_bush"), id_of("rose_bush[half=top]")));
}

TEST_F(Conversion, LuantisDoorsAndBedsGetTheirSecondCells) {
    const auto door = ElementsAre(id_of("steel_door[facing=west]"), id_of("steel_door[facing=west,half=top]"));
    EXPECT_THAT(cells_of(SourceGame::luanti, {1, 2, 1}, {"doors:door_steel_b[param2=1]", "doors:hidden"}), door);
    EXPECT_THAT(cells_of(SourceGame::luanti, {1, 2, 1}, {"doors:door_steel_b[param2=1]", "air"}), door);
    EXPECT_THAT(cells_of(SourceGame::luanti, {1, 2, 1}, {"air", "doors:hidden"}), ElementsAre(air, air));
    EXPECT_THAT(cells_of(SourceGame::luanti, {2, 1, 1}, {"beds:bed_top", "beds:bed_bottom[param2=3]"}),
                ElementsAre(id_of("red_bed[facing=west,part=head]"), id_of("red_bed[facing=west]")));
}

TEST_F(Conversion, AHalfWithNoRoomForTheOtherIsReported) {
    const std::string half = "minecraft:tall_grass[half=lower]";
    const ConvertedBuild converted = translator().convert(
        build_of(SourceGame::minecraft, {2, 2, 1}, {half, half, "minecraft:stone", "minecraft:air"}));
    EXPECT_THAT(converted.cells, ElementsAre(air, id_of("long_grass"), id_of("stone"), id_of("long_grass[half=top]")));
    EXPECT_EQ(converted.report.totals().placed, 2U);
    EXPECT_THAT(converted.report.text(), HasSubstr("1  lone halves of minecraft:tall_grass"));
}

TEST_F(Conversion, AHalfAtTheEdgeStaysOrIsReportedAndOurOwnAlwaysStays) {
    EXPECT_THAT(cells_of(SourceGame::minecraft, {1, 1, 1}, {"minecraft:tall_grass[half=upper]"}),
                ElementsAre(id_of("long_grass[half=top]")));
    EXPECT_THAT(translator().convert(build_of(SourceGame::luanti, {1, 1, 1}, {"beds:bed_top"})).report.text(),
                HasSubstr("1  lone halves of beds:bed_top"));
    EXPECT_THAT(
        cells_of(SourceGame::farvox, {2, 2, 1}, {"farvox:oak_door", "farvox:oak_door", "farvox:stone", "farvox:air"}),
        ElementsAre(id_of("oak_door"), id_of("oak_door"), id_of("stone"), air));
}

TEST_F(Conversion, LuantisKelpLeavesItsGroundAndIsReported) {
    const ConvertedBuild converted = translator().convert(
        build_of(SourceGame::luanti, {2, 1, 1}, {"default:sand_with_kelp", "mcl_ocean:kelp_dirt"}));
    EXPECT_THAT(converted.cells, ElementsAre(id_of("sand"), id_of("dirt")));
    EXPECT_THAT(converted.report.text(),
                HasSubstr("Left out:\n         1  default:sand_with_kelp\n         1  mcl_ocean:kelp_dirt"));
}

TEST_F(Conversion, ANumberedBedTakesTheColourOfItsData) {
    ForeignBuild build = build_of(SourceGame::minecraft, {2, 1, 1}, {"legacy:26:3", "legacy:26:11"});
    build.data[0].dye = build.data[1].dye = 5;
    const ConvertedBuild converted = translator().convert(build);
    EXPECT_THAT(converted.cells, ElementsAre(id_of("lime_bed[facing=east]"), id_of("lime_bed[facing=east,part=head]")));
    EXPECT_EQ(converted.report.totals().read, 2U);
}

TEST_F(Conversion, SignsKeepTheirTextAndChestsTheItemsThatWeHave) {
    ForeignBuild build = build_of(SourceGame::minecraft, {2, 1, 1}, {"minecraft:oak_sign", "minecraft:chest"});
    build.data[0].front_lines = {"Café", "shut"};
    build.data[1].items = {{.slot = 3, .item = "minecraft:iron_pickaxe", .wear = 7, .name = "Old Faithful"},
                           {.slot = 4, .item = "minecraft:ender_pearl", .count = 16},
                           {.slot = 31, .item = "minecraft:stone", .count = 5}};
    const ConvertedBuild converted = translator().convert(build);
    EXPECT_EQ(converted.data.at(0).at("text"), "Café\nshut");
    EXPECT_EQ(converted.data.at(1).at("items"), "0 stone 5\n3 iron_pickaxe 1 name=Old%20Faithful,wear=7\n");
    EXPECT_THAT(converted.report.text(), HasSubstr("16  items minecraft:ender_pearl"));
}

TEST_F(Conversion, TheReportCountsEachKindOfLoss) {
    ForeignBuild build = build_of(SourceGame::minecraft, {6, 1, 1},
                                  {"minecraft:air", "minecraft:stone", "minecraft:dark_oak_planks", "minecraft:jukebox",
                                   "minecraft:barrier", "minecraft:jigsaw"});
    build.left_out["creatures"] = 3;
    const ImportReport report = translator().convert(build).report;
    EXPECT_EQ(report.text(), "Of 4 blocks, 25% are exact, 50% keep their shape and 75% have a like material.\n"
                             "Stand-ins:\n"
                             "         1  minecraft:dark_oak_planks became walnut_planks\n"
                             "         1  minecraft:jukebox became gramophone (another shape)\n"
                             "Left out:\n"
                             "         3  creatures\n"
                             "         1  minecraft:barrier\n"
                             "         1  minecraft:jigsaw\n");

    ImportReport twice = *ImportReport::from_json(report.json());
    EXPECT_EQ(twice.json(), report.json());
    twice.merge(report);
    EXPECT_EQ(twice.json()["placed"], 6);
    EXPECT_EQ(twice.json()["left_out"][0]["count"], 6);
    EXPECT_FALSE(ImportReport::from_json(Json::array()));
}

TEST_F(Conversion, AnAnswerForOtherNamesOrBlocksIsRefused) {
    const ForeignBuild build = build_of(SourceGame::minecraft, {1, 1, 1}, {"minecraft:stone"});
    EXPECT_FALSE(convert_build(build, {}, blocks(), *content().items));
    EXPECT_FALSE(convert_build(build, {.blocks = {{.state = 60000}}}, blocks(), *content().items));
}

} // namespace
} // namespace farvox::server
