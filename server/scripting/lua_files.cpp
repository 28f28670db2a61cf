#include "server/scripting/lua_files.hpp"

#include "common/base/bytes.hpp"
#include "server/scripting/binding/lua_type.hpp"
#include "server/scripting/sandbox/inspect.hpp"
#include "server/scripting/sandbox/library.hpp"
#include "server/scripting/script.hpp"
#include "server/scripting/script_host.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// Keys of the registry. Both tables are by the file's path.
constexpr const char* compiled_files = "compiled";
constexpr const char* file_results = "required";

constexpr std::string_view lua_extension = ".lua";

// "games.arena", "games/arena" and "games/arena.lua" are one file.
std::string path_of_module(std::string_view name) {
    name.remove_prefix(name.starts_with("./") ? 2 : 0);
    std::string path(name.substr(0, name.size() - (name.ends_with(lua_extension) ? lua_extension.size() : 0)));
    std::ranges::replace(path, '.', '/');
    return path.append(lua_extension);
}

// While a file runs, its result is its own function.
int require_file(lua_State* lua) {
    constexpr int function = 2;
    constexpr int results = 3;
    const std::string path = path_of_module(string_at(lua, 1).substr(0, limits::mod_pattern_bytes));
    lua_getfield(lua, LUA_REGISTRYINDEX, compiled_files);
    lua_getfield(lua, -1, path.c_str());
    lua_copy(lua, -1, function);
    lua_settop(lua, function);
    if (lua_isnil(lua, function)) {
        return luaL_error(lua, "require: the mod has no file %s; for another mod, call farvox.mod", path.c_str());
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, file_results);
    if (lua_getfield(lua, results, path.c_str()) != LUA_TNIL) {
        const bool is_running = lua_rawequal(lua, -1, function) != 0;
        return is_running ? luaL_error(lua, "require: %s requires itself, or failed before", path.c_str()) : 1;
    }

    lua_pushvalue(lua, function);
    lua_setfield(lua, results, path.c_str());
    lua_pushvalue(lua, function);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, 1);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, results, path.c_str());
    return 1;
}

int print_to_log(lua_State* lua) {
    constexpr int64_t steps_per_line = 2000;
    charge(lua, steps_per_line);
    std::string line;
    const int count = lua_gettop(lua);
    for (int index = 1; index <= count && line.size() < limits::mod_log_line_bytes; ++index, lua_settop(lua, count)) {
        line += index > 1 ? " " : "";
        line += lua_istable(lua, index) ? inspect_value(lua, index, limits::mod_log_line_bytes)
                                        : std::string(push_as_text(lua, index));
    }
    Script::of(lua).log(line);
    return 0;
}

void compile_file(lua_State* lua, const std::string& shown, std::string_view file) {
    const std::string_view text = or_throw(as_utf8_text(shown, file));
    if (luaL_loadbufferx(lua, text.data(), text.size(), ("@" + shown).c_str(), "t") != LUA_OK) {
        throw_error("{}", string_at(lua, -1));
    }
}

int append_bytecode(lua_State* /*lua*/, const void* bytes, size_t size, void* bytecode) {
    static_cast<std::string*>(bytecode)->append(static_cast<const char*>(bytes), size);
    return 0;
}

void push_compiled(lua_State* lua, const std::string& shown, std::string_view file) {
    CompiledLua* known = Script::of(lua).host().settings().compiled;
    if (known == nullptr) {
        compile_file(lua, shown, file);
        return;
    }
    std::string& bytecode = (*known)[hash_bytes(bytes_of(file), hash_bytes(bytes_of(shown)))];
    if (bytecode.empty()) {
        compile_file(lua, shown, file);
        lua_dump(lua, append_bytecode, &bytecode, 0);
    } else if (luaL_loadbufferx(lua, bytecode.data(), bytecode.size(), shown.c_str(), "b") != LUA_OK) {
        throw_error("{}", string_at(lua, -1));
    }
}

} // namespace

void open_lua_files(lua_State* lua, const Mod& mod) {
    const bool with_tests = Script::of(lua).host().settings().tests != nullptr;
    size_t bytes = 0;
    lua_newtable(lua);
    for (const auto& [path, file] : mod.files) {
        if (!path.ends_with(lua_extension) || path.starts_with("types/") ||
            (path.starts_with("tests/") && !with_tests)) {
            continue;
        }
        const std::string shown = mod.name + "/" + path;
        if (bytes += file.size(); bytes > limits::mod_code_bytes) {
            throw_error("{}: a mod has at most {} MB of Lua", shown, limits::mod_code_bytes >> 20U);
        }
        push_compiled(lua, shown, file);
        lua_setfield(lua, -2, path.c_str());
    }
    lua_setfield(lua, LUA_REGISTRYINDEX, compiled_files);
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, file_results);
    lua_register(lua, "require", require_file);
    lua_register(lua, "print", print_to_log);
}

void run_lua_file(lua_State* lua, std::string_view path) {
    if (Script::of(lua).mod().file(path) != nullptr) {
        lua_pushcfunction(lua, require_file);
        push_string(lua, path);
        lua_call(lua, 1, 0);
    }
}

} // namespace farvox::server
