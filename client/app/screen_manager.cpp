#include "client/app/screen_manager.hpp"

#include "client/lobby/world_export.hpp"
#include "client/lobby/world_picture.hpp"
#include "client/play/wording.hpp"
#include "client/ui/screens/title_screen.hpp"
#include "common/base/log.hpp"
#include "common/formats/file_kinds.hpp"

namespace farvox::client {
namespace {

// Of the progress bar.
constexpr float share_before_joining = 0.15F;
constexpr float share_once_joined = 0.6F;

constexpr double advice_shown_s = 8;

} // namespace

ScreenManager::ScreenManager(const AppServices& services, std::shared_ptr<IoThread> io,
                             std::optional<FirstJourney> journey)
    : services_(services), io_(std::move(io)), lobby_(services) {
    if (!journey) {
        return;
    }
    travel_to(std::move(journey->destination));
    password_ = std::move(journey->password);
    if (journey->connection) {
        connection_ = *std::move(journey->connection);
    } else {
        fail_with(journey->connection.error());
    }
}

void ScreenManager::travel_to(Destination destination) {
    destination_ = std::move(destination);
    stage_ = Stage::joining;
    failure_.reset();
    was_in_world_ = false;
}

void ScreenManager::advance() {
    if (departure_ == Departure::to_title) {
        leave();
        password_.clear();
        stage_ = Stage::lobby;
        departure_ = Departure::none;
    }
    if (stage_ == Stage::joining || stage_ == Stage::playing) {
        if (const Result<> followed = follow_connection(); !followed) {
            fail_with(followed.error());
        }
    } else if (!panorama_) {
        panorama_.emplace(services_, services_.profile.folder(), io_);
    }
}

Result<> ScreenManager::follow_connection() {
    const Settings& settings = services_.settings;
    if (!connection_) {
        connection_ = FARVOX_TRY(open_connection(destination_, password_, services_.options, services_.profile,
                                                 services_.viewing.view, io_));
    }
    if (Session* session = connection_->joined_session(); session != nullptr && session->take_successor()) {
        follow_successor(*session);
    }
    const bool was_interrupted = is_interrupted();
    FARVOX_TRY(connection_->update());
    if (is_interrupted() && !was_interrupted) {
        log::info("reconnecting: {}", connection_->interruption()->text);
    }

    if (Session* session = connection_->joined_session(); session != nullptr && !gameplay_) {
        enter(*session);
    }
    if (stage_ == Stage::joining && gameplay_ && gameplay_->progress().ground) {
        stage_ = Stage::playing;
        was_in_world_ = true;
        log::info("playing as {} in {}", settings.name,
                  destination_.is_local() ? destination_.name : connection_->joined_session()->address());
    }
    return {};
}

void ScreenManager::enter(Session& session) {
    panorama_.reset();
    const MapShelf maps = destination_.is_local() ? MapShelf{destination_.files.folder / "map"}
                                                  : MapShelf{services_.profile.folder() / "maps", true};
    const BoxExporter exporter = destination_.is_local() ? std::bind_front(export_box, destination_.files,
                                                                           services_.profile.folder() / "exports")
                                                         : BoxExporter();
    gameplay_ = std::make_unique<Gameplay>(services_, session,
                                           GameplaySetup{.look = was_in_world_ ? std::nullopt : services_.options.look,
                                                         .fly = services_.options.fly && !was_in_world_,
                                                         .is_unattended = services_.options.is_unattended(),
                                                         .is_local = destination_.is_local(),
                                                         .blueprints = services_.profile.folder() / "blueprints",
                                                         .maps = maps,
                                                         .exporter = exporter});
    world_screens_ = std::make_unique<WorldScreens>(services_, *gameplay_);
}

// The renderer holds one world, so the old gameplay goes before the new one comes.
void ScreenManager::follow_new_catalogue() {
    WorldScreens::Handover screens = world_screens_->hand_over();
    Gameplay::Handover play = gameplay_->hand_over();
    GameplaySetup setup = gameplay_->setup();
    setup.look = play.controller.look();
    setup.fly = play.controller.idle_input().fly;
    world_screens_.reset();
    gameplay_.reset();

    gameplay_ = std::make_unique<Gameplay>(services_, *connection_->joined_session(), std::move(setup));
    gameplay_->resume(std::move(play));
    world_screens_ = std::make_unique<WorldScreens>(services_, *gameplay_);
    world_screens_->resume(std::move(screens));
    log::info("the server has new blocks and items");
}

// Another server, or another run of it, numbers everything anew. What the player said and was typing stays.
void ScreenManager::follow_successor(Session& session) {
    WorldScreens::Handover screens = world_screens_->hand_over();
    Gameplay::Handover play = gameplay_->hand_over();
    play.assets.reset();
    world_screens_.reset();
    gameplay_.reset();

    enter(session);
    gameplay_->chat().resume(std::move(play.chat));
    gameplay_->inventory().select(play.selected);
    const bool is_typing = screens.screen == WorldScreens::Screen::chat;
    world_screens_->resume({.screen = is_typing ? screens.screen : WorldScreens::Screen::none,
                            .shows_hud = screens.shows_hud,
                            .chat_box = std::move(screens.chat_box)});
    stage_ = Stage::joining;
}

void ScreenManager::fail_with(const Error& error) {
    failure_ = error;
    wants_password_ = connection_ && connection_->lacks_password();
    stage_ = Stage::failure;
    leave();
    if (!services_.options.is_unattended()) {
        log::warn("{} {}: {}", was_in_world_ ? "left" : "could not join", destination_.label(), error.message);
    }
}

void ScreenManager::leave() {
    world_screens_.reset();
    gameplay_.reset();
    connection_.reset();
    services_.notice.show("");
    services_.settings_screen = {};
}

std::optional<Path> ScreenManager::world_picture_file() const {
    const bool has_one = stage_ == Stage::playing && destination_.is_local();
    return has_one ? std::optional(world_picture_in(destination_.files.folder)) : std::nullopt;
}

Focus ScreenManager::focus() const {
    if (services_.settings_screen.awaits_control()) {
        return Focus::binding;
    }
    return stage_ == Stage::playing && !is_interrupted() ? world_screens_->focus() : Focus::ui;
}

void ScreenManager::handle(const InputEvent& event, const InputQueue& keys, TimePoint now) {
    if (event.kind == InputEvent::Kind::control) {
        services_.settings_screen.take_control(event.control, services_.settings);
    } else if (stage_ == Stage::playing && !is_interrupted()) {
        world_screens_->handle(event, keys, now);
    } else if (event.is(Action::menu) && stage_ == Stage::lobby) {
        lobby_.go_back();
    } else if (event.is(Action::menu) && !is_interrupted()) {
        departure_ = Departure::to_title;
    }
}

void ScreenManager::take_dropped(const Path& source) {
    if (stage_ == Stage::playing && !is_named_like_world(source)) {
        world_screens_->paste_file(source);
        return;
    }
    lobby_.offer_import(source);
    if (stage_ == Stage::failure) {
        departure_ = Departure::to_title;
    } else if (stage_ != Stage::lobby) {
        services_.notice.show("That becomes a world of its own. Leave this one, and the import opens.", advice_shown_s);
    }
}

FrameInput ScreenManager::update(const InputQueue& keys, glm::ivec2 size, TimePoint now) {
    if (gameplay_) {
        for (world_screens_->update(keys, now); gameplay_->is_outdated(); world_screens_->update(keys, now)) {
            follow_new_catalogue();
        }
        draw_screens(keys, now);
        return world_screens_->picture(size);
    }
    FrameInput picture = panorama_ ? panorama_->update(now) : TitlePanorama::sky();
    picture.size = size;
    if (const float revealed = panorama_ ? panorama_->revealed(now) : 0; revealed < 1) {
        ui::paint_backdrop(revealed);
    }
    draw_screens(keys, now);
    return picture;
}

void ScreenManager::draw_screens(const InputQueue& keys, TimePoint now) {
    if (is_interrupted()) {
        departure_ =
            ui::rejoining_screen(as_sentence(connection_->interruption()->text)) ? Departure::to_title : departure_;
        return;
    }
    switch (stage_) {
    case Stage::lobby:
        if (LobbyScreens::Choice choice = lobby_.draw(); choice.destination) {
            travel_to(std::move(*choice.destination));
        } else if (choice.quit) {
            departure_ = Departure::quit;
        }
        break;
    case Stage::joining:
        draw_joining();
        break;
    case Stage::playing:
        departure_ = world_screens_->draw(keys, now);
        break;
    case Stage::failure:
        draw_failure();
        break;
    }
}

void ScreenManager::draw_joining() {
    const bool cancelled = gameplay_ ? ui::progress_screen("Loading the land around you…", share_once_joined)
                                     : ui::progress_screen(connection_->stage(), share_before_joining);
    departure_ = cancelled ? Departure::to_title : departure_;
}

void ScreenManager::draw_failure() {
    const char* before_joining = destination_.is_local() ? "Could not open the world" : "Could not join";
    const ui::FailureChoice choice =
        ui::failure_screen(was_in_world_ ? "Disconnected" : before_joining, as_sentence(failure_->message),
                           wants_password_ ? &password_ : nullptr);
    if (choice == ui::FailureChoice::retry) {
        travel_to(destination_);
    } else if (choice == ui::FailureChoice::back) {
        departure_ = Departure::to_title;
    }
}

} // namespace farvox::client
