// What the mesher looks up: the faces of models, what they cover, and the blends of biomes.
#include "client/mesh/mesh_tables.hpp"
#include "tests/unit/client/test_world.hpp"

#include <gtest/gtest.h>

namespace farvox::client::testing_world {
namespace {

TEST(SideMasks, ASlopesGableIsHiddenByItsLikeAndNotByItsMirrorImage) {
    const auto gable = [](uint16_t high_z) {
        return SideMask({.corners = {{{0, 0, 0}, {0, 0, 256}, {0, 256, high_z}, {0, 256, high_z}}}}, Face::west);
    };
    EXPECT_TRUE(gable(0).contains(gable(0)));
    EXPECT_FALSE(gable(0).contains(gable(256)));
    EXPECT_EQ(gable(0).whole_quarters(), 0b0001U);
    EXPECT_EQ(SideMask(quad_of_box({0, 0, 0}, {256, 128, 256}, Face::west), Face::west).whole_quarters(), 0b0011U);
}

TEST(ModelFaces, AreWoundCounterClockwiseAroundTheirNormals) {
    for (const uint32_t place : tables()->model_table().model_of(slab)) {
        const ModelFace& face = tables()->model_faces()[place];
        const glm::vec3 u = face.corners[1] - face.corners[0];
        const glm::vec3 v = face.corners[2] - face.corners[0];
        const glm::vec3 cross{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
        EXPECT_GT(cross[axis_of(face.face)] * face.normal[axis_of(face.face)], 0) << name_of(face.face);
        EXPECT_EQ(face.on_border, face.face != Face::up);
    }
}

TEST(Tints, BlendSteadilyAcrossTheBorderOfTwoColumns) {
    World world;
    world.set_biomes([](int x, int) { return x < 31 ? 1 : 0; });
    const TintMap map = tables()->tint_table().blend(world.around_origin().records(), 0);

    const auto red_at = [&](int x) { return int{tables()->tints()[map[x]].grass.r}; };
    EXPECT_EQ(red_at(26), 0);
    for (int x = 27; x < chunk_size; ++x) {
        EXPECT_NEAR(red_at(x), 240.0 * (x - 26) / 9, 16);
    }
}

TEST(Tints, FitAQuadWithTheMostBiomesThatAWorldCanHave) {
    for (const size_t count : {size_t{1}, size_t{40}, limits::biomes}) {
        const TintTable table{std::vector<Biome>(count)};
        EXPECT_LE(table.colours().size(), limits::tints);

        World world;
        world.set_biomes([&](int x, int z) {
            return count - 1 - static_cast<size_t>(x / 5 + z / 7 + 64) % std::min<size_t>(count, 3);
        });
        EXPECT_LT(std::ranges::max(table.blend(world.around_origin().records(), 0)), table.colours().size());
    }
}

} // namespace
} // namespace farvox::client::testing_world
