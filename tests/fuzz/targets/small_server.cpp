#include "tests/fuzz/targets/small_server.hpp"

namespace farvox::fuzz {
namespace {

constexpr int ticks_for_a_command = 40;

GameSettings small_settings(GameMode mode, const PublicKey& admin) {
    return {.mode = mode, .max_view = limits::min_view_blocks, .spawn = SmallServer::spawn, .admins = {admin}};
}

} // namespace

SmallServer::SmallServer(GameMode mode)
    : folder_(*WorldFolder::open(files_.file("world"), 1)), link_(pipe_.end(Pipe::server), Identity({2}), 2),
      game_(*Game::start({*folder_, link_, *executor_}, small_settings(mode, ada_.public_key()), now_)),
      backups_(*folder_->store, {.history_days = 1, .backup_folder = "backups"}, [] {}),
      commands_(*game_, backups_, files_.file("world/audit.log"), [] {}) {
    FARVOX_ASSERT(command("fill 8 1999 8 24 1999 24 stone"));
    BlockPos pos = furniture;
    for (const char* block : {"chest", "sign", "door", "bed", "furnace"}) {
        FARVOX_ASSERT(command(fmt::format("setblock {} {} {} {}", pos.x++, pos.y, pos.z, block)));
    }
}

void SmallServer::connect(bool join) {
    ++visits_;
    client_.reset();
    pipe_.connect();
    client_.emplace(pipe_.end(Pipe::client), ada_, std::nullopt);
    tick(2);
    if (join) {
        send(Channel::world, encode_message(message::Join{
                                 "ada", {.distance = 16, .detail = 16, .depth = 16}, false, true, {}, "", {}, true}));
        tick();
        static_cast<void>(game_->teleport("ada", spawn));
        tick();
    }
}

void SmallServer::tick(int count) {
    for (; count > 0; --count) {
        now_ += tick_duration;
        for (int round = 0; round < 2; ++round) {
            backups_.deliver();
            game_->service(now_);
            while (const std::optional<LinkEvent> event = client_ ? client_->poll(now_) : std::nullopt) {
                // Whatever one client has done, an honest one must be able to read what the server then says.
                FARVOX_ASSERT(event->kind != LinkEvent::Kind::message || decode_server_message(event->bytes));
            }
        }
    }
}

Result<std::string> SmallServer::command(std::string_view line) {
    ++open_commands_;
    answer_ = fail("it is not done yet");
    const OnlinePlayer ada{.name = "ada", .key = ada_.public_key(), .role = Role::admin, .feet = feet_in(spawn)};
    commands_.run_for(ada, std::string(line), [this](const auto& outcome) {
        FARVOX_ASSERT(--open_commands_ >= 0);
        answer_ = outcome;
    });
    for (int ticks = 0; open_commands_ > 0 && ticks < ticks_for_a_command; ++ticks) {
        static_cast<void>(folder_->store->wait_until_saved(std::chrono::seconds(1)));
        tick();
    }
    return answer_;
}

} // namespace farvox::fuzz
