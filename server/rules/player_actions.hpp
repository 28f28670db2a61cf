// Shows games what players near them do: their strokes and blows, and that they eat, are hurt or die.
#pragma once

#include "server/rules/play_parts.hpp"

#include <set>

namespace farvox::server {

class PlayerActions {
public:
    // `tick` is the game's count, which outlives this.
    PlayerActions(Players& players, EventBus& events, const uint32_t& tick);

    PlayerActions(const PlayerActions&) = delete;
    PlayerActions& operator=(const PlayerActions&) = delete;

private:
    struct Seen {
        PlayerAction action;
        glm::dvec3 position{0};
    };

    void show(const Player& player, std::string_view animation);
    void send(uint32_t tick);

    Players& players_;
    std::map<PlayerId, Seen> seen_; // in this tick
    std::set<PlayerId> striking_;   // in the tick before
};

} // namespace farvox::server
