#include "server/scripting/script.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/lua_files.hpp"
#include "server/scripting/state/kept_markers.hpp"

#include <fmt/format.h>

namespace farvox::server {
namespace {

constexpr int64_t steps_per_failure = 2000;

// The same in every run, and another for each mod.
int64_t seed_for(int64_t host_seed, std::string_view mod) {
    auto seed = static_cast<uint64_t>(host_seed);
    for (const char letter : mod) {
        seed = seed * 131 + static_cast<uint8_t>(letter);
    }
    return static_cast<int64_t>(seed);
}

// For habits from other languages and other hosts of Lua, where its own words do not help.
std::string_view advice_on(std::string_view message) {
    constexpr auto advice = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"(global 'os')", "; mods have no os, and farvox.unix_time() gives the time"},
        {"(global 'io')", "; mods have no io, and farvox.storage keeps data"},
        {"(global 'unpack')", "; it is table.unpack in Lua 5.4"},
        {"near '!'", "; Lua writes ~= and not"},
        {"near '<\\226>'", "; that is a curly quote, a long dash or an odd space"},
        {"near '<\\194>'", "; that is a curly quote, a long dash or an odd space"},
    });
    const auto found = std::ranges::find_if(advice, [&](const auto& each) { return message.ends_with(each.first); });
    return found != advice.end() ? found->second : "";
}

// The first frame is left out where the message starts with it.
std::vector<std::string> lines_of(const ScriptFailure& failure) {
    std::vector<std::string> lines{failure.message};
    for (const std::string& frame : failure.stack) {
        if (failure.stack.size() > 1 || !failure.message.starts_with(frame + ":")) {
            lines.push_back("    at " + frame);
        }
    }
    return lines;
}

} // namespace

Script::Script(ScriptHost& host, ModPtr mod, std::vector<std::weak_ptr<Script>> dependencies)
    : Sandbox(seed_for(host.settings().random_seed, mod->name)), host_(host), mod_(std::move(mod)),
      dependencies_(std::move(dependencies)) {}

Script::~Script() {
    stop();
    states_.clear();
}

Game& Script::game() const {
    return host_.game();
}

const std::string& Script::causer() const {
    return host_.calls_.causer;
}

void Script::charge(int64_t steps) {
    if (!is_running()) {
        credit_ -= steps;
    } else if (!spend(steps)) {
        throw_error("over budget");
    }
}

void Script::charge_cells(int64_t cells) {
    if (!is_running()) {
        credit_ -= cells * limits::mod_steps_per_cell;
    } else if (cells > host_.cells_left_) {
        spend(steps_left() + 1);
        throw_error("over budget: one call writes at most {} cells", limits::mod_cells_per_call);
    } else {
        host_.cells_left_ -= cells;
    }
}

void Script::when_started(std::function<void()> action) {
    if (phase_ == Phase::loading) {
        when_started_.push_back(std::move(action));
    } else {
        action();
    }
}

std::shared_ptr<Script> Script::dependency(std::string_view name) const {
    for (const std::weak_ptr<Script>& dependency : dependencies_) {
        if (std::shared_ptr<Script> script = dependency.lock(); script && script->name() == name) {
            return script;
        }
    }
    return nullptr;
}

Result<> Script::load(std::string_view file) {
    const auto run_file = [&](lua_State* lua) {
        the_api().install(lua, host_.settings().tests != nullptr);
        open_lua_files(lua, *mod_);
        run_lua_file(lua, file);
    };
    const std::optional<ScriptFailure> failure = enter({}, limits::mod_steps_per_load, run_file);
    credit_ = limits::mod_saved_steps;
    return failure ? fail(ErrorCode::bad_input, "{}", fmt::join(lines_of(*failure), "\n")) : Result<>();
}

void Script::start() {
    phase_ = Phase::started;
    show_kept_markers(*this);
    for (const std::function<void()>& action : std::exchange(when_started_, {})) {
        action();
    }
}

void Script::top_up() {
    credit_ = std::min(credit_ + limits::mod_steps_per_tick, limits::mod_saved_steps);
    if (credit_ <= 0) {
        game().stay_awake();
    }
}

