// Creative's menu in the whole game, worked with a virtual gamepad alone.
#include "client/app/app.hpp"
#include "client/settings/settings_file.hpp"
#include "common/base/temporary_folder.hpp"
#include "tests/support/system.hpp"

#include <SDL.h>
#include <gtest/gtest.h>

namespace farvox::client {
namespace {

TEST(Gamepad, ChoosesACategoryASlotAndABlockInThePicker) {
    use_unseen_devices();
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    const TemporaryFolder folder;
    ASSERT_TRUE(write_file(folder.file("settings.toml"), "hotbar = []\n"));
    ASSERT_TRUE(write_file(folder.file("worlds/world/server.toml"), "terrain = 'flat'\nmode = 'creative'\n"));
    const Options options{
        .world = "world", .profile = folder.path(), .name = "ada", .preset = Preset::low, .view_blocks = 16};
    Result<std::unique_ptr<App>> app =
        App::create(options, {.size = glm::ivec2(480, 270), .may_be_offscreen = true}, clock_now());
    ASSERT_TRUE(app) << app.error().message;

    const auto play_frames = [&] {
        for (int frame = 0; frame < 6; ++frame) {
            EXPECT_TRUE((*app)->run_frame());
        }
    };
    for (const TimePoint deadline = clock_now() + std::chrono::seconds(60); !(*app)->progress().ground;) {
        ASSERT_LT(clock_now(), deadline);
        play_frames();
    }
    SDL_Joystick* pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    ASSERT_NE(pad, nullptr) << SDL_GetError();
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    play_frames();
    const auto press = [&](SDL_GameControllerButton button) {
        for (const Uint8 is_down : {SDL_PRESSED, SDL_RELEASED}) {
            SDL_JoystickSetVirtualButton(pad, button, is_down);
            play_frames();
        }
    };

    press(SDL_CONTROLLER_BUTTON_Y); // the pointer starts in the middle, on a block
    press(SDL_CONTROLLER_BUTTON_A);
    press(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    press(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    press(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    press(SDL_CONTROLLER_BUTTON_A);

    const std::vector<std::string> hotbar = load_settings(folder.file("settings.toml"), {})->hotbar;
    ASSERT_EQ(hotbar.size(), hotbar_slots);
    EXPECT_NE(hotbar[0], "");
    EXPECT_NE(hotbar[1], "");
    EXPECT_NE(hotbar[1], hotbar[0]);
}

} // namespace
} // namespace farvox::client
