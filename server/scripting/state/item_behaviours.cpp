#include "server/scripting/state/item_behaviours.hpp"

#include "server/content/mods/mod_names.hpp"
#include "server/game/game.hpp"
#include "server/scripting/plain_text.hpp"
#include "server/scripting/script_host.hpp"

namespace farvox::server {
namespace {

struct ItemBehaviours {
    std::map<std::string, ItemBehaviour, std::less<>> by_name;
};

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

} // namespace

UseItemRecord describe_item_use(ScriptHost& host, const UseItemEvent& event) {
    UseItemRecord record{event.player, host.game().items()[event.stack.item].name, event.slot + 1};
    if (event.aimed) {
        record.pos = event.aimed->pos;
        record.block = host.game().registry()[event.aimed->state].name;
        record.state = LuaBlock{event.aimed->state};
        record.face = name_of(event.aimed->face);
        record.before = event.aimed->pos.beside(event.aimed->face);
    }
    return record;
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

Result<> check_item_behaviours(Script& script) {
    const std::shared_ptr<Script> base = script.dependency(base_mod_name);
    for (const ItemType& item : script.game().items().items()) {
        if (!item.behaviour.empty() && mod_of_name(item.behaviour) == script.name() &&
            !script.state<ItemBehaviours>().by_name.contains(item.behaviour) &&
            !(base && base->state<ItemBehaviours>().by_name.contains(without_mod(item.behaviour)))) {
            return fail(ErrorCode::bad_input,
                        "the item {0} has behaviour = \"{1}\", and there is none; main.lua makes one with "
                        "farvox.item_behaviour(\"{1}\", {{ on_use = ... }})",
                        item.name, without_mod(item.behaviour));
        }
    }
    return {};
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

    const Result<Reply> reply = function({describe_item_use(host, event.use), to_lua(*script, event.use.stack),
                                          event.held_for ? std::optional(to_seconds(*event.held_for)) : std::nullopt});
    if (!reply) {
        event.outcome.has_failed = true;
        return;
    }
    event.is_refused = reply->is_refusal;
    event.outcome.text = reply->verdict().text;
}

} // namespace farvox::server
