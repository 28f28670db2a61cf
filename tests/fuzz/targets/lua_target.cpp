// A mod's code: the tables and texts that it passes to the API, such as forms, and its string patterns.

#include "common/base/text.hpp"
#include "server/scripting/sandbox/sandbox.hpp"
#include "tests/fuzz/rig/small_server.hpp"
#include "tests/fuzz/targets/family.hpp"

#include <lualib.h>

namespace farvox::fuzz {
namespace {

// Whatever a mod does, the player's game must be able to read what it is sent.
bool run_as_mod(const std::shared_ptr<SmallServer>& server, std::string_view code) {
    server->begin_input();
    if (!server->scripts().find("probe")) {
        FARVOX_ASSERT(server->restart());
    }
    if (!server->has_player()) {
        server->connect(true);
    }
    return explained(server->run_code(code));
}

const std::vector<std::string> api_seeds{
    R"(ada:show_form { name = "a", title = "T", container = { x = 14, y = 2000, z = 14 }, widgets = {
        { text = "one", colour = "gold", align = "right" }, { type = "item", item = { item = "torch", count = 8 } },
        { type = "row", widgets = { { type = "slots", first = 1, count = 3, accepts = "coal" }, { type = "inventory" } } },
        { type = "list", id = "to", options = { "a", "b" } }, { type = "number", id = "n", min = 1, max = 64 },
        { type = "scroll", widgets = { { type = "field", id = "f", hint = "h" } } }, { type = "button", text = "Go", closes = true } } })",
    R"(farvox.set_hud("s", { text = "R", rows = { { text = "Red", value = 3, colour = "#ff0000" } } })
        ada:set_hud("t", { text = "T", value = "2:30", bar = 0.5, item = "coal" }) ada:show_title("W", { subtitle = "F", seconds = 5 })
        ada:set_shortcut("k", "Key") ada:tell("one\ntwo") farvox.broadcast("all"))",
    R"(farvox.set_marker("m", { pos = at, label = "L", icon = "beacon", colour = "red", horizon = true, keep = true, reveal = 768 })
        farvox.set_beam("b", { pos = at, colour = "gold" }) farvox.play_sound("splash", { pos = at, volume = 1, pitch = 2 })
        farvox.particles("dawn_motes", at, { count = 3 }))",
    R"(farvox.set_block(at, "oak_stairs[facing=east]") farvox.set_block_properties(at, { half = "top" })
        local to = { x = 22, y = 2001, z = 21 } farvox.write_box(at, to, farvox.read_box(at, to)) farvox.fill(at, to, "glass", { "air" })
        farvox.find_blocks(at, to, { "glass" }, 5) farvox.move_blocks(at, { to }, { x = 1, y = 0, z = 0 })
        farvox.raycast(at, { x = 0.5, y = -1, z = 0 }, 30) farvox.set_sign({ x = 15, y = 2000, z = 14 }, "a\nb"))",
    R"(ada:give { item = "stick", count = 2, name = "Wand", data = { charges = 1 } } ada:exchange("1 stick", "2 coal")
        ada:set_slots(ada:slots()) farvox.drop(at, "3 coal") farvox.roll_loot("camp", 7)
        ada:set_speed(2, { keep = false }) ada:push { x = 0, y = 1.5, z = 0 } ada:teleport(at, { yaw = 90 }) ada:hurt(1))",
    R"(farvox.storage.set("k", { 1, 2.5, "three", { four = true } }) farvox.storage.get("k") farvox.set_player_data(ada, "k", -7)
        farvox.set_block_data({ x = 14, y = 2000, z = 14 }, "k", "v") farvox.save_box("b", at, at) farvox.restore_box("b", at))",
    R"(local it = farvox.spawn("sheep", at) it:set_look { scale = 2 } it:set_name_tag("Dolly") it:set_velocity { x = 1, y = 2, z = 0 }
        it:set_yaw(45) it:walk_to({ x = 10, y = 2000, z = 10 }) it:flee(ada, { distance = 20 }) it:nearest({ "sheep" }, 9)
        farvox.shoot("arrow", at, { x = 9, y = 1, z = 0 }) farvox.entities_near(at, 12) farvox.after(0.05, function() it:remove() end))",
    R"(local list = { 3, 1, 2 } table.sort(list) table.insert(list, 2, 9) table.move(list, 1, 2, 3) table.remove(list, 1)
        for key, value in pairs { a = 1, [2] = 3 } do print(("%5s %q %.2f"):format(key, table.concat(list, ",", 1, 2), math.sin(value))) end
        print(("ab"):rep(3, "-"), table.unpack(list, 1, 3), coroutine.wrap(math.random)(1, 6)))",
};

constexpr const char* use_pattern = R"(local pattern, text, replacement = ...
    local found = { "find", text:find(pattern) }
    for _, part in ipairs { "match", text:match(pattern, -3) } do found[#found + 1] = part end
    for first in text:gmatch(pattern) do found[#found + 1] = first end
    return table.concat(found, "|") .. table.concat({ text:gsub(pattern, replacement) }, "|"))";

// Our matcher must agree with Lua's own. It goes first, since only it can be stopped. It is stricter about mistakes
// that a match never reaches, and the manual leaves open what a range that ends in a class means.
bool match_as_lua_does(std::string_view input) {
    constexpr int64_t steps = 100'000;
    std::vector<std::string_view> texts = split(input, '\n');
    texts.resize(3);
    const auto call = [&](lua_State* lua) {
        FARVOX_ASSERT(luaL_loadstring(lua, use_pattern) == LUA_OK);
        for (const std::string_view text : texts) {
            push_string(lua, text.empty() ? "" : text);
        }
        return lua_pcall(lua, 3, 1, 0) == LUA_OK ? std::optional(std::string(string_at(lua, -1))) : std::nullopt;
    };
    std::optional<std::string> ours;
    Sandbox(1).run({steps}, [&](lua_State* lua) { ours = call(lua); });
    if (!ours || texts[0].find("-%") != std::string_view::npos) {
        return false;
    }
    const std::unique_ptr<lua_State, decltype(&lua_close)> plain(luaL_newstate(), lua_close);
    luaL_openlibs(plain.get());
    FARVOX_ASSERT(call(plain.get()).value_or(*ours) == *ours);
    return true;
}

} // namespace

std::unique_ptr<Target> make_lua_target() {
    const auto server = std::make_shared<SmallServer>(GameMode::survival, ModTexts{{"main.lua", ""}});
    return make_family({
        text_parser(api_seeds, std::bind_front(run_as_mod, server)),
        text_parser({"(%a+)%s*=%s*([^,]-)()$\nkey = value, other=2\n%2:%1", "%b()%f[%w]%d?.\nf(a(b))1x (c)y\n<%0%%>",
                     "^([\"'])[]a-f-]*%1\n'ab]-' \"c\"\n"},
                    match_as_lua_does),
    });
}

} // namespace farvox::fuzz
