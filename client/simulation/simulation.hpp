// The real server, its mods and its bots in the caller's process, with no sockets and no time of their own.
#pragma once

#include "client/simulation/digest.hpp"
#include "client/simulation/recorder.hpp"
#include "client/simulation/saved_state.hpp"
#include "client/simulation/seat.hpp"
#include "client/simulation/setup.hpp"
#include "common/base/temporary_folder.hpp"
#include "server/admin/command_service.hpp"
#include "server/settings/live_settings.hpp"
#include "server/upkeep/backup_scheduler.hpp"

#include <list>

namespace farvox::simulation {

// Time passes only in step(), and while a bot's verb waits. Each tick serves the bots, the server and the bots again,
// so between two ticks no message is on its way, each bot's body is the server's, and world.db has every change.
//
// Any thread may call it and its bots, one at a time. The order of the calls decides the run, and nothing else does.
class Simulation {
public:
    using State = std::shared_ptr<const SavedState>;

    static Result<std::unique_ptr<Simulation>> start(const Setup& setup);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    // Frees the world, and ends a recording. All below then fails, and the bots are closed.
    Result<> close();

    // The bot has its whole view at once, and lives as long as the simulation. A name that has left gives the same bot
    // again. Throws what bot::Bot's constructor does.
    bot::Bot& join(bot::Options options);

    // Those that play, in the order in which they first joined.
    std::vector<bot::Bot*> bots();

    // As the console does. Time passes only for a command whose work takes more than a tick.
    Result<std::string> command(const std::string& line);

    Result<> step(int64_t ticks = 1);
    int64_t tick();

    // They stay down until the next call.
    Result<> hold_buttons(const bot::Bot& bot, Buttons buttons);

    Result<uint64_t> digest();

    // Loading starts the server again from a copy of world.db, has the bots join, puts back what only memory held, and
    // then starts the mods, as `reload` does. Saving ends by loading too, so what follows either is the same.
    Result<State> save();
    Result<> load(const State& state);

    // Until stop_recording(), or the next recording. It changes nothing in the run.
    Result<> record(const Path& file, const bot::Bot& followed);
    Result<> stop_recording();

private:
    explicit Simulation(server::ServerSettings settings);

    Result<> open(const Setup& setup);
    Result<> check_open() const;
    Result<> start_game(server::DerivedContent derived = {});
    Result<> start_mods();
    void end_game();
    void begin_tick();
    void correct_bodies();

    // Carries messages and jobs at a standing clock. False if that was not enough for `done`.
    bool settle(const std::function<bool()>& done);
    void settle();

    Seat& seat_for(const bot::Options& options);
    Result<Seat*> playing_seat_of(const bot::Bot& bot);
    void connect(Seat& seat, Outfit outfit);
    void hand_over(Seat& seat);

    // simulation_saving.cpp
    uint64_t origin();
    SavedBot save_bot(const server::Player& player);
    Result<> restore(const SavedState& state);
    Result<> restore_bots(const SavedState& state);
    void resume(const SavedBot& saved, const LivePlayer& live);

    std::recursive_mutex mutex_;
    server::ServerSettings settings_;
    std::optional<TemporaryFolder> folder_{std::in_place};
    lockstep::Lockstep lockstep_;
    TimePoint began_ = lockstep_.now();
    std::optional<server::sql::Database> world_; // a connection of our own; nothing once it is closed
    std::optional<Digester> digester_;
    std::optional<server::BackupScheduler> backups_;
    server::SettingSources setting_sources_;
    std::optional<server::LiveSettings> live_settings_;
    std::optional<server::CommandService> commands_;
    bool mods_run_ = false;
    RegistryPtr bots_blocks_;                // holding them spares the next client the decoding of the catalogue
    std::vector<server::ModPtr> known_mods_; // whose fingerprint the next is
    uint64_t mods_fingerprint_ = 0;
    std::list<Seat> seats_;
    std::unique_ptr<Recorder> recorder_;
    const Seat* followed_ = nullptr;
};

} // namespace farvox::simulation
