// What mods have set for one player in place of the world's rules. Each setting stays under its mod's name and counts
// only while that mod runs, so removing a mod frees the player, and bringing it back restores what it had set.
#pragma once

#include "protocol/wire/server_messages.hpp"

#include <functional>

namespace farvox::server {

using IsRunning = std::function<bool(std::string_view mod)>;

class Overrides {
public:
    enum class Setting : uint8_t { mode, speed, jump, respawn, pvp, spectating };

    // In place of a mod, for what staff have set. It always counts, and no mod can have this name.
    static constexpr std::string_view by_staff = "*staff";

    // Where mods disagree, the last to set a mode, a place or `pvp` has its way, and factors multiply.
    struct Effect {
        std::optional<GameMode> mode;
        double speed = 1;
        double jump = 1;
        std::optional<BlockPos> respawn;
        std::optional<bool> pvp;
    };

    // The type must suit the setting. That of `spectating` is the cell to go back to.
    using Value = std::variant<GameMode, double, BlockPos, bool>;

    // One line for each: "arena mode survival", "arena speed 1.5", "arena respawn 0 64 0". Others are dropped.
    static Overrides read(std::string_view text);
    std::string write() const;

    // With no value, takes the mod's setting back. One that is not kept is never written.
    void set(std::string_view mod, Setting setting, std::optional<Value> value, bool is_kept = true);
    void forget_unkept(std::string_view mod);

    // What that one mod has set.
    std::optional<Value> find(std::string_view mod, Setting setting) const;

    Effect effect(const IsRunning& is_running) const;

private:
    struct Entry {
        std::string mod;
        Setting setting = Setting::mode;
        Value value;
        bool is_kept = true;
    };

    std::vector<Entry> entries_; // oldest first
};

} // namespace farvox::server
