#include "common/formats/build_files.hpp"

#include "tests/support/sample_builds.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view sample_sign = "minecraft:oak_sign[rotation=4,waterlogged=false]";

std::string state_at(const ForeignBuild& build, BlockPos cell) {
    const uint16_t entry = build.cells.at(build.index_of(cell));
    return entry == ForeignBuild::leave_alone ? "-" : build.palette.at(entry);
}

std::vector<std::string> all_states(const ForeignBuild& build) {
    std::vector<std::string> states;
    for (uint32_t index = 0; index < build.cells.size(); ++index) {
        states.push_back(state_at(build, build.cell_at(index)));
    }
    return states;
}

std::string refusal(ByteView file) {
    const Result<ForeignBuild> build = read_build(file);
    return build ? "accepted" : build.error().message;
}

Bytes gzipped(ByteView bytes) {
    return deflate_bytes(bytes, DeflateWrapper::gzip);
}

void expect_sticks(const ForeignBuild& build, BlockPos cell) {
    EXPECT_THAT(build.data.at(build.index_of(cell)).items, ElementsAre(ForeignStack{4, "minecraft:stick", 9}));
}

TEST(Sponge, ReadsAlikeInEveryVersion) {
    for (const int version : {1, 2, 3}) {
        const ForeignBuild build = *read_build(gzipped(samples::sponge(version)));
        EXPECT_EQ(build.format, fmt::format("Sponge schematic {}", version));
        EXPECT_EQ(build.size, (BoxSize{2, 2, 3}));
        EXPECT_EQ(build.palette.size(), 4U);
        EXPECT_EQ(state_at(build, {1, 0, 0}), "minecraft:stone");
        EXPECT_EQ(state_at(build, {0, 0, 2}), sample_sign);
        EXPECT_THAT(build.data.at(build.index_of({0, 0, 2})).front_lines, ElementsAre("To the", "mill"));
        expect_sticks(build, {0, 1, 0});
        EXPECT_EQ(build.left_out.at("creatures and other entities"), 1);
    }
}

TEST(Sponge, HasUnsignedSizes) {
    const ForeignBuild row{
        .size = {40000, 1, 1}, .palette = {"minecraft:stone"}, .cells = std::vector<uint16_t>(40000)};
    EXPECT_EQ(read_build(*write_schem(row))->size, row.size);
}

TEST(Sponge, KeepsBlocksSignsAndItemsWhenWritten) {
    ForeignBuild build = *read_build(samples::sponge(3));
    build.data.begin()->second.front_lines = {"\"Mühle\" \U0001F600", "", "[x]", "42"};
    build.data.rbegin()->second.items.push_back({.slot = 5, .item = "minecraft:bow", .wear = 7, .name = "Old"});
    const ForeignBuild back = *read_build(*write_schem(build));
    EXPECT_EQ(all_states(back), all_states(build));
    EXPECT_EQ(back.data, build.data);
}

TEST(Sponge, GivesOurOwnStatesBackUntilAnotherToolChangesTheFile) {
    const ForeignBuild minecraft{.size = {2, 1, 1}, .palette = {"minecraft:stone"}, .cells = {0, 0}};
    const ForeignBuild own{.game = SourceGame::farvox,
                           .size = minecraft.size,
                           .palette = {"farvox:ruby:ore[lit=true]", "farvox:air"},
                           .cells = {0, 1},
                           .data = {{0, {.fields = {{"ruby:count", std::string("\0\xFF", 2)}}}}}};
    const Bytes file = *write_schem(minecraft, &own);
    const ForeignBuild back = *read_build(file);
    EXPECT_EQ(back.game, SourceGame::farvox);
    EXPECT_EQ(all_states(back), all_states(own));
    EXPECT_EQ(back.data, own.data);

    Inflater inflater;
    std::string edited(text_of(inflater.inflate(file, limits::mib)->bytes));
    edited.replace(edited.find("stone"), 5, "glass");
    EXPECT_THAT(all_states(*read_build(bytes_of(edited))), ElementsAre("minecraft:glass", "minecraft:glass"));
}

TEST(McEdit, ExtendsIdsAsEachEditorDoes) {
    const ForeignBuild build = *read_build(samples::mcedit("WEOffsetX"));
    EXPECT_THAT(all_states(build), ElementsAre("legacy:35:14", "legacy:257:3", "legacy:54:2", "legacy:0:0"));
    expect_sticks(build, {0, 0, 1});
    EXPECT_EQ(state_at(*read_build(samples::mcedit("Icon")), {1, 0, 0}), "legacy:513:3");
    EXPECT_THAT(all_states(*read_build(samples::mcedit("SchematicaMapping"))),
                ElementsAre("legacy:35:14", "tin:ore[data=3]", "legacy:54:2", "legacy:0:0"));
}

