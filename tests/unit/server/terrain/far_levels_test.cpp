// A far cell looks like what is in it, whether the generator or the Coarsener made it.
#include "common/voxel/column_codec.hpp"
#include "server/terrain/noise/dice.hpp"
#include "server/terrain/places/places.hpp"
#include "tests/support/built_world.hpp"
#include "tests/unit/server/terrain/explorer.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <gtest/gtest.h>

namespace farvox::server {
namespace {

// What is drawn for one run of cells, in blocks.
struct DrawnBox {
    glm::dvec3 low{1e9};
    glm::dvec3 high{-1e9};
    StateId state = air;

    bool holds(glm::dvec3 point) const { return glm::max(low, glm::min(high, point)) == point; }
};

std::vector<DrawnBox> noted_boxes(const Column& column) {
    std::vector<DrawnBox> boxes;
    const double cell = 1 << column.key.level;
    for (const FarNote& note : column.record->detail ? column.record->detail->notes : std::vector<FarNote>()) {
        const LocalPos line = LocalPos::from_index(note.line);
        const glm::dvec3 corner(column.key.x * chunk_size + line.x, note.bottom, column.key.z * chunk_size + line.z);
        const auto in_cells = [](const auto& parts) {
            return glm::dvec3(parts[0], parts[1], parts[2]) / double{eighths};
        };
        boxes.push_back({(corner + in_cells(note.box.low)) * cell,
                         (corner + in_cells(note.box.high) + glm::dvec3(0, note.top - note.bottom, 0)) * cell,
                         *column.at(note.top >> chunk_shift, {line.x, note.top & (chunk_size - 1), line.z})});
    }
    return boxes;
}

DrawnBox outline_of(const Column& column, StateId state) {
    DrawnBox all;
    for (const DrawnBox& box : noted_boxes(column)) {
        if (box.state == state) {
            all = {glm::min(all.low, box.low), glm::max(all.high, box.high), state};
        }
    }
    return all;
}

// In blocks, where the top of a line has no note.
double top_of(const Column& column, int line) {
    const int rise = column.record->detail ? column.record->detail->rise[line] : 0;
    return (column.record->sky_height[line] + 1 + rise / double{eighths}) * (1 << column.key.level);
}

TEST(Coarsening, AMastAndADeckKeepTheirOutlinesToAnEighthOfACell) {
    for (const TerrainType type : {TerrainType::flat, TerrainType::empty}) {
        BuiltWorld world(type);
        world.fill({13, 0, 21}, {13, 89, 21}, "brick").fill({20, 37, 42}, {59, 37, 44}, "marble");
        for (int level = 1; level <= 6; ++level) {
            const Column column = world.column({level, 0, 0});
            const double slack = std::max(1.5 * (1 << level) / eighths, 0.01);
            const DrawnBox mast = outline_of(column, world.state("brick"));
            const DrawnBox deck = outline_of(column, world.state("marble"));
            EXPECT_NEAR(mast.high.y, 90, slack) << level;
            EXPECT_NEAR(mast.high.x - mast.low.x, 1, slack) << level;
            EXPECT_NEAR(mast.low.z, 21, slack) << level;
            if (level <= 4) {
                EXPECT_NEAR(deck.high.x - deck.low.x, 40, slack) << level;
                EXPECT_NEAR(deck.low.y, 37, slack) << level;
                EXPECT_NEAR(deck.high.y, 38, slack) << level;
            }
        }
    }
}

TEST(Coarsening, AFenceShowsAndASpeckOrAPlantDoesNot) {
    BuiltWorld world;
    world.fill({4, 0, 9}, {27, 0, 9}, "oak_fence[east=true,west=true]").fill({3, 50, 3}, {3, 50, 3}, "brick");
    world.fill({4, 0, 20}, {27, 0, 27}, "fern");
    const DrawnBox fence = outline_of(world.column({2, 0, 0}), world.state("oak_fence[east=true,west=true]"));
    EXPECT_NEAR(fence.high.x - fence.low.x, 24, 0.5);
    EXPECT_LE(fence.high.z - fence.low.z, 0.5);
    EXPECT_EQ(outline_of(world.column({2, 0, 0}), world.state("fern")).state, air);
    EXPECT_NE(outline_of(world.column({2, 0, 0}), world.state("brick")).state, air);
    EXPECT_EQ(outline_of(world.column({5, 0, 0}), world.state("brick")).state, air);
}

TEST(Coarsening, ARampKeepsItsHeightAndStripesMix) {
    BuiltWorld world;
    for (int x = 0; x < 64; ++x) {
        world.fill({x, 0, 0}, {x, x / 3, 31}, "sand").fill({x, 0, 32}, {x, 0, 63}, x % 2 == 0 ? "brick" : "marble");
    }
    for (int level = 1; level <= 3; ++level) {
        const Column column = world.column({level, 0, 0});
        const int cell = 1 << level;
        for (int x = 0; x < 64 / cell; ++x) {
            EXPECT_NEAR(top_of(column, chunk_size + x), (x + 0.5) * cell / 3 + 0.5, 1) << level << " " << x;
        }
        const auto line = static_cast<uint16_t>(LocalPos{16 / cell, 0, 48 / cell}.column_index());
        const auto note = std::ranges::find(column.record->detail->notes, line, &FarNote::line);
        ASSERT_NE(note, column.record->detail->notes.end());
        EXPECT_EQ(note->mix.share, eighths / 2);
    }
}

TEST(Coarsening, APondStaysWaterAtItsOwnHeight) {
    BuiltWorld world;
    world.fill({8, -1, 8}, {55, -1, 55}, "water");
    for (int level = 1; level <= 4; ++level) {
        const Column column = world.column({level, 0, 0});
        const LocalPos middle{32 >> level, chunk_size - 1, 32 >> level};
        EXPECT_EQ(column.record->sky_height[middle.column_index()], -1) << level;
        EXPECT_EQ(column.at(-1, middle), world.state("water")) << level;
    }
}

TEST(Coarsening, ALampIsSeenInTheOpenAndThroughAWindowButNotThroughAWall) {
    const auto lamps_of = [](const BuiltWorld& world) {
        const Column column = world.column({5, 0, 0});
        return column.record->detail ? column.record->detail->lamps : std::vector<FarLamp>();
    };
    BuiltWorld world;
    world.fill({14, 0, 14}, {14, 0, 14}, "lantern");
    ASSERT_EQ(lamps_of(world).size(), 1);
    EXPECT_EQ(lamps_of(world)[0].loss, 0);

    world.fill({11, 0, 11}, {17, 4, 17}, "brick").fill({12, 0, 12}, {16, 3, 16}, "air");
    world.fill({14, 0, 14}, {14, 0, 14}, "lantern");
    EXPECT_EQ(lamps_of(world).size(), 0);

    world.fill({17, 1, 14}, {17, 1, 14}, "glass");
    ASSERT_EQ(lamps_of(world).size(), 1);
    EXPECT_EQ(lamps_of(world)[0].loss, 5);
    EXPECT_EQ(lamps_of(world)[0].place[0], 18 * eighths >> 5);
}

// Rubble of every kind of state gives every kind of note.
TEST(Coarsening, WhateverItMakesCanBeSent) {
    for (uint64_t seed = 0; seed < 6; ++seed) {
        Dice dice(seed);
        BuiltWorld world(seed % 2 == 0 ? TerrainType::flat : TerrainType::empty);
        const BlockRegistry& blocks = *world.generator().registry();
        for (int box = 0; box < 150; ++box) {
            const BlockPos low{dice.integer(0, 40), dice.integer(-12, 30), dice.integer(0, 40)};
            const BlockPos high{low.x + dice.integer(0, 6), low.y + dice.integer(0, 6), low.z + dice.integer(0, 6)};
            const auto state = static_cast<StateId>(dice.integer(0, static_cast<int>(blocks.size()) - 1));
            world.fill(low, high, box % 5 == 0 ? "air" : box % 5 == 1 ? "water" : blocks[state].text);
        }
        for (const int level : {1, 2, 4, max_level}) {
            const Column column = world.column({level, 0, 0});
            const Result<Column> sent = decode_column(column.key, encode_column(column), {blocks.size(), 1});
            ASSERT_TRUE(sent) << sent.error().message << ", seed " << seed << ", level " << level;
            EXPECT_EQ(*sent->record, *column.record);
        }
    }
}

// An autumn wood and a cherry grove of seed 1.
constexpr std::array<BlockPos, 2> woods{{{0, 0, -5250}, {2000, 0, -6900}}};

TEST(FarTrees, StandWhereTheTreesOfLevel0DoWithTheirColoursAndGaps) {
    const GeneratorPtr generator = *load_generator(1);
    Explorer near(generator, 0);
    for (const BlockPos wood : woods) {
        for (int level = 1; level <= 3; ++level) {
            const ColumnKey key = column_of(wood, level);
            const std::vector<DrawnBox> boxes = noted_boxes(generator->column(key));
            int crowns = 0;
            int matched = 0;
            int gaps = 0;
            int open = 0;
            near.for_each_top({key.first_block_x() + 32, 0, key.first_block_z() + 32}, 24, [&](BlockPos top) {
                const bool is_crown = near.at(top).look == Look::cutout;
                const auto is_over = [&](const DrawnBox& box) {
                    const bool is_alike = box.state == near.state_at(top) && std::abs(box.high.y - top.y - 1) <= 3;
                    return box.holds({top.x + 0.5, box.low.y, top.z + 0.5}) && (is_alike || !is_crown);
                };
                const bool has_box = std::ranges::any_of(boxes, is_over);
                ++(is_crown ? crowns : gaps);
                matched += is_crown && has_box ? 1 : 0;
                open += !is_crown && !has_box ? 1 : 0;
            });
            ASSERT_GT(crowns, 200);
            EXPECT_GT(matched, crowns * 6 / 10) << "level " << level;
            EXPECT_GT(open, gaps * 7 / 10) << "level " << level;
        }
    }
}

TEST(FarTrees, ThoseThatStandAloneKeepTheirTrunks) {
    constexpr BlockPos heath{11415, 0, -10743}; // with pines, in seed 7
    const GeneratorPtr generator = generator_of(terrain_without_places(), 7);
    const BlockRegistry& blocks = *generator->registry();
    const StateId needles = *blocks.parse("spruce_leaves");
    for (int level = 1; level <= 3; ++level) {
        std::vector<DrawnBox> boxes;
        const int step = chunk_size << level;
        for (int place = 0; place < 64 >> 2 * (level - 1); ++place) {
            const int across = 8 >> (level - 1);
            const BlockPos pos{(heath.x & -512) + place % across * step, 0, (heath.z & -512) + place / across * step};
            std::ranges::copy(noted_boxes(generator->column(column_of(pos, level))), std::back_inserter(boxes));
        }
        int crowns = 0;
        int carried = 0;
        for (const DrawnBox& crown : boxes) {
            const auto carries = [&](const DrawnBox& trunk) {
                return blocks[trunk.state].name == "spruce_log" && trunk.low.y <= crown.low.y - 2 &&
                       glm::distance(glm::clamp(trunk.high, crown.low, crown.high), trunk.high) < 6;
            };
            crowns += crown.state == needles ? 1 : 0;
            carried += crown.state == needles && std::ranges::any_of(boxes, carries) ? 1 : 0;
        }
        ASSERT_GT(crowns, 10) << "level " << level;
        EXPECT_GT(carried, crowns * 8 / 10) << "level " << level;
    }
}

TEST(FarLevels, AVillageHasLampsAtTheHorizonAndEveryGeneratedColumnCanBeSent) {
    const GeneratorPtr generator = *load_generator(1);
    const Vocabulary vocabulary{generator->registry()->size(), generator->biomes().size()};
    const BlockPos village = generator->places().nearest("village", generator->spawn(), 8000, {})->origin;
    const BlockPos beacon = generator->places().nearest("beacon", generator->spawn(), 8000, {})->origin;
    for (int level = 1; level <= max_level; ++level) {
        for (const BlockPos pos : {village, beacon, woods[0], woods[1]}) {
            const Column column = generator->column(column_of(pos, level));
            const Result<Column> sent = decode_column(column.key, encode_column(column), vocabulary);
            ASSERT_TRUE(sent) << sent.error().message << ", level " << level;
            EXPECT_EQ(*sent->record, *column.record);
            if (pos != village || level > 6) {
                continue;
            }
            const auto is_near = [&](const FarLamp& lamp) {
                const int x = column.key.first_block_x() + (lamp.place[0] << level) / eighths;
                const int z = column.key.first_block_z() + (lamp.place[2] << level) / eighths;
                return std::max(std::abs(x - village.x), std::abs(z - village.z)) < 64;
            };
            EXPECT_GE(std::ranges::count_if(column.record->detail->lamps, is_near), 3) << "level " << level;
        }
    }
}

} // namespace
} // namespace farvox::server
