// Boxes that a mod watches players enter and leave.

#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/player_handle.hpp"

namespace farvox::server {
namespace {

constexpr Duration between_refusals = std::chrono::seconds(2);

struct AreaRecord {
    PlayerHandle player;
    std::string area;

    static constexpr RecordName lua_record{"AreaEvent", ""};
    static void fields(auto& field) {
        field("player", &AreaRecord::player, "");
        field("area", &AreaRecord::area, "its name");
    }
};

// Each tick, looks at the players who have moved to another cell.
class AreaWatch {
public:
    explicit AreaWatch(ScriptHost& host) : host_(host) {}

    void tick(size_t enter, size_t exit) {
        enter_ = enter;
        exit_ = exit;
        const bool has_changed = std::exchange(areas_changed, false);
        if (!has_changed &&
            std::ranges::all_of(host_.slots(), [](const auto& slot) { return slot.guards.areas.empty(); })) {
            visitors_.clear();
            return;
        }
        for (auto& [peer, player] : host_.game().play().players.all()) {
            if (player.is_spectating) {
                leave(player);
                continue;
            }
            Visitor& visitor = visitors_[player.info.id];
            const glm::dvec3 feet = player.mover.body().position;
            const bool needs_look = has_changed || !visitor.feet || block_at(*visitor.feet) != block_at(feet);
            if (!needs_look || look_at(player, visitor)) {
                visitor.feet = feet; // if a listener has moved them since, the next tick sees that as a move
            }
        }
    }

    void leave(const Player& player) {
        if (const auto visitor = visitors_.extract(player.info.id)) {
            for (const auto& [mod, area] : visitor.mapped().inside) {
                raise(exit_, player, mod, area);
            }
        }
    }

    // Steps since the last tick would otherwise be saved, and so get a player into an area that refuses them.
    void quit(const Player& leaving) {
        const auto visitor = visitors_.find(leaving.info.id);
        Player* player = host_.game().play().players.find(leaving.info.name);
        if (visitor != visitors_.end() && player != nullptr && !player->is_spectating) {
            look_at(*player, visitor->second);
        }
        leave(leaving);
    }

    bool areas_changed = false;

private:
    using AreaName = std::pair<std::string, std::string>; // the mod's, and its own

    struct Visitor {
        std::optional<glm::dvec3> feet; // in the tick before
        std::set<AreaName> inside;
        TimePoint quiet_until;
    };

    // Guards are asked only of someone who came from outside, since only they have a place to go back to. False if
    // one was sent back.
    bool look_at(Player& player, Visitor& visitor) {
        const BlockPos cell = block_at(player.mover.body().position);
        std::set<AreaName> inside;
        std::vector<AreaName> came_from_outside;
        for (const ScriptHost::Slot& slot : host_.slots()) {
            for (const auto& [name, area] : slot.guards.areas) {
                if (area.contains(cell)) {
                    inside.emplace(slot.name, name);
                }
                if (area.contains(cell) && visitor.feet && !area.contains(block_at(*visitor.feet))) {
                    came_from_outside.emplace_back(slot.name, name);
                }
            }
        }
        for (const auto& [mod, area] : came_from_outside) {
            const AreaRecord record{player, area};
            const auto push = [&](lua_State* lua) { push_value(lua, record); };
            if (const Verdict verdict = ask_scripts(host_, {enter_, player.info.name, push, mod}); !verdict) {
                turn_back(player, visitor, verdict.text);
                return false;
            }
        }

        const std::set<AreaName> before = std::exchange(visitor.inside, inside);
        for (const AreaName& name : before) {
            if (!inside.contains(name)) {
                raise(exit_, player, name.first, name.second);
            }
        }
        for (const AreaName& name : inside) {
            if (!before.contains(name)) {
                raise(enter_, player, name.first, name.second);
            }
        }
        return true;
    }

    void turn_back(Player& player, Visitor& visitor, const std::string& text) {
        Game& game = host_.game();
        player.mover.teleport(*visitor.feet);
        if (!text.empty() && game.now() >= visitor.quiet_until) {
            visitor.quiet_until = game.now() + between_refusals;
            game.play().players.send(player, Channel::world, message::Chat{"", text});
        }
    }

    void raise(size_t event, const Player& player, const std::string& mod, const std::string& area) {
        const AreaRecord record{player, area};
        const auto push = [&](lua_State* lua) { push_value(lua, record); };
        tell_scripts(host_, {event, player.info.name, push, mod});
    }

    ScriptHost& host_;
    size_t enter_ = 0;
    size_t exit_ = 0;
    std::map<PlayerId, Visitor> visitors_;
};

struct AreaNames {
    std::set<std::string> names;
};

// With no box, it removes the area.
void change_area(Script& script, const std::string& name, std::optional<Cuboid> area) {
    constexpr int64_t steps_per_player = 200;
    script.charge(steps_per_player * (10 + std::ssize(script.game().players())));
    std::set<std::string>& names = script.state<AreaNames>().names;
    if (name.size() > limits::mod_pattern_bytes ||
        (area && !names.contains(name) && names.size() >= limits::mod_areas)) {
        throw_error("a mod has at most {} areas, each with a name of at most {} bytes", limits::mod_areas,
                    limits::mod_pattern_bytes);
    }
    area ? static_cast<void>(names.insert(name)) : static_cast<void>(names.erase(name));
    script.when_started([&script, name, area] {
        script.host().change_guards(script, [&](ModGuards& guards) {
            area ? static_cast<void>(guards.areas[name] = *area) : static_cast<void>(guards.areas.erase(name));
        });
        script.host().shared<AreaWatch>().areas_changed = true;
    });
}

} // namespace

void area_api(Api& api) {
    api.topic("Events");
    api.function(
        "set_area(name, from, to)",
        "Makes or moves a box, between two corners, for this mod's `enter` and `exit` events. A player is in it "
        "while the cell of their feet is, as seen once a tick.",
        [](Script& script, const std::string& name, BlockPos from, BlockPos to) {
            change_area(script, name, Cuboid::around(from, to));
        });
    api.function("remove_area(name)", "Whoever is in it exits.",
                 [](Script& script, const std::string& name) { change_area(script, name, std::nullopt); });

    const std::string type = LuaType<AreaRecord>::name(api.types);
    const size_t enter =
        api.event({"enter",
                   "A player comes into one of this mod's areas. Refused, they are put back where they were. "
                   "Only followers hear of someone who joins in it, or is in it when it is made.",
                   Heard::both, type});
    const size_t exit = api.event(
        {"exit", "A player goes out of one of this mod's areas, or leaves the game there.", Heard::after, type});
    api.on_start([=](ScriptHost& host) {
        EventBus& bus = host.game().events();
        bus.follow<TickEvent>([=, &host](const TickEvent& /*tick*/) { host.shared<AreaWatch>().tick(enter, exit); });
        bus.follow<LeaveEvent>([&host](const LeaveEvent& event) { host.shared<AreaWatch>().quit(event.player); });
    });
}

} // namespace farvox::server
