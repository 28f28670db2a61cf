// Leads the player from the lobby into a world and back, by way of the progress and failure screens.
#pragma once

#include "client/app/first_journey.hpp"
#include "client/app/lobby_screens.hpp"
#include "client/app/world_screens.hpp"
#include "client/lobby/title_panorama.hpp"

namespace farvox::client {

class ScreenManager {
public:
    ScreenManager(const AppServices& services, std::shared_ptr<IoThread> io, std::optional<FirstJourney> journey);

    // Carries out what the last frame's screens chose, and follows the connection. No draw list may be open, because
    // leaving a world frees the images that it shows.
    void advance();

    Focus focus() const;
    void handle(const InputEvent& event, const InputQueue& keys, TimePoint now);

    // In a world, a build goes to the paste tool. All else is for the lobby to import.
    void take_dropped(const Path& source);

    // Lays out the UI, and gives the picture behind it, which is valid until the next call of any of these.
    FrameInput update(const InputQueue& keys, glm::ivec2 size, TimePoint now);

    SoundFrame take_sound() { return gameplay_ ? gameplay_->take_sound() : SoundFrame(); }
    LoadProgress progress() const { return gameplay_ ? gameplay_->progress() : LoadProgress(); }
    bool shows_hud() const { return !world_screens_ || world_screens_->shows_hud(); }
    bool wants_to_quit() const { return departure_ == Departure::quit; }
    bool is_leaving() const { return departure_ != Departure::none; }

    // Where the list of worlds has the picture of the local world that is being played.
    std::optional<Path> world_picture_file() const;

    // Why the last world could not be reached, or was lost.
    const std::optional<Error>& failure() const { return failure_; }

private:
    enum class Stage : uint8_t { lobby, joining, playing, failure };

    void travel_to(Destination destination);
    Result<> follow_connection();
    void enter(Session& session);
    void follow_new_catalogue();
    void follow_successor(Session& session);
    bool is_interrupted() const { return connection_ && connection_->interruption(); }
    void fail_with(const Error& error);
    void leave();

    void draw_screens(const InputQueue& keys, TimePoint now);
    void draw_joining();
    void draw_failure();

    AppServices services_;
    std::shared_ptr<IoThread> io_;
    Stage stage_ = Stage::lobby;
    Departure departure_ = Departure::none;
    LobbyScreens lobby_;
    std::optional<TitlePanorama> panorama_; // never together with gameplay_

    Destination destination_;
    std::string password_;
    std::optional<Error> failure_;
    bool wants_password_ = false;
    bool was_in_world_ = false;
    std::unique_ptr<Connection> connection_;
    std::unique_ptr<Gameplay> gameplay_;
    std::unique_ptr<WorldScreens> world_screens_; // whenever there is gameplay_
};

} // namespace farvox::client
