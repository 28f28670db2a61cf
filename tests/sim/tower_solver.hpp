// A bot that climbs a beacon's tower and solves its trial as a player does: on foot, and by what it sees.
#pragma once

#include "client/lockstep/bot_simulation.hpp"

namespace farvox {

class TowerSolver {
public:
    TowerSolver(lockstep::BotSimulation& sim, bot::Bot& bot, bot::Cell heart) : sim_(sim), bot_(bot), heart_(heart) {}

    // From anywhere near the tower. Throws what the bot's verbs do.
    void climb_and_solve();

    bool is_lit() const { return is_burning(heart_); }

private:
    bool is_burning(bot::Cell cell) const;
    void go_and_use(bot::Cell cell);
    void turn_lamps(std::vector<bot::Cell> lamps);
    void repeat_tunes(const std::vector<bot::Cell>& chimes);
    void kindle(std::vector<bot::Cell> braziers);
    void fight(bot::Cell chest);
    void strike_nearest();

    lockstep::BotSimulation& sim_;
    bot::Bot& bot_;
    bot::Cell heart_;
};

} // namespace farvox
