// A real Game with its commands, on a world of its own, and the link of one admin who may send anything.
#pragma once

#include "common/base/temporary_folder.hpp"
#include "protocol/net/client_link.hpp"
#include "server/admin/command_service.hpp"
#include "server/game/game.hpp"
#include "server/upkeep/backup_scheduler.hpp"
#include "tests/fuzz/targets/pipe.hpp"

namespace farvox::fuzz {

using namespace server;

// Making a world takes far longer than an input does, so one serves several inputs in a row.
class SmallServer {
public:
    // Above a stone floor, beside a chest, a sign, a door, a bed and a furnace in a row along X.
    static constexpr BlockPos spawn{16, 2000, 16};
    static constexpr BlockPos furniture{14, 2000, 14};

    explicit SmallServer(GameMode mode);

    // True once the world has served its share of inputs, or has been left with work that would slow the next ones.
    bool is_spent() const { return visits_ >= visits_per_world || open_commands_ > 0; }

    // Starts a new connection. With `join`, the player "ada" is in the game afterwards, unless she has banned herself.
    void connect(bool join);
    bool has_player() const { return !game_->players().empty(); }

    void send(Channel channel, ByteView message) { client_->send(channel, message); }
    void tick(int count = 1);

    // As "ada" from the game, and never as the console, which may name files anywhere.
    Result<std::string> command(std::string_view line);

    CommandService& commands() { return commands_; }
    Game& game() { return *game_; }

private:
    static constexpr int visits_per_world = 300;

    TemporaryFolder files_;
    TimePoint now_ = TimePoint() + std::chrono::hours(1);
    Identity ada_{Identity::Seed{1}};
    int visits_ = 0;
    int open_commands_ = 0;
    Result<std::string> answer_ = std::string();

    Pipe pipe_;
    std::unique_ptr<Executor> executor_ = make_inline_executor();
    std::unique_ptr<WorldFolder> folder_;
    ServerLink link_;
    std::unique_ptr<Game> game_;
    BackupScheduler backups_;
    CommandService commands_;
    std::optional<ClientLink> client_;
};

} // namespace farvox::fuzz
