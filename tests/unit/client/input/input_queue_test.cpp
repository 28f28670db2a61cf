#include "client/input/input_queue.hpp"
#include "client/ui/hud/chat_box.hpp"
#include "client/ui/kit/widgets.hpp"

#include <SDL.h>
#include <gmock/gmock.h>

namespace {
SDL_Rect input_method_place{};
} // namespace

// In place of SDL's own, which tells the desktop's input method.
void SDL_SetTextInputRect(const SDL_Rect* rect) {
    input_method_place = *rect;
}

namespace farvox::client {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

struct SdlEvents {
    SdlEvents() { SDL_Init(SDL_INIT_EVENTS); }
    ~SdlEvents() { SDL_Quit(); }
};

// Real SDL events and the real chat, at three frames a second.
class SlowFrames : public testing::Test {
protected:
    SlowFrames() {
        theme->fit({640, 360}, 1);
        ImGui::GetIO().Fonts->Build();
        ImGui::GetIO().DeltaTime = 0.33F;
    }

    static void key(SDL_EventType type, SDL_Scancode place, SDL_Keycode meaning) {
        SDL_Event event{.key = {.type = type, .keysym = {.scancode = place, .sym = meaning}}};
        SDL_PushEvent(&event);
    }

    static void tap(SDL_Scancode place, SDL_Keycode meaning, std::string_view typed = "") {
        key(SDL_KEYDOWN, place, meaning);
        if (!typed.empty()) {
            SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
            typed.copy(event.text.text, typed.size());
            SDL_PushEvent(&event);
        }
        key(SDL_KEYUP, place, meaning);
    }

    void frame() {
        now += 330ms;
        input.begin_frame(now, pixels_per_unit);
        while (const std::optional<InputEvent> event = input.next(focus)) {
            if (event->kind == InputEvent::Kind::press) {
                pressed.push_back(event->action);
            }
            turned += event->amount;
            if (focus == Focus::game && (event->is(Action::chat) || event->is(Action::command))) {
                focus = Focus::ui;
                chat.open(event->is(Action::command) ? "/" : "");
            }
        }
        ImGui::NewFrame();
        if (const auto line = focus == Focus::ui ? chat.draw_open({}, {commands}) : std::nullopt) {
            sent.push_back(*line);
            focus = Focus::game;
        }
        ImGui::EndFrame();
    }

    void frames(int count) {
        for (int done = 0; done < count; ++done) {
            frame();
        }
    }

