#include "client/app/world_screens.hpp"

#include "client/play/wording.hpp"
#include "client/ui/building/tool_hud.hpp"
#include "client/ui/hud/combat_hud.hpp"
#include "client/ui/hud/download_bar.hpp"
#include "client/ui/hud/flight_hud.hpp"
#include "client/ui/hud/hud.hpp"
#include "client/ui/kit/widgets.hpp"
#include "client/ui/screens/friends_screen.hpp"
#include "client/ui/screens/menus.hpp"
#include "client/ui/screens/world_rules.hpp"
#include "client/ui/wayfinding/bearings.hpp"

namespace farvox::client {
namespace {

constexpr int first_map_radius_blocks = 2048;

} // namespace

WorldScreens::WorldScreens(const AppServices& services, Gameplay& gameplay)
    : services_(services), gameplay_(gameplay), shows_hud_(!services.options.screenshot),
      cells_(gameplay.terrain().tables(), gameplay.catalogue().items),
      build_menu_(*gameplay.catalogue().items, gameplay.terrain().tables(), services.workers,
                  gameplay.builder().loader()),
      debug_tools_(services.renderer) {}

WorldScreens::Handover WorldScreens::hand_over() {
    return {screen_, shows_hud_, chat_box_, std::move(form_), sign_editor_, edited_sign_, cause_of_death_};
}

void WorldScreens::resume(Handover handover) {
    open(handover.screen);
    shows_hud_ = handover.shows_hud;
    chat_box_ = std::move(handover.chat_box);
    form_ = std::move(handover.form);
    sign_editor_ = std::move(handover.sign_editor);
    edited_sign_ = handover.edited_sign;
    cause_of_death_ = std::move(handover.cause_of_death);
}

void WorldScreens::handle(const InputEvent& event, const InputQueue& keys, TimePoint now) {
    follow(gameplay_.handle(event, keys, screen_ == Screen::none, now));
    if (event.is(Action::fly) && event.by_gamepad && gameplay_.is_survival()) {
        press_shortcut(0); // a gamepad has no other button to spare
    } else if (event.kind == InputEvent::Kind::press) {
        handle_press(event.action);
    } else if (event.kind == InputEvent::Kind::focus_lost && screen_ == Screen::none) {
        open(Screen::menu);
    }
}

// The menu is most likely open, since fetching the file took the focus from the window.
void WorldScreens::paste_file(const Path& file) {
    Builder& builder = gameplay_.builder();
    if (!builder.has_tools()) {
        services_.notice.show(std::string(builder.why_no_tools()));
        return;
    }
    builder.open_file(file);
    if (screen_ == Screen::menu || screen_ == Screen::build || screen_ == Screen::map) {
        open(Screen::none);
    }
}

void WorldScreens::handle_press(Action action) {
    switch (action) {
    case Action::menu:
        if ((screen_ == Screen::form && form_.go_back()) || (map_ && map_->go_back())) {
            break;
        }
        if (screen_ == Screen::none && gameplay_.builder().holds_tool()) {
            gameplay_.builder().back_out();
            break;
        }
        open(screen_ == Screen::none || is_under_menu() ? Screen::menu : Screen::none);
        break;
    case Action::chat:
    case Action::command:
        if (screen_ == Screen::none) {
            open(Screen::chat);
            chat_box_.open(action == Action::command ? "/" : "");
        }
        break;
    case Action::inventory:
        if (screen_ == Screen::container || screen_ == Screen::form || screen_ == Screen::inventory) {
            open(Screen::none);
        } else if (gameplay_.is_survival()) {
            toggle(Screen::inventory);
        } else {
            toggle(ui::BuildPage::blocks);
        }
        break;
    case Action::map:
        toggle(Screen::map);
        break;
    case Action::shortcut_1:
    case Action::shortcut_2:
    case Action::shortcut_3:
        press_shortcut(static_cast<size_t>(action) - static_cast<size_t>(Action::shortcut_1));
        break;
    case Action::box_tools:
        toggle(ui::BuildPage::tools);
        break;
    case Action::blueprints:
        toggle(ui::BuildPage::blueprints);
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

// The key that opens a form closes it too.
void WorldScreens::press_shortcut(size_t place) {
    ModForms& forms = gameplay_.forms();
    const std::vector<const HudElement*> shortcuts = forms.shortcuts();
    if (screen_ == Screen::none) {
        forms.press_shortcut(place);
    } else if (screen_ == Screen::form && forms.screens().form() && place < shortcuts.size() &&
               forms.screens().form()->name == shortcuts[place]->name) {
        open(Screen::none);
    }
}

void WorldScreens::toggle(Screen screen) {
    if (screen_ == screen || screen_ == Screen::none) {
        open(screen_ == screen ? Screen::none : screen);
    }
}

void WorldScreens::toggle(ui::BuildPage page) {
    Builder& builder = gameplay_.builder();
    if (screen_ == Screen::build && build_menu_.page() == page) {
        open(Screen::none);
    } else if (page != ui::BuildPage::blocks && !builder.has_tools()) {
        services_.notice.show(std::string(builder.why_no_tools()));
    } else if (screen_ == Screen::none || screen_ == Screen::build) {
        if (page == ui::BuildPage::blueprints) {
            builder.refresh_library();
        }
        build_menu_.open(page, builder);
        open(Screen::build);
    }
}

void WorldScreens::open(Screen screen) {
    if (screen_ == Screen::form) {
        gameplay_.forms().dismiss(clock_now());
    }
    if ((screen_ == Screen::container || screen_ == Screen::form) && !gameplay_.inventory().stock().container.empty()) {
        gameplay_.close_container();
    }
    if (screen == Screen::inventory) {
        gameplay_.open_inventory();
    }
    screen_ = screen;
    inventory_ = {};
    map_.reset();
}

void WorldScreens::update(const InputQueue& keys, TimePoint now) {
    gameplay_.update(keys,
                     {.on_world = screen_ == Screen::none,
                      .in_menu = screen_ == Screen::menu || is_under_menu(),
                      .mid_edit = ui::is_mid_edit()},
                     now);
    for (const ClientEvent& event : gameplay_.events()) {
        report(event);
    }
}

void WorldScreens::report(const ClientEvent& event) {
    if (const auto* hurt = std::get_if<event::Hurt>(&event)) {
        hotbar_.show_hurt();
        if (hurt->died) {
            cause_of_death_ = hurt->death_text;
            services_.settings_screen = {};
            screen_ = screen_ == Screen::form ? Screen::none : screen_; // a form waits: it may be about this death
            open(Screen::death);
        }
    } else if (const auto* gained = std::get_if<event::Gained>(&event); gained != nullptr && screen_ == Screen::none) {
        hotbar_.show_gain(gained->items);
    } else if (const auto* answer = std::get_if<event::Answer>(&event); answer != nullptr && !answer->text.empty() &&
                                                                        screen_ == Screen::form &&
                                                                        gameplay_.forms().screens().form()) {
        services_.notice.show("");
        form_.show_reply(as_sentence(answer->text), answer->outcome != Outcome::accepted);
    }
}

// The server opens and closes forms and containers. A form waits while the player is busy on another screen.
void WorldScreens::follow_server(TimePoint now) {
    const ModForms& forms = gameplay_.forms();
    if (screen_ == Screen::form && !forms.screens().form()) {
        screen_ = Screen::none;
    }
    if ((screen_ == Screen::none || screen_ == Screen::container) && forms.wants_screen(now)) {
        screen_ = Screen::form;
    } else if (screen_ == Screen::none && !forms.screens().form() && !gameplay_.inventory().stock().container.empty()) {
        open(Screen::container);
    }
}

void WorldScreens::follow(const BlockInteraction::FollowUp& follow_up) {
    if (follow_up.opens_recipes) {
        open(Screen::inventory);
    } else if (follow_up.sign_to_write) {
        open(Screen::sign);
        edited_sign_ = *follow_up.sign_to_write;
        sign_editor_.open(gameplay_.sign_text(edited_sign_));
    }
}

Departure WorldScreens::draw(const InputQueue& keys, TimePoint now) {
    const profiler::Scope scope("Screens");
    cells_.begin_frame(services_.renderer.textures());
    lines_.clear();
    follow_server(now);
    if (screen_ != Screen::map) {
        veil_.draw(*gameplay_.forms().screens().hud());
    }
    if (screen_ == Screen::none || screen_ == Screen::chat || screen_ == Screen::debug) {
        draw_hud(keys, now);
        draw_debug_tools();
    }

    if (screen_ == Screen::menu) {
        return draw_menu();
    }
    if (draw_screen()) {
        open(is_under_menu() ? Screen::menu : Screen::none);
    }
    return Departure::none;
}

FrameInput WorldScreens::picture(glm::ivec2 size) const {
    FrameInput picture = gameplay_.picture();
    picture.size = screen_ == Screen::map ? glm::ivec2(0) : size; // the map hides the world
    if (!shows_hud_) {
        picture.hand.reset();
        picture.outline.reset();
        picture.aids = {};
    }
    picture.debug = debug_tools_.options();
    picture.debug.lines = &lines_;
    return picture;
}

bool WorldScreens::draw_screen() {
    switch (screen_) {
    case Screen::settings:
        return services_.settings_screen.draw(services_.settings);
    case Screen::rules:
        return draw_rules();
    case Screen::friends:
        return draw_friends();
    case Screen::chat:
        return draw_chat();
    case Screen::build:
        return draw_build_menu();
    case Screen::inventory:
    case Screen::container:
        return draw_inventory();
    case Screen::form:
        return draw_form();
    case Screen::sign:
        return draw_sign_editor();
    case Screen::death:
        return ui::death_screen(cause_of_death_, gameplay_.chat().death_news());
    case Screen::map:
        return draw_map();
    default:
        return false;
    }
}

void WorldScreens::draw_hud(const InputQueue& keys, TimePoint now) {
    if (!shows_hud_) {
        return;
    }
    const FrameSnapshot& snapshot = gameplay_.snapshot();
    ui::draw_name_tags(gameplay_.creature_tags(), snapshot.camera);
    ui::draw_name_tags(gameplay_.people(), snapshot.camera);
    draw_bearings();
    if (const std::optional<DownloadProgress> download = gameplay_.download()) {
        ui::draw_download_bar(*download);
    }
    const ModScreens& of_mods = gameplay_.forms().screens();
    mod_hud_.draw(of_mods.hud(), cells_, services_.settings.controls.keys);
    if (gameplay_.spyglass().raised() == 0) {
        ui::draw_crosshair();
    }
    ui::draw_combat(gameplay_.combat(), snapshot.camera);
    if (const std::optional<FlightReadings>& flight = gameplay_.flight()) {
        ui::draw_flight(*flight);
    }
    hotbar_.draw_vitals(cells_, gameplay_.is_survival() ? &snapshot.vitals : nullptr, *of_mods.hud());
    hotbar_.draw(cells_, gameplay_.inventory().hotbar(), gameplay_.inventory().selected());
    if (!services_.options.is_unattended()) {
        ui::draw_tool_hud(gameplay_.builder(), *gameplay_.catalogue().blocks, services_.settings.controls.keys,
                          snapshot.camera);
    }
    gameplay_.show_hints(now);
    if (screen_ != Screen::chat) {
        ui::ChatBox::draw_closed(gameplay_.chat().log(), now);
    }
    if (keys.held(Action::players)) {
        ui::draw_player_list(gameplay_.people(), snapshot.feet);
    }
}

void WorldScreens::draw_bearings() {
    const Camera& camera = gameplay_.snapshot().camera;
    if (services_.settings.horizon_markers) {
        ui::draw_horizon_markers(gameplay_.wayfinder().waypoints(), camera, marker_icons_);
    }
    ui::draw_spyglass(gameplay_.spyglass().raised());
    if (services_.settings.compass) {
        ui::draw_compass(gameplay_.wayfinder().waypoints(), camera, marker_icons_);
    }
}

void WorldScreens::draw_debug_tools() {
    const FrameSnapshot& snapshot = gameplay_.snapshot();
    const ui::DebugFacts facts{.scene = gameplay_.terrain().scene(),
                               .columns = gameplay_.terrain().columns(),
                               .blocks = *gameplay_.catalogue().blocks,
                               .biomes = gameplay_.catalogue().biomes,
                               .people = gameplay_.people(),
                               .camera = snapshot.camera,
                               .feet = snapshot.feet,
                               .aimed = snapshot.aimed,
                               .time_of_day = snapshot.clock.time_of_day,
                               .network = snapshot.network};
    debug_tools_.draw(facts, screen_ == Screen::debug, lines_);
}

Departure WorldScreens::draw_menu() {
    const GameplaySetup& setup = gameplay_.setup();
    size_t shortcut = 0;
    switch (ui::pause_menu({.keys = services_.settings.controls.keys,
                            .survival = gameplay_.is_survival(),
                            .is_paused = gameplay_.snapshot().is_paused,
                            .has_tools = gameplay_.builder().has_tools(),
                            .is_admin = gameplay_.is_admin(),
                            .can_share = setup.is_local,
                            .reach = ui::describe(gameplay_.sharing().reach),
                            .shortcuts = gameplay_.forms().shortcuts()},
                           shortcut)) {
    case ui::PauseChoice::share:
        open(Screen::friends);
        copied_link_.clear();
        break;
    case ui::PauseChoice::resume:
        open(Screen::none);
        break;
    case ui::PauseChoice::shortcut:
        open(Screen::none);
        press_shortcut(shortcut);
        break;
    case ui::PauseChoice::rules:
        open(Screen::rules);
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

bool WorldScreens::draw_rules() {
    const message::WorldRules rules = gameplay_.rules();
    message::WorldRules wanted = rules;
    const bool is_done = ui::world_rules_screen(wanted);
    if (wanted.mode != rules.mode) {
        gameplay_.ask_for(wanted.mode);
    }
    if (wanted.difficulty != rules.difficulty) {
        gameplay_.ask_for(wanted.difficulty);
    }
    return is_done;
}

bool WorldScreens::draw_friends() {
    ui::FriendsRequest request = ui::friends_screen(gameplay_.sharing(), copied_link_);
    if (request.wish) {
        request.wish->address = services_.settings.share_address;
        gameplay_.share(*request.wish);
    }
    return request.is_done;
}

bool WorldScreens::draw_chat() {
    Chat& chat = gameplay_.chat();
    const std::optional<std::string> typed = chat_box_.draw_open(chat.log(), chat.vocabulary(gameplay_.people()));
    if (typed) {
        chat.send(*typed);
    }
    return typed.has_value();
}

bool WorldScreens::draw_build_menu() {
    Builder& builder = gameplay_.builder();
    if (build_menu_.page() == ui::BuildPage::blocks ? gameplay_.is_survival() : !builder.has_tools()) {
        return true; // the player's mode or role has changed
    }
    const ui::BuildMenu::Choice choice =
        build_menu_.draw(cells_, {builder, gameplay_.inventory(), services_.settings, services_.renderer.textures(),
                                  !gameplay_.is_survival()});
    gameplay_.carry_out(choice.hotbar);
    gameplay_.carry_out(choice.tool);
    if (choice.page && choice.page != build_menu_.page()) {
        toggle(*choice.page);
    }
    return choice.done;
}

bool WorldScreens::draw_inventory() {
    const Stock& stock = gameplay_.inventory().stock();
    if (screen_ == Screen::container && stock.container.empty()) {
        return true; // the server has closed it
    }
    gameplay_.carry_out(inventory_.draw(cells_, stock));
    return false;
}

bool WorldScreens::draw_form() {
    ModForms& forms = gameplay_.forms();
    const ui::FormIntent intent =
        form_.draw(forms.screens().form(), {cells_, gameplay_.inventory().stock(), services_.renderer.textures()});
    if (intent.move) {
        gameplay_.carry_out(*intent.move);
    }
    if (intent.answer) {
        forms.answer(*intent.answer, form_.values());
    }
    return intent.closes;
}

bool WorldScreens::draw_sign_editor() {
    const ui::SignEditor::Choice choice = sign_editor_.draw();
    if (choice == ui::SignEditor::Choice::save) {
        gameplay_.write_sign(edited_sign_, sign_editor_.text());
    }
    return choice != ui::SignEditor::Choice::none;
}

bool WorldScreens::draw_map() {
    using Kind = ui::MarkRequest::Kind;
    const glm::dvec3& feet = gameplay_.snapshot().feet;
    if (!map_) {
        map_.emplace(glm::dvec2(feet.x, feet.z), std::min(services_.settings.view_blocks, first_map_radius_blocks));
    }
    Wayfinder& wayfinder = gameplay_.wayfinder();
    const ui::MarkRequest request = map_->draw({wayfinder.map(), wayfinder.waypoints(), gameplay_.people(), feet,
                                                marker_icons_, *gameplay_.forms().screens().borders()});
    if (request.kind != Kind::none) {
        const Result<> done = request.kind == Kind::put ? wayfinder.put(request.mark) : wayfinder.remove(request.mark);
        map_->answer(done ? "" : as_sentence(done.error().message));
    }
    return false;
}

} // namespace farvox::client
