// Shows a recording to one player of the real game, as a server on this machine.
#pragma once

#include "client/simulation/recording_file.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/platform/waiter.hpp"
#include "server/game/game.hpp"

namespace farvox::simulation {

// A real Game, with no mods' code and no creatures of its own, streams the terrain at any distance and moves the
// watcher. The recording's chunks are written into its world, and its other messages go straight to the watcher.
//
// The watcher rides a camera that circles the followed bot as they turn their head, until they get off it by sneaking.
class Playback final : private server::CommandHandler {
public:
    // `mods` as in Setup, and those that the recording was made with. Port 0 picks a free one.
    static Result<std::unique_ptr<Playback>> start(const Path& file, const std::vector<Path>& mods, uint16_t port);
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;
    ~Playback();

    std::string address() const { return to_string(link_->local_address()); }

    // For so long in real time. The recording starts a moment after someone joins. False once they have left.
    Result<bool> serve(Duration duration);

private:
    explicit Playback(RecordingReader reader) : reader_(std::move(reader)) {}

    Result<> open(const std::vector<Path>& mods, uint16_t port);
    void make_spectator(server::Player& watcher);
    Result<> tick(server::Player& watcher);
    Result<> play_tick(server::Player& watcher);
    Result<> show(server::Player& watcher, ServerMessage message);
    Result<> replace_chunk(const message::Piece& piece);
    void carry(server::Player& watcher);
    glm::dvec3 camera_for(const server::Player& watcher) const;
    void send(const server::Player& watcher, ServerMessage message);

    void run_for(const server::OnlinePlayer& player, const std::string& line, const Reply& reply) override;
    std::vector<CommandSyntax> syntax_for(server::Role /*role*/) const override { return {}; }

    RecordingReader reader_;
    TemporaryFolder folder_;
    std::optional<Waiter> waiter_ = Waiter::create();
    std::unique_ptr<server::WorldFolder> world_;
    std::unique_ptr<ServerLink> link_;
    std::unique_ptr<Executor> workers_;
    std::unique_ptr<server::Game> game_;

    uint32_t served_tick_ = 0;
    uint32_t watched_ticks_ = 0;
    int32_t speed_ = 1; // recorded ticks for each real one
    bool is_paused_ = false;
    bool is_over_ = false;
    DayClock clock_;
    message::Snapshot players_; // as last recorded, with the followed bot's body

    bool follows_ = true;
    bool has_boarded_ = false;
};

} // namespace farvox::simulation