    SdlEvents sdl;
    std::unique_ptr<ui::Theme> theme = *ui::Theme::create();
    ControlSettings settings;
    InputQueue input{settings};
    ui::ChatBox chat;
    std::vector<CommandSyntax> commands{{"time"}, {"tp"}};
    Focus focus = Focus::game;
    TimePoint now;
    glm::vec2 pixels_per_unit{1};
    std::vector<Action> pressed;
    glm::vec2 turned{0};
    std::vector<std::string> sent;
};

TEST_F(SlowFrames, ATapBetweenTwoFramesIsHeldForOne) {
    tap(SDL_SCANCODE_W, SDLK_z); // the same key on a French keyboard
    frame();
    EXPECT_TRUE(input.held(Action::forward));
    frame();
    EXPECT_FALSE(input.held(Action::forward));
}

TEST_F(SlowFrames, EveryPressOfAFrameArrivesInOrder) {
    tap(SDL_SCANCODE_F, SDLK_f);
    tap(SDL_SCANCODE_2, SDLK_2);
    tap(SDL_SCANCODE_F, SDLK_f);
    frame();
    EXPECT_THAT(pressed, ElementsAre(Action::fly, slot_action(1), Action::fly));
}

TEST_F(SlowFrames, CtrlWithZUndoesOnlyForAPlayerWhoStandsStill) {
    const auto tap_z_with_ctrl = [](SDL_Scancode place) {
        for (const SDL_EventType type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event{.key = {.type = type, .keysym = {.scancode = place, .sym = SDLK_z, .mod = KMOD_LCTRL}}};
            SDL_PushEvent(&event);
        }
    };
    tap_z_with_ctrl(SDL_SCANCODE_Z);
    tap_z_with_ctrl(SDL_SCANCODE_Y); // on a German keyboard
    tap_z_with_ctrl(SDL_SCANCODE_W); // on a French one, where it runs forward
    key(SDL_KEYDOWN, SDL_SCANCODE_W, SDLK_w);
    tap_z_with_ctrl(SDL_SCANCODE_Z);
    frame();
    EXPECT_THAT(pressed, ElementsAre(Action::undo, Action::undo, Action::forward, Action::forward, Action::slower));
}

TEST_F(SlowFrames, LinesTypedWithinOneFrameAreSentAsTyped) {
    tap(SDL_SCANCODE_T, SDLK_t, "t");
    tap(SDL_SCANCODE_E, SDLK_e, "é");
    tap(SDL_SCANCODE_W, SDLK_w, "w");
    tap(SDL_SCANCODE_M, SDLK_m, "m");
    tap(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE);
    tap(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE);
    tap(SDL_SCANCODE_F, SDLK_f, "Ж");
    tap(SDL_SCANCODE_RETURN, SDLK_RETURN);
    tap(SDL_SCANCODE_SLASH, SDLK_SLASH, "/");
    tap(SDL_SCANCODE_A, SDLK_a, "a");
    tap(SDL_SCANCODE_RETURN, SDLK_RETURN);
    tap(SDL_SCANCODE_T, SDLK_t, "t");
    tap(SDL_SCANCODE_UP, SDLK_UP);
    tap(SDL_SCANCODE_UP, SDLK_UP);
    tap(SDL_SCANCODE_RETURN, SDLK_RETURN);
    frames(40);
    EXPECT_THAT(sent, ElementsAre("éЖ", "/a", "éЖ"));
    EXPECT_THAT(pressed, ElementsAre(Action::chat, Action::command, Action::chat));
}

TEST_F(SlowFrames, AKeyLetGoWhileTypingDoesNotStick) {
    key(SDL_KEYDOWN, SDL_SCANCODE_W, SDLK_w);
    tap(SDL_SCANCODE_T, SDLK_t, "t");
    frame();
    EXPECT_FALSE(input.held(Action::forward));
    key(SDL_KEYUP, SDL_SCANCODE_W, SDLK_w);
    tap(SDL_SCANCODE_RETURN, SDLK_RETURN);
    frames(10);
    EXPECT_EQ(focus, Focus::game);
    EXPECT_FALSE(input.held(Action::forward));
}

TEST_F(SlowFrames, AnInputMethodHasTheKeysOnlyOnScreens) {
    SDL_StartTextInput();
    frame();
    EXPECT_TRUE(SDL_IsTextInputActive());

    SDL_Event composing{.edit = {.type = SDL_TEXTEDITING, .text = "w"}};
    SDL_PushEvent(&composing);
    frame();
    EXPECT_FALSE(SDL_IsTextInputActive());
    tap(SDL_SCANCODE_T, SDLK_t);
    frame();
    EXPECT_TRUE(SDL_IsTextInputActive());
    tap(SDL_SCANCODE_RETURN, SDLK_RETURN);
    frames(10);
    EXPECT_FALSE(SDL_IsTextInputActive());
}

TEST_F(SlowFrames, WhatAnInputMethodComposesIsShownUntilItBecomesText) {
    tap(SDL_SCANCODE_T, SDLK_t, "t");
    frames(5);
    const std::string sentence = "きょうはいいてんきですね、さんぽ"; // more than a plain event holds
    SDL_Event composing{.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(sentence.c_str())}};
    SDL_PushEvent(&composing);
    frame();
    EXPECT_EQ(input.composition().text, sentence);
    EXPECT_GT(input.composition().cursor.y, 360 / 2);

    SDL_Event chosen{.text = {.type = SDL_TEXTINPUT, .text = "今日は"}};
    SDL_PushEvent(&chosen);
    tap(SDL_SCANCODE_RETURN, SDLK_RETURN);
    frame();
    EXPECT_EQ(input.composition().text, "");
    frames(8);
    EXPECT_THAT(sent, ElementsAre("今日は"));
}

TEST_F(SlowFrames, ASyllableThatEnterEndsIsSentWithTheLine) {
    tap(SDL_SCANCODE_T, SDLK_t, "t");
    frames(5);
    SDL_Event composing{.edit = {.type = SDL_TEXTEDITING, .text = "글"}};
    SDL_PushEvent(&composing);
    frame();
    tap(SDL_SCANCODE_RETURN, SDLK_RETURN);
    SDL_Event ended{.text = {.type = SDL_TEXTINPUT, .text = "글"}};
    SDL_PushEvent(&ended);
    frames(8);
    EXPECT_THAT(sent, ElementsAre("글"));
}

