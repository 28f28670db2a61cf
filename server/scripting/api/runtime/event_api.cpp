// farvox.on and farvox.follow, and the events of the rules of play.

#include "common/base/text.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/entity_or_player.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_lookup_of_name = 2000;

struct JoinRecord {
    PlayerHandle player;
    std::string key;
    bool is_bot = false;
    bool failures_pass = false; // an admin has to get in to mend the mod

    static constexpr RecordName lua_record{"JoinEvent", ""};
    static void fields(auto& field) {
        field("player", &JoinRecord::player, "for a guard they are not in the world yet, and have only a name");
        field("key", &JoinRecord::key, "their public key, in hexadecimal");
        field("is_bot", &JoinRecord::is_bot, "");
    }
};

struct PlayerRecord {
    PlayerHandle player;

    static constexpr RecordName lua_record{"PlayerEvent", ""};
    static void fields(auto& field) { field("player", &PlayerRecord::player, ""); }
};

struct ChatRecord {
    PlayerHandle player;
    std::string_view text;

    static constexpr RecordName lua_record{"ChatEvent", ""};
    static void fields(auto& field) {
        field("player", &ChatRecord::player, "");
        field("text", &ChatRecord::text, "");
    }
};

struct CellRecord {
    PlayerHandle player;
    BlockPos pos;

    static constexpr RecordName lua_record{"AccessEvent", ""};
    static void fields(auto& field) {
        field("player", &CellRecord::player, "");
        field("pos", &CellRecord::pos, "");
    }
};

struct AccessRecord : CellRecord {
    static constexpr bool only_decides = true;
};

struct BlockRecord : CellRecord {
    std::string_view block;
    std::string_view state;

    static constexpr RecordName lua_record{"BlockEvent", ""};
    static void fields(auto& field) {
        CellRecord::fields(field);
        field("block", &BlockRecord::block, "its name, such as `oak_stairs`");
        field("state", &BlockRecord::state, "with its properties, such as `oak_stairs[facing=east,half=top]`");
    }
};

struct WriteRecord : CellRecord {
    std::string_view text;

    static constexpr RecordName lua_record{"WriteEvent", ""};
    static void fields(auto& field) {
        CellRecord::fields(field);
        field("text", &WriteRecord::text, "");
    }
};

struct CraftRecord {
    PlayerHandle player;
    std::string_view item;
    int count = 0;

    static constexpr RecordName lua_record{"CraftEvent", ""};
    static void fields(auto& field) {
        field("player", &CraftRecord::player, "");
        field("item", &CraftRecord::item, "what is made");
        field("count", &CraftRecord::count, "how many");
    }
};

struct HarmRecord {
    PlayerHandle player;
    int amount = 0;
    std::string_view cause;
    std::optional<PlayerHandle> attacker;
    std::optional<EntityHandle> creature;

    static constexpr RecordName lua_record{"HarmEvent", ""};
    static void fields(auto& field) {
        field("player", &HarmRecord::player, "who is hurt");
        field("amount", &HarmRecord::amount, "in points of health, of which a player has 20; after armour");
        field("cause", &HarmRecord::cause, "such as `fall`, `drowning` or `burning`");
        field("attacker", &HarmRecord::attacker, "if it was a player");
        field("creature", &HarmRecord::creature, "if it was a creature");
    }
};

JoinRecord describe_join(ScriptHost& host, const JoinEvent& event) {
    const bool is_admin = host.game().moderation().role_of(event.key) == Role::admin;
    return {PlayerHandle(std::string(event.name)), format_key(event.key), event.is_bot, is_admin};
}

template <typename Event>
BlockRecord describe_block_event(ScriptHost& /*host*/, const Event& event) {
    return {{event.player, event.pos}, event.block.name, event.block.text};
}

template <typename Event>
AccessRecord describe_cell_event(ScriptHost& /*host*/, const Event& event) {
    return {{event.player, event.pos}};
}

template <typename Event>
HarmRecord describe_harm(ScriptHost& host, const Event& event) {
    HarmRecord record{event.player, event.harm.amount, event.harm.cause.name};
    std::tie(record.attacker, record.creature) = handles_of(host.game().play(), event.harm.attacker);
    return record;
}

CraftRecord describe_craft(ScriptHost& host, const CraftEvent& event) {
    return {event.player, host.game().items()[event.recipe.output.item].name, event.recipe.output.count * event.times};
}

size_t event_named(std::string_view name) {
    std::vector<std::string_view> names;
    for (const EventBinding& event : the_api().events()) {
        if (event.name == name) {
            return names.size();
        }
        names.push_back(event.name);
    }
    throw_error("there is no event '{}'; they are {}", name.substr(0, limits::mod_pattern_bytes),
                fmt::join(names, ", "));
}

