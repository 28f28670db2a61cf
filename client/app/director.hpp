// Leads the player from the title screen into a world and back, by way of the progress and failure screens.
#pragma once

#include "client/app/connection.hpp"
#include "client/app/game.hpp"

namespace farvox {

class Director {
public:
    Director(const Services& services, std::shared_ptr<IoThread> io);

    // Carries out what the last frame's screens chose, and follows the connection. No draw list may be open, because
    // leaving a world frees the images that it shows.
    void advance();

    Focus focus() const;
    void handle(const InputEvent& event, const InputQueue& keys, TimePoint now);

    // Lays out the UI, and gives the picture behind it, which is valid until the next call of any of these.
    FrameInput update(const InputQueue& keys, glm::ivec2 size, TimePoint now);

    Arrival arrival() const { return game_ ? game_->arrival() : Arrival(); }
    bool shows_hud() const { return !game_ || game_->shows_hud(); }
    bool wants_to_quit() const { return departure_ == Departure::quit; }

    // Why the last world could not be reached, or was lost.
    const std::optional<Error>& failure() const { return failure_; }

private:
    enum class Screen : uint8_t { title, settings, joining, playing, failure };

    void travel_to(Destination destination);
    Result<> follow_connection();
    void leave();

    void draw_title();
    void draw_joining();
    void draw_failure();

    Services services_;
    std::shared_ptr<IoThread> io_;
    Screen screen_ = Screen::title;
    Departure departure_ = Departure::none;
    std::string title_problem_;

    Destination destination_;
    std::optional<Error> failure_;
    bool was_in_world_ = false;
    std::unique_ptr<Connection> connection_;
    std::unique_ptr<Game> game_;
};

} // namespace farvox
