// One stay in a world: it owns the player's controls, the scene and the screens, and joins them to the session.
#pragma once

#include "client/app/builder.hpp"
#include "client/app/capture.hpp"
#include "client/app/cast.hpp"
#include "client/app/game_screens.hpp"
#include "client/app/pilot.hpp"

namespace farvox {

class Game {
public:
    // The session must have joined, and must outlive the game.
    Game(const Services& services, Session& session);
    ~Game();

    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    Focus focus() const { return screens_.focus(); }
    bool shows_hud() const { return screens_.shows_hud(); }
    Arrival arrival() const;

    // Once a frame, in this order. Every picture must be drawn, since it carries the meshes that changed.
    void handle(const InputEvent& event, const InputQueue& keys, TimePoint now);
    void update(const InputQueue& keys, TimePoint now);
    Departure draw_screens(const InputQueue& keys);
    FrameInput picture(glm::ivec2 size) const;

private:
    Game(const Services& services, Session& session, const Client& client);

    Builder::Intent intent(const InputQueue& keys) const;
    void use_hands(Action action, const InputQueue& keys, TimePoint now);
    void take_in(const ColumnChange& change);

    Services services_;
    Session& session_;
    Catalogue catalogue_;

    Pilot pilot_;
    Builder builder_;
    Vantage vantage_ = Vantage::eyes;
    GameScreens screens_;

    Moment moment_;
    ViewProgress received_; // kept up only in an unattended run
    ui::ColumnMap columns_;
    MeshTablesPtr tables_;
    Scene scene_;
    const SceneFrame* scene_frame_ = nullptr;
    Cast cast_;
    DebugLines debug_lines_;
};

} // namespace farvox
