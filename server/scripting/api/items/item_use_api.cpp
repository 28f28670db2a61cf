// Items that do something, and the events of using and wearing them.

#include "server/scripting/state/item_behaviours.hpp"
#include "server/scripting/state/listeners.hpp"

namespace farvox::server {
namespace {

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

EquipRecord describe_equip(ScriptHost& host, const EquipEvent& event) {
    const auto name = [&](ItemId item) {
        return item != no_item ? std::optional(host.game().items()[item].name) : std::nullopt;
    };
    return {event.player, event.slot + 1, name(event.after), name(event.before)};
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
