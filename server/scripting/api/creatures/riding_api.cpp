// Putting a player on a creature.

#include "server/game/game.hpp"
#include "server/rules/creatures/riding.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/script.hpp"
#include "server/scripting/types/entity_handle.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_mounting = 2000;

YesOrWhyNot seat_rider(Script& script, const EntityHandle& entity, const PlayerHandle& player) {
    script.charge(steps_per_mounting);
    return yes_or_why_not(mount(script.game().play(), player.get(script), entity.get_creature(script)));
}

template <std::optional<Rider> Creature::*Seat>
std::optional<PlayerHandle> find_rider(Script& script, const EntityHandle& handle) {
    const Entity& entity = handle.get(script);
    if (const std::optional<Rider> rider = entity.creature ? *entity.creature.*Seat : std::nullopt) {
        for (const auto& [peer, player] : script.game().play().players.all()) {
            if (player.info.id == rider->player) {
                return PlayerHandle(player);
            }
        }
    }
    return std::nullopt;
}

} // namespace

void riding_api(Api& api) {
    api.topic("Riding", "A rider moves with the speeds of their mount's `body`, and gets off by sneaking. Its orders "
                        "wait meanwhile. A ride also ends with a teleport, a death or leaving.");
    api.method("mount(player)",
               "Puts them on a creature whose kind has `ride`: as its rider, or if it has one, as its passenger. Gives "
               "`true`, or `false` and why.",
               seat_rider);
    api.property("rider", "", find_rider<&Creature::rider>);
    api.property("passenger", "", find_rider<&Creature::passenger>);
    api.property("mount", "What they ride.", [](Script& script, const PlayerHandle& player) {
        const EntityId id = player.get(script).mount;
        return id != no_entity ? std::optional(EntityHandle{id}) : std::nullopt;
    });
    api.method("dismount()", "If they ride.", [](Script& script, const PlayerHandle& player) {
        script.charge(steps_per_mounting);
        dismount(script.game().play(), player.get(script));
    });
}

} // namespace farvox::server
