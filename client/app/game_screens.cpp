#include "client/app/game_screens.hpp"

#include "client/ui/menus.hpp"

namespace farvox::client {
namespace {

constexpr int first_map_radius_blocks = 2048;

std::string_view cause_of(Harm harm) {
    switch (harm) {
    case Harm::fall:
        return "You fell to your death";
    case Harm::drowning:
        return "You drowned";
    case Harm::burning:
        return "You burned to death";
    default:
        return "You died";
    }
}

} // namespace

GameScreens::GameScreens(const Services& services, const Stay& stay, Belongings& belongings)
    : services_(services), stay_(stay), belongings_(belongings), shows_hud_(!services.options.screenshot),
      messenger_(services, stay.session, stay.catalogue), cells_(stay.catalogue.blocks, stay.catalogue.items),
      debug_tools_(services.renderer) {
    if (!stay.hosting.shared_at.empty()) {
        messenger_.chat().add(ui::Chat::Tone::notice,
                              "Friends on your network now find this world under Join a server, at " +
                                  stay.hosting.shared_at);
    }
}

void GameScreens::handle(const InputEvent& event, Gaze gaze) {
    if (event.kind == InputEvent::Kind::press) {
        handle_press(event.action, gaze);
    } else if (event.kind == InputEvent::Kind::focus_lost && screen_ == Screen::none) {
        open(Screen::menu);
    }
}

void GameScreens::handle_press(Action action, Gaze gaze) {
    switch (action) {
    case Action::menu:
        open(screen_ == Screen::none || screen_ == Screen::settings ? Screen::menu : Screen::none);
        break;
    case Action::chat:
    case Action::command:
        if (screen_ == Screen::none) {
            open(Screen::chat);
            messenger_.chat().open(action == Action::command ? "/" : "");
        }
        break;
    case Action::inventory:
        toggle(screen_ == Screen::chest ? Screen::chest : (stay_.survival ? Screen::inventory : Screen::picker));
        break;
    case Action::map:
        toggle(Screen::map);
        break;
    case Action::box_corner:
    case Action::box_tools:
        use_box_tool(action, gaze);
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

void GameScreens::use_box_tool(Action action, Gaze gaze) {
    if (!stay_.is_admin()) {
        services_.notice.show("The box tools are for admins");
        return;
    }
    box_hand_ = {belongings_.held().block,
                 aimed_block(*stay_.session.lock(), gaze, clock_now(), BoxTool::range_blocks)};
    if (action == Action::box_tools) {
        toggle(Screen::box);
    } else if (screen_ == Screen::none) {
        services_.notice.show(box_tool_.mark(box_hand_.aimed, services_.profile.settings().keys));
    }
}

void GameScreens::toggle(Screen screen) {
    if (screen_ == screen || screen_ == Screen::none) {
        open(screen_ == screen ? Screen::none : screen);
    }
}

void GameScreens::open(Screen screen) {
    if (screen_ == Screen::chest) {
        belongings_.close_chest(*stay_.session.lock());
    }
    if (screen == Screen::inventory) {
        belongings_.look_for_furnace(*stay_.session.lock());
    }
    screen_ = screen;
    inventory_ = {};
    map_.reset();
}

void GameScreens::report(const ClientEvent& event) {
    if (const auto* hurt = std::get_if<event::Hurt>(&event)) {
        hotbar_.show_hurt();
        if (hurt->died) {
            cause_of_death_ = cause_of(hurt->harm);
            services_.settings_screen = {};
            open(Screen::death);
        }
    } else if (const auto* gained = std::get_if<event::Gained>(&event); gained != nullptr && screen_ == Screen::none) {
        hotbar_.show_gain(gained->items);
    }
    messenger_.report(event);
}

void GameScreens::follow(const Builder::Sequel& sequel) {
    if (sequel.took_bed) {
        services_.notice.show("This is your bed: if you die, you wake here");
    } else if (sequel.opens_recipes) {
        open(Screen::inventory);
    } else if (sequel.sign_to_write) {
        open(Screen::sign);
        edited_sign_ = *sequel.sign_to_write;
        const Session::Locked client = stay_.session.lock();
        const auto written = client->world().signs().find(edited_sign_);
        sign_editor_.open(written != client->world().signs().end() ? written->second : "");
    }
}

Departure GameScreens::draw(const Moment& moment, const ui::DebugFacts& facts, const InputQueue& keys,
                            DebugLines& lines) {
    if (screen_ == Screen::none && !belongings_.stock().chest.empty()) {
        open(Screen::chest);
    }
    if (shows_hud_) {
        box_tool_.outline(lines);
    }
    if (screen_ == Screen::none || screen_ == Screen::chat || screen_ == Screen::box || screen_ == Screen::debug) {
        draw_hud(moment, facts, keys);
        debug_tools_.draw(facts, screen_ == Screen::debug, lines);
    }
    if (screen_ == Screen::menu) {
        return draw_menu();
    }
    if (draw_screen(facts)) {
        open(screen_ == Screen::settings ? Screen::menu : Screen::none);
    }
    return Departure::none;
}

// Gives true when the screen is done.
bool GameScreens::draw_screen(const ui::DebugFacts& facts) {
    switch (screen_) {
    case Screen::settings:
        return services_.settings_screen.draw(services_.profile.settings());
    case Screen::chat:
        return messenger_.draw_open_chat(facts.people);
    case Screen::picker:
        return picker_.draw(cells_, belongings_.hotbar(), belongings_.selected());
    case Screen::inventory:
    case Screen::chest:
        return draw_inventory();
    case Screen::sign:
        return draw_sign_editor();
    case Screen::box:
        return draw_box_menu();
    case Screen::death:
        return ui::death_screen(cause_of_death_);
    case Screen::map:
        draw_map(facts);
        return false;
    default:
        return false;
    }
}

void GameScreens::draw_hud(const Moment& moment, const ui::DebugFacts& facts, const InputQueue& keys) {
    if (!shows_hud_) {
        return;
    }
    ui::draw_name_tags(facts.people, facts.camera);
    ui::draw_crosshair();
    if (stay_.survival) {
        hotbar_.draw_vitals(moment.vitals);
    }
    hotbar_.draw(cells_, belongings_.hotbar(), belongings_.selected());
    messenger_.show_hints(stay_.survival);
    if (screen_ != Screen::chat) {
        messenger_.chat().draw_closed();
    }
    if (keys.held(Action::players)) {
        ui::draw_player_list(facts.people, facts.feet);
    }
}

Departure GameScreens::draw_menu() {
    switch (ui::pause_menu({.keys = services_.profile.settings().keys,
                            .survival = stay_.survival,
                            .has_box_tools = stay_.is_admin(),
                            .can_share = stay_.hosting.is_local && stay_.hosting.shared_at.empty(),
                            .shared_at = stay_.hosting.shared_at})) {
    case ui::PauseChoice::share:
        return Departure::to_share;
    case ui::PauseChoice::resume:
        open(Screen::none);
        break;
    case ui::PauseChoice::settings:
        open(Screen::settings);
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

bool GameScreens::draw_inventory() {
    if (screen_ == Screen::chest && belongings_.stock().chest.empty()) {
        return true; // the server has closed it
    }
    const ui::ItemRequest request = inventory_.draw(cells_, belongings_.stock());
    belongings_.carry_out(*stay_.session.lock(), request);
    return false;
}

bool GameScreens::draw_sign_editor() {
    const ui::SignEditor::Choice choice = sign_editor_.draw();
    if (choice == ui::SignEditor::Choice::save) {
        stay_.session.lock()->write_sign(edited_sign_, sign_editor_.text());
    }
    return choice != ui::SignEditor::Choice::none;
}

bool GameScreens::draw_box_menu() {
    const auto command = box_tool_.draw_menu(box_hand_, *stay_.catalogue.blocks, services_.profile.settings().keys);
    if (command && !command->empty()) {
        messenger_.command(*command);
    }
    return command.has_value();
}

void GameScreens::draw_map(const ui::DebugFacts& facts) {
    if (!map_) {
        const int radius = std::min(services_.profile.settings().view_blocks, first_map_radius_blocks);
        map_.emplace(ui::MapPainter(stay_.catalogue.blocks, stay_.catalogue.biomes),
                     glm::dvec2(facts.feet.x, facts.feet.z), radius);
    }
    map_->draw(facts.columns, facts.people);
}

} // namespace farvox::client