TEST_F(SlowFrames, AnInputMethodsListFollowsTheTextCursor) {
    pixels_per_unit = {2, 2};
    tap(SDL_SCANCODE_T, SDLK_t, "t");
    frames(5);
    const SDL_Rect at_start = input_method_place;
    EXPECT_GT(at_start.y, 360 / 2 / 2) << "the chat's line is in the lower half, in the desktop's units";
    EXPECT_LT(at_start.y + at_start.h, 360 / 2);
    EXPECT_GT(at_start.h, 0);

    tap(SDL_SCANCODE_W, SDLK_w, "wide words");
    frames(5);
    EXPECT_GT(input_method_place.x, at_start.x + 10);
    EXPECT_EQ(input_method_place.y, at_start.y);
}

TEST_F(SlowFrames, TabGoesThroughTheChoicesOnceTheyAgreeNoFurther) {
    tap(SDL_SCANCODE_SLASH, SDLK_SLASH, "/");
    tap(SDL_SCANCODE_T, SDLK_t, "t");
    tap(SDL_SCANCODE_TAB, SDLK_TAB);
    tap(SDL_SCANCODE_TAB, SDLK_TAB);
    tap(SDL_SCANCODE_RETURN, SDLK_RETURN);
    frames(16);
    EXPECT_THAT(sent, ElementsAre("/tp"));
}

TEST_F(SlowFrames, TabCompletesACommand) {
    tap(SDL_SCANCODE_SLASH, SDLK_SLASH, "/");
    tap(SDL_SCANCODE_T, SDLK_t, "ti");
    tap(SDL_SCANCODE_TAB, SDLK_TAB);
    tap(SDL_SCANCODE_1, SDLK_1, "1");
    tap(SDL_SCANCODE_RETURN, SDLK_RETURN);
    frames(12);
    EXPECT_THAT(sent, ElementsAre("/time 1"));
}

TEST_F(SlowFrames, AReboundKeyActsAtOnce) {
    settings.keys.bind(Action::fly, SDL_SCANCODE_O);
    tap(SDL_SCANCODE_F, SDLK_f);
    tap(SDL_SCANCODE_O, SDLK_o);
    frame();
    EXPECT_THAT(pressed, ElementsAre(Action::fly));
}

TEST_F(SlowFrames, AGamepadWalksTurnsDigsAndWorksThePointer) {
    frame();
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                 SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick* pad = SDL_JoystickOpen(device);
    ASSERT_NE(pad, nullptr) << SDL_GetError();
    const auto tilt = [&](SDL_GameControllerAxis axis, int value) {
        SDL_JoystickSetVirtualAxis(pad, axis, static_cast<Sint16>(value));
    };
    tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    tilt(SDL_CONTROLLER_AXIS_LEFTX, 3000); // the drift of a worn stick
    frames(2);
    EXPECT_EQ(input.stick(), glm::vec2(0));

    tilt(SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    tilt(SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    frames(2);
    EXPECT_LT(input.stick().y, -0.9F);
    EXPECT_GT(turned.x, 100);
    EXPECT_TRUE(input.held(Action::dig));

    focus = Focus::ui;
    frames(5);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 1);
    frames(3);
    EXPECT_EQ(ImGui::GetIO().MousePos.y, 0);
    EXPECT_TRUE(ImGui::GetIO().MouseDown[ImGuiMouseButton_Left]);

    focus = Focus::binding;
    frame();
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, 1);
    input.begin_frame(now, {1, 1});
    std::optional<InputEvent> event;
    do {
        event = input.next(focus);
    } while (event && event->kind != InputEvent::Kind::control);
    EXPECT_EQ(event.value_or(InputEvent()).control, SDL_SCANCODE_ESCAPE);

    SDL_JoystickDetachVirtual(device);
    focus = Focus::game;
    frames(3);
    EXPECT_EQ(input.stick(), glm::vec2(0));
    EXPECT_FALSE(input.held(Action::dig));
}

} // namespace
} // namespace farvox::client
