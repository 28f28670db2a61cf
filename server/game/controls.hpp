// What a running game lets commands do, in parts, so that each command holds only the part that it needs.
#pragma once

#include "protocol/net/identity.hpp"
#include "protocol/wire/command_syntax.hpp"
#include "protocol/wire/server_messages.hpp"
#include "server/editing/task.hpp"
#include "server/moderation/moderation.hpp"
#include "server/store/unix_time.hpp"

#include <functional>

namespace farvox::server {

// It loads what it touches, anywhere in the world.
class WorldControl {
public:
    virtual Result<StateId> get_block(BlockPos pos) = 0;
    virtual Result<std::string> get_sign(BlockPos pos) = 0;
    virtual Result<> set_sign(BlockPos pos, const std::string& text, TaskRequest request) = 0;
    virtual double time_of_day() const = 0;
    virtual void set_time_of_day(double time_of_day) = 0;
    virtual DayClock day_clock() const = 0;

    // A change holds at once, and is kept.
    virtual message::WorldRules rules() const = 0;
    virtual Result<> set_mode(GameMode mode) = 0;
    virtual Result<> set_difficulty(Difficulty difficulty) = 0;
    virtual Result<> set_weather(WeatherSetting weather) = 0;
    virtual int32_t slow_mode_s() const = 0;
    virtual Result<> set_slow_mode(int32_t seconds) = 0;

protected:
    ~WorldControl() = default;
};

// A copy, which stays good after the player has left.
struct OnlinePlayer {
    std::string name;
    PublicKey key{};
    Role role = Role::builder;
    bool is_bot = false;
    Ip ip;
    glm::dvec3 feet{0};
    bool is_spectating = false; // only staff may learn that they are there
};

// Names count in any letter case.
class PlayerControl {
public:
    virtual std::vector<OnlinePlayer> online() const = 0;

    // Of anyone who has ever joined.
    virtual Result<PublicKey> key_of(std::string_view name) const = 0;
    virtual Result<std::vector<std::string>> names_of(const PublicKey& key) const = 0;
    virtual Result<> rebind(std::string_view name, const PublicKey& key) = 0;

    virtual Result<> teleport(std::string_view name, BlockPos feet) = 0;
    virtual Result<> give(std::string_view name, std::string_view item, uint16_t count) = 0;
    virtual Result<> kick(std::string_view name, const std::string& text) = 0;
    virtual Result<> announce(const std::string& text) = 0;

protected:
    ~PlayerControl() = default;
};

class ModerationControl {
public:
    virtual const Moderation& moderation() const = 0;

    // By which bans and mutes end.
    virtual UnixTime date() const = 0;

    // Applies a change at once, and adds it to the next commit.
    virtual Result<> moderate(const std::function<Result<>(ModerationRecords&)>& edit) = 0;

protected:
    ~ModerationControl() = default;
};

class SaveControl {
public:
    // Empty while saving works.
    virtual const std::string& save_error() const = 0;

    // Calls `done` once, later: when all that has changed so far is on disk, or with the reason why saving it failed.
    virtual void when_saved(std::function<void(const Result<>&)> done) = 0;

protected:
    ~SaveControl() = default;
};

// What the game asks of whoever runs its players' commands.
class CommandHandler {
public:
    using Reply = std::function<void(const Result<std::string>&)>;

    // Call `reply` once, at once or in a later tick.
    virtual void run_for(const OnlinePlayer& player, const std::string& line, const Reply& reply) = 0;
    virtual std::vector<CommandSyntax> syntax_for(Role role) const = 0;

protected:
    ~CommandHandler() = default;
};

} // namespace farvox::server
