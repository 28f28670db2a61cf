#include "client/app/game_screens.hpp"

#include "client/ui/menus.hpp"
#include "client/ui/widgets.hpp"
#include "common/base/text.hpp"

namespace farvox {
namespace {

using Tone = ui::Chat::Tone;

constexpr int first_map_radius_blocks = 2048;

} // namespace

GameScreens::GameScreens(const Services& services, Session& session, Catalogue catalogue)
    : services_(services), session_(session), catalogue_(std::move(catalogue)),
      shows_hud_(!services.options.screenshot), hotbar_(catalogue_.blocks), debug_tools_(services.renderer) {}

void GameScreens::handle(const InputEvent& event) {
    if (event.kind == InputEvent::Kind::press) {
        handle_press(event.action);
    } else if (event.kind == InputEvent::Kind::scroll) {
        hotbar_.select_next(-static_cast<int>(event.amount.y));
    } else if (event.kind == InputEvent::Kind::focus_lost && screen_ == Screen::none) {
        screen_ = Screen::menu;
    }
}

void GameScreens::handle_press(Action action) {
    if (action >= Action::slot_1 && action <= Action::slot_9) {
        hotbar_.select(static_cast<int>(action) - static_cast<int>(Action::slot_1));
    }
    switch (action) {
    case Action::menu:
        if (screen_ == Screen::none || screen_ == Screen::settings) {
            screen_ = Screen::menu;
        } else {
            close();
        }
        break;
    case Action::chat:
    case Action::command:
        if (screen_ == Screen::none) {
            screen_ = Screen::chat;
            chat_.open(action == Action::command ? "/" : "");
        }
        break;
    case Action::picker:
        toggle(Screen::picker);
        break;
    case Action::map:
        toggle(Screen::map);
        break;
    case Action::debug_tools:
        toggle(Screen::debug);
        break;
    case Action::overview:
        debug_tools_.toggle_overview();
        break;
    case Action::hide_ui:
        shows_hud_ = !shows_hud_;
        break;
    default:
        break;
    }
}

void GameScreens::toggle(Screen screen) {
    if (screen_ == screen) {
        close();
    } else if (screen_ == Screen::none) {
        screen_ = screen;
    }
}

void GameScreens::close() {
    screen_ = Screen::none;
    map_.reset();
}

void GameScreens::report(const ClientEvent& event) {
    if (const auto* chat = std::get_if<event::Chat>(&event)) {
        const bool from_server = chat->from.empty();
        chat_.add(from_server ? Tone::notice : Tone::speech, from_server ? chat->text : chat->from + ": " + chat->text);
    } else if (const auto* answer = std::get_if<event::Answer>(&event); answer != nullptr && !answer->text.empty()) {
        chat_.add(answer->outcome == Outcome::accepted ? Tone::notice : Tone::trouble, std::string(trim(answer->text)));
    } else if (const auto* joined = std::get_if<event::Joined>(&event)) {
        chat_.add(Tone::notice, joined->player.name + " joined");
    } else if (const auto* left = std::get_if<event::Left>(&event)) {
        chat_.add(Tone::notice, left->player.name + " left");
    }
}

void GameScreens::edit_sign(BlockPos pos, std::string_view text) {
    screen_ = Screen::sign;
    edited_sign_ = pos;
    sign_editor_.open(text);
}

Departure GameScreens::draw(const ui::DebugFacts& facts, const InputQueue& keys, DebugLines& lines) {
    if (screen_ == Screen::none || screen_ == Screen::chat || screen_ == Screen::debug) {
        draw_hud(facts, keys);
        debug_tools_.draw(facts, screen_ == Screen::debug, lines);
    }
    switch (screen_) {
    case Screen::menu:
        return draw_menu();
    case Screen::settings:
        screen_ = ui::settings_screen(services_.profile.settings()) ? Screen::menu : screen_;
        break;
    case Screen::chat:
        draw_chat();
        break;
    case Screen::picker:
        screen_ = hotbar_.draw_picker() ? Screen::none : screen_;
        break;
    case Screen::sign:
        draw_sign_editor();
        break;
    case Screen::map:
        draw_map(facts);
        break;
    case Screen::none:
    case Screen::debug:
        break;
    }
    return Departure::none;
}

void GameScreens::draw_hud(const ui::DebugFacts& facts, const InputQueue& keys) {
    if (!shows_hud_) {
        return;
    }
    ui::draw_name_tags(facts.people, facts.camera);
    ui::draw_crosshair();
    hotbar_.draw();
    if (screen_ != Screen::chat) {
        chat_.draw_closed();
    }
    if (keys.held(Action::players)) {
        ui::draw_player_list(facts.people, facts.feet);
    }
}

Departure GameScreens::draw_menu() {
    switch (ui::pause_menu(key_hints)) {
    case ui::PauseChoice::resume:
        close();
        break;
    case ui::PauseChoice::settings:
        screen_ = Screen::settings;
        break;
    case ui::PauseChoice::leave:
        return Departure::to_title;
    case ui::PauseChoice::quit:
        return Departure::quit;
    case ui::PauseChoice::none:
        break;
    }
    return Departure::none;
}

void GameScreens::draw_chat() {
    const std::optional<std::string> typed = chat_.draw_open();
    if (!typed) {
        return;
    }
    close();
    const std::string line(trim(*typed));
    if (line.starts_with('/')) {
        session_.lock()->command(line.substr(1));
    } else if (!line.empty()) {
        session_.lock()->say(line);
    }
}

void GameScreens::draw_sign_editor() {
    const ui::SignEditor::Choice choice = sign_editor_.draw();
    if (choice == ui::SignEditor::Choice::save) {
        session_.lock()->write_sign(edited_sign_, sign_editor_.text());
    }
    if (choice != ui::SignEditor::Choice::none) {
        close();
    }
}

void GameScreens::draw_map(const ui::DebugFacts& facts) {
    if (!map_) {
        const int radius = std::min(services_.profile.settings().view_blocks, first_map_radius_blocks);
        map_.emplace(ui::MapPainter(catalogue_.blocks, catalogue_.biomes), glm::dvec2(facts.feet.x, facts.feet.z),
                     radius);
    }
    map_->draw(facts.columns, facts.people);
}

} // namespace farvox
