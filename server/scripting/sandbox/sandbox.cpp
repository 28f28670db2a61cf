#include "server/scripting/sandbox/sandbox.hpp"

#include "common/base/assert.hpp"
#include "common/platform/process.hpp"
#include "server/scripting/sandbox/library.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <utility>

namespace farvox::server {
namespace {

// One instruction can compare two of the longest strings, so the clock is read this often.
constexpr int instructions_per_count = 100;

constexpr int64_t steps_per_run = 40;
constexpr int64_t steps_per_allocation = 8;
constexpr size_t allocated_bytes_per_step = 32;
constexpr size_t collected_bytes_per_step = 64;

// The wall clock is cheap to read and the thread's is not, so only a run that has lasted this long looks at that.
constexpr Duration suspiciously_long = std::chrono::milliseconds(20);

constexpr size_t string_header_bytes = 32;
constexpr int frames_shown = 12;
constexpr int slots_for_a_run = 3;

// Every block starts with its serial number, where serial_of finds it.
using Serial = uint64_t;

Serial serial_before(const void* block) {
    Serial serial = 0;
    std::memcpy(&serial, static_cast<const char*>(block) - sizeof(Serial), sizeof(Serial));
    return serial;
}

std::vector<std::string> stack_of(lua_State* lua) {
    std::vector<std::string> stack;
    lua_Debug frame{};
    for (int level = 0; level < frames_shown && lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sln", &frame);
        if (frame.currentline > 0) {
            stack.push_back(fmt::format("{}:{}{}{}", frame.short_src, frame.currentline,
                                        frame.name != nullptr ? " in " : "", frame.name != nullptr ? frame.name : ""));
        }
    }
    return stack;
}

int run_body(lua_State* lua) {
    const auto& body = *static_cast<const ScriptBody*>(lua_touserdata(lua, 1));
    lua_pop(lua, 1);
    body(lua);
    return 0;
}

} // namespace

Sandbox::Sandbox(int64_t random_seed) : state_(lua_newstate(allocate, this), lua_close) {
    FARVOX_ASSERT(state_);
    *static_cast<Sandbox**>(lua_getextraspace(state_.get())) = this;
    lua_sethook(state_.get(), count, LUA_MASKCOUNT, instructions_per_count);
    const ScriptRun opened = run({most_steps}, [&](lua_State* lua) { open_library(lua, random_seed); });
    FARVOX_ASSERT(!opened.failure);
}

ScriptRun Sandbox::run(const Allowance& allowance, ScriptBody body) {
    lua_State* lua = state_.get();
    if (lua_checkstack(lua, slots_for_a_run) == 0) {
        return {steps_per_run, ScriptFailure{"its stack is full", {}, true}};
    }
    const TimePoint began = allowance.cpu ? clock_now() : TimePoint();
    Meter outer = std::exchange(meter_, {allowance.steps - steps_per_run, allowance.cpu, began});
    const int outer_depth = std::exchange(table_depth, 0);
    ++runs_;

    collect_if_tight(lua);
    const int top = lua_gettop(lua);
    lua_pushcfunction(lua, note_stack);
    lua_pushcfunction(lua, run_body);
    lua_pushlightuserdata(lua, &body);
    const int status = lua_pcall(lua, 1, 0, top + 1);

    ScriptRun result{allowance.steps - std::max<int64_t>(meter_.steps_left, 0)};
    if (status != LUA_OK || is_spent()) { // a tail call of pcall reports success even then
        result.failure = describe_failure(status);
    }
    lua_settop(lua, top);
    --runs_;
    table_depth = outer_depth;
    meter_ = std::move(outer);
    return result;
}

ScriptFailure Sandbox::describe_failure(int status) {
    lua_State* lua = state_.get();
    ScriptFailure failure{.stack = std::move(meter_.stack)};
    const std::string place =
        failure.stack.empty() ? "" : failure.stack[0].substr(0, failure.stack[0].find(" in ")) + ": ";
    // Near the limit, the steps go on collecting.
    const bool is_full = is_spent() && memory_bytes_ > limits::mod_memory_bytes / 16 * 15;
    const bool lacks_memory = status == LUA_ERRMEM || meter_.is_out_of_memory || is_full;
    failure.is_overrun = is_spent() || lacks_memory;

    if (lacks_memory) {
        failure.message = fmt::format("{}out of memory: a mod has {} MB, and a string at most {} MB", place,
                                      limits::mod_memory_bytes >> 20U, limits::mod_string_bytes >> 20U);
    } else if (is_spent()) {
        failure.message = fmt::format("{}over budget: one call {}; spread the work with farvox.task and farvox.wait",
                                      place, meter_.is_late ? "took too long" : "did too much");
    } else if (lua_type(lua, -1) == LUA_TSTRING) {
        failure.message = string_at(lua, -1).substr(0, limits::mod_log_line_bytes);
    } else if (lua_type(lua, -1) == LUA_TNUMBER) {
        failure.message = fmt::format("{}error {}", place, lua_tonumber(lua, -1));
    } else {
        failure.message = fmt::format("{}error() was given a {}, and no text", place, luaL_typename(lua, -1));
    }
    return failure;
}

// The first stack counts, since a coroutine's error is raised again in the thread that resumed it.
int Sandbox::note_stack(lua_State* lua) {
    if (std::vector<std::string>& stack = of(lua).meter_.stack; stack.empty()) {
        stack = stack_of(lua);
    }
    return 1;
}

void Sandbox::raise_overrun(lua_State* lua) const {
    FARVOX_ASSERT(is_spent());
    lua_sethook(lua, count, LUA_MASKCOUNT, 1);
    lua_pushliteral(lua, "over budget");
    lua_error(lua);
    std::abort();
}

void Sandbox::raise_from(lua_State* lua, lua_State* coroutine, int status) {
    meter_.stack = stack_of(coroutine);
    meter_.is_out_of_memory = status == LUA_ERRMEM;
    lua_xmove(coroutine, lua, 1);
    lua_error(lua);
    std::abort();
}

void Sandbox::count(lua_State* lua, lua_Debug* /*frame*/) {
    Sandbox& self = of(lua);
    self.check_clock();
    self.collect_if_tight(lua);
    charge(lua, lua_gethookcount(lua));
    if (lua_gethookcount(lua) != instructions_per_count) { // an earlier run left it so
        lua_sethook(lua, count, LUA_MASKCOUNT, instructions_per_count);
    }
}

void Sandbox::check_clock() {
    if (!meter_.cpu || clock_now() - meter_.began < suspiciously_long) {
        return;
    }
    const Duration used = thread_cpu_time();
    if (!meter_.cpu_deadline) {
        meter_.cpu_deadline = used + *meter_.cpu - suspiciously_long;
    } else if (used > *meter_.cpu_deadline) {
        meter_.is_late = true;
        meter_.steps_left = -1;
    }
}

// Lua lets the heap double between collections, and its string buffers fail with no collection first.
void Sandbox::collect_if_tight(lua_State* lua) {
    if (memory_bytes_ > tight_at_) {
        lua_gc(lua, LUA_GCCOLLECT);
        spend(static_cast<int64_t>(memory_bytes_ / collected_bytes_per_step));
        tight_at_ = (memory_bytes_ + limits::mod_memory_bytes) / 2;
    }
}

// For a new block, Lua passes its type as the old size. It answers a refusal with a whole collection and a second try.
void* Sandbox::allocate(void* self, void* block, size_t old_size, size_t size) {
    Sandbox& sandbox = *static_cast<Sandbox*>(self);
    char* start = block != nullptr ? static_cast<char*>(block) - sizeof(Serial) : nullptr;
    const size_t held = block != nullptr ? old_size : 0;
    if (size == 0) {
        std::free(start);
        sandbox.memory_bytes_ -= held;
        return nullptr;
    }

    if (size > held) {
        const bool is_string = block == nullptr && old_size == LUA_TSTRING;
        if (size - held > limits::mod_memory_bytes - sandbox.memory_bytes_ ||
            (is_string && size > limits::mod_string_bytes + string_header_bytes)) {
            sandbox.spend(static_cast<int64_t>(sandbox.memory_bytes_ / collected_bytes_per_step));
            sandbox.tight_at_ = 0;
            return nullptr;
        }
        sandbox.spend(steps_per_allocation + static_cast<int64_t>(size / allocated_bytes_per_step));
    }
    char* moved = static_cast<char*>(std::realloc(start, size + sizeof(Serial)));
    if (moved == nullptr) {
        return nullptr;
    }
    const bool has_identity = old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD;
    if (block == nullptr && has_identity) {
        std::memcpy(moved, &++sandbox.last_serial_, sizeof(Serial));
    }
    sandbox.memory_bytes_ += size - held;
    return moved + sizeof(Serial);
}

uint64_t Sandbox::serial_of(lua_State* lua, int index) {
    if (lua_isuserdata(lua, index) != 0) {
        return *static_cast<const Serial*>(lua_touserdata(lua, index));
    }
    if (lua_isthread(lua, index)) {
        return serial_before(lua_getextraspace(lua_tothread(lua, index)));
    }
    if (lua_iscfunction(lua, index) != 0) {
        if (lua_getupvalue(lua, index, 1) == nullptr) {
            return 0; // one of Lua's own, which is no object
        }
        lua_pop(lua, 1);
    }
    return serial_before(lua_topointer(lua, index));
}

void* Sandbox::new_handle(lua_State* lua, size_t size, std::optional<uint64_t> serial) {
    FARVOX_ASSERT(size >= sizeof(Serial));
    void* block = lua_newuserdatauv(lua, size, 0);
    *static_cast<Serial*>(block) = serial ? *serial : ++last_serial_;
    return block;
}

// It allocates nothing, so it needs no run. Without room on the stack, the value stays until the state closes.
void Sandbox::release(int reference) {
    if (lua_checkstack(state_.get(), 1) != 0) {
        luaL_unref(state_.get(), LUA_REGISTRYINDEX, reference);
    }
}

} // namespace farvox::server