Result<> Script::call(std::string_view causer, ScriptBody body, Report report_failure) {
    if (has_stopped()) {
        return fail("the mod {} is switched off", name());
    }
    // Nested calls share their cells, so an overrun is no fault of a mod that another has left few of them.
    const bool is_left_short = host_.calls_.script != nullptr && host_.calls_.script != this &&
                               host_.cells_left_ < limits::mod_cells_per_call / 2;
    const std::optional<ScriptFailure> failure = enter(causer, limits::mod_steps_per_call, body);
    if (failure && (report_failure == Report::yes || failure->is_overrun)) {
        report(*failure);
    }
    if (!is_left_short) {
        judge(failure);
    }
    return failure ? Error{failure->message} : Result<>();
}

// A call from another script is paid for by that one, so that no mod can spend another's credit. If it overruns, the
// caller pays a part and carries on.
std::optional<ScriptFailure> Script::enter(std::string_view causer, int64_t steps, ScriptBody body) {
    ScriptHost::Calls& calls = host_.calls_;
    if (calls.depth >= limits::mod_call_depth) {
        return ScriptFailure{fmt::format("callbacks set each other off more than {} deep", limits::mod_call_depth)};
    }
    const std::shared_ptr<Script> self = shared_from_this();
    const ScriptHost::Calls outer = calls;
    calls = {this, outer.depth + 1, causer.empty() ? outer.causer : std::string(causer)};

    const int64_t cells = limits::mod_cells_per_call * (steps / limits::mod_steps_per_call);
    host_.cells_left_ = outer.script == nullptr ? cells : host_.cells_left_;

    const TimePoint began = clock_now();
    const auto cpu = std::chrono::milliseconds(limits::mod_call_cpu_ms * (steps / limits::mod_steps_per_call));
    ScriptRun done =
        run({steps, host_.settings().has_clock ? std::optional<Duration>(cpu) : std::nullopt}, [&](lua_State* lua) {
            try {
                body(lua);
            } catch (const ScriptError& error) {
                push_string(lua, error.message);
                lua_error(lua);
            } catch (const std::exception& error) { // Lua would catch it too, and leave no message
                push_string(lua, error.what());
                lua_error(lua);
            }
        });
    host_.finish_deferred();
    calls = outer;
    if (done.failure) {
        done.failure->message += advice_on(done.failure->message);
    }

    const bool overran = done.failure && done.failure->is_overrun;
    if (outer.script != nullptr) {
        outer.script->spend(overran ? steps / 4 : done.steps);
    } else {
        credit_ -= overran ? std::min(done.steps, limits::mod_steps_per_call) : done.steps;
        credit_ -= done.failure ? steps_per_failure : 0;
        credit_ -= (cells - host_.cells_left_) * limits::mod_steps_per_cell;
        cost_.steps += done.steps;
        cost_.time += clock_now() - began;
    }
    return done.failure;
}

void Script::report(const ScriptFailure& failure) {
    ++cost_.errors;
    host_.note_error(*this, failure.message);
    for (const std::string& line : lines_of(failure)) {
        if (log_rate_.take(game().now())) {
            host_.settings().log(log::Level::error, fmt::format("mod {}: {}", name(), line));
        } else {
            ++lines_dropped_;
        }
    }
    if (alert_rate_.take(game().now())) {
        host_.tell_admins(fmt::format("Error in the mod {}: {}", name(), failure.message));
    }
}

void Script::judge(const std::optional<ScriptFailure>& failure) {
    if (failure && failure->is_overrun) {
        ++cost_.overruns;
        overruns_.push_back(game().now());
        std::erase_if(overruns_, [&](TimePoint then) { return game().now() - then > std::chrono::minutes(1); });
    }
    if (mod_->is_base()) {
        credit_ = std::max(credit_, -limits::mod_owed_steps);
    } else if (failure && failure->is_overrun && std::ssize(overruns_) >= limits::mod_overruns_per_minute) {
        host_.switch_off(*this, fmt::format("it met its budget {} times in a minute, last with {}", overruns_.size(),
                                            failure->message));
    } else if (credit_ < -limits::mod_owed_steps) {
        host_.switch_off(*this, "its listeners and commands kept doing more than its share of each tick");
    }
}

void Script::log(std::string_view text) {
    if (!log_rate_.take(game().now())) {
        ++lines_dropped_;
        return;
    }
    if (lines_dropped_ > 0) {
        log::warn("mod {}: {} lines were left out, past {} a second", name(), std::exchange(lines_dropped_, 0),
                  limits::mod_log_lines_per_second);
    }
    host_.settings().log(log::Level::info,
                         fmt::format("mod {}: {}", name(), text.substr(0, limits::mod_log_line_bytes)));
}

} // namespace farvox::server