TEST(Litematic, JoinsRegionsOfNegativeSizeAndLeavesTheGapAlone) {
    const ForeignBuild build = *read_build(samples::litematic());
    EXPECT_EQ(build.size, (BoxSize{23, 3, 1}));
    EXPECT_EQ(state_at(build, {0, 0, 0}), "minecraft:stone");
    EXPECT_EQ(state_at(build, {21, 0, 0}), "minecraft:dirt");
    EXPECT_EQ(state_at(build, {22, 0, 0}), "minecraft:air");
    EXPECT_EQ(state_at(build, {2, 1, 0}), "-");
    expect_sticks(build, {2, 2, 0});
}

TEST(Structure, LeavesMissingCellsAloneAndResolvesJigsaws) {
    const ForeignBuild build = *read_build(samples::structure());
    EXPECT_THAT(all_states(build),
                ElementsAre("minecraft:stone", "minecraft:air", sample_sign, "minecraft:dirt", "-", "-"));
    EXPECT_EQ(fit_sign(build.data.at(2)).text, "To the\nmill");
}

TEST(Mts, MirrorsZAndLeavesAloneWhatHasNoChance) {
    for (const uint8_t version : Bytes{2, 3, 4}) {
        EXPECT_THAT(all_states(*read_build(samples::mts(samples::mts_head(version)))),
                    ElementsAre("-", "stairs:wood[param2=3]", "stairs:wood", "air"));
    }
    EXPECT_EQ(state_at(*read_build(samples::mts(samples::mts_head(1))), {0, 0, 0}), "stairs:wood");
    EXPECT_THAT(all_states(*read_build(samples::mts(samples::mts_head(4, {0, 0x7F})))),
                ElementsAre("stairs:wood", "air", "-", "-"));
}

TEST(Mts, ComesBackWhole) {
    const ForeignBuild build = *read_build(samples::mts(samples::mts_head(4)));
    EXPECT_EQ(*read_build(*write_mts(build)), build);
}

TEST(Vox, PlacesTurnsAndHidesTheModelsOfAScene) {
    const ForeignBuild build = *read_build(samples::vox_scene());
    ASSERT_EQ(build.size, (BoxSize{13, 6, 7}));
    std::map<BlockPos, std::string> found;
    for (uint32_t index = 0; index < build.cells.size(); ++index) {
        if (const BlockPos cell = build.cell_at(index); state_at(build, cell) != "-") {
            found[{cell.x - 1, 5 - cell.z, cell.y}] = state_at(build, cell); // as the editor has it
        }
    }
    EXPECT_EQ(found, (std::map<BlockPos, std::string>{{{9, 0, 0}, "vox:#ff0000"},
                                                      {{10, 0, 0}, "vox:#ffffff"},
                                                      {{11, 0, 0}, "vox:#0000ff"},
                                                      {{-1, 3, 5}, "vox:#ff0000"},
                                                      {{-1, 4, 5}, "vox:#ffffff"},
                                                      {{-1, 5, 5}, "vox:#0000ff"},
                                                      {{-1, -1, 5}, "vox:#111111"}}));
}

TEST(Vox, WithoutASceneShowsItsFirstFrameInItsOwnPalette) {
    Bytes colours;
    for (int entry = 0; entry < 256; ++entry) {
        colours.insert(colours.end(), {static_cast<uint8_t>(entry), 7, 8, 255});
    }
    const Bytes file = samples::vox(
        {samples::vox_model({1, 1, 1}, {0, 0, 0, 3}), samples::vox_bar(), samples::vox_chunk("RGBA", colours)});
    EXPECT_THAT(all_states(*read_build(file)), ElementsAre("vox:#020708"));
}

