// A Lua state that reaches nothing outside itself, and whose memory and work are bounded.
#pragma once

#include "common/base/clock.hpp"
#include "server/scripting/limits.hpp"

// Lua's C++ build: its errors are exceptions, so destructors run.
#include <lauxlib.h>
#include <lua.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace farvox::server {

struct ScriptFailure {
    std::string message;            // starts with the file and the line, where there is one
    std::vector<std::string> stack; // the innermost call first
    bool is_overrun = false;        // it met a budget, rather than a mistake
};

struct Allowance {
    int64_t steps = 0;
    std::optional<Duration> cpu; // the last resort against work that no step counts; a seeded run has none
};

struct ScriptRun {
    int64_t steps = 0;
    std::optional<ScriptFailure> failure;
};

// Work that a function refers to for as long as it runs, with no allocation.
class ScriptBody {
public:
    template <typename Body>
    ScriptBody(const Body& body)
        : body_(&body), call_([](const void* self, lua_State* lua) { (*static_cast<const Body*>(self))(lua); }) {}

    void operator()(lua_State* lua) const { call_(body_, lua); }

private:
    const void* body_;
    void (*call_)(const void*, lua_State*);
};

// A count hook and the allocator charge the run in progress, and so does each library function that loops in C. Once a
// run is over its allowance, every further instruction raises an error, so no pcall can carry it on.
class Sandbox {
public:
    explicit Sandbox(int64_t random_seed);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox() = default;

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

    // The only way in: `body` may use the state freely, and any error ends it alone. Runs may nest.
    ScriptRun run(const Allowance& allowance, ScriptBody body);

    // False once the run in progress is over its allowance.
    bool spend(int64_t steps) {
        meter_.steps_left -= std::min(steps, most_steps);
        return meter_.steps_left >= 0;
    }
    bool is_spent() const { return meter_.steps_left < 0; }
    bool is_running() const { return runs_ > 0; }
    int64_t steps_left() const { return meter_.steps_left; }

    // Raises the error that ends a run which is over its allowance.
    [[noreturn]] void raise_overrun(lua_State* lua) const;

    // Raises, in `lua`, the error with which a coroutine ended, so that the failure has the coroutine's stack.
    [[noreturn]] void raise_from(lua_State* lua, lua_State* coroutine, int status);

    // Lets go of a value that luaL_ref has put in the registry.
    void release(int reference);

    size_t memory_bytes() const { return memory_bytes_; }

    // Of a table, function, coroutine or handle: a number that grows with each one made, and repeats from run to run.
    static uint64_t serial_of(lua_State* lua, int index);

    // Makes a handle: userdata of `size` bytes that start with a uint64_t for its serial, which this sets.
    void* new_handle(lua_State* lua, size_t size, std::optional<uint64_t> serial);

    int table_depth = 0; // of the conversion in progress

private:
    static constexpr int64_t most_steps = int64_t{1} << 40;

    struct Meter {
        int64_t steps_left = 0;
        std::optional<Duration> cpu;
        TimePoint began;
        std::optional<Duration> cpu_deadline; // set once the run has taken long by the wall clock
        bool is_late = false;
        bool is_out_of_memory = false;
        std::vector<std::string> stack;
    };

    static void* allocate(void* self, void* block, size_t old_size, size_t size);
    static void count(lua_State* lua, lua_Debug* frame);
    static int note_stack(lua_State* lua);
    void check_clock();
    void collect_if_tight(lua_State* lua);
    ScriptFailure describe_failure(int status);

    Meter meter_;
    int runs_ = 0;
    size_t memory_bytes_ = 0;
    size_t tight_at_ = limits::mod_memory_bytes / 2;
    uint64_t last_serial_ = 0;
    std::unique_ptr<lua_State, decltype(&lua_close)> state_; // last, since closing it calls the allocator
};

// For the functions of the library: raises once the run is over its allowance.
inline void charge(lua_State* lua, int64_t steps) {
    if (Sandbox& sandbox = Sandbox::of(lua); !sandbox.spend(steps)) {
        sandbox.raise_overrun(lua);
    }
}

// Of a value that is a string or a number; good while the value lives.
inline std::string_view string_at(lua_State* lua, int index) {
    size_t size = 0;
    const char* text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

inline void push_string(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

} // namespace farvox::server
