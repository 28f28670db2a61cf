// Previews, guide lines and the highlight appear where they should, and know what stands in front of them.
#include "client/mesh/mesh_tables.hpp"
#include "tests/unit/client/render/diorama.hpp"

#include <gtest/gtest.h>

namespace farvox::client {
namespace {

class Aids : public testing::Test {
protected:
    Aids() {
        diorama.fill({1, 0, -2}, {2, 2, -2}, "snow");
        studio.open(diorama.world(), small_view);
        studio.look({0.5, 1.2, 1}, 0, -10);
        plain = studio.shoot();
    }

    // One cube, after `padding` faces that lie far below it.
    PreviewMeshPtr cube_of(std::string_view block, size_t padding = 0) const {
        const ModelTable models(*diorama.world().registry);
        PreviewMesh mesh{.size = {1, 1, 1}};
        mesh.faces.assign(padding, {{0, -500, 0}, diorama.state(block), models.whole_cell()[0]});
        for (const uint32_t face : models.whole_cell()) {
            mesh.faces.push_back({{0, 0, 0}, diorama.state(block), face});
        }
        return std::make_shared<const PreviewMesh>(std::move(mesh));
    }

    glm::vec3 change_at(glm::dvec3 point) {
        return mean_colour(studio.shoot(), studio.pixel_of(point)) - mean_colour(plain, studio.pixel_of(point));
    }

    Diorama diorama;
    Studio studio;
    BuildingAids& aids = studio.input().aids;
    Image plain;
    const std::array<BlockPos, 2> corners{{{-1, 0, -3}, {2, 0, -4}}}; // in the open, and behind the wall
};

TEST_F(Aids, APreviewIsTranslucentAndShowsBehindAWallOnlyIfAsked) {
    aids.preview = {.mesh = cube_of("brick"), .corners = corners, .opacity = 1};
    const glm::vec3 opaque = change_at({-0.5, 0.5, -2});
    EXPECT_LT(opaque.b, -60);
    EXPECT_EQ(change_at({2.5, 0.5, -3}), glm::vec3(0));

    aids.preview.opacity = aids.preview.hidden_opacity = 0.5F;
    EXPECT_NEAR(change_at({-0.5, 0.5, -2}).b, opaque.b / 2, 3);
    EXPECT_LT(change_at({2.5, 0.5, -3}).b, -10);
}

TEST_F(Aids, ARefusedPreviewIsRed) {
    aids.preview = {.mesh = cube_of("stone"), .corners = corners, .opacity = 1, .is_refused = true};
    const glm::vec3 colour = mean_colour(studio.shoot(), studio.pixel_of({-0.5, 0.5, -2}));
    EXPECT_GT(colour.r, 3 * colour.g);
}

TEST_F(Aids, ALargePreviewIsSpreadOverFrames) {
    aids.preview = {.mesh = cube_of("brick", 20'000), .corners = corners, .opacity = 1};
    int frames = 1;
    while (frames < 20 && differing_pixels(plain, studio.step(0, {})) == 0) {
        ++frames;
    }
    EXPECT_GT(frames, 1);
    EXPECT_LT(frames, 20);
}

TEST_F(Aids, AHighlightTintsOnlyTheGroundWithinIt) {
    for (const bool is_round : {false, true}) {
        aids.highlight = {{-3, -1, -5}, {0, 0, -2}, {255, 0, 0}, is_round};
        aids.highlight->high.y += is_round ? 1 : 0;
        EXPECT_LT(change_at({-1.5, 0, -3.5}).g, -15);
        EXPECT_EQ(change_at({0.5, 0, -1}), glm::vec3(0));
    }
}

TEST_F(Aids, AGuideLineThatPassesTheCameraIsFaintBehindAWall) {
    const std::array lines{GuideLine{{-1, 0.5, 9}, {-1, 0.5, -9}, {255, 0, 0}},
                           GuideLine{{-4, 0.5, -3}, {4, 0.5, -3}, {255, 0, 0}}};
    aids.lines = lines;
    EXPECT_LT(change_at({-1, 0.5, -1.5}).g, -50);
    EXPECT_LT(change_at({2, 0.5, -3}).g, -5);
    EXPECT_LT(change_at({0, 0.5, -3}).g, 2 * change_at({2, 0.5, -3}).g);
}

} // namespace
} // namespace farvox::client
