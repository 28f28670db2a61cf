// Eating, lying down, and what becomes of a dead player's items.

#include "server/rules/blocks/sitting.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_lying_down = 3000;

struct EatRecord {
    PlayerHandle player;
    std::string_view item;
    bool nourishes = false;

    static constexpr RecordName lua_record{"EatEvent", ""};
    static void fields(auto& field) {
        field("player", &EatRecord::player, "");
        field("item", &EatRecord::item, "its name");
        field("nourishes", &EatRecord::nourishes,
              "it has `food`, and the player is in survival above peaceful, so its effect is up to mods; otherwise it "
              "heals");
    }
};

struct SpillRecord {
    PlayerHandle player;

    static constexpr RecordName lua_record{"SpillEvent", ""};
    static void fields(auto& field) { field("player", &SpillRecord::player, "who is still where they died"); }
};

YesOrWhyNot lay_player_down(Script& script, const PlayerHandle& player, BlockPos pos) {
    script.charge(steps_per_lying_down);
    return yes_or_why_not(lie_down(script.game().play(), player.get(script), pos));
}

} // namespace

void living_api(Api& api) {
    api.topic("Beds", "A player who lies gets up by jumping or sneaking, or when the block goes.");
    api.method(
        "lie_down(pos)",
        "Lays them on a block that is lower than its cell, if they could step there. Gives `true`, or `false` and why.",
        lay_player_down);
    api.method("get_up()", "From a bed or a seat, if there is room to stand.",
               [](Script& script, const PlayerHandle& player) {
                   script.charge(steps_per_lying_down);
                   player.get(script).mover.get_up(script.game().play().world);
               });
    api.property("lying", "",
                 [](Script& script, const PlayerHandle& player) { return player.get(script).mover.body().lying; });

    add_event<EatEvent>(api, "eat", Heard::both, "A player eats. To a bot, the reason of a refusal is `not_hurt`.",
                        [](ScriptHost& host, const EatEvent& event) {
                            return EatRecord{event.player, host.game().items()[event.item].name, event.nourishes};
                        });
    add_event<SpillEvent>(api, "spill", Heard::both,
                          "A player has died, and still has items after the followers of `death`. Refused, they keep "
                          "them. What its followers leave them falls to the ground.",
                          [](ScriptHost& /*host*/, const SpillEvent& event) { return SpillRecord{event.player}; });
}

} // namespace farvox::server
