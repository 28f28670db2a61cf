// The map that a player gathers, in real files.

#include "client/wayfinding/map_memory.hpp"
#include "common/base/temporary_folder.hpp"
#include "server/content/blocks.hpp"

#include <gtest/gtest.h>

#include <random>

namespace farvox::client {
namespace {

constexpr Rgba background{map_background.r, map_background.g, map_background.b};
constexpr Rgba red{200, 0, 0};
constexpr Rgba green{0, 200, 0};
constexpr Rgba blue{0, 0, 200};

MapTile tile_of(Rgba colour) {
    MapTile tile;
    tile.fill({colour.r, colour.g, colour.b});
    return tile;
}

Rgba colour_at(MapPages& pages, glm::dvec2 place, double blocks_per_pixel = 1) {
    return pages.draw({place, blocks_per_pixel, {1, 1}}).at(0, 0);
}

TEST(MapPages, HaveNorthUpAndEastRightEvenFarFromTheOrigin) {
    constexpr int32_t far = 31'000'000;
    const TemporaryFolder folder;
    MapPages pages(folder.path());
    pages.add({0, far, -far - 1}, tile_of(red));
    pages.add({0, far - 1, -far}, tile_of(green));
    const Image map = pages.draw({.centre = {far * 32.0, far * -32.0}, .size = {64, 64}});

    EXPECT_EQ(map.at(63, 0), red);
    EXPECT_EQ(map.at(0, 63), green);
    EXPECT_EQ(map.at(31, 31), background);
    EXPECT_EQ(colour_at(pages, {far * 32.0 + 40, far * -32.0 - 8}), background);
    EXPECT_EQ(colour_at(pages, {far * 32.0 + 40, far * -32.0 - 8}, 256), red);
}

TEST(MapPages, NeverLetACoarserLevelReplaceAFinerOne) {
    const TemporaryFolder folder;
    {
        MapPages pages(folder.path());
        pages.add({0, -1, -1}, tile_of(red));
        ASSERT_TRUE(pages.save());
    }
    MapPages pages(folder.path());
    pages.add({3, -1, -1}, tile_of(green));
    for (const double blocks_per_pixel : {0.25, 1.0, 2.0, 8.0, 32.0}) {
        EXPECT_EQ(colour_at(pages, {-16, -16}, blocks_per_pixel), red) << blocks_per_pixel;
        EXPECT_EQ(colour_at(pages, {-48, -48}, blocks_per_pixel), green) << blocks_per_pixel;
    }
    EXPECT_TRUE(pages.knows({0, -1, -1}) && pages.knows({3, -1, -1}));
    EXPECT_FALSE(pages.knows({0, -2, -1}) || pages.knows({1, -1, -1}));

    pages.add({0, -1, -1}, tile_of(blue));
    EXPECT_EQ(colour_at(pages, {-16, -16}), blue);
    EXPECT_EQ(colour_at(pages, {-16, -16}, 8), blue);
}

TEST(MapPages, ShowTheLevelAboveOneThatIsDamaged) {
    const TemporaryFolder folder;
    MapPages pages(folder.path());
    MapTile tile = tile_of(red);
    tile[0] = {0, 200, 0};
    pages.add({0, 0, 0}, tile);
    ASSERT_TRUE(pages.save());
    const std::string sound = *read_file(folder.file("0_0_0.page"), limits::mib);
    std::string flipped = sound;
    flipped[flipped.size() / 2] ^= 1;

    for (const std::string& damaged : {std::string(), sound.substr(0, sound.size() - 1), flipped}) {
        ASSERT_TRUE(write_file(folder.file("0_0_0.page"), damaged));
        pages.release();
        EXPECT_EQ(colour_at(pages, {0.5, 0.5}), (Rgba{150, 50, 0}));
        EXPECT_FALSE(pages.knows({0, 0, 0}));
    }
}

TEST(MapPages, GiveUpTheirFinestToStayWithinTheBound) {
    constexpr size_t bound = 96 * limits::kib;
    const TemporaryFolder folder;
    ASSERT_TRUE(write_file(folder.file("marks.txt"), "precious"));
    MapPages pages(folder.path(), bound);
    std::mt19937 random(1);
    for (int32_t x = 0; x < 40; ++x) {
        MapTile noise;
        std::ranges::generate(noise, [&] {
            return Rgb{static_cast<uint8_t>(random()), static_cast<uint8_t>(random()), 255};
        });
        pages.add({0, x * 4, 0}, noise);
    }
    ASSERT_TRUE(pages.save());
    pages.release();

    uintmax_t bytes = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
        bytes += entry.file_size();
    }
    EXPECT_LE(bytes, bound);
    int finest_left = 0;
    for (int32_t x = 0; x < 40; ++x) {
        EXPECT_EQ(colour_at(pages, {x * 128 + 16, 16}).b, 255) << x;
        finest_left += pages.knows({0, x * 4, 0}) ? 1 : 0;
    }
    EXPECT_LT(finest_left, 40);
    EXPECT_EQ(*read_file(folder.file("marks.txt"), limits::kib), "precious");
}

class Remembering : public testing::Test {
protected:
    // Level ground whose top cell is y = 31.
    ColumnChange plain(ColumnKey key, std::string_view block) const {
        auto record = std::make_shared<ColumnRecord>();
        record->sky_height.fill(chunk_size - 1);
        return {key, share(Column{.key = key, .record = record, .chunks = {{0, share(Chunk(*blocks->parse(block)))}}})};
    }

