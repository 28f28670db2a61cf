// One mod's code, running: its Lua state, its budget, and what each part of the API keeps for it.
#pragma once

#include "common/base/rate_limit.hpp"
#include "server/content/mods/mod.hpp"
#include "server/scripting/sandbox/sandbox.hpp"
#include "server/scripting/typed_store.hpp"

#include <deque>
#include <functional>

namespace farvox::server {

class Game;
class ScriptHost;

// Since the script was loaded. A call from one mod into another counts for the caller.
struct ScriptCost {
    Duration time{};
    int64_t steps = 0;
    uint64_t errors = 0;
    uint64_t overruns = 0;
};

// A reload makes a new one while the old one still runs, and stops the old one only when the new one has loaded.
//
// Each call has an allowance of its own, and ends with an error past it. Calls also draw on a credit that each tick
// tops up. With none left, work that can wait does. A script that overruns too often, or goes too deep into debt with
// calls that cannot wait, is switched off, unless it is the base game.
class Script final : public Sandbox, public std::enable_shared_from_this<Script> {
public:
    Script(ScriptHost& host, ModPtr mod, std::vector<std::weak_ptr<Script>> dependencies);
    ~Script();

    static Script& of(lua_State* lua) { return static_cast<Script&>(Sandbox::of(lua)); }

    ScriptHost& host() const { return host_; }
    Game& game() const;
    const Mod& mod() const { return *mod_; }
    const std::string& name() const { return mod_->name; }

    // The name of the player who caused the call in progress; empty if none did.
    const std::string& causer() const;

    // For a binding, before work that grows with its arguments. Throws ScriptError once the call is over budget.
    void charge(int64_t steps);

    // Likewise, for work on boxes and for loading. That has an allowance of its own, so that an arena fits one call.
    void charge_cells(int64_t cells);

    // Whether work that can wait, such as a timer, should run in this tick.
    bool has_credit() const { return credit_ > 0 && !has_stopped(); }

    // What a part of the API keeps for this script. It is made on first use, from the Script& if it takes one, and
    // destroyed between ticks once the script has stopped: that is when to take back what the mod showed.
    template <typename T>
    T& state() {
        return states_.get<T>(*this);
    }

    // Does it once the script has loaded and the version before it has gone, which may be at once.
    void when_started(std::function<void()> action);

    // Runs `body` in the Lua state. A failure is counted, and reported unless the caller passes it on.
    enum class Report : bool { no, yes };
    Result<> call(std::string_view causer, ScriptBody body, Report report = Report::yes);

    // One line of the server's log, within the mod's rate.
    void log(std::string_view text);

    // Null unless the mod depends on that one, or it is the base game.
    std::shared_ptr<Script> dependency(std::string_view name) const;

    bool has_started() const { return phase_ == Phase::started; }
    bool has_stopped() const { return phase_ == Phase::stopped; }
    const ScriptCost& cost() const { return cost_; }

    // For the host.

    // Compiles every Lua file, and runs `file` if the mod has it.
    Result<> load(std::string_view file);
    void start();
    void stop() { phase_ = Phase::stopped; }
    void top_up();

private:
    enum class Phase : uint8_t { loading, started, stopped };

    std::optional<ScriptFailure> enter(std::string_view causer, int64_t steps, ScriptBody body);
    void report(const ScriptFailure& failure);
    void judge(const std::optional<ScriptFailure>& failure);

    ScriptHost& host_;
    ModPtr mod_;
    std::vector<std::weak_ptr<Script>> dependencies_;
    Phase phase_ = Phase::loading;
    int64_t credit_ = limits::mod_saved_steps;
    std::deque<TimePoint> overruns_; // of the last minute
    ScriptCost cost_;
    RateLimit log_rate_{limits::mod_log_lines_per_second, limits::mod_log_burst};
    uint64_t lines_dropped_ = 0;
    RateLimit alert_rate_{0.1, 3};
    std::vector<std::function<void()>> when_started_;
    TypedStore states_;
};

} // namespace farvox::server
