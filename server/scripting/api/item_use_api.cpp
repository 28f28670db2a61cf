// Items that do something, and the events of using and wearing them.

#include "server/content/mods/mod_names.hpp"
#include "server/rules/combat_events.hpp"
#include "server/scripting/block_types.hpp"
#include "server/scripting/listeners.hpp"
#include "server/scripting/lua_stacks.hpp"
#include "server/scripting/plain_text.hpp"
#include "server/scripting/player_handle.hpp"

namespace farvox::server {
namespace {

// By Face.
constexpr std::array<std::string_view, face_count> used_faces{"west", "east", "down", "up", "north", "south"};

struct UseItemRecord {
    PlayerHandle player;
    std::string item;
    int slot = 0;
    std::optional<BlockPos> pos;
    std::optional<std::string_view> block;
    std::optional<LuaBlock> state;
    std::optional<std::string_view> face;
    std::optional<BlockPos> before;

    static constexpr RecordName lua_record{"UseItemEvent", "All from `pos` on are nil unless a block is aimed at."};
    static void fields(auto& field) {
        field("player", &UseItemRecord::player, "");
        field("item", &UseItemRecord::item, "its name");
        field("slot", &UseItemRecord::slot, "counted from 1; in creative the item need not be there");
        field("pos", &UseItemRecord::pos, "within reach and in sight, but perhaps protected: ask `may_build`");
        field("block", &UseItemRecord::block, "the name of the block there");
        field("state", &UseItemRecord::state, "that block with its properties");
        field("face", &UseItemRecord::face, "the side that is aimed at, such as `up` or `north`");
        field("before", &UseItemRecord::before, "the cell on that side");
    }
};

struct ItemCallRecord : UseItemRecord {
    LuaStack stack;
    std::optional<double> seconds;

    static constexpr RecordName lua_record{"ItemUse", "What an item's behaviour is told."};
    static void fields(auto& field) {
        UseItemRecord::fields(field);
        field("stack", &ItemCallRecord::stack, "a copy of what is used");
        field("seconds", &ItemCallRecord::seconds, "on release, how long it was held");
    }
};

struct EquipRecord {
    PlayerHandle player;
    int slot = 0;
    std::optional<std::string> item;
    std::optional<std::string> old_item;

    static constexpr RecordName lua_record{"EquipEvent", ""};
    static void fields(auto& field) {
        field("player", &EquipRecord::player, "");
        field("slot", &EquipRecord::slot, "37 to 40: head, body, legs and feet");
        field("item", &EquipRecord::item, "that they now wear there");
        field("old_item", &EquipRecord::old_item, "that they wore");
    }
};

struct ItemBehaviour {
    using Answer = std::tuple<std::optional<std::variant<bool, std::string>>, std::optional<std::string>>;
    using OnUse = Callback<Answer(ItemCallRecord), "event">;

    OnUse on_use;
    OnUse on_release;

    static constexpr RecordName lua_record{
        "ItemBehaviour",
        "What an item does. Each function returns nothing, a text for the player, or `false` and why."};
    static void fields(auto& field) {
        field.optional("on_use", &ItemBehaviour::on_use,
                       "the place button has gone down. Refused, a hold does not begin, and food is eaten instead.");
        field.optional("on_release", &ItemBehaviour::on_release,
                       "it has come up, for `use = \"hold\"`; not if the item was put away meanwhile");
    }
};

struct ItemBehaviours {
    std::map<std::string, ItemBehaviour, std::less<>> by_name;
};

UseItemRecord describe_item_use(ScriptHost& host, const UseItemEvent& event) {
    UseItemRecord record{event.player, host.game().items()[event.stack.item].name, event.slot + 1};
    if (event.aimed) {
        record.pos = event.aimed->pos;
        record.block = host.game().registry()[event.aimed->state].name;
        record.state = LuaBlock{event.aimed->state};
        record.face = used_faces.at(static_cast<size_t>(event.aimed->face));
        record.before = event.aimed->pos.beside(event.aimed->face);
    }
    return record;
}

EquipRecord describe_equip(ScriptHost& host, const EquipEvent& event) {
    const auto name = [&](ItemId item) {
        return item != no_item ? std::optional(host.game().items()[item].name) : std::nullopt;
    };
    return {event.player, event.slot + 1, name(event.after), name(event.before)};
}

void add_item_behaviour(Script& script, std::string_view name, const ItemBehaviour& behaviour) {
    const std::string own = own_name(script.name(), name);
    const std::span<const ItemType> items = script.game().items().items();
    script.charge(std::ssize(items));
    if (std::ranges::find(items, own, &ItemType::behaviour) == items.end()) {
        throw_error("no item has behaviour = \"{}\"", as_plain_line(name));
    }
    if (!script.state<ItemBehaviours>().by_name.try_emplace(own, behaviour).second) {
        throw_error("this mod has an item behaviour '{}' already; put all its functions in one table", name);
    }
}

// A mod's item has the base game's behaviour of that name, unless the mod has one.
const ItemBehaviour* find_item_behaviour(ScriptHost& host, std::string_view name) {
    for (const std::string_view wanted : {name, without_mod(name)}) {
        const std::shared_ptr<Script> script = host.find(mod_of_name(wanted));
        if (!script) {
            break;
        }
        const auto& known = script->state<ItemBehaviours>().by_name;
        if (const auto found = known.find(wanted); found != known.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

void call_item_behaviour(ScriptHost& host, const ItemBehaviourEvent& event) {
    const ItemBehaviour* behaviour = find_item_behaviour(host, host.game().items()[event.use.stack.item].behaviour);
    event.outcome.is_known = behaviour != nullptr;
    const ItemBehaviour::OnUse function =
        behaviour == nullptr ? ItemBehaviour::OnUse() : (event.held_for ? behaviour->on_release : behaviour->on_use);
    const std::shared_ptr<Script> script = function.script();
    if (!script) {
        return;
    }

    const Result<ItemBehaviour::Answer> answer =
        function({describe_item_use(host, event.use), to_lua(*script, event.use.stack),
                  event.held_for ? std::optional(to_seconds(*event.held_for)) : std::nullopt});
    if (!answer) {
        event.outcome.has_failed = true;
        return;
    }
    const auto& [first, why] = *answer;
    const std::string* text = first ? std::get_if<std::string>(&*first) : nullptr;
    event.is_refused = first ? text == nullptr && !std::get<bool>(*first) : why.has_value();
    event.outcome.text = as_plain_line(text != nullptr ? *text : why.value_or(""));
}

} // namespace

void item_use_api(Api& api) {
    api.topic("Using items", "The place button uses an item that has a `behaviour`, is a shield or is armour.");
    api.function("item_behaviour(name, functions)", "Says what the items with `behaviour = \"NAME\"` do.",
                 add_item_behaviour);
    add_event<UseItemEvent>(api, "use_item", Heard::both, "A player uses an item, or begins to hold one up.",
                            describe_item_use);
    add_event<EquipEvent>(api, "equip", Heard::after,
                          "What a player wears has changed, by anything. Changes in quick succession come as one.",
                          describe_equip);
    api.on_start([](ScriptHost& host) {
        host.game().events().follow<ItemBehaviourEvent>(
            [&host](const ItemBehaviourEvent& event) { call_item_behaviour(host, event); });
    });
}

} // namespace farvox::server
