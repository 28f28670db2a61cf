#include "client/play/camera_rig.hpp"
#include "common/sim/blocks/placement.hpp"
#include "server/content/blocks.hpp"

#include <gtest/gtest.h>

#include <map>

namespace farvox::client {

using namespace server;

namespace {

class Aiming : public testing::Test, public BlockSource {
public:
    std::optional<StateId> block(BlockPos pos) const override { return cells.contains(pos) ? cells.at(pos) : air; }
    const BlockRegistry& registry() const override { return *blocks; }

protected:
    StateId state(std::string_view name) const { return *blocks->parse(name); }

    // What a click on the stone at the origin places.
    std::string placed(std::string_view block, Face face, double yaw, double height = 0.25) {
        cells[{}] = state("stone");
        const RayHit hit{.state = state("stone"), .face = face, .point = {0.5, height, 0.5}};
        return (*blocks)[plan_placement(*this, hit, state(block), Gaze::from_degrees(yaw, 0)).state].text;
    }

    RegistryPtr blocks = *load_registry();
    std::map<BlockPos, StateId> cells;
};

TEST_F(Aiming, StairsRiseAwayFromThePlayer) {
    EXPECT_EQ(placed("oak_stairs", Face::up, -20), "oak_stairs[facing=north,half=bottom]");
    EXPECT_EQ(placed("oak_stairs", Face::up, 60), "oak_stairs[facing=east,half=bottom]");
    EXPECT_EQ(placed("oak_stairs", Face::down, 200), "oak_stairs[facing=south,half=top]");
}

TEST_F(Aiming, ASlabTakesTheHalfThatWasClicked) {
    EXPECT_EQ(placed("oak_slab", Face::south, 0, 0.25), "oak_slab[half=bottom]");
    EXPECT_EQ(placed("oak_slab", Face::south, 0, 0.75), "oak_slab[half=top]");
    EXPECT_EQ(placed("oak_slab", Face::up, 0, 1), "oak_slab[half=bottom]");
}

TEST_F(Aiming, LogsAndSignsPointOutOfTheClickedFace) {
    EXPECT_EQ(placed("oak_log", Face::west, 90), "oak_log[axis=x]");
    EXPECT_EQ(placed("oak_log", Face::up, 90), "oak_log[axis=y]");
    EXPECT_TRUE(placed("sign", Face::west, 30).starts_with("sign[facing=west"));
    EXPECT_EQ(placed("ladder", Face::west, 30), "ladder[facing=west]");
    EXPECT_EQ(placed("sign", Face::up, 0), "sign[facing=south]");
}

TEST_F(Aiming, ABlockGoesBesideStoneButInPlaceOfGrass) {
    RayHit hit{.block = {4, 5, 6}, .state = state("stone"), .face = Face::east};
    EXPECT_EQ(plan_placement(*this, hit, state("brick"), {}).pos, (BlockPos{5, 5, 6}));
    hit.state = state("tall_grass");
    EXPECT_EQ(plan_placement(*this, hit, state("brick"), {}).pos, (BlockPos{4, 5, 6}));
}

TEST_F(Aiming, TheOutsideCameraStopsAtAWallButNotAtAPlant) {
    const Camera eyes{.position = {0.5, 0.5, 0.5}};
    cells[{0, 0, 2}] = state("tall_grass");
    EXPECT_GT(camera_at(Perspective::behind, eyes, *this).position.z, 4);
    cells[{0, 0, 2}] = state("stone");
    EXPECT_NEAR(camera_at(Perspective::behind, eyes, *this).position.z, 1.85, 0.1);
    EXPECT_LT(camera_at(Perspective::in_front, eyes, *this).position.z, -3);
}

TEST_F(Aiming, TheCameraKnowsTheLiquidItIsInAndItsSurface) {
    cells = {{{0, 0, 0}, state("water")}, {{0, 1, 0}, state("water")}, {{5, 0, 0}, state("lava")}};
    EXPECT_EQ(immersion_at({0.5, 0.5, 0.5}, *this).medium, Medium::water);
    EXPECT_EQ(immersion_at({0.5, 0.5, 0.5}, *this).surface_y, 2);
    EXPECT_EQ(immersion_at({0.5, 2.1, 0.5}, *this).medium, Medium::open_air);
    EXPECT_EQ(immersion_at({5.5, 0.5, 0.5}, *this).medium, Medium::lava);
}

} // namespace
} // namespace farvox::client
