// What the data of places promises, tried on small places that are written here.
#include "server/terrain/places/places.hpp"

#include "common/voxel/block_transform.hpp"
#include "server/content/blocks.hpp"
#include "server/terrain/places/place_book.hpp"
#include "tests/unit/server/terrain/explorer.hpp"

#include <gmock/gmock.h>

#include <set>

namespace farvox::server {
namespace {

using placing::offset;
using placing::rotated;

// With `text` as the only file of places, on land that no change to the base game moves.
Result<std::shared_ptr<Generator>> world_with_places(const std::string& text, uint64_t seed = 1) {
    static const RegistryPtr blocks = *load_registry();
    TerrainFiles files = terrain_of_first_release();
    files["places/test.toml"] = text;
    return Generator::create({.seed = seed, .files = files}, blocks);
}

std::vector<PlacePtr> some_places(const Generator& generator, size_t count) {
    std::vector<PlacePtr> found;
    const auto is_new = [&](const Place& place) {
        return std::ranges::none_of(found, [&](const PlacePtr& known) { return known->id == place.id; });
    };
    while (found.size() < count) {
        found.push_back(generator.places().nearest("", {}, 20'000, is_new));
        FARVOX_ASSERT(found.back() != nullptr);
    }
    return found;
}

template <typename Visit>
void for_each_block_of(const Cuboid& box, Visit visit) {
    for (const ChunkKey key : box.chunks()) {
        box.for_each_cell(key, [&](LocalPos cell) { visit(key.block(cell)); });
    }
}

TEST(Places, APieceIsWholeAcrossChunksAndTurnsWithItsStatesAndSpots) {
    const GeneratorPtr world = *world_with_places(R"(
        palette = { s = "oak_stairs[facing=east]", f = "oak_fence", C = { block = "chest[facing=south]", spot = "chest", loot = "{loot}", data = { rank = 2 } } }
        style = [{ name = "only", words = { loot = "gems", stone = "marble" } }]
        place = [{ name = "hall", spacing = 256, styles = ["only"], max_slope = 0.5 }]
        [[piece]]
        name = "hall"
        shapes = [{ box = [-20, -1, -6, 20, 40, 6], hollow = 1, paint = "{stone}" }, { box = [-19, 5, 5, 19, 5, 5], paint = "f" }]
        layers = ["s..|...|..C"])");
    const BlockRegistry& blocks = *world->registry();
    std::set<int> turns;
    for (const PlacePtr& place : some_places(*world, 10)) {
        Explorer cells(world, 0);
        const int quarters = place->pieces[0].quarters;
        const auto state_at = [&](BlockPos pos) {
            return cells.at(offset(rotated(pos, quarters), place->origin)).text;
        };
        const auto as_turned = [&](const char* text) {
            return blocks[turned(blocks, *blocks.parse(text), quarters)].text;
        };
        for_each_block_of({{-20, -1, -6}, {20, 40, 6}}, [&](BlockPos pos) {
            const bool is_wall = std::abs(pos.x) == 20 || std::abs(pos.z) == 6 || pos.y == -1 || pos.y == 40;
            std::string wanted = is_wall ? "marble" : "air";
            if (!is_wall && pos.y == 5 && pos.z == 5) {
                wanted = as_turned("oak_fence[east=true,west=true,south=true]");
            } else if (pos == BlockPos{-1, 0, -1} || pos == BlockPos{1, 0, 1}) {
                wanted = as_turned(pos.x < 0 ? "oak_stairs[facing=east]" : "chest[facing=south]");
            }
            ASSERT_EQ(state_at(pos), wanted);
        });
        for (int x = -20; x <= 20; ++x) {
            EXPECT_TRUE(cells.at(offset(rotated({x, -2, 6}, quarters), place->origin)).solid)
                << "it stands on the ground";
        }

        ASSERT_EQ(place->spots.size(), 1U);
        const Spot& chest = place->spots[0];
        EXPECT_EQ(cells.at(chest.pos).property("facing"), name_of(chest.facing));
        EXPECT_EQ(chest.loot, "gems");
        EXPECT_EQ(chest.data.at("rank"), SpotValue(2.0));
        EXPECT_EQ(world->places().at(chest.pos)->id, place->id);
        EXPECT_EQ(world->places().at(offset(place->origin, {0, 41, 0})), nullptr);
        turns.insert(quarters);
    }
    EXPECT_GE(turns.size(), 3U);
}

TEST(Places, RoomsLieUnderTheGroundAndDoorsLeadToEachFromTheSurface) {
    const GeneratorPtr world = *world_with_places(R"(
        place = [{ name = "pit", spacing = 300, needs = ["vault", "5 rooms"], pieces = [8, 14], reach = 50 }]
        palette.D = { block = "brick", joint = "hall", to = "rooms", door = [1, 2] }
        [[piece]]
        name = "pit"
        shapes = [{ box = [-2, -20, -2, 2, 0, 2], hollow = 1, paint = "brick" }, { cell = [0, 0, 0], paint = "." }]
        details = [{ cell = [2, -19, 0], around = 4, paint = "D" }]
        [[piece]]
        name = "room"
        pools = ["rooms"]
        fit = "buried"
        shapes = [{ box = [-4, -1, -4, 4, 4, 4], hollow = 1, paint = "brick" }]
        details = [{ cell = [4, 0, 0], around = 4, paint = "D" }, { cell = [0, 0, 0], paint = { spot = "middle" } }]
        [[piece]]
        name = "vault"
        like = "room"
        pools = ["rooms"]
        fit = "buried"
        max = 1
        min_depth = 2)");
    for (const PlacePtr& place : some_places(*world, 5)) {
        Explorer cells(world, 0);
        std::set<BlockPos> reached{place->origin};
        for (std::vector<BlockPos> open{place->origin}; !open.empty();) {
            const BlockPos pos = open.back();
            open.pop_back();
            ASSERT_EQ(world->places().at(pos), place) << "a door leads out of the rooms";
            for (const Face side : all_faces) {
                if (const BlockPos next = pos.beside(side);
                    next.y < place->origin.y && !cells.at(next).solid && reached.insert(next).second) {
                    open.push_back(next);
                }
            }
        }
        EXPECT_THAT(place->pieces.size(), testing::AllOf(testing::Ge(8U), testing::Le(14U)));
        EXPECT_EQ(std::ranges::count(place->pieces, "vault", &PlacePiece::name), 1);
        for (const Spot& spot : place->spots) {
            const Cuboid& box = place->pieces[spot.piece].box;
            EXPECT_TRUE(reached.contains(spot.pos));
            EXPECT_GE(cells.top(spot.pos.x, spot.pos.z).y, box.high.y + 1);
            EXPECT_EQ(
                std::ranges::count_if(place->pieces, [&](const PlacePiece& other) { return other.box.overlaps(box); }),
                1);
        }
    }
}

TEST(Places, RoadsLieOnTheGroundAndHousesMeetThemClearOfTrees) {
    const GeneratorPtr world = *world_with_places(R"(
        place = [{ name = "hamlet", start = "road", spacing = 300, biomes = ["forest", "taiga", "birch_wood"], needs = ["3 house"], reach = 48, depth = 5 }]
        [palette]
        R = { block = "brick", joint = "road", to = "road" }
        P = { block = "brick", joint = "plot", to = "house", enter = false }
        D = { block = "marble", joint = "plot", spot = "door" }
        [[piece]]
        name = "road"
        fit = "follow"
        shapes = [{ box = [-6, -1, -1, 6, -1, 1], paint = "brick" }, { cell = [3, 0, 0], paint = { spot = "post" } }]
        details = [{ cell = [6, -1, 0], around = 2, paint = "R" }, { cell = [0, -1, 1], around = 2, paint = "P" }]
        [[piece]]
        name = "house"
        fit = "ground"
        shapes = [{ box = [-3, -1, -3, 3, -1, 3], paint = "marble" }, { box = [-3, 6, -3, 3, 6, 3], paint = "marble" }]
        details = [{ cell = [0, -1, 3], paint = "D" }])");
    for (const PlacePtr& place : some_places(*world, 5)) {
        Explorer cells(world, 0);
        for (const Spot& spot : place->spots) {
            const Cuboid& box = place->pieces[spot.piece].box;
            if (spot.name == "post") {
                EXPECT_EQ(cells.at(spot.pos.beside(Face::down)).name, "brick");
                EXPECT_EQ(cells.top(spot.pos.x, spot.pos.z), spot.pos.beside(Face::down));
                EXPECT_TRUE(box.contains(spot.pos));
                continue;
            }
            const BlockPos before = spot.pos.beside(turned(Face::south, place->pieces[spot.piece].quarters));
            EXPECT_EQ(cells.at(before).name, "brick") << "the road is level with the floor";
            for_each_block_of(box, [&](BlockPos pos) {
                ASSERT_EQ(cells.at(pos).name, pos.y == box.low.y || pos.y == box.high.y ? "marble" : "air");
                ASSERT_TRUE(pos.y > box.low.y || cells.at(pos.beside(Face::down)).solid);
            });
        }
    }
}

TEST(Places, ARoadHasStepsAtItsRises) {
    TerrainFiles files = terrain_without_places();
    files["places/test.toml"] = R"(
        place = [{ name = "road", spacing = 256, turns = false, biomes = ["plains", "meadow", "forest"] }]
        piece = [{ name = "road", fit = "follow", step = "oak_slab", shapes = [{ box = [-20, -1, 0, 20, -1, 0], paint = "brick" }] }])";
    const GeneratorPtr world = generator_of(files, 1);
    int rises = 0;
    int steps = 0;
    for (const PlacePtr& place : some_places(*world, 8)) {
        Explorer cells(world, 0);
        const auto paving = [&](int32_t x) {
            const BlockPos top = cells.top(x, place->origin.z);
            return cells.at(top).name == "brick" ? top : top.beside(Face::down);
        };
        for (int32_t x = place->box.low.x; x < place->box.high.x; ++x) {
            const auto [low, high] = std::ranges::minmax({paving(x), paving(x + 1)}, {}, &BlockPos::y);
            ASSERT_EQ(cells.at(low).name, "brick");
            rises += high.y - low.y;
            steps += high.y > low.y && cells.at(low.beside(Face::up)).name == "oak_slab" ? 1 : 0;
        }
    }
    EXPECT_GT(rises, 10);
    EXPECT_GE(steps, rises * 3 / 4);
}

TEST(Places, OnTheSeaBedAreFloodedAndAtTheSurfaceStandOnTheirFoundation) {
    const GeneratorPtr world = *world_with_places(R"(
        place = [{ name = "wreck", on = "sea_bed", ground = [-40, -8], spacing = 500 },
                 { name = "stack", on = "water", ground = [-40, -8], spacing = 600 }]
        piece = [{ name = "wreck", layers = ["f.f"], palette = { f = "oak_fence" } },
                 { name = "stack", layers = ["#"], palette = { "#" = "brick" }, foundation = "marble" }])");
    Explorer cells(world, 0);
    const PlacePtr wreck = world->places().nearest("wreck", {}, 20'000, {});
    ASSERT_TRUE(wreck);
    EXPECT_EQ(cells.at(wreck->origin).name, "water");
    EXPECT_EQ(cells.at(wreck->box.low).property("waterlogged"), "true");
    EXPECT_TRUE(cells.at(wreck->origin.beside(Face::down)).solid);

    const PlacePtr stack = world->places().nearest("stack", {}, 20'000, {});
    ASSERT_TRUE(stack);
    BlockPos foot = stack->origin.beside(Face::down);
    while (cells.at(foot).name == "marble") {
        --foot.y;
    }
    EXPECT_EQ(stack->origin.y, 0);
    EXPECT_LT(foot.y, -6);
    EXPECT_TRUE(cells.at(foot).solid);
}

TEST(Places, NearestAgreesWithTheListOfABoxAndKindsKeepApart) {
    const GeneratorPtr world = *world_with_places(R"(
        place = [{ name = "a", start = "slab", tags = ["both"], spacing = 200, on = "sky", lift = 90 },
                 { name = "b", start = "slab", tags = ["both"], spacing = 330, on = "sky", lift = 90 }]
        piece = [{ name = "slab", shapes = [{ box = [-30, 0, -30, 30, 0, 30], paint = "brick" }] }])");
    const std::vector<PlacePtr> all = world->places().in(Cuboid{}.grown(1500), "both");
    ASSERT_GT(all.size(), 100U);
    for (const PlacePtr& place : all) {
        const Cuboid column{{place->box.low.x, -999, place->box.low.z}, {place->box.high.x, 2999, place->box.high.z}};
        EXPECT_THAT(world->places().in(column, ""), testing::ElementsAre(place));
    }
    for (int32_t x = -600; x < 600; x += 37) {
        const auto distance = [&](const PlacePtr& place) {
            return std::hypot(place->origin.x - x, place->origin.z - x / 3);
        };
        const double least = distance(std::ranges::min(all, {}, distance));
        EXPECT_EQ(distance(world->places().nearest("both", {x, 0, x / 3}, 5000, {})), least);
        EXPECT_EQ(world->places().nearest("both", {x, 0, x / 3}, static_cast<int32_t>(least) - 1, {}), nullptr);
    }
}

TEST(Places, AMistakeNamesItsFileLineAndCause) {
    const std::string place = "place = [{ name = 'p', spacing = 500 }]\n";
    const auto piece = [&](const std::string& keys) { return place + "[[piece]]\nname = 'p'\n" + keys; };
    const std::string box = "shapes = [{ box = [0, 0, 0, 4, 4, 4], paint = 'brick' }]\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {place, "1: name: no piece or pool is named 'p'"},
        {piece(""), "2: piece: it draws nothing"},
        {piece("layers = ['...|..']"), "4: layers: row 2, '..', has 2 characters and the first has 3"},
        {piece("layers = ['''\n\t ... \n\t .\n\t ..x\n\t''']"), "4: layers: the palette has no 'x'"},
        {piece("layers = ['x']"), "4: layers: the palette has no 'x'"},
        {piece("layers = ['x']\npalette.x = 'brik'"), "5: x: there is no block named 'brik'; did you mean 'brick'?"},
        {piece("layers = ['x']\npalette.x = '{wood}_planks'"), "5: x: the word 'wood' needs a style (for the place p)"},
        {piece("layers = ['x']\npalette.x = ['0 brick']"), "5: x: the number in '0 brick' must be from 1 to 10000"},
        {piece(box + "decai = 1"), "5: unknown key 'decai'; did you mean 'decay'?"},
        {piece("shapes = [{ ball = 1 }]"), "4: shapes: a shape has one of"},
        {piece("shapes = [{ box = [0, 0, 0, 200, 0, 0], paint = '.' }]"), "2: piece: it is 201 by 1 by 1 blocks"},
        {piece("shapes = [{ cell = [0, 0, 0], paint = '.', around = 256, repeat = 256 }]"),
         "4: shapes: a piece has at most 8192"},
        {piece("layers = [{ layers = [{ rows = '.', repeat = 200 }], repeat = 200 }]"),
         "4: layers: a piece has at most 8192"},
        {piece(box + "details = [{ cell = [2, 2, 2], paint = { joint = 'j' } }]"),
         "5: paint: the joint at 2, 2, 2 of p does not lie"},
        {piece(box + "details = [{ cell = [2, 2, 0], paint = { joint = 'j', to = 'p', enter = false } }]"),
         "5: to: no piece of 'p' can be entered by a joint named 'j'"},
        {"[[place]]\nname = 'p'\nspacing = 128\nreach = 99\n[[piece]]\nname = 'p'\n" + box,
         "3: spacing: a reach of 99 needs a spacing of 234"},
        {"[[place]]\nname = 'p'\nspacing = 128\nbiomes = ['moon']", "4: biomes: no biome is named 'moon'"}};
    for (const auto& [text, cause] : cases) {
        const auto world = world_with_places(text);
        ASSERT_FALSE(world) << text;
        EXPECT_THAT(world.error().message, testing::HasSubstr("places/test.toml:" + cause));
    }
}

// If a change to the code fails this, the places of worlds that exist would change: it needs a new generator_version.
// If only the far levels change, it needs a new far_levels_version.
TEST(Places, AreGoldenAtEveryLevel) {
    const GeneratorPtr world = *world_with_places(R"(
        place = [{ name = "a", start = "tree", group = "g", spacing = 900, prefer = "summit", landmark = true },
                 { name = "b", start = "tree", group = "g", prefer = "coast", landmark = true },
                 { name = "c", start = "tree", group = "g", prefer = "cliff", landmark = true },
                 { name = "d", start = "wall", spacing = 500, prefer = "flat", reach = 40 }]
        [[piece]]
        name = "tree"
        shapes = [{ limb = [[0, 0, 0], [3, 30, 1], [14, 50, 0]], radius = [4, 1], around = 3, rough = 1, paint = "stone" },
                  { ellipsoid = [0, 55, 0], radius = [18, 7, 15], rough = 3, hollow = 3, paint = "dirt", top = ["grass"] },
                  { cone = [9, 40, 0], radius = 3, height = -9, repeat = 5, spin = 37, paint = ["brick", "2 sand"] }]
        [[piece]]
        name = "wall"
        fit = "ground"
        decay = 0.4
        shapes = [{ box = [-5, -1, -2, 5, 9, 2], paint = "brick" },
                  { cell = [5, 0, 0], around = 2, paint = { joint = "end", to = "wall", chance = 0.8 } }])");
    uint64_t near_hash = 0;
    uint64_t far_hash = 0;
    for (const char* kind : {"a", "b", "c", "d"}) {
        const PlacePtr place = world->places().nearest(kind, {}, 20'000, {});
        for (int level = 0; level <= 6; ++level) {
            uint64_t& hash = level == 0 ? near_hash : far_hash;
            Explorer cells(world, level);
            const BlockPos origin{place->origin.x >> level, place->origin.y >> level, place->origin.z >> level};
            for_each_block_of({offset(origin, {-20, -2, -1}), offset(origin, {20, 64 >> level, 1})},
                              [&](BlockPos pos) { hash = hash_bytes(bytes_of(cells.at(pos).text), hash); });
        }
    }
    EXPECT_EQ(near_hash, 0x122c4d49ba73c36aU);
    EXPECT_EQ(far_hash, 0x278abb0af8ae64dcU);
}

TEST(Places, FlatAndVoidWorldsAndThoseOfTheFirstReleaseHaveNone) {
    EXPECT_TRUE(generator_of(terrain_of_first_release(), 1)->places().kinds().empty());
    for (const TerrainType type : {TerrainType::flat, TerrainType::empty}) {
        const GeneratorPtr world = *load_generator(1, type);
        EXPECT_FALSE(world->places().has("beacon"));
        EXPECT_EQ(world->places().nearest("beacon", {}, 5000, {}), nullptr);
    }
}

} // namespace
} // namespace farvox::server
