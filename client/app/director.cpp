#include "client/app/director.hpp"

#include "client/ui/title_screen.hpp"
#include "client/ui/widgets.hpp"
#include "common/base/log.hpp"

#include <cstdlib>

namespace farvox::client {
namespace {

// Of the progress bar.
constexpr float share_before_joining = 0.15F;
constexpr float share_once_joined = 0.6F;

} // namespace

Director::Director(const Services& services, std::shared_ptr<IoThread> io)
    : services_(services), io_(std::move(io)), lobby_(services) {
    const Options& options = services.options;
    if (options.connect) {
        travel_to({.name = *options.connect});
        const char* password = std::getenv("FARVOX_PASSWORD");
        password_ = password != nullptr ? password : "";
    } else if (options.world || options.seed || options.is_unattended()) {
        Destination world = local_destination(services.profile, options.world.value_or(std::string(default_world)));
        world.seed = options.seed;
        travel_to(std::move(world));
    }
}

void Director::travel_to(Destination destination) {
    destination_ = std::move(destination);
    stage_ = Stage::joining;
    failure_.reset();
    was_in_world_ = false;
}

void Director::advance() {
    if (departure_ == Departure::to_title) {
        leave();
        password_.clear();
        stage_ = Stage::lobby;
        departure_ = Departure::none;
    } else if (departure_ == Departure::to_share) {
        leave(); // the server starts again, on an address that others can reach
        destination_.shared_on = services_.profile.settings().share_address;
        travel_to(destination_);
        departure_ = Departure::none;
    }
    if (stage_ == Stage::joining || stage_ == Stage::playing) {
        if (const Result<> followed = follow_connection(); !followed) {
            fail_with(followed.error());
        }
    } else if (!scenery_) {
        scenery_.emplace(services_, io_);
    }
}

Result<> Director::follow_connection() {
    const Settings& settings = services_.profile.settings();
    if (!connection_) {
        const ClientOptions player{.name = settings.name,
                                   .view = view_of(settings),
                                   .outfit = settings.outfit,
                                   .password = password_,
                                   .start_flying = services_.options.fly};
        auto opened = Connection::open(destination_, player, services_.profile.folder(), io_);
        FARVOX_TRY(opened);
        connection_ = std::move(*opened);
    }
    FARVOX_TRY(connection_->update());

    if (Session* session = connection_->joined_session(); session != nullptr && !game_) {
        scenery_.reset();
        game_ = std::make_unique<Game>(services_, *session,
                                       Hosting{destination_.is_local(), connection_->address_for_friends()});
    }
    if (stage_ == Stage::joining && game_ && game_->arrival().ground) {
        stage_ = Stage::playing;
        was_in_world_ = true;
        log::info("playing as {} in {}", settings.name, destination_.name);
    }
    return {};
}

void Director::fail_with(const Error& error) {
    failure_ = error;
    wants_password_ = connection_ && connection_->lacks_password();
    stage_ = Stage::failure;
    leave();
    if (!services_.options.is_unattended()) {
        log::warn("{} {}: {}", was_in_world_ ? "left" : "could not join", destination_.name, error.message);
    }
}

void Director::leave() {
    game_.reset();
    connection_.reset();
    services_.notice.show("");
    services_.settings_screen = {};
}

Focus Director::focus() const {
    if (services_.settings_screen.awaits_control()) {
        return Focus::binding;
    }
    return stage_ == Stage::playing ? game_->focus() : Focus::ui;
}

void Director::handle(const InputEvent& event, const InputQueue& keys, TimePoint now) {
    if (event.kind == InputEvent::Kind::control) {
        services_.settings_screen.take_control(event.control, services_.profile.settings());
    } else if (stage_ == Stage::playing) {
        game_->handle(event, keys, now);
    } else if (event.is(Action::menu) && stage_ == Stage::lobby) {
        lobby_.go_back();
    } else if (event.is(Action::menu)) {
        departure_ = Departure::to_title;
    }
}

FrameInput Director::update(const InputQueue& keys, glm::ivec2 size, TimePoint now) {
    if (game_) {
        game_->update(keys, now);
        draw_screens(keys);
        return game_->picture(size);
    }
    FrameInput picture = scenery_ ? scenery_->update(now) : Scenery::stand_in();
    picture.size = size;
    draw_screens(keys);
    return picture;
}

void Director::draw_screens(const InputQueue& keys) {
    switch (stage_) {
    case Stage::lobby:
        if (Lobby::Choice choice = lobby_.draw(); choice.destination) {
            travel_to(std::move(*choice.destination));
        } else if (choice.quit) {
            departure_ = Departure::quit;
        }
        break;
    case Stage::joining:
        draw_joining();
        break;
    case Stage::playing:
        departure_ = game_->draw_screens(keys);
        break;
    case Stage::failure:
        draw_failure();
        break;
    }
}

void Director::draw_joining() {
    const bool cancelled = game_ ? ui::progress_screen("Loading the land around you…", share_once_joined)
                                 : ui::progress_screen(connection_->stage(), share_before_joining);
    departure_ = cancelled ? Departure::to_title : departure_;
}

void Director::draw_failure() {
    const char* before_joining = destination_.is_local() ? "Could not open the world" : "Could not join";
    const ui::FailureChoice choice =
        ui::failure_screen(was_in_world_ ? "Disconnected" : before_joining, ui::as_sentence(failure_->message),
                           wants_password_ ? &password_ : nullptr);
    if (choice == ui::FailureChoice::retry) {
        travel_to(destination_);
    } else if (choice == ui::FailureChoice::back) {
        departure_ = Departure::to_title;
    }
}

} // namespace farvox::client
