// Settings, culling, the quad pool, the debug tools and the UI.
#include "client/render/terrain/quad_pool.hpp"
#include "client/render/ui_pass.hpp"
#include "common/base/files.hpp"
#include "common/base/temporary_folder.hpp"
#include "tests/support/system.hpp"
#include "tests/unit/client/render/diorama.hpp"

#include <gmock/gmock.h>
#include <imgui.h>

#include <cstdlib>
#include <glad/gl.h>
#include <random>

namespace farvox::client {
namespace {

using testing::HasSubstr;

Diorama village() {
    Diorama diorama("grass");
    for (int x = -40; x <= 40; x += 8) {
        for (int z = -40; z <= 40; z += 8) {
            diorama.fill({x + 2, 0, z + 2}, {x + 4, 2, z + 4}, x % 16 == 0 ? "brick" : "oak_leaves");
        }
    }
    return diorama.fill({-2, -2, -5}, {0, -1, -3}, "water").fill({0, 0, -2}, {0, 0, -2}, "red_glass");
}

class Village : public testing::Test {
protected:
    Village() {
        studio.open(village().world(), {.distance = 256, .detail = 64});
        studio.look({0, 5, 0}, 0, -25);
    }

    Studio studio;
    Renderer& renderer = studio.renderer();
    FrameInput& input = studio.input();
};

TEST_F(Village, EveryPresetDrawsOnPlainGl33AndLeavesNothingBehind) {
    EXPECT_THAT(renderer.device(), HasSubstr("OpenGL 3.3"));
    ASSERT_TRUE(renderer.configure(settings_of(Preset::low)));
    const Image low = studio.shoot();
    const size_t low_bytes = renderer.stats().gpu_bytes;

    for (const Preset preset : {Preset::medium, Preset::high, Preset::ultra}) {
        ASSERT_TRUE(renderer.configure(settings_of(preset)));
        const Image picture = studio.shoot();
        EXPECT_GT(differing_pixels(low, picture), 1000);
        EXPECT_NEAR(brightness(picture, {80, 60}, 50), brightness(low, {80, 60}, 50), 25);
        EXPECT_GT(renderer.stats().gpu_bytes, low_bytes);
        for (size_t view = 0; view < target_view_names.size(); ++view) {
            EXPECT_NE(renderer.view_target(static_cast<TargetView>(view)).id, nullptr);
        }
    }
    ASSERT_TRUE(renderer.configure(settings_of(Preset::low)));
    EXPECT_EQ(differing_pixels(low, studio.shoot(), 0), 0);
    EXPECT_EQ(renderer.stats().gpu_bytes, low_bytes);
}

TEST_F(Village, ThePictureKeepsItsPlaceAtAnySizeAndRenderScale) {
    for (const glm::ivec2 size : {glm::ivec2(320, 180), glm::ivec2(151, 233)}) {
        for (const float scale : {0.5F, 1.0F, 2.0F}) {
            GraphicsSettings settings = Studio::plain_settings();
            settings.render_scale = scale;
            ASSERT_TRUE(renderer.configure(settings));
            input.size = size;
            const Image picture = studio.shoot();
            const glm::vec3 roof = mean_colour(picture, studio.pixel_of({3, 3, -13}), 0);
            EXPECT_EQ(glm::ivec2(picture.width, picture.height), size);
            EXPECT_GT(roof.r, roof.g) << size.x << " wide at scale " << scale;
        }
    }
    input.size = {1, 1};
    EXPECT_EQ(studio.shoot_with(&GraphicsSettings::ambient_occlusion).pixels.size(), 1U);
}

TEST_F(Village, BadSettingsAreRefusedByNameAndTheOldOnesStay) {
    EXPECT_THAT(renderer.configure({.render_scale = 0}).error().message, HasSubstr("render scale"));
    EXPECT_THAT(renderer.configure({.render_scale = NAN}).error().message, HasSubstr("render scale"));
    EXPECT_THAT(renderer.configure({.shadow_map_size = 1 << 20}).error().message, HasSubstr("shadow map size"));
    EXPECT_EQ(renderer.settings(), Studio::plain_settings());
}

TEST_F(Village, AShaderWithAMistakeIsNamedAndTheOldOneStays) {
    const Image before = studio.shoot();
    const TemporaryFolder share;
    const Path tone_map = share.file("shaders/lib/output.glsl");
    std::filesystem::copy(shared_path("shaders"), share.file("shaders"), std::filesystem::copy_options::recursive);
    const std::string original = *read_file(tone_map, limits::shader_file_bytes);

    set_variable("FARVOX_SHARE", share.path());
    EXPECT_TRUE(write_file(tone_map, "\n\nnonsense here;\n" + original));
    const Result<> broken = renderer.reload_shaders();
    const Image after_mistake = studio.shoot();
    EXPECT_TRUE(write_file(tone_map, "#define sqrt(x) (1.0 - x)\n" + original));
    const Result<> inverted = renderer.reload_shaders();
    set_variable("FARVOX_SHARE", "");

    ASSERT_FALSE(broken);
    EXPECT_THAT(broken.error().message, HasSubstr("shaders/lib/output.glsl:3"));
    EXPECT_EQ(differing_pixels(before, after_mistake, 0), 0);
    EXPECT_TRUE(inverted);
    EXPECT_GT(differing_pixels(before, studio.shoot()), 1000);
}

TEST_F(Village, OnlyWhatFacesTheCameraInItsFrustumIsDrawnInAFewMultiDraws) {
    studio.shoot();
    const RenderStats ahead = renderer.stats();
    EXPECT_GT(ahead.quads_per_level[0], 100U);
    EXPECT_LT(ahead.quads_per_level[0], studio.scene().stats().levels[0].quads * 2 / 3);
    EXPECT_GT(ahead.quads_per_level[2], 0U);
    EXPECT_LE(ahead.multi_draws, 8U);

    studio.look({0, 50, 0}, 0, 90);
    studio.shoot();
    EXPECT_EQ(renderer.stats().quads_drawn, 0U);
}

TEST_F(Village, AFrozenFrustumShowsWhatItCulled) {
    input.debug.frozen_frustum = input.camera;
    studio.look({0, 60, 60}, 0, -90);
    const Image frozen = studio.shoot();
    input.debug.frozen_frustum.reset();
    EXPECT_GT(differing_pixels(frozen, studio.shoot()), 10000);
}

TEST_F(Village, MeasuringGivesPassTimesAndOverdrawAndWireframeDrawsFewerPixels) {
    input.debug.measure = true;
    studio.look({0, 30, 0}, 0, -90);
    const auto overdraw = [&] {
        for (int frame = 0; frame < 4; ++frame) {
            studio.shoot();
        }
        return renderer.stats().overdraw;
    };
    EXPECT_THAT(overdraw(), testing::AllOf(testing::Ge(1), testing::Lt(1.5)));
    EXPECT_THAT(renderer.stats().passes,
                testing::Contains(testing::Field(&PassTime::name, testing::StrEq("Lighting"))));
    input.debug.wireframe = true;
    EXPECT_LT(overdraw(), 0.8);
}

TEST_F(Village, TheUiShowsAnImageTheRightWayUpAndLeavesTheNextFrameAlone) {
    const Image before = studio.shoot();
    ImGui::CreateContext();
    ImGui::GetIO().DisplaySize = {160, 120};
    ImGui::GetIO().IniFilename = nullptr;
    {
        const std::unique_ptr<UiPass> ui = *UiPass::create();
        const UiTexture flag(Image{1, 2, {{255, 0, 0}, {0, 0, 255}}});
        ui->load_fonts();
        ImGui::NewFrame();
        ImGui::GetForegroundDrawList()->AddImage(flag.id(), {0, 0}, {20, 20});
        ImGui::Render();
        ui->draw(*ImGui::GetDrawData());
    }
    ImGui::DestroyContext();

    const Image with_ui = renderer.read_frame();
    EXPECT_EQ(with_ui.at(10, 5), (Rgba{255, 0, 0}));
    EXPECT_EQ(with_ui.at(10, 15), (Rgba{0, 0, 255}));
    EXPECT_EQ(differing_pixels(before, studio.shoot(), 0), 0);
}

// A driver may still be reading a buffer's storage for the list before.
TEST_F(Village, EachOfTheUisDrawListsGetsStorageOfItsOwnAndIsClipped) {
    const Image before = studio.shoot();
    ImGui::CreateContext();
    ImGui::GetIO().DisplaySize = {160, 120};
    ImGui::GetIO().IniFilename = nullptr;
    static const PFNGLBUFFERDATAPROC buffer_data = glad_glBufferData;
    static int fresh_stores = 0;
    {
        const std::unique_ptr<UiPass> ui = *UiPass::create();
        ui->load_fonts();
        ImGui::NewFrame();
        ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {20, 20}, IM_COL32(255, 0, 0, 255));
        ImGui::GetForegroundDrawList()->PushClipRect({0, 0}, {10, 10});
        ImGui::GetForegroundDrawList()->AddRectFilled({0, 0}, {40, 40}, IM_COL32(0, 255, 0, 255));
        ImGui::Render();

        fresh_stores = 0;
        glad_glBufferData = [](GLenum target, GLsizeiptr bytes, const void* data, GLenum usage) {
            fresh_stores += data != nullptr ? 1 : 0;
            buffer_data(target, bytes, data, usage);
        };
        ui->draw(*ImGui::GetDrawData());
        glad_glBufferData = buffer_data;
    }
    ImGui::DestroyContext();
    EXPECT_EQ(fresh_stores, 4) << "vertices and indices, for each of two lists";

