#include "client/mesh/light_flood.hpp"
#include "client/mesh/mesher.hpp"
#include "common/voxel/slab_writer.hpp"
#include "tests/allocations/allocation_count.hpp"
#include "tests/unit/client/mesh/per_block_mesher.hpp"
#include "tests/unit/client/test_world.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace farvox::client::testing_world {
namespace {

World random_world(Dice& dice) {
    World world(1, dice.between(-1, 0));
    if (dice.one_in(2)) {
        world.fill({-8, 0, -8}, {40, dice.between(0, 40), 40}, static_cast<StateId>(dice.between(stone, water)));
    }
    world.scatter(dice, dice.between(5, 150), {-12, -12, -12}, {34, 34, 34});

    const int kinds = dice.one_in(3) ? first_paint + paint_count : first_paint;
    const BlockPos corner{32, dice.one_in(2) ? 2 : 32, 32};
    for (int specks = dice.one_in(2) ? 3000 : 0; specks > 0; --specks) {
        world.set(dice.within({-1, -1, -1}, corner), static_cast<StateId>(dice.between(air, kinds - 1)));
    }
    for (int specks = dice.one_in(2) ? 400 : 0; specks > 0; --specks) {
        world.set(dice.within({-1, -1, -1}, corner), dice.one_in(2) ? lattice : red_glass);
    }
    world.commit();

    const int border = dice.between(-20, 60);
    world.set_biomes([&](int x, int z) { return x + z / 2 < border ? 0 : z < 20 ? 1 : 2; });
    std::erase_if(world.columns, [&](const auto& entry) { return entry.first != ColumnKey{} && dice.one_in(8); });
    return world;
}

class Meshing : public testing::Test {
protected:
    const ChunkMesh& mesh(World& world, const MeshOptions& options = {}) {
        world.commit();
        mesher_->mesh(Neighbourhood(world.around_origin(), 0, *tables()), options, mesh_);
        return mesh_;
    }

