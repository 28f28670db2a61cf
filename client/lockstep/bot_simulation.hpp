// A server with its commands, and bots with all their verbs, in lockstep: faster than real time, and the same each run.
#pragma once

#include "client/lockstep/lockstep.hpp"

#include <farvox/bot.hpp>

namespace farvox::lockstep {

// Time passes only in step(), and while a command or a bot's verb waits. Everyone's time then passes, so a bot that
// holds its keys walks on while another digs. All of it belongs to one thread.
class BotSimulation {
public:
    static Result<std::unique_ptr<BotSimulation>> start(LockstepOptions options, server::GameSettings settings = {});
    ~BotSimulation();

    // Returns once the ground is loaded, and throws what farvox::bot::Bot's constructor does. The name decides the key,
    // so `profile` is not used. The bot lives as long as the simulation.
    bot::Bot& join(const std::string& name, bot::Options options = {});

    // Runs a command as the console does, and gives what it printed. `stop` stops nothing: that is restart()'s job.
    Result<std::string> command(const std::string& line);

    void step(int ticks = 1);

    enum class Ending : uint8_t { stop, crash };

    // Closes every bot, ends the server, and starts it again with lockstep().settings.
    Result<> restart(Ending ending = Ending::stop);

    // For the game itself, the clock and the network's quality. Start and stop the server only through restart().
    Lockstep& lockstep() { return lockstep_; }

private:
    struct Commands;

    BotSimulation(LockstepOptions options, server::GameSettings settings);
    Result<> start_server();

    Lockstep lockstep_;
    std::unique_ptr<Commands> commands_;
    std::vector<std::unique_ptr<bot::Bot>> bots_;
};

} // namespace farvox::lockstep
