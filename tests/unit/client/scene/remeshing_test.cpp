#include "client/scene/limits.hpp"
#include "tests/unit/client/scene/stage.hpp"
#include "tests/unit/client/test_world.hpp"

namespace farvox::client::testing_world {
namespace {

// It wants exactly the 3 by 3 columns around the origin's.
constexpr View small_view{.centre = {16, 8, 16}, .settings = {.distance = 24, .detail = 64}};

std::vector<ColumnChange> arrivals(const World& world) {
    std::vector<ColumnChange> changes;
    for (const auto& [key, column] : world.columns) {
        changes.push_back({key, column});
    }
    return changes;
}

World meadow(int radius = 1) {
    World world(radius, 0);
    world.fill({-radius * 32, 0, -radius * 32}, {radius * 32 + 31, 3, radius * 32 + 31}, grass);
    world.commit();
    return world;
}

std::vector<ColumnChange> edit(World& world, BlockPos pos, StateId state, bool own) {
    world.set(pos, state);
    std::vector<ColumnChange> changes = world.commit();
    changes[0].own_edit = own;
    return changes;
}

bool uploads(const Stage& stage, ChunkKey key) {
    return std::ranges::count(stage.frame->uploads, key, &MeshUpload::key) != 0;
}

void expect_as_if_meshed_afresh(Stage& stage, const World& world) {
    stage.rest();
    Stage fresh(tables(), small_view);
    fresh.apply(arrivals(world));
    fresh.rest();

    const auto found = stage.quads();
    const auto expected = fresh.quads();
    EXPECT_EQ(found.size(), expected.size());
    for (const auto& [key, quads] : expected) {
        EXPECT_TRUE(found.contains(key) && found.at(key) == quads) << "chunk " << key.x << "," << key.y << "," << key.z;
    }
}

// A roof high above, a shaft, a lamp, or the lid of the sea: each reaches further than its own chunk.
void edit_at_random(World& world, Dice& dice) {
    const BlockPos pos = dice.within({-20, -40, -20}, {50, 70, 50});
    const int kind = dice.between(0, 4);
    if (kind == 0) {
        world.fill({pos.x, 100, pos.z}, {pos.x + 6, 100, pos.z + 6}, dice.one_in(3) ? air : StateId{stone});
    } else if (kind == 1) {
        world.fill({pos.x, -50, pos.z}, {pos.x, 100, pos.z}, air);
    } else if (kind == 2) {
        world.fill({pos.x, 0, pos.z}, {pos.x + 9, 0, pos.z + 9}, dirt);
    } else {
        world.set(pos, static_cast<StateId>(kind == 3 ? dice.between(red_lamp, torch) : dice.between(air, fern)));
    }
}

TEST(Remeshing, EndsWithTheLightAndFacesOfAFullRecomputationInAnyOrder) {
    for (uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        World world(1, -2);
        world.fill({-32, -64, -32}, {10, -1, 20}, water);
        world.scatter(dice, 60, {-32, -40, -32}, {50, 30, 50});
        world.commit();

        Stage stage(tables(), small_view);
        std::vector<ColumnChange> changes = arrivals(world);
        dice.shuffle(changes);
        for (const ColumnChange& change : changes) {
            stage.scene.apply(change);
            stage.step(dice.between(0, 3));
        }

        for (int edits = 1; edits <= 24; ++edits) {
            edit_at_random(world, dice);
            for (ColumnChange& change : world.commit()) {
                change.own_edit = dice.one_in(2);
                change.edited.resize(dice.one_in(6) ? 0 : change.edited.size());
                stage.scene.apply(change);
            }
            stage.step(dice.between(0, 6));
            if (edits % 3 == 0) {
                expect_as_if_meshed_afresh(stage, world);
            }
        }
    }
}

TEST(Remeshing, FollowsBuriedChunksAsTheyComeAndGo) {
    World world = meadow();
    const World without = world;
    Stage stage(tables(), small_view);
    stage.apply(arrivals(world));
    stage.rest();

    world.fill({0, -128, 0}, {31, -97, 31}, air);
    world.commit();
    stage.apply({{{}, world.columns[{}]}});
    expect_as_if_meshed_afresh(stage, world);
    EXPECT_TRUE(stage.quads().contains({0, 1, -4, 0})) << "the cavern's wall is in the buried chunk beside it";

    stage.apply({{{}, without.columns.at({})}});
    expect_as_if_meshed_afresh(stage, without);
}

TEST(Remeshing, TouchesOnlyTheChunksThatAnEditCanReach) {
    World world = meadow();
    Stage stage(tables(), small_view);
    stage.apply(arrivals(world));
    stage.rest();

    const auto columns_meshed_for = [&](BlockPos pos, StateId state) {
        const uint64_t before = stage.scene.stats().columns_meshed;
        stage.apply(edit(world, pos, state, false));
        expect_as_if_meshed_afresh(stage, world);
        return stage.scene.stats().columns_meshed - before;
    };
    EXPECT_EQ(columns_meshed_for({16, 4, 16}, red_lamp), 1U);
    EXPECT_EQ(columns_meshed_for({24, 4, 23}, torch), 3U) << "light does not go diagonally";
    EXPECT_EQ(columns_meshed_for({25, 4, 24}, blue_lamp), 4U);
    EXPECT_EQ(columns_meshed_for({29, 3, 29}, dirt), 1U) << "it was grass, which stops light too";
}

TEST(Remeshing, ShowsBothSidesOfAnEditAtABorderInOneFrame) {
    World world = meadow();
    Stage stage(tables(), small_view);
    stage.apply(arrivals(world));
    stage.rest();

    stage.apply(edit(world, {31, 3, 16}, air, false));
    stage.step(0);
    stage.step(1);
    EXPECT_TRUE(stage.frame->uploads.empty());
    stage.step(1);
    EXPECT_TRUE(uploads(stage, {0, 0, 0, 0}) && uploads(stage, {0, 1, 0, 0}));
}

TEST(Remeshing, ShowsAnOwnEditInTheFrameOfTheClickWithNoWorker) {
    World world = meadow();
    Stage stage(tables(), small_view);
    stage.apply(arrivals(world));
    stage.rest();

    stage.apply(edit(world, {31, 3, 28}, air, true));
    stage.step(0);
    EXPECT_TRUE(uploads(stage, {0, 0, 0, 0}) && uploads(stage, {0, 1, 0, 0}));
    EXPECT_FALSE(uploads(stage, {0, 0, 0, 1})) << "only its light changes, and the stage has no budget for that";

    stage.scene.set_settings({.edit_budget = std::chrono::minutes(1)});
    stage.apply(edit(world, {30, 4, 28}, red_lamp, true));
    stage.step(0);
    EXPECT_TRUE(uploads(stage, {0, 0, 0, 1}) && uploads(stage, {0, 1, 0, 1}));
    expect_as_if_meshed_afresh(stage, world);
}

TEST(Remeshing, PutsAnOwnEditBeforeEverythingElse) {
    World world = meadow(3);
    Stage stage(tables(), small_view);
    stage.apply(arrivals(world));
    stage.step(0);

    stage.apply(edit(world, {112, 20, 112}, glass, true));
    stage.step(0);
    stage.step(1);
    EXPECT_TRUE(uploads(stage, {0, 3, 0, 3}));
}

TEST(Remeshing, KeepsShowingAChunkThatChangesFasterThanItIsMeshed) {
    World world = meadow();
    Stage stage(tables(), small_view);
    stage.apply(arrivals(world));
    stage.rest();

    int shown = 0;
    for (int frames = 0; frames < 30; ++frames) {
        stage.apply(edit(world, {16, 20, 16}, frames % 2 == 0 ? glass : fern, false));
        stage.step(frames % 3 == 2 ? 1 : 0);
        shown += uploads(stage, {}) ? 1 : 0;
    }
    EXPECT_EQ(shown, 10);
}

TEST(Remeshing, WaitsForNeighboursThatAreOnTheirWay) {
    const View view{.centre = {16, 8, 16}, .settings = {.distance = 100, .detail = 128}};
    World world = meadow(4);
    std::erase_if(world.columns, [&](const auto& entry) { return !view.wants(entry.first); });

    Stage stage(tables(), view);
    for (const ColumnChange& change : arrivals(world)) {
        stage.scene.apply(change);
        stage.step();
    }
    stage.rest();
    EXPECT_TRUE(stage.scene.progress().settled);

    // Only the ground does not wait.
    EXPECT_LE(stage.scene.stats().columns_meshed, world.columns.size() + 4);
}

TEST(Remeshing, DropsTheJobsOfUnloadedColumns) {
    const World world = meadow();
    Stage stage(tables(), small_view);
    stage.apply(arrivals(world));
    stage.step(0);
    EXPECT_EQ(stage.scene.stats().meshing, 9U);

    for (const auto& [key, column] : world.columns) {
        stage.scene.apply({key});
    }
    stage.step(0);
    stage.rest();
    EXPECT_EQ(stage.scene.stats().columns_meshed, 0U);
    EXPECT_TRUE(stage.gpu.empty());
}

TEST(Remeshing, SpreadsUploadsOverFrames) {
    World world(1, 0);
    for (int n = 0; n < 9 * chunk_volume; n += 2) {
        const BlockPos pos{n % 96 - 32, n / (96 * 96), n / 96 % 96 - 32};
        world.set({pos.x + ((pos.y + pos.z) & 1), pos.y, pos.z}, stone);
    }
    world.commit();

    Stage stage(tables(), small_view);
    stage.apply(arrivals(world));
    stage.step();
    stage.step();
    EXPECT_EQ(stage.scene.stats().columns_meshed, 2U) << "each is three quarters of a frame's budget";
    EXPECT_EQ(stage.scene.stats().awaiting_upload, 7U);
}

// A server can send any number of chunks that have a face on every side of every cell, for a few bytes each.
TEST(Remeshing, BoundsTheQuadsThatWaitForTheirUpload) {
    World world(1, 0);
    for (int n = 0; n < chunk_volume; ++n) {
        const LocalPos cell = LocalPos::from_index(n);
        world.set({cell.x, cell.y, cell.z}, (cell.x + cell.y + cell.z) % 2 == 0 ? StateId{stone} : air);
    }
    world.commit();
    const ChunkPtr checkerboard = world.columns[{}]->find(0);
    for (auto& [key, column] : world.columns) {
        Column tower = *column;
        for (int y = 0; y < 40; ++y) {
            tower.put(y, checkerboard);
        }
        column = share(std::move(tower));
    }

    const std::unique_ptr<Executor> executor = make_inline_executor();
    Scene scene(tables(), *executor);
    for (const ColumnChange& change : arrivals(world)) {
        scene.apply(change);
    }
    scene.update({.view = small_view}, {});
    scene.update({.view = small_view}, {});
    EXPECT_EQ(scene.stats().columns_meshed, 1U);
    EXPECT_LT(scene.stats().mesh_bytes, limits::column_mesh_bytes + 2 * limits::mib);
    EXPECT_EQ(scene.stats().awaiting_upload + 1, limits::waiting_mesh_bytes / limits::column_mesh_bytes);
}

TEST(LightAtAPoint, FollowsEdits) {
    World world = meadow();
    Stage stage(tables(), small_view);
    stage.apply(arrivals(world));
    stage.apply(edit(world, {30, 1, 5}, air, false));
    stage.step();
    EXPECT_EQ(stage.scene.light_at({30, 1, 5}), 0);
    EXPECT_EQ(stage.scene.light_at({30, 4, 5}), full_sky_light);

    stage.apply(edit(world, {33, 4, 5}, red_lamp, false));
    stage.step();
    EXPECT_EQ(stage.scene.light_at({30, 4, 5}), full_sky_light | 12 << 4);
    EXPECT_EQ(stage.scene.light_at({5000, 0, 0}), full_sky_light);
}

} // namespace
} // namespace farvox::client::testing_world
