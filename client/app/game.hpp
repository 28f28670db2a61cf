// One stay in a world: it owns the player's controls, the landscape and the screens, and joins them to the session.
#pragma once

#include "client/app/capture.hpp"
#include "client/app/cast.hpp"
#include "client/app/game_screens.hpp"
#include "client/app/landscape.hpp"
#include "client/app/pilot.hpp"

namespace farvox::client {

class Game {
public:
    // The session must have joined, and must outlive the game.
    Game(const Services& services, Session& session, Hosting hosting);

    Focus focus() const { return screens_.focus(); }
    bool shows_hud() const { return screens_.shows_hud(); }
    Arrival arrival() const;

    // Once a frame, in this order. Every picture must be drawn, since it carries the meshes that changed.
    void handle(const InputEvent& event, const InputQueue& keys, TimePoint now);
    void update(const InputQueue& keys, TimePoint now);
    Departure draw_screens(const InputQueue& keys);
    FrameInput picture(glm::ivec2 size) const;
    SoundFrame take_sound();

private:
    void release_memory_after_loading(size_t changed_columns);
    Builder::Intent intent(const InputQueue& keys) const;
    void use_hands(const InputEvent& event, const InputQueue& keys, TimePoint now);
    void warn_of_wrong_tool();
    void tell_client(Client& client, const InputQueue& keys, TimePoint now);

    Services services_;
    Stay stay_;
    Outfit outfit_; // as the server knows it

    Pilot pilot_;
    Foley foley_;
    Builder builder_{foley_};
    Belongings belongings_;
    Vantage vantage_ = Vantage::eyes;
    GameScreens screens_;

    Moment moment_;
    ViewProgress received_; // kept up only in an unattended run
    size_t columns_since_release_ = 0;
    Landscape landscape_;
    FrameInput terrain_picture_;
    Cast cast_;
    DebugLines lines_;
};

} // namespace farvox::client
