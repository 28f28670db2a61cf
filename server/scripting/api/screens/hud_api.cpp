// The HUD with its titles, gauges, veils and shortcuts, for one player or for everyone.

#include "server/scripting/binding/api.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/state/shown_by_script.hpp"
#include "server/scripting/types/lua_colour.hpp"
#include "server/scripting/types/lua_stacks.hpp"
#include "server/scripting/types/player_handle.hpp"

namespace farvox::server {
namespace {

constexpr double usual_title_seconds = 3;

enum class HudSide : uint8_t { left, top, right };

constexpr std::array<std::string_view, 3> lua_names(HudSide /*side*/) {
    return {"left", "top", "right"};
}

struct LuaHudRow {
    std::string text;
    std::string value;
    std::optional<LuaColour> colour;

    static constexpr RecordName lua_record{"HudRow", ""};
    static void fields(auto& field) {
        field.optional("text", &LuaHudRow::text, "");
        field.optional("value", &LuaHudRow::value, "a text or a number, at its right");
        field("colour", &LuaHudRow::colour, "");
    }
};

struct LuaHud : LuaHudRow {
    std::optional<HudSide> area;
    std::optional<double> bar;
    std::optional<StackArgument> item;
    std::vector<LuaHudRow> rows;
    std::optional<double> seconds;

    static constexpr RecordName lua_record{"Hud",
                                           "A line with a value, then a bar, then rows. Each part may be left out."};
    static void fields(auto& field) {
        LuaHudRow::fields(field);
        field("area", &LuaHud::area,
              "unless given, `right` if it has rows, `top` if it has a bar, and otherwise `left`");
        field("bar", &LuaHud::bar, "how full it is, from 0 to 1");
        field("item", &LuaHud::item, "whose icon it has");
        field.optional("rows", &LuaHud::rows, "as of a scoreboard");
        field("seconds", &LuaHud::seconds, "after which it goes");
    }
};

struct LuaTitle {
    std::string subtitle;
    std::optional<LuaColour> colour;
    double seconds = usual_title_seconds;

    static constexpr RecordName lua_record{"Title", ""};
    static void fields(auto& field) {
        field.optional("subtitle", &LuaTitle::subtitle, "");
        field("colour", &LuaTitle::colour, "");
        field.optional("seconds", &LuaTitle::seconds, "3 unless given");
    }
};

struct LuaGauge {
    int value = 0;
    int max = full_gauge;
    std::optional<StackArgument> icon;
    std::optional<LuaColour> colour;

    static constexpr RecordName lua_record{"Gauge", "A row of symbols, each of which stands for two points."};
    static void fields(auto& field) {
        field("value", &LuaGauge::value, "from 0 to `max`");
        field.optional("max", &LuaGauge::max, "up to 20, which is the default");
        field("icon", &LuaGauge::icon, "the item that is its symbol; without one, it is hearts above the player's own");
        field("colour", &LuaGauge::colour, "of its hearts");
    }
};

struct LuaVeil : LuaHudRow {
    double opacity = 1;

    static constexpr RecordName lua_record{"Veil",
                                           "It is black unless given a colour. Its text and value are in the middle."};
    static void fields(auto& field) {
        LuaHudRow::fields(field);
        field.optional("opacity", &LuaVeil::opacity, "from 0 to 1, which is the default");
    }
};

struct ShortcutRecord {
    PlayerHandle player;
    std::string_view id;
    std::string_view only_mod;

