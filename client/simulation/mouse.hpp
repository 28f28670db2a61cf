// What the two buttons of the mouse do for a bot that holds them, as they do for a player in the game.
#pragma once

#include "client/core/client.hpp"

namespace farvox::simulation {

struct Buttons {
    bool attack = false; // strikes what is aimed at, or digs it
    bool use = false;    // uses a creature, a block or the item in hand, or places it

    bool operator==(const Buttons&) const = default;
};

class Mouse {
public:
    void hold(Buttons buttons) { held_ = buttons; }

    // Once a tick, with a client that plays.
    void act(client::Client& client, TimePoint now);

private:
    void attack(client::Client& client, TimePoint now);
    void press_use(client::Client& client, TimePoint now);
    void place(client::Client& client, TimePoint now);

    Buttons held_;
    Buttons before_;
    bool is_digging_ = false;
    bool is_placing_ = false;
    TimePoint repeats_at_;
};

} // namespace farvox::simulation
