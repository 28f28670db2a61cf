// Markers on the map, the compass and the horizon, for one player or for everyone.

#include "protocol/wire/form_limits.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/state/kept_markers.hpp"
#include "server/scripting/state/shown_by_script.hpp"
#include "server/scripting/types/lua_colour.hpp"
#include "server/scripting/types/lua_marker_icon.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/stored_values.hpp"

#include <glm/common.hpp>

namespace farvox::server {
namespace {

struct LuaMarker {
    glm::dvec3 pos{0};
    std::string label;
    std::optional<LuaColour> colour;
    LuaMarkerIcon icon{};
    bool horizon = false;
    std::optional<double> range;
    bool keep = false;
    double reveal = 0;
    std::optional<double> seconds;
    std::optional<PlayerHandle> player;

    static constexpr RecordName lua_record{"Marker", "A place on the map."};
    static void fields(auto& field) {
        field("pos", &LuaMarker::pos, "whole numbers stand for the middle of that cell");
        field.optional("label", &LuaMarker::label, "");
        field("colour", &LuaMarker::colour, "");
        field.optional("icon", &LuaMarker::icon, "`pin` unless given");
        field.optional("horizon", &LuaMarker::horizon,
                       "it also shows on the compass, and in the world through anything, with its distance");
        field("range", &LuaMarker::range, "in blocks: from further away it is on the map alone");
        field.optional("keep", &LuaMarker::keep, "it is saved with the world, until it is removed");
        field.optional("reveal", &LuaMarker::reveal, "in blocks, up to 4,096: the map is drawn this far around it");
        field("seconds", &LuaMarker::seconds, "after which it goes");
        field("player", &LuaMarker::player,
              "whom it stands for. They are not shown it, and it moves with them for those who are near");
    }
};

Result<Marker> marker_of(const Script& script, const LuaMarker& given, std::string name) {
    if (given.keep && (given.seconds || given.player)) {
        return fail("a marker with `keep` cannot have `seconds` or `player`");
    }
    if (!(given.reveal >= 0 && given.reveal <= limits::reveal_blocks)) {
        return fail("`reveal` runs from 0 to {} blocks, and is not {}", limits::reveal_blocks, given.reveal);
    }
    if (given.range && !(*given.range >= 1)) {
        return fail("`range` is at least 1 block, and is not {}", *given.range);
    }
    const bool is_cell = given.pos == glm::floor(given.pos);
    const Player* player = given.player ? given.player->find(script) : nullptr;
    Marker marker{.name = std::move(name),
                  .label = given.label,
                  .position = given.pos + (is_cell ? 0.5 : 0.0),
                  .colour = rgb_of(given.colour),
                  .on_horizon = given.horizon,
                  .icon = static_cast<MarkerIcon>(given.icon),
                  .range = static_cast<uint32_t>(std::min<double>(given.range.value_or(0), UINT32_MAX)),
                  .reveal = static_cast<uint16_t>(given.reveal),
                  .player = player != nullptr ? player->info.id : 0};
    FARVOX_TRY(check_shown(marker));
    return marker;
}

// With no `viewer` it is for everyone. One who has left is passed over.
Result<> set_marker(Script& script, const std::optional<PlayerHandle>& viewer, const std::string& id,
                    const std::optional<LuaMarker>& given) {
    const bool keeps = given && given->keep;
    charge_for_showing(script, !viewer);
    script.charge(keeps ? steps_per_stored_entry : 0);
    FARVOX_TRY(check_line("the id", id));
    const std::string name = fmt::format("{}:{}", script.name(), id);
    std::optional<Marker> marker;
    if (given) {
        marker = FARVOX_TRY(marker_of(script, *given, name));
    }
    const std::optional<TimePoint> until = end_of_showing(script, given ? given->seconds : std::nullopt);
    return show_when_started(script, [=, &script](PlayerScreens& screens) -> Result<> {
        const Player* player = viewer ? viewer->find(script) : nullptr;
        if (viewer && player == nullptr) {
            return {};
        }
        if (marker) {
            FARVOX_TRY(screens.markers.set(player, script.name(), *marker, until));
        } else {
            screens.markers.remove(player, name);
        }
        return keep_marker(script, player, id, keeps ? &*marker : nullptr);
    });
}

bool has_marker(Script& script, const Player* player, std::string_view id) {
    return script.game().screens().markers.has(player, fmt::format("{}:{}", script.name(), id)) ||
           is_marker_kept(script, player, id);
}

} // namespace

void marker_api(Api& api) {
    api.topic("Markers", "Setting the same marker again costs no traffic. Unless it has `keep`, it goes when the mod "
                         "reloads, and a player's own when they leave.");
    api.function("set_marker(id, marker)",
                 "Shows or replaces a marker; `nil` removes it. It is for everyone, also those who join later.",
                 [](Script& script, const std::string& id, const std::optional<LuaMarker>& marker) {
                     return set_marker(script, std::nullopt, id, marker);
                 });
    api.method(
        "set_marker(id, marker)",
        "Shows or replaces a marker; `nil` removes it. It is for them alone, and hides everyone's of the same id.",
        [](Script& script, const PlayerHandle& player, const std::string& id, const std::optional<LuaMarker>& marker) {
            return set_marker(script, player, id, marker);
        });
    api.function("has_marker(id)", "Whether this mod has a marker of that id for everyone.",
                 [](Script& script, std::string_view id) { return has_marker(script, nullptr, id); });
    api.method("has_marker(id)", "Whether this mod has a marker of that id for them alone.",
               [](Script& script, const PlayerHandle& player, std::string_view id) {
                   return has_marker(script, &player.get(script), id);
               });

    api.on_start([](ScriptHost& host) {
        host.game().events().follow<JoinEvent>([&host](const JoinEvent& event) {
            const Player* player = host.game().play().players.find(event.name);
            for (const std::shared_ptr<Script>& script : host.scripts()) {
                if (player != nullptr) { // an earlier follower may have had them kicked
                    show_kept_markers(*script, player);
                }
            }
        });
    });
}

} // namespace farvox::server