    const Image with_ui = renderer.read_frame();
    EXPECT_EQ(with_ui.at(5, 5), (Rgba{0, 255, 0}));
    EXPECT_EQ(with_ui.at(15, 15), (Rgba{255, 0, 0}));
    EXPECT_EQ(with_ui.at(30, 30), before.at(30, 30));
}

TEST(BlockTextures, AMissingOneFallsBackToTheBlocksColourAndANameCannotLeaveItsFolder) {
    EXPECT_THAT(load_texture_file("../textures/stone").error().message, HasSubstr("may hold only"));

    const Diorama diorama("stone");
    StudioWorld world = diorama.world();
    std::vector<BlockState> states(world.registry->states().begin(), world.registry->states().end());
    states[diorama.state("stone")].textures.fill("no_such_picture");
    states[diorama.state("stone")].colour = {200, 0, 200};
    world.registry = std::make_shared<const BlockRegistry>(states);

    Studio studio;
    studio.open(world, small_view);
    studio.look({0, 3, 0}, 0, -90);
    const glm::vec3 floor = mean_colour(studio.shoot(), {80, 60});
    EXPECT_GT(floor.r, floor.g + 100);
}

TEST(QuadPool, NeverHandsOutAPageTwiceAndReusesWhatIsReleased) {
    const Studio studio;
    QuadPool pool;
    std::mt19937 random(1);
    std::vector<QuadPool::Run> runs;
    std::set<uint32_t> taken;
    for (int step = 0; step < 2000; ++step) {
        if (runs.size() < 150 || random() % 2 == 0) {
            const size_t quads = 1 + random() % 3000;
            const QuadPool::Run run = runs.emplace_back(pool.allocate(quads).value());
            ASSERT_GE(run.pages * QuadPool::page_quads, quads);
            for (uint32_t page = 0; page < run.pages; ++page) {
                ASSERT_TRUE(taken.insert(run.first_page + page).second);
            }
        } else {
            std::swap(runs[random() % runs.size()], runs.back());
            taken.erase(taken.find(runs.back().first_page),
                        taken.lower_bound(runs.back().first_page + runs.back().pages));
            pool.release(runs.back());
            runs.pop_back();
        }
    }

    const size_t bytes = pool.bytes();
    const uint32_t pages_used = *taken.rbegin();
    std::ranges::for_each(runs, [&](QuadPool::Run run) { pool.release(run); });
    EXPECT_EQ(pool.allocate(size_t{pages_used} * QuadPool::page_quads)->first_page, 0U);
    EXPECT_EQ(pool.bytes(), bytes);
}

} // namespace
} // namespace farvox::client
