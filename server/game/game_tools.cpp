// What the game gives the building tools.

#include "server/game/game.hpp"
#include "server/land/land.hpp"

namespace farvox::server {

PermitParts Game::permit_parts() {
    const auto closed_areas = [this](const Player& player, const Cuboid& box) {
        std::vector<Cuboid> closed = land_->closed_to(player, box);
        std::ranges::copy(protection_.closed_to(player), std::back_inserter(closed));
        return closed;
    };
    return {.world = world_,
            .items = *parts_.folder.items,
            .players = players_,
            .events = events_,
            .closed_areas = closed_areas,
            .max_view = settings_.max_view};
}

void Game::handle(Player& player, const message::UseTool& use) {
    tool_channel_.receive(player, use, now_);
}

void Game::handle(Player& player, const message::WantBlueprint& want) {
    tool_channel_.receive(player, want);
}

void Game::handle(Player& player, const message::BlueprintPart& part) {
    tool_channel_.receive(player, part);
}

void Game::handle(Player& player, const message::WantTranslation& want) {
    translation_channel_.receive(player, want, real_now_);
}

} // namespace farvox::server