    Rgba colour_of(std::string_view name) const {
        const Rgb colour = (*blocks)[*blocks->parse(name)].colour;
        return {colour.r, colour.g, colour.b};
    }

    void visit() {
        memory.reset();
        memory.emplace(MapFiles{folder.path()}, MapPainter(blocks, {Biome{"plain", white, white, white}}));
    }

    Image picture_of_first_column() {
        memory->ask_for_picture({.centre = {16, 16}, .size = {32, 32}});
        while (true) {
            if (std::optional<MapPicture> picture = memory->take_picture()) {
                return picture->image;
            }
            std::this_thread::yield();
        }
    }

    static constexpr Rgb white{255, 255, 255};

    RegistryPtr blocks = *server::load_registry();
    TemporaryFolder folder;
    std::optional<MapMemory> memory;
};

TEST_F(Remembering, FollowsAColumnThatChangesAndOutlastsItAndTheVisit) {
    visit();
    memory->add(std::array{plain({0, 0, 0}, "stone")});
    EXPECT_EQ(picture_of_first_column().at(5, 5), colour_of("stone"));
    memory->add(std::array{plain({0, 0, 0}, "brick"), ColumnChange{.key = {0, 0, 0}}});
    visit();
    EXPECT_EQ(picture_of_first_column().at(5, 5), colour_of("brick"));
}

TEST_F(Remembering, ShowsGlassAndNothingInTheVoid) {
    auto record = std::make_shared<ColumnRecord>();
    record->sky_height.fill(limits::world_bottom - 1);
    Column column{.record = record, .floor = lowest_chunk(0)};
    column.edit(3, std::array{CellEdit{static_cast<uint16_t>(LocalPos{5, 9, 5}.index()), *blocks->parse("glass")}});
    visit();
    memory->add(std::array{ColumnChange{column.key, share(column)}});

    const Image map = picture_of_first_column();
    EXPECT_EQ(map.at(5, 5), colour_of("glass"));
    EXPECT_EQ(std::ranges::count(map.pixels, background), chunk_area - 1);
}

TEST_F(Remembering, AsksOnlyForWhatItLacksOfARevealedArea) {
    visit();
    memory->add(std::vector{message::MapTile{{0, 0, 0}, encode_map_tile(tile_of(red))}, message::MapTile{{0, -1, 0}}});
    memory->reveal({MapReveal{{0, 0, 16}, 8}});
    EXPECT_EQ(picture_of_first_column().at(5, 5), red);
    picture_of_first_column(); // the search follows the first picture
    EXPECT_EQ(memory->take_lacking(9), (std::vector<ColumnKey>{{0, -1, 0}}));
}

} // namespace
} // namespace farvox::client
