#include "client/ui/kit/block_icon.hpp"
#include "client/ui/screens/map_picture.hpp"
#include "server/content/blocks.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace farvox::client::ui {

using namespace server;

namespace {

constexpr Rgba background{map_background.r, map_background.g, map_background.b};

class Pictures : public testing::Test {
protected:
    StateId state(std::string_view name) const { return *blocks->parse(name); }

    Rgba colour_of(std::string_view name) const {
        const Rgb colour = (*blocks)[state(name)].colour;
        return {colour.r, colour.g, colour.b};
    }

    long covered_pixels(std::string_view name) {
        const Image icon = paint_block_icon(state(name), painter);
        return std::ranges::count_if(icon.pixels, [](Rgba pixel) { return pixel.a > 0; });
    }

    // Level ground whose top cell is y = 31.
    void add_plain(ColumnKey key, std::string_view block) {
        auto record = std::make_shared<ColumnRecord>();
        record->sky_height.fill(chunk_size - 1);
        columns[key] = share(Column{.key = key, .record = record, .chunks = {{0, share(Chunk(state(block)))}}});
    }

    RegistryPtr blocks = *load_registry();
    MapPicture picture{{blocks, {Biome{"plain", {255, 255, 255}, {255, 255, 255}, {255, 255, 255}}}}};
    ColumnMap columns;
    ModelPainter painter{std::make_shared<const MeshTables>(blocks, std::array{Biome()}),
                         std::make_shared<const TextureSet>()};
};

TEST_F(Pictures, EveryBlockThatCanBePlacedHasAnIcon) {
    for (const BlockState& block : blocks->states().subspan(1)) {
        if (block.is_default && block.placeable) {
            EXPECT_GT(covered_pixels(block.name), icon_pixels * icon_pixels / 50) << block.name;
        }
    }
}

TEST_F(Pictures, AnIconHasItsBlocksShape) {
    EXPECT_LT(covered_pixels("oak_slab"), covered_pixels("oak_stairs"));
    EXPECT_LT(covered_pixels("oak_stairs"), covered_pixels("oak_planks"));
}

TEST_F(Pictures, TheMapHasNorthUpAndEastRightEvenFarFromTheOrigin) {
    constexpr int32_t far = 31'000'000;
    add_plain({0, far, -far - 1}, "sand");
    add_plain({0, far - 1, -far}, "stone");
    const Image map = picture.draw(columns, {.centre = {far * 32.0, far * -32.0}, .size = {64, 64}});

    EXPECT_EQ(map.at(32, 31), colour_of("sand"));
    EXPECT_EQ(map.at(31, 32), colour_of("stone"));
    EXPECT_EQ(map.at(31, 31), background);
    EXPECT_EQ(map.at(32, 32), background);
}

TEST_F(Pictures, TheMapShowsTheFinestLevelThatItsScaleCanShow) {
    add_plain({1, 0, 0}, "stone");
    add_plain({0, 0, 0}, "brick");

    const Image near = picture.draw(columns, {.centre = {32, 32}, .blocks_per_pixel = 1, .size = {64, 64}});
    EXPECT_EQ(near.at(10, 10), colour_of("brick"));
    EXPECT_EQ(near.at(50, 50), colour_of("stone"));

    const Image far = picture.draw(columns, {.centre = {32, 32}, .blocks_per_pixel = 8, .size = {8, 8}});
    EXPECT_EQ(far.at(1, 1), colour_of("stone"));
}

TEST_F(Pictures, TheMapFollowsAColumnThatChanges) {
    const MapView view{.centre = {16, 16}, .size = {32, 32}};
    add_plain({0, 0, 0}, "stone");
    EXPECT_EQ(picture.draw(columns, view).at(5, 5), colour_of("stone"));
    add_plain({0, 0, 0}, "brick");
    EXPECT_EQ(picture.draw(columns, view).at(5, 5), colour_of("brick"));
}

TEST_F(Pictures, TheMapShowsGlassAndNothingInTheVoid) {
    auto record = std::make_shared<ColumnRecord>();
    record->sky_height.fill(limits::world_bottom - 1);
    Column column{.record = record, .floor = lowest_chunk(0)};
    column.edit(3, std::array{CellEdit{static_cast<uint16_t>(LocalPos{5, 9, 5}.index()), state("glass")}});
    columns[column.key] = share(column);

    const Image map = picture.draw(columns, {.centre = {16, 16}, .size = {32, 32}});
    EXPECT_EQ(map.at(5, 5), colour_of("glass"));
    EXPECT_EQ(std::ranges::count(map.pixels, background), chunk_area - 1);
}

} // namespace
} // namespace farvox::client::ui
