// What the game gives the rules of land, and what nature learns of them.

#include "server/game/game.hpp"
#include "server/land/land.hpp"

namespace farvox::server {

void Game::start_land(const ClaimRecords& stored) {
    land_ = std::make_unique<Land>(LandParts{.play = play_,
                                             .events = events_,
                                             .entity_columns = entities_.columns(),
                                             .folder = parts_.folder,
                                             .jobs = *jobs_,
                                             .web_marks = screens_.web_marks,
                                             .settings = settings_.land,
                                             .spawn_protection = settings_.spawn_protection,
                                             .wall_clock = settings_.wall_clock,
                                             .when_saved = std::bind_front(&Game::when_saved, this),
                                             .on_claims_changed = [this] { protect_from_nature(); }},
                                   stored);
    events_.follow<TickEvent>([this](const TickEvent& /*tick*/) { land_->tick(now_); });
    editor_.on_revert(std::bind_front(&Land::revert, land_.get()));
    protect_from_nature();
}

void Game::protect_from_nature() {
    const auto same_owner = [this](ColumnKey key) { return land_->same_owner_around({key.x, key.z}); };
    const auto is_dry = [this](BlockPos pos) { return land_->zones().flag(RegionFlag::liquids, pos) == false; };
    nature_.protect(protection_.areas(), {same_owner, is_dry});
}

} // namespace farvox::server
