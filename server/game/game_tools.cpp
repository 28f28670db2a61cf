// What the game does with the messages of the building tools.

#include "server/game/game.hpp"

namespace farvox::server {

void Game::handle(Player& player, const message::UseTool& use) {
    players_.send(player, Channel::world, message::Answer{use.id, Outcome::failed, "this server has no such tool"});
}

void Game::handle(Player& /*player*/, const message::WantBlueprint& /*want*/) {}

void Game::handle(Player& /*player*/, const message::BlueprintPart& /*part*/) {}

} // namespace farvox::server
