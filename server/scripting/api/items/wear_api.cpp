// The wear of players' tools, weapons and armour.

#include "common/sim/items/wear.hpp"
#include "server/rules/items/wearing.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/player_handle.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_wear = 600;

struct WearRecord {
    PlayerHandle player;
    int slot = 0;
    std::string_view item;
    int amount = 0;
    int uses_left = 0;

    static constexpr RecordName lua_record{"WearEvent", ""};
    static void fields(auto& field) {
        field("player", &WearRecord::player, "");
        field("slot", &WearRecord::slot, "counted from 1");
        field("item", &WearRecord::item, "its name");
        field("amount", &WearRecord::amount, "the uses that it has just lost");
        field("uses_left", &WearRecord::uses_left, "0 if it is now worn out");
    }
};

WearRecord describe_wear(ScriptHost& host, const WearEvent& event) {
    return {event.player, event.slot + 1, host.game().items()[event.item].name, event.amount, event.uses_left};
}

bool wear_slot(Script& script, const PlayerHandle& handle, int slot, std::optional<int> amount) {
    script.charge(steps_per_wear);
    Player& player = handle.get(script);
    if (slot < 1 || slot > player_slots) {
        throw_error("the slots run from 1 to {}, and there is no slot {}", player_slots, slot);
    }
    const auto place = static_cast<Slot>(slot - 1);
    const bool works = player.mode == GameMode::creative || !is_worn_out(player.slot(place), script.game().items());
    wear_item(script.game().play(), player, place, amount.value_or(1));
    return works;
}

} // namespace

void wear_api(Api& api) {
    api.topic("Items and recipes");
    api.method("wear(slot, amount)",
               "Takes one use, or `amount`, from the item in that slot, if it has a `durability` and they are in "
               "survival. A negative amount mends it. Gives `false` if it was worn out already; it never vanishes.",
               wear_slot);
    api.topic("Events");
    add_event<WearEvent>(api, "wear", Heard::after, "An item of a player's has been worn down by a use.",
                         describe_wear);
}

} // namespace farvox::server
