// Blocks with a glTF model, sounds and particles, and the sizes of their textures.

#include "server/media/block_mesh.hpp"
#include "tests/unit/server/media/farm_content.hpp"

#include <glm/geometric.hpp>

#include <stb_image_write.h>

namespace farvox::server {
namespace {

using BlockMedia = FarmContent;

glm::vec3 middle_of(const ModelQuad& quad) {
    glm::vec3 sum(0);
    for (const ModelPoint& corner : quad.corners) {
        sum += glm::vec3(corner[0], corner[1], corner[2]);
    }
    return sum / 4.0F / 16.0F;
}

std::string png_of(int width, int height) {
    std::string file;
    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<char*>(bytes), size);
    };
    stbi_write_png_to_func(append, &file, width, height, 4, Image::filled(width, height).pixels.data(), 0);
    return file;
}

TEST_F(BlockMedia, AGlbFileBecomesQuadsThatWearTheirOwnTexels) {
    const Content content = *load();
    const BlockState& fire = (*content.blocks)[*content.blocks->parse("farm:campfire")];
    ASSERT_EQ(fire.model->size(), 4 * 6 + 2 * 2U);
    EXPECT_EQ(std::pair(fire.shape, fire.look), std::pair(Shape::model, Look::cutout));
    EXPECT_EQ(*fire.effects, (BlockEffects{"farm:crackle", "farm:crackle", "", "farm:smoke"}));
    EXPECT_GT(fire.colour.r, fire.colour.b + 40);

    const auto end_of_log = std::ranges::find(*fire.model, glm::vec3(4, 1.5, 15), middle_of);
    ASSERT_NE(end_of_log, fire.model->end());
    const auto point = [&](size_t n) {
        return glm::vec3(end_of_log->corners[n][0], end_of_log->corners[n][1], end_of_log->corners[n][2]);
    };
    EXPECT_GT(glm::cross(point(1) - point(0), point(2) - point(0)).z, 0) << "it faces out of the log";
    const Image tile =
        *decode_pixels(*find_asset(content.assets, AssetKind::texture, fire.texture(end_of_log->texture))->bytes);
    for (const ModelUv& uv : end_of_log->uvs) {
        EXPECT_THAT(tile.at(uv[0] / 8, uv[1] / 8), testing::AnyOf(Rgba{0xc8, 0xa0, 0x64}, Rgba{0xb0, 0x88, 0x50}));
    }
}

TEST_F(BlockMedia, AModelIsFittedToItsCellFromAnyUsualOriginOrRefused) {
    GltfScene scene = *read_gltf(files.at("models/campfire.glb"), {});
    for (const glm::vec3 moved : {glm::vec3(0), glm::vec3(0.5F, 0, 0.5F), glm::vec3(0, -0.5F, 0)}) {
        scene.nodes[0].translation = moved;
        EXPECT_EQ(make_block_mesh(scene)->bounds, (Box{{1, 0, 1}, {15, 13, 15}}));
    }
    replace("blocks.toml", "model = \"campfire\"", "model = 'hen'");
    EXPECT_THAT(mistake(), AllOf(HasSubstr("blocks.toml:3"), HasSubstr("from -4.5 0 -9 to 4.5 18 9 sixteenths")));
    replace("blocks.toml", "'hen'", "'../../hen'");
    EXPECT_THAT(mistake(), HasSubstr("this mod has no models/../../hen.gltf"));
}

TEST_F(BlockMedia, AMisspeltSoundOrParticleIsNamed) {
    replace("blocks.toml", "\"smoke\"", "'smok'");
    EXPECT_THAT(mistake(), AllOf(HasSubstr("blocks.toml:7"), HasSubstr("did you mean 'smoke'?")));
    replace("blocks.toml", "'smok'", "''");
    replace("blocks.toml", "dig = \"crackle\"", "dig = 'splash'");
    EXPECT_EQ(mistake(), "none") << "a sound that is built in";
}

TEST_F(BlockMedia, ATextureHasASizeThatIsShownAsItIsOrAMessage) {
    files["blocks.toml"] = "[[block]]\nname = 'hay'";
    files["textures/poster.png"] = png_of(100, 60);
    for (const int side : {8, 16, 32}) {
        files["textures/hay.png"] = png_of(side, side);
        EXPECT_EQ(mistake(), "none");
    }
    for (const auto& [width, height] : {std::pair{64, 64}, {16, 32}, {24, 24}}) {
        files["textures/hay.png"] = png_of(width, height);
        EXPECT_THAT(mistake(), AllOf(HasSubstr("blocks.toml:2"), HasSubstr(fmt::format("is {}x{}", width, height)),
                                     HasSubstr("16x16 or 32x32")));
    }
    files["textures/base/stone.png"] = png_of(64, 64);
    EXPECT_THAT(mistake(), HasSubstr("textures/base/stone.png"));
}

} // namespace
} // namespace farvox::server
