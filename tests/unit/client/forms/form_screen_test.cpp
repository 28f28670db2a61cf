// A form under real SDL events: keys, the mouse and a gamepad.

#include "client/input/input_queue.hpp"
#include "client/ui/forms/form_screen.hpp"
#include "tests/unit/client/forms/random_forms.hpp"

#include <SDL.h>
#include <gmock/gmock.h>

namespace farvox::client::ui {
namespace {

using testing::ElementsAre;

struct SdlQueue {
    SdlQueue() { SDL_Init(SDL_INIT_EVENTS); }
    ~SdlQueue() { SDL_Quit(); }
};

class FormInput : public testing::Test {
protected:
    FormInput() {
        fit_window(*theme, {640, 360});
        ImGui::GetIO().DeltaTime = 0.05F;
        frames();
    }

    void show(Form next) {
        ASSERT_TRUE(check_form(next));
        form = std::make_shared<const Form>(std::move(next));
        frames();
    }

    void frames() {
        for (int count = 0; count < 8; ++count) {
            input.begin_frame(now += std::chrono::milliseconds(50), {1, 1});
            while (input.next(Focus::ui)) {
            }
            ImGui::NewFrame();
            if (form) {
                const FormIntent intent = screen.draw(form, {cells, stock, textures});
                if (intent.answer) {
                    answers.push_back(*intent.answer);
                }
            }
            ImGui::EndFrame();
        }
    }

    void send(std::initializer_list<SDL_Event> events) {
        for (SDL_Event event : events) {
            SDL_PushEvent(&event);
        }
        frames();
    }

    void tap(std::initializer_list<SDL_Keycode> keys) {
        for (const SDL_Keycode key : keys) {
            send({{.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key}}},
                  {.key = {.type = SDL_KEYUP, .keysym = {.sym = key}}}});
        }
    }

    void type(std::string_view text) {
        SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
        text.copy(event.text.text, text.size());
        send({event});
    }

    void pad(std::initializer_list<SDL_GameControllerButton> buttons) {
        for (const auto button : buttons) {
            for (const Uint32 type : {SDL_CONTROLLERBUTTONDOWN, SDL_CONTROLLERBUTTONUP}) {
                send({{.cbutton = {.type = type, .button = static_cast<Uint8>(button)}}});
            }
        }
    }

    static Form order(const std::string& status = "", const std::string& name = "", uint32_t name_revision = 1) {
        const auto option = [](const char* id) { return Widget{.kind = WidgetKind::option, .id = id, .text = id}; };
        return {
            .id = 1,
            .title = "Order",
            .widgets = {
                {.text = status},
                {.kind = WidgetKind::field, .id = "a###name", .value = name, .value_revision = name_revision, .max = 6},
                {.kind = WidgetKind::number, .id = "b###name", .value = 1.0, .min = 1, .max = 9, .step = 1},
                {.kind = WidgetKind::choice,
                 .id = "size",
                 .value = "S",
                 .notifies = true,
                 .children = {option("S"), option("M")}},
                {.kind = WidgetKind::button, .id = "buy", .text = "Buy##%s", .primary = true}}};
    }

    WidgetValue name() { return screen.values().at("a###name"); }
    WidgetValue amount() { return screen.values().at("b###name"); }

    SdlQueue sdl;
    std::unique_ptr<Theme> theme = *Theme::create();
    ControlSettings settings;
    InputQueue input{settings};
    TimePoint now;
    ItemCells cells{nullptr, nullptr};
    Stock stock;
    TextureSetPtr textures = std::make_shared<const TextureSet>();
    FormPtr form;
    FormScreen screen;
    std::vector<std::string> answers;
};

TEST_F(FormInput, TypingGoesOnThroughAnUpdateUntilTheModSetsTheField) {
    show(order());
    type("é%");
    show(order("two\nmore\nlines"));
    type("s\u202Eabcdef");
    EXPECT_EQ(name(), WidgetValue("é%sabc"));
    tap({SDLK_RETURN});
    EXPECT_THAT(answers, ElementsAre("buy"));

    show(order("", "", 3));
    EXPECT_EQ(name(), WidgetValue(""));
    type("x");
    EXPECT_EQ(name(), WidgetValue("x"));
}

TEST_F(FormInput, EnterOnANumberOutOfRangeOnlyCorrectsIt) {
    show(order());
    tap({SDLK_TAB});
    type("42");
    tap({SDLK_RETURN});
    EXPECT_EQ(amount(), WidgetValue(9.0));
    EXPECT_TRUE(answers.empty());
    tap({SDLK_RETURN, SDLK_TAB, SDLK_RIGHT, SDLK_RETURN});
    EXPECT_THAT(answers, ElementsAre("buy", "size"));
    EXPECT_EQ(screen.values().at("size"), WidgetValue("M"));
}

TEST_F(FormInput, AGamepadAloneTypesStepsAndPresses) {
    constexpr auto down = SDL_CONTROLLER_BUTTON_DPAD_DOWN;
    constexpr auto right = SDL_CONTROLLER_BUTTON_DPAD_RIGHT;
    constexpr auto a = SDL_CONTROLLER_BUTTON_A;
    pad({down});
    show(order());
    pad({down, a});                                  // the field, and so its keyboard
    pad({down, down, a, right, a});                  // q, w
    pad({down, down, down, right, right, right, a}); // Done
    EXPECT_EQ(name(), WidgetValue("qw"));
    EXPECT_TRUE(answers.empty());

    pad({down, right, a, a});
    EXPECT_EQ(amount(), WidgetValue(3.0));
    pad({down, down, a});
    EXPECT_THAT(answers, ElementsAre("buy"));
}

TEST_F(FormInput, TheFocusScrollsALongListToWhereAClickFindsIt) {
    Widget list{.kind = WidgetKind::list, .id = "list", .value = "", .lines = 3};
    for (int index = 0; index < 30; ++index) {
        list.children.push_back({.kind = WidgetKind::option, .id = std::to_string(index), .text = "option"});
    }
    show({.id = 1, .widgets = {list, {.kind = WidgetKind::button, .id = "ok", .text = "OK"}}});
    for (int count = 0; count < 12; ++count) {
        pad({SDL_CONTROLLER_BUTTON_DPAD_DOWN});
    }
    pad({SDL_CONTROLLER_BUTTON_A});
    EXPECT_EQ(screen.values().at("list"), WidgetValue("11"));
}

TEST_F(FormInput, AnyFormTakesAnyInputAndGivesOnlyValuesThatTheServerAccepts) {
    constexpr std::array keys{SDLK_TAB, SDLK_DOWN, SDLK_RIGHT, SDLK_UP, SDLK_RETURN, SDLK_PAGEDOWN};
    for (uint32_t seed = 1; seed <= 25; ++seed) {
        std::mt19937 random(seed);
        int ids = 0;
        show({.id = 1 + seed / 2, .widgets = random_widgets(random, 3, ids)}); // every other one is an update
        for (int round = 0; round < 4; ++round) {
            const auto x = static_cast<Sint32>(200 + random() % 240);
            const auto y = static_cast<Sint32>(100 + random() % 160);
            send({{.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y}},
                  {.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = x, .y = y}}});
            tap({keys.at(random() % keys.size())});
            type("-7.5 long enough");
        }
        for (const auto& [id, value] : screen.values()) {
            EXPECT_TRUE(check_value(*find_widget(form->widgets, id), value)) << seed;
        }
    }
}

} // namespace
} // namespace farvox::client::ui
