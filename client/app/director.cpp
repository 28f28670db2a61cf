#include "client/app/director.hpp"

#include "client/ui/menus.hpp"
#include "client/ui/title_screen.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"

#include <imgui.h>

namespace farvox {
namespace {

// The sky behind the title, just after sunrise.
constexpr float title_time_of_day = 0.27F;
constexpr Camera title_camera{.position = {0, 80, 0}, .yaw_degrees = 52, .pitch_degrees = 10, .fov_degrees = 60};

constexpr double welcome_hint_s = 9;

// Of the progress bar.
constexpr float share_before_joining = 0.15F;
constexpr float share_once_joined = 0.6F;

Destination local_world(const Options& options) {
    return {.is_local = true, .name = options.world.value_or(std::string(default_world)), .seed = options.seed};
}

// Errors are written as phrases, to follow a program's name.
std::string as_sentence(std::string text) {
    if (!text.empty()) {
        text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    }
    return text;
}

} // namespace

Director::Director(const Services& services, std::shared_ptr<IoThread> io) : services_(services), io_(std::move(io)) {
    const Options& options = services.options;
    if (options.connect) {
        travel_to({.is_local = false, .name = *options.connect});
    } else if (options.world || options.is_unattended()) {
        travel_to(local_world(options));
    }
}

void Director::travel_to(Destination destination) {
    destination_ = std::move(destination);
    screen_ = Screen::joining;
    failure_.reset();
    title_problem_.clear();
    was_in_world_ = false;
}

void Director::advance() {
    if (departure_ == Departure::to_title) {
        leave();
        screen_ = Screen::title;
        departure_ = Departure::none;
    }
    if (screen_ != Screen::joining && screen_ != Screen::playing) {
        return;
    }
    if (const Result<> followed = follow_connection(); !followed) {
        failure_ = followed.error();
        leave();
        screen_ = Screen::failure;
        if (!services_.options.is_unattended()) {
            log::warn("{} {}: {}", was_in_world_ ? "left" : "could not join", destination_.name, failure_->message);
        }
    }
}

Result<> Director::follow_connection() {
    if (!connection_) {
        Result<std::unique_ptr<Connection>> opened = Connection::open(destination_, services_.profile, io_);
        FARVOX_TRY(opened);
        connection_ = std::move(*opened);
    }
    FARVOX_TRY(connection_->update());

    if (Session* session = connection_->joined_session(); session != nullptr && !game_) {
        game_ = std::make_unique<Game>(services_, *session);
    }
    if (screen_ == Screen::joining && game_ && game_->arrival().ground) {
        screen_ = Screen::playing;
        was_in_world_ = true;
        log::info("playing as {} in {}", services_.profile.settings().name, destination_.name);
        if (!services_.options.is_unattended()) {
            services_.notice.show("W A S D to walk, F to fly, E for all blocks, Esc for every key", welcome_hint_s);
        }
    }
    return {};
}

void Director::leave() {
    game_.reset();
    connection_.reset();
}

Focus Director::focus() const {
    return screen_ == Screen::playing ? game_->focus() : Focus::ui;
}

void Director::handle(const InputEvent& event, const InputQueue& keys, TimePoint now) {
    if (screen_ == Screen::playing) {
        game_->handle(event, keys, now);
    } else if (event.is(Action::menu)) {
        departure_ = Departure::to_title;
    }
}

FrameInput Director::update(const InputQueue& keys, glm::ivec2 size, TimePoint now) {
    if (game_) {
        game_->update(keys, now);
    } else {
        ui::paint_backdrop(ImGui::GetTime());
    }

    switch (screen_) {
    case Screen::title:
        draw_title();
        break;
    case Screen::settings:
        screen_ = ui::settings_screen(services_.profile.settings()) ? Screen::title : screen_;
        break;
    case Screen::joining:
        draw_joining();
        break;
    case Screen::playing:
        departure_ = game_->draw_screens(keys);
        break;
    case Screen::failure:
        draw_failure();
        break;
    }
    return game_ ? game_->picture(size)
                 : FrameInput{.camera = title_camera, .size = size, .time_of_day = title_time_of_day};
}

void Director::draw_title() {
    Settings& settings = services_.profile.settings();
    const ui::TitleChoice choice = ui::title_screen(settings, title_problem_);
    if (choice == ui::TitleChoice::settings) {
        screen_ = Screen::settings;
    } else if (choice == ui::TitleChoice::quit) {
        departure_ = Departure::quit;
    }
    if (choice != ui::TitleChoice::play && choice != ui::TitleChoice::join) {
        return;
    }

    const std::string address(trim(settings.last_server));
    if (const Result<> name = check_player_name(settings.name); !name) {
        title_problem_ = as_sentence(name.error().message);
    } else if (choice == ui::TitleChoice::play) {
        travel_to(local_world(services_.options));
    } else if (const Result<HostPort> server = parse_host_port(address); !server) {
        title_problem_ = address.empty() ? "Type the server's address first." : as_sentence(server.error().message);
    } else {
        travel_to({.is_local = false, .name = address});
    }
}

void Director::draw_joining() {
    const bool cancelled = game_ ? ui::progress_screen("Loading the land around you…", share_once_joined)
                                 : ui::progress_screen(connection_->stage(), share_before_joining);
    departure_ = cancelled ? Departure::to_title : departure_;
}

void Director::draw_failure() {
    const char* before_joining = destination_.is_local ? "Could not open the world" : "Could not join";
    const ui::FailureChoice choice =
        ui::failure_screen(was_in_world_ ? "Disconnected" : before_joining, as_sentence(failure_->message));
    if (choice == ui::FailureChoice::retry) {
        travel_to(destination_);
    } else if (choice == ui::FailureChoice::back) {
        departure_ = Departure::to_title;
    }
}

} // namespace farvox