    std::unique_ptr<Mesher> mesher_ = std::make_unique<Mesher>(tables());
    ChunkMesh mesh_;
};

TEST_F(Meshing, GivesTheFacesOfAPerBlockMesher) {
    const auto flood = std::make_unique<LightFlood>();
    const auto light = std::make_unique<LightField>();
    for (uint32_t seed = 0; seed < 45; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const bool lit = seed % 3 != 0;
        World world = random_world(dice);

        const ColumnsAround around = world.around_origin();
        const TintMap tints = lit ? tables()->tint_table().blend(around.records(), 0) : TintMap{};
        flood->light(Neighbourhood(around, 0, *tables()), *tables(), *light);

        const auto found = unit_faces(mesh(world, {.lit = lit, .tints = lit ? &tints : nullptr, .skirts = 0b1111}));
        const PerBlockMesher plain(world, lit ? light.get() : nullptr, tints);
        ASSERT_TRUE(model_quads(mesh_.quads) == plain.model_quads());
        const auto expected = plain.faces();
        for (size_t n = 0; n < std::min(found.size(), expected.size()); ++n) {
            ASSERT_EQ(found[n], expected[n]);
        }
        ASSERT_EQ(found.size(), expected.size());
    }
}

TEST_F(Meshing, GivesTheSameQuadsWithEveryInstructionSetAndAllocatesNothingOnceWarm) {
    for (uint32_t seed = 0; seed < 6; ++seed) {
        Dice dice(seed);
        const World world = random_world(dice);
        const ColumnsAround around = world.around_origin();
        const TintMap tints = tables()->tint_table().blend(around.records(), 0);
        const auto mesh_it = [&] {
            mesher_->mesh(Neighbourhood(around, 0, *tables()), {.tints = &tints, .skirts = 0b1111}, mesh_);
            mesher_->sight();
        };
        mesh_it();
        const std::vector<Quad> expected = mesh_.quads;

        for (int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
            hwy::SetSupportedTargetsForTest(targets);
            mesher_ = std::make_unique<Mesher>(tables());
            mesh_it();
            const uint64_t before = allocations_so_far();
            mesh_it();
            EXPECT_EQ(allocations_so_far(), before);
            hwy::SetSupportedTargetsForTest(0);
            EXPECT_TRUE(mesh_.quads == expected) << "seed " << seed << ", " << hwy::TargetName(targets & -targets);
        }
    }
}

// Each corner takes the nearest corner of the cell's side, so a slab's top is shaded as the floor under it would be.
TEST_F(Meshing, ShadesASlabLikeACube) {
    World world(1, 1);
    world.fill({2, 2, 2}, {12, 4, 12}, air);
    world.set({4, 2, 5}, red_lamp);
    const auto top_at = [&](int y) {
        return *std::ranges::find_if(mesh(world).quads, [&](const Quad& quad) {
            const Face face = quad.is_model() ? tables()->face_of(quad).face : quad.face();
            return face == Face::up && quad.coordinate(0) == 5 && quad.coordinate(1) == y && quad.coordinate(2) == 5;
        });
    };
    const Quad floor = top_at(1);
    world.set({5, 2, 5}, slab);
    const Quad top = top_at(2);

    ASSERT_NE(floor.light(0), floor.light(1));
    ASSERT_NE(floor.occlusion(0), floor.occlusion(1));
    for (int corner = 0; corner < 4; ++corner) {
        const glm::vec3 point = tables()->face_of(top).corners[corner];
        const auto same = static_cast<int>(point.x + 2 * point.z);
        EXPECT_EQ(top.light(corner), floor.light(same));
        EXPECT_EQ(top.occlusion(corner), floor.occlusion(same));
    }
}

TEST_F(Meshing, AModelHidesWhatItCoversOfItsNeighbourAlsoAcrossABorder) {
    const auto has_east_face = [&](int x, StateId own, StateId beside) {
        World world;
        world.set({x, 5, 5}, own);
        world.set({x + 1, 5, 5}, beside);
        return std::ranges::any_of(mesh(world).quads, [&](const Quad& quad) {
            return quad.is_model() && quad.coordinate(0) == x && tables()->face_of(quad).face == Face::east;
        });
    };
    for (const int x : {5, 31}) {
        EXPECT_FALSE(has_east_face(x, slab, slab));
        EXPECT_FALSE(has_east_face(x, slab, stairs));
        EXPECT_TRUE(has_east_face(x, stairs, slab));
        EXPECT_TRUE(has_east_face(x, slab, top_slab));
    }
}

TEST_F(Meshing, WaterGoesOnThroughTheCellOfABlockThatStandsInIt) {
    const auto surface_of = [&](BlockPos pos, StateId state) {
        World world;
        world.fill({28, 4, 4}, {34, 6, 8}, water);
        world.set(pos, state);
        const ChunkMesh& made = mesh(world);
        EXPECT_FALSE(made.layout.needs_sorting);
        int area = 0;
        for (const Quad& quad : made.range(QuadRange::translucent)) {
            EXPECT_EQ(quad.state(), water);
            area += quad.width() * quad.height();
        }
        return area;
    };
    for (const BlockPos pos : {BlockPos{30, 5, 6}, BlockPos{30, 6, 6}, BlockPos{31, 6, 4}, BlockPos{32, 5, 6}}) {
        EXPECT_EQ(surface_of(pos, wet_fern), surface_of(pos, water));
        EXPECT_GT(surface_of(pos, fern), surface_of(pos, water));
    }
}

TEST_F(Meshing, LeavesEveryFaceUnderARoofOfSlabsDark) {
    for (const StateId roof : {slab, top_slab}) {
        World world(1, 1);
        world.fill({2, 2, 2}, {12, 31, 12}, air);
        world.fill({2, 5, 2}, {12, 5, 12}, roof);
        int faces = 0;
        for (const Quad& quad : mesh(world).quads) {
            if (quad.is_model() ? tables()->face_of(quad).face == Face::down : quad.coordinate(1) < 5) {
                ASSERT_EQ(quad.lights, 0U);
                ++faces;
            }
        }
        EXPECT_GT(faces, 121);
    }
}

TEST_F(Meshing, MergesAPlainIntoOneQuadAcrossItsBorders) {
    World world;
    world.fill({-32, -32, -32}, {63, 9, 63}, grass);
    ASSERT_EQ(mesh(world).quads.size(), 1U);
    EXPECT_EQ(mesh_.quads[0].width() * mesh_.quads[0].height(), chunk_area);
    EXPECT_EQ(mesh_.quads[0].light(3), full_sky_light);
}

TEST_F(Meshing, MergesEachSideOfABoxAndBoundsItTightly) {
    World world;
    world.fill({3, 4, 5}, {20, 9, 31}, stone);
    mesh(world, {.lit = false});
    for (int face = 0; face < face_count; ++face) {
        EXPECT_EQ(mesh_.layout.count(QuadRange::opaque + face), 1U);
    }
    EXPECT_EQ(mesh_.quads.size(), 6U);
    EXPECT_EQ(mesh_.layout.bounds.low, (std::array<uint8_t, 3>{3, 4, 5}));
    EXPECT_EQ(mesh_.layout.bounds.high, (std::array<uint8_t, 3>{21, 10, 32}));
}

TEST_F(Meshing, SurvivesTheMostFacesThatAChunkCanHave) {
    World world;
    for (int index = 0; index < chunk_volume; ++index) {
        const LocalPos cell = LocalPos::from_index(index);
        world.set({cell.x, cell.y, cell.z}, (cell.x + cell.y + cell.z) % 2 == 0 ? glass : water);
    }
    EXPECT_EQ(mesh(world).quads.size(), size_t{chunk_volume} * face_count);
}

TEST_F(Meshing, ClosesTheSideOfABuriedChunkThatMeetsAir) {
    World world(1, 2);
    world.fill({32, 4, 4}, {33, 5, 5}, air);
    ASSERT_EQ(unit_faces(mesh(world)).size(), 4U);
    EXPECT_EQ(mesh_.quads[0].state(), stone);
    EXPECT_EQ(mesh_.quads[0].face(), Face::east);
}

TEST_F(Meshing, LightsSkirtsUnderTheSeaLikeItsBed) {
    const World world(1, 1);
    mesher_->mesh(Neighbourhood(world.around_origin(), -1, *tables()), {.skirts = 0b0010}, mesh_);
    ASSERT_EQ(mesh_.quads.size(), 1U);
    EXPECT_EQ(mesh_.range(QuadRange::skirt + 1)[0].light(2), shade_light);
}

// No builder makes such a chunk, but a server may send one.
TEST_F(Meshing, IgnoresStatesOfThePaletteThatNoCellHolds) {
    const std::array<StateId, 4> palette{air, leaves, glass, fern};
    SlabWriter writer(palette);
    for (int y = 0; y < chunk_size; ++y) {
        writer.add(Slice(0));
    }

    World world;
    Column column = *world.columns[{}];
    column.put(0, share(writer.finish()));
    world.columns[{}] = share(std::move(column));
    EXPECT_TRUE(mesh(world).quads.empty());
}

TEST_F(Meshing, GivesModelsTheirOwnRangesAndHidesTheirCoveredFaces) {
    World world;
    world.fill({0, 0, 0}, {9, 0, 9}, stone);
    world.set({1, 1, 1}, slab);
    world.set({3, 1, 3}, fern);
    world.set({5, 1, 5}, torch);
    world.fill({7, 1, 7}, {8, 1, 7}, stream);
    mesh(world);
    EXPECT_EQ(mesh_.layout.count(QuadRange::models), 10U);
    EXPECT_EQ(mesh_.layout.count(QuadRange::plants), 4U);
    EXPECT_EQ(mesh_.layout.count(QuadRange::translucent), 8U);
    EXPECT_EQ(mesh_.range(QuadRange::models).back().light(0) >> 4, 14 | 11 << 4 | 6 << 8) << "the torch's own light";
}

TEST_F(Meshing, MergesOpenWaterButLeavesPanesToBeSorted) {
    World world;
    world.fill({-32, -32, -32}, {63, 3, 63}, water);
    EXPECT_EQ(mesh(world).layout.count(QuadRange::translucent), 1U);
    EXPECT_FALSE(mesh_.layout.needs_sorting);

    world.fill({4, 8, 4}, {5, 8, 4}, glass);
    EXPECT_EQ(mesh(world).layout.count(QuadRange::translucent), chunk_area + 10U);
    EXPECT_TRUE(mesh_.layout.needs_sorting);
}

TEST_F(Meshing, SortsTranslucentFacesBackToFrontFromEitherSide) {
    World world;
    for (int x = 4; x < 12; ++x) {
        world.set({x, 4, 4}, x % 3 == 0 ? glass : water);
    }
    std::vector<Quad> quads = mesh(world).quads;
    std::erase_if(quads, [](const Quad& quad) { return axis_of(quad.face()) != 0; });
    const auto plane = [](const Quad& quad) { return quad.coordinate(0) + (quad.face() == Face::east ? 1 : 0); };

    sort_back_to_front(quads, {100, 4.5, 4.5});
    EXPECT_TRUE(std::ranges::is_sorted(quads, std::less(), plane));
    sort_back_to_front(quads, {0.5, 9, -3});
    EXPECT_TRUE(std::ranges::is_sorted(quads, std::greater(), plane));
}

TEST_F(Meshing, FindsWhichFacesATunnelJoins) {
    World world(1, 1);
    world.fill({0, 4, 4}, {20, 4, 4}, air);
    world.fill({20, 4, 4}, {20, 31, 4}, glass);
    world.fill({9, 20, 9}, {9, 20, 31}, air);
    mesh(world);

    const ChunkSight sight = mesher_->sight();
    EXPECT_EQ(sight.passages[static_cast<size_t>(Face::west)], face_bit(Face::west) | face_bit(Face::up));
    EXPECT_EQ(sight.passages[static_cast<size_t>(Face::south)], face_bit(Face::south));
    EXPECT_EQ(sight.passages[static_cast<size_t>(Face::east)], 0);
    EXPECT_EQ(sight.solid_layers[0], ~(1U << 4U));
    EXPECT_EQ(sight.solid_layers[tile_count - 1], whole_row);
}

} // namespace
} // namespace farvox::client::testing_world
