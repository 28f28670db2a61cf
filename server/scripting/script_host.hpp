// Runs the code of a game's mods: loads it in order, switches off what misbehaves, and loads it again.
#pragma once

#include "common/base/log.hpp"
#include "server/content/mods/mod.hpp"
#include "server/scripting/mod_guards.hpp"
#include "server/scripting/typed_store.hpp"

#include <chrono>
#include <functional>
#include <unordered_map>
#include <utility>

namespace farvox::server {

class CommandRegistry;
class Game;
class Script;
class TestServer;

// Lua's bytecode, by a hash of the file's name and text. Only what this process has compiled may be put in it.
using CompiledLua = std::unordered_map<uint64_t, std::string>;

struct ScriptSettings {
    using Log = std::function<void(log::Level, std::string_view line)>;

    int64_t random_seed = 1;
    bool has_clock = false;          // a real server also stops a call that takes too long; a seeded run must not
    Log log = log::write;            // gets what mods print, and their errors
    TestServer* tests = nullptr;     // with one, mods get farvox.test
    CompiledLua* compiled = nullptr; // for whoever starts the same mods again and again; it outlives the host
};

struct ModStatus {
    enum class State : uint8_t { running, off, failed, disabled };

    std::string name;
    std::string version;
    State state = State::running;
    std::string cause;                // why it is off or failed, or else its last error
    std::vector<std::string> refuses; // the events that it guarded, while it does not run
    double seconds = 0;               // this and the rest are since it was loaded
    double share_of_time = 0;
    size_t memory_bytes = 0;
    uint64_t errors = 0;
    uint64_t overruns = 0;
};

// It listens to the game's events, so once it is gone the game may only be destroyed.
class ScriptHost {
public:
    // A mod whose code fails costs only itself and those that depend on it. The base game's stops the start.
    static Result<std::unique_ptr<ScriptHost>> start(Game& game, ScriptSettings settings);
    ScriptHost(const ScriptHost&) = delete;
    ScriptHost& operator=(const ScriptHost&) = delete;
    ~ScriptHost();

    // Adds `mods`, `reload` and the mods' own commands. Null before the registry goes.
    void serve_commands(CommandRegistry* registry);

    // Reads a mod's folder again, and restarts it and those that depend on it. If anything fails, nothing changes.
    Result<std::string> reload(std::string_view name);

    std::vector<ModStatus> statuses() const;

    // The rest is for the API.

    Game& game() const { return game_; }
    const ScriptSettings& settings() const { return settings_; }
    CommandRegistry* commands() const { return commands_; }

    // Those that run, in the order of their mods.
    std::vector<std::shared_ptr<Script>> scripts() const;

    // Null unless it runs.
    std::shared_ptr<Script> find(std::string_view name) const;

    // What a part of the API keeps for all mods together. It is made on first use, from the ScriptHost& if it takes
    // one, and outlives every script.
    template <typename T>
    T& shared() {
        return shared_.get<T>(*this);
    }

    // For work that bindings gather: it is done before the next binding that could see it, or when the call ends.
    void defer(std::function<void()> work);
    void finish_deferred() {
        if (deferred_) {
            std::exchange(deferred_, {})();
        }
    }

    // In chat. It is cut to one line of plain text.
    void tell_admins(std::string_view text);

    // One for each mod whose folder is there, in their order. The list changes only in reload().
    struct Slot {
        std::string name;
        ModPtr mod;                     // null if its data failed
        std::shared_ptr<Script> script; // null, or stopped, unless it runs
        ModStatus::State state = ModStatus::State::running;
        std::string cause;
        ModGuards guards;
        std::chrono::steady_clock::time_point loaded_at;
        ModStatus last; // as it was switched off

        bool runs() const { return state == ModStatus::State::running; }
    };
    const std::vector<Slot>& slots() const { return slots_; }

    // Of a script that has started.
    void change_guards(const Script& script, const std::function<void(ModGuards&)>& change);

private:
    friend class Script;

    struct Calls {
        Script* script = nullptr; // the innermost
        int depth = 0;
        std::string causer;
    };

    ScriptHost(Game& game, ScriptSettings settings);

    Result<std::shared_ptr<Script>> load(const ModPtr& mod, const std::vector<Slot>& earlier);
    Result<std::vector<Slot>> load_again(std::string_view name);
    void replace_slots(std::vector<Slot> slots);
    Slot failed_slot(const std::string& name, const std::string& cause) const;
    void save_guards();
    Slot* slot_of(const Script& script);
    ModStatus status_of(const Slot& slot) const;
    void note_error(const Script& script, const std::string& message);
    void switch_off(Script& script, const std::string& cause);
    void greet_admin(std::string_view name);
    void begin_tick();

    Game& game_;
    ScriptSettings settings_;
    CommandRegistry* commands_ = nullptr;
    Calls calls_;
    int64_t cells_left_ = 0; // of the outermost call
    bool guards_unsaved_ = false;
    std::function<void()> deferred_;
    TypedStore shared_;
    std::vector<Slot> slots_;
};

} // namespace farvox::server