TEST(Vox, NamesWhatIsWrong) {
    using namespace samples;
    Bytes doubling;
    for (int32_t node = 0; node < 40; ++node) {
        doubling = joined({doubling, vox_group(node, {node + 1, node + 1})});
    }
    const std::vector<std::pair<Bytes, std::string>> cases{
        {vox({vox_chunk("SIZE", numbers({1, 1, 1})), vox_chunk("XYZI", numbers({1 << 29}))}), "XYZI claims more"},
        {vox({vox_chunk("XYZI", numbers({0}))}), "does not follow"},
        {vox({vox_model({1, 1, 1}, {0, 5, 0, 1})}), "outside model 0"},
        {vox({vox_bar(), vox_transform(0, 1), vox_shape(1, 4)}), "model 4 is missing"},
        {vox({vox_bar(), vox_transform(0, 1)}), "node 1, which is missing"},
        {vox({vox_bar(), vox_transform(0, 1), vox_group(1, {0})}), "contains itself"},
        {vox({vox_bar(), doubling, vox_group(40, {})}), "past the limits"},
        {vox({vox_bar(), vox_transform(0, 1, {{"_r", "0"}}), vox_shape(1, 0)}), "not a rotation"},
        {vox({vox_bar(), vox_transform(0, 1, {{"_t", "1 2"}}), vox_shape(1, 0)}), "whole numbers"},
        {vox({vox_model({1, 1, 1}, {})}), "no visible voxels"},
        {vox({vox_chunk("SIZE", numbers({1, 1, 1})), vox_chunk("TDCZ", numbers({1, 1, 1}))}), "Teardown"}};
    for (const auto& [file, cause] : cases) {
        EXPECT_THAT(refusal(file), HasSubstr(cause));
    }
}

TEST(BuildFile, IsSaidToBeCutShortWhereverItEnds) {
    for (const Bytes& whole :
         {gzipped(samples::sponge(3)), samples::sponge(2), samples::mcedit("Icon"), samples::litematic(),
          samples::structure(), samples::mts(samples::mts_head(4)), samples::vox_scene()}) {
        for (size_t size = 2; size < whole.size(); ++size) {
            ASSERT_THAT(refusal(ByteView(whole).first(size)), HasSubstr("cut short")) << size << " of " << whole.size();
        }
    }
}

TEST(BuildFile, OfAnotherFormatIsNamed) {
    const std::vector<std::pair<std::string_view, std::string>> cases{
        {"", "empty"},
        {"\x89PNG\r\n", "PNG"},
        {"Dear diary", "not a build in a known format"},
        {"PK\x03\x04....level.dat", "zip"},
        {"PK\x03\x04....levelname.txt", "Bedrock"},
        {"\x0A\0\0\x03\x0E\0format_version\x01\0\0\0"sv, "Bedrock"}};
    for (const auto& [file, cause] : cases) {
        EXPECT_THAT(refusal(bytes_of(file)), HasSubstr(cause));
    }
    EXPECT_THAT(refusal(samples::mcedit("Icon", "Pocket")), HasSubstr("Bedrock"));
    EXPECT_THAT(refusal(gzipped(bytes_of("Dear diary"))), HasSubstr("gzip, but holds no build"));
    EXPECT_THAT(refusal(NbtWriter().compound("Data").string("LevelName", "Home").finish()), HasSubstr("level.dat"));
    EXPECT_THAT(refusal(samples::sponge(4)), HasSubstr("version 4"));

    Bytes flipped = gzipped(samples::sponge(2));
    flipped[flipped.size() - 6] ^= 1U;
    EXPECT_THAT(refusal(flipped), HasSubstr("damaged"));
}

TEST(BuildFile, CannotClaimMoreThanItHolds) {
    using namespace samples;
    EXPECT_THAT(refusal(sponge(2, {65535, 65535, 65535})), HasSubstr("too large"));
    EXPECT_THAT(refusal(sponge(2, {500, 500, 500})), HasSubstr("claims 125000000 cells"));
    EXPECT_THAT(refusal(sponge(2, {2, 0, 3})), HasSubstr("no blocks"));
    EXPECT_THAT(refusal(structure({500, 500, 500})), HasSubstr("lists only 5"));
    EXPECT_THAT(refusal(structure({INT32_MAX, INT32_MAX, INT32_MAX})), HasSubstr("too large"));
    EXPECT_THAT(refusal(structure({2, 1, 1})), HasSubstr("outside its size"));
    EXPECT_THAT(refusal(litematic({499, 499, 499})), HasSubstr("lists only 24"));
    EXPECT_THAT(refusal(litematic({INT32_MIN, INT32_MAX, 0})), HasSubstr("too large"));
    EXPECT_THAT(refusal(mts(joined({plain("MTSM"), {0, 2, 1, 0, 1, 0, 1, 0, 0, 0}}))),
                HasSubstr("has blocks for fewer"));
    EXPECT_THAT(
        refusal(vox({vox_bar(), vox_group(0, {1, 2}), vox_shape(1, 0), vox_transform(2, 1, {{"_t", "499 499 499"}})})),
        HasSubstr("lists only 6"));
    EXPECT_THAT(read_build(sponge(2), 11).error().message, HasSubstr("limits are 11 in all"));
}

} // namespace
} // namespace farvox
