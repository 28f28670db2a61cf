// What the game gives the rules of land, and what nature learns of them.

#include "server/game/game.hpp"
#include "server/land/land.hpp"

namespace farvox::server {

void Game::start_land(const ClaimRecords& stored) {
    land_ = std::make_unique<Land>(stored);
    protect_from_nature();
}

void Game::protect_from_nature() {
    nature_.protect(protection_.areas());
}

} // namespace farvox::server