void add_listener(Script& script, std::string_view name, const LuaReference& listener, bool wants_guard) {
    const size_t number = event_named(name);
    const EventBinding& event = the_api().events()[number];
    auto& listeners = script.state<Listeners>();
    if (++listeners.count > limits::mod_listeners) {
        throw_error("a mod has at most {} listeners", limits::mod_listeners);
    }
    if (wants_guard && event.is_heard(Heard::before)) {
        listeners.events[number].guards.push_back(listener);
        script.when_started(
            [&] { script.host().change_guards(script, [&](ModGuards& guards) { guards.events.insert(event.name); }); });
    } else if (event.is_heard(Heard::after)) {
        listeners.events[number].followers.push_back(listener);
    } else {
        throw_error("'{}' is only asked, so use farvox.on", name);
    }
}

// Its parameter is the event's table, which the type definitions spell out for each event.
using Listener = Callback<void()>;

void add_play_events(Api& api) {
    using enum Heard;
    add_event<JoinEvent>(api, "join", both, "A player joins. Bans, the allow list and the password have let them in.",
                         describe_join);
    add_event<LeaveEvent>(api, "leave", after, "A player leaves. They are still in the world, and are saved next.",
                          [](ScriptHost& /*host*/, const LeaveEvent& event) { return PlayerRecord{event.player}; });
    add_event<SpectateEvent>(
        api, "spectate", after, "A member of staff begins or ends spectating, which `player.unseen` tells apart.",
        [](ScriptHost& /*host*/, const SpectateEvent& event) { return PlayerRecord{event.player}; });
    add_event<ChatEvent>(api, "chat", both, "A player says something to everyone. Commands do not come this way.",
                         [](ScriptHost& /*host*/, const ChatEvent& event) {
                             return ChatRecord{event.player, event.text};
                         });
    add_event<AccessEvent>(api, "access", before,
                           "May a player change or open what is in a cell? One guard covers digging, placing, using, "
                           "writing and containers. It may be asked many times for one request, and a guard that "
                           "changes blocks or the player fails.",
                           describe_cell_event<AccessEvent>);
    add_event<DigEvent>(api, "dig", both, "A player digs a block.", describe_block_event<DigEvent>);
    add_event<PlaceEvent>(api, "place", both, "A player places a block.", describe_block_event<PlaceEvent>);
    add_event<UseEvent>(api, "use", both, "A player uses a block that toggles, opens or has a behaviour.",
                        describe_block_event<UseEvent>);
    add_event<WriteEvent>(api, "write", both, "A player writes on a sign.",
                          [](ScriptHost& /*host*/, const WriteEvent& event) {
                              return WriteRecord{{event.player, event.pos}, event.text};
                          });
    add_event<ContainerEvent>(
        api, "container", both,
        "A player puts items into a container, or takes them out. A guard that changes blocks or the player fails.",
        describe_cell_event<ContainerEvent>);
    add_event<CraftEvent>(api, "craft", both, "A player crafts.", describe_craft);
    add_event<HarmEvent>(api, "harm", both, "A player is hurt.", describe_harm<HarmEvent>);
    add_event<DeathEvent>(
        api, "death", both,
        "A player dies. Refused, it leaves them one point of health. Followers hear of it before they "
        "drop their items and respawn.",
        describe_harm<DeathEvent>);
}

} // namespace

void event_api(Api& api) {
    api.topic("Events");
    api.function("on(event, listener)",
                 "Calls `listener` before the event, as a guard: `return false, \"Why not.\"` refuses it. So do nil "
                 "with a reason, and an error. For an event that cannot be refused, it is the same as `follow`.",
                 [](Script& script, std::string_view event, const Listener& listener) {
                     add_listener(script, event, listener.function(), true);
                 });
    api.function("follow(event, listener)", "Calls `listener` after the event has really happened.",
                 [](Script& script, std::string_view event, const Listener& listener) {
                     add_listener(script, event, listener.function(), false);
                 });
    add_play_events(api);

    api.topic("Players");
    api.property("name", "It can be read while they are away, as can `online`.",
                 [](Script& /*script*/, const PlayerHandle& player) { return player.name; });
    api.property("id",
                 "Stays the same if they take another name, so it is what to store of an owner. It can be read while "
                 "they are away.",
                 [](Script& script, const PlayerHandle& player) -> Result<std::string> {
                     script.charge(steps_per_lookup_of_name);
                     return script.game().play().players.character_of(player.name);
                 });
    api.property("online", "Whether they are in the world.",
                 [](Script& script, const PlayerHandle& player) { return player.find(script) != nullptr; });
}

} // namespace farvox::server
