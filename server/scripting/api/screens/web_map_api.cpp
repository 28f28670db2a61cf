// Marks and areas on the map in the browser.

#include "server/scripting/binding/api.hpp"
#include "server/scripting/state/shown_by_script.hpp"
#include "server/scripting/types/lua_colour.hpp"
#include "server/scripting/types/lua_marker_icon.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

struct LuaWebMark {
    std::string layer;
    BlockPos pos;
    std::optional<BlockPos> to;
    std::string label;
    std::string detail;
    std::optional<LuaColour> colour;
    LuaMarkerIcon icon{};

    static constexpr RecordName lua_record{"WebMark", "A place or an area on the map in the browser."};
    static void fields(auto& field) {
        field("layer", &LuaWebMark::layer, "a heading that visitors switch on and off, such as `Warps`");
        field("pos", &LuaWebMark::pos, "");
        field("to", &LuaWebMark::to, "the opposite corner of an area. Those that touch and have one label are joined");
        field.optional("label", &LuaWebMark::label, "what the search finds");
        field.optional("detail", &LuaWebMark::detail, "a line that a click shows");
        field("colour", &LuaWebMark::colour, "");
        field.optional("icon", &LuaWebMark::icon, "`pin` unless given");
    }
};

WebMark web_mark_of(const LuaWebMark& given) {
    const BlockPos to = given.to.value_or(given.pos);
    if (!in_world(BlockPos{given.pos.x, 0, given.pos.z}) || !in_world(BlockPos{to.x, 0, to.z})) {
        throw_error("a mark on the web map lies in the world");
    }
    return {.layer = given.layer,
            .label = given.label,
            .detail = given.detail,
            .x = std::min(given.pos.x, to.x),
            .z = std::min(given.pos.z, to.z),
            .width = given.to ? std::abs(to.x - given.pos.x) + 1 : 0,
            .depth = given.to ? std::abs(to.z - given.pos.z) + 1 : 0,
            .colour = rgb_of(given.colour),
            .icon = static_cast<MarkerIcon>(given.icon)};
}

Result<> set_web_mark(Script& script, const std::string& id, const std::optional<LuaWebMark>& given) {
    charge_for_showing(script, false);
    FARVOX_TRY(check_line("the id", id));
    const std::optional<WebMark> mark = given ? std::optional(web_mark_of(*given)) : std::nullopt;
    return show_when_started(script, [id, mark, &script](PlayerScreens& screens) -> Result<> {
        if (mark) {
            return screens.web_marks.set(script.name(), id, *mark);
        }
        screens.web_marks.remove(script.name(), id);
        return {};
    });
}

} // namespace

void web_map_api(Api& api) {
    api.topic("The web map", "Anyone who can open [the map](../admins/web-map.md) sees these, so show nothing secret.");
    api.function(
        "web_map.set(id, mark)",
        "Shows or replaces a mark; `nil` removes it. It goes when the mod reloads, so set it as the mod loads.",
        set_web_mark);
    api.function("web_map.address()", "Where the server serves the map, or nil if it does not.", [](Script& script) {
        const std::string& address = script.game().screens().web_marks.address;
        return address.empty() ? std::nullopt : std::optional(address);
    });
}

} // namespace farvox::server