    static constexpr RecordName lua_record{"ShortcutEvent", ""};
    static void fields(auto& field) {
        field("player", &ShortcutRecord::player, "");
        field("id", &ShortcutRecord::id, "as `set_shortcut` was given");
    }
};

HudElement shown_of(const LuaHud& hud) {
    const HudSide usual = !hud.rows.empty() ? HudSide::right : (hud.bar ? HudSide::top : HudSide::left);
    HudElement element{.area = static_cast<HudArea>(hud.area.value_or(usual)),
                       .text = hud.text,
                       .value = hud.value,
                       .bar =
                           hud.bar ? std::optional(static_cast<float>(std::clamp(*hud.bar, 0.0, 1.0))) : std::nullopt,
                       .colour = rgb_of(hud.colour),
                       .icon = hud.item ? hud.item->stack.item : no_item};
    for (const LuaHudRow& row : hud.rows) {
        element.rows.push_back({row.text, row.value, rgb_of(row.colour)});
    }
    return element;
}

HudElement shown_of(const LuaGauge& gauge) {
    if (gauge.max < 1 || gauge.max > full_gauge) {
        throw_error("a gauge's max is from 1 to {}, not {}", full_gauge, gauge.max);
    }
    return {.area = HudArea::gauge,
            .colour = rgb_of(gauge.colour),
            .icon = gauge.icon ? gauge.icon->stack.item : no_item,
            .points = static_cast<uint8_t>(std::clamp(gauge.value, 0, gauge.max)),
            .max_points = static_cast<uint8_t>(gauge.max)};
}

HudElement shown_of(const LuaVeil& veil) {
    return {.area = HudArea::veil,
            .text = veil.text,
            .value = veil.value,
            .bar = static_cast<float>(std::clamp(veil.opacity, 0.0, 1.0)),
            .colour = rgb_of(veil.colour)};
}

HudElement shown_of(const std::string& shortcut_label) {
    return {.area = HudArea::shortcut, .text = shortcut_label};
}

// With no `viewer` it is for everyone, and with no `shown` it is removed. One who has left is passed over.
Result<> put_on_hud(Script& script, const std::optional<PlayerHandle>& viewer, std::string_view id,
                    std::optional<HudElement> shown, std::optional<double> seconds) {
    charge_for_showing(script, !viewer);
    FARVOX_TRY(check_line("the id", id));
    const std::string name = fmt::format("{}:{}", script.name(), id);
    if (shown) {
        shown->name = name;
        FARVOX_TRY(check_shown(*shown));
    }
    const std::optional<TimePoint> until = end_of_showing(script, seconds);
    return show_when_started(script, [=, &script](PlayerScreens& screens) -> Result<> {
        const Player* player = viewer ? viewer->find(script) : nullptr;
        if (viewer && player == nullptr) {
            return {};
        }
        if (shown) {
            return screens.hud.set(player, script.name(), *shown, until);
        }
        screens.hud.remove(player, name);
        return {};
    });
}

Result<> set_hud(Script& script, const std::optional<PlayerHandle>& viewer, std::string_view id,
                 const std::optional<LuaHud>& hud) {
    return put_on_hud(script, viewer, id, hud ? std::optional(shown_of(*hud)) : std::nullopt,
                      hud ? hud->seconds : std::nullopt);
}

template <typename Given>
Result<> set_hud_part(Script& script, const PlayerHandle& player, std::string_view id,
                      const std::optional<Given>& given) {
    return put_on_hud(script, player, id, given ? std::optional(shown_of(*given)) : std::nullopt, std::nullopt);
}

ShortcutRecord describe_shortcut(ScriptHost& /*host*/, const ShortcutEvent& event) {
    const size_t colon = event.name.find(':');
    return {event.player, event.name.substr(colon + 1), event.name.substr(0, colon)};
}

Result<> show_lua_title(Script& script, const std::optional<PlayerHandle>& viewer, const std::string& text,
                        const std::optional<LuaTitle>& options) {
    const LuaTitle title = options.value_or(LuaTitle());
    const HudElement element{
        .area = HudArea::title, .text = text, .value = title.subtitle, .colour = rgb_of(title.colour)};
    return put_on_hud(script, viewer, "(title)", std::optional(element), title.seconds);
}

} // namespace

void hud_api(Api& api) {
    api.topic("The HUD",
              "The game lays out the HUD of all mods, so that nothing overlaps. Setting the same thing again costs no "
              "traffic. All of it goes when the mod reloads.");
    api.function(
        "set_hud(id, hud)",
        "Shows or replaces a part of the HUD; `nil` removes it. It is for everyone, also those who join later.",
        [](Script& script, std::string_view id, const std::optional<LuaHud>& hud) {
            return set_hud(script, std::nullopt, id, hud);
        });
    api.method(
        "set_hud(id, hud)",
        "Shows or replaces a part of the HUD; `nil` removes it. It is for them alone, until they leave, and hides "
        "everyone's of the same id.",
        [](Script& script, const PlayerHandle& player, std::string_view id, const std::optional<LuaHud>& hud) {
            return set_hud(script, player, id, hud);
        });
    api.method("set_gauge(id, gauge)",
               "Shows or replaces a gauge beside their hearts; `nil` removes it. Its id is one of the HUD's.",
               set_hud_part<LuaGauge>);
    api.method("set_veil(veil)", "Fades their view of the world out, or with `nil` back in. That takes a second.",
               [](Script& script, const PlayerHandle& player, const std::optional<LuaVeil>& veil) {
                   return set_hud_part(script, player, "(veil)", veil);
               });
    api.method("set_shortcut(id, label)",
               "Gives them a button in the game's menu, which raises `shortcut`; `nil` removes it. The first three "
               "also get a key, and the first a gamepad's button. Its id is one of the HUD's.",
               set_hud_part<std::string>);
    add_event<ShortcutEvent>(api, "shortcut", Heard::after, "A player presses one of this mod's shortcuts.",
                             describe_shortcut);
    api.function("show_title(text, options)", "Shows everyone a large text for a moment, in place of this mod's last.",
                 [](Script& script, const std::string& text, const std::optional<LuaTitle>& options) {
                     return show_lua_title(script, std::nullopt, text, options);
                 });
    api.method("show_title(text, options)", "Shows them a large text for a moment.",
               [](Script& script, const PlayerHandle& player, const std::string& text,
                  const std::optional<LuaTitle>& options) { return show_lua_title(script, player, text, options); });
}

} // namespace farvox::server
