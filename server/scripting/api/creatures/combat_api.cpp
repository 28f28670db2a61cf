// Creatures' blows, shots, knock-back and shields.

#include "common/sim/movement/push.hpp"
#include "server/rules/combat/combat_events.hpp"
#include "server/rules/combat/defence.hpp"
#include "server/rules/combat/projectiles.hpp"
#include "server/rules/creatures/creature_rules.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/entity_or_player.hpp"
#include "server/scripting/types/lua_stacks.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_strike = 3000;
constexpr int64_t steps_per_shot = 8000; // with its flight
constexpr int64_t steps_per_push = 300;

constexpr double longest_strike_blocks = 16;
constexpr double strongest_gravity = 100;

struct StrikeOptions : AttackOptions {
    double reach = 1.5;
    Callback<void(std::string), "outcome"> done;

    static constexpr RecordName lua_record{"StrikeOptions", "By default the cause is `blow`, and the knock-back 6."};
    static void fields(auto& field) {
        AttackOptions::fields(field);
        field.optional("reach", &StrikeOptions::reach, "the widest gap between the two bodies; 1.5 unless given");
        field.optional("done", &StrikeOptions::done,
                       "gets `hurt`, `blocked` or `missed`, once that is known, when the creature may be gone");
    }
};

struct ShotOptions : AttackOptions {
    std::optional<EntityOrPlayer> shooter;
    uint16_t damage = 0;
    double gravity = shot_gravity;
    std::optional<StackArgument> item;

    static constexpr RecordName lua_record{"ShotOptions", "By default the cause is `shot`, and the knock-back 4."};
    static void fields(auto& field) {
        AttackOptions::fields(field);
        field("shooter", &ShotOptions::shooter, "a player's shot hits only what their blow could");
        field.optional("damage", &ShotOptions::damage, "0 unless given");
        field.optional("gravity", &ShotOptions::gravity, "in blocks a second squared; 20 unless given");
        field("item", &ShotOptions::item, "what it carries, and leaves as a drop unless `landed` removes it");
    }
};

struct ShieldRecord {
    PlayerHandle player;
    int slot = 0;
    int amount = 0;
    std::string_view cause;
    std::optional<PlayerHandle> attacker;
    std::optional<EntityHandle> creature;

    static constexpr RecordName lua_record{"ShieldEvent", ""};
    static void fields(auto& field) {
        field("player", &ShieldRecord::player, "who holds it");
        field("slot", &ShieldRecord::slot, "of the shield, counted from 1");
        field("amount", &ShieldRecord::amount, "the harm that it stopped");
        field("cause", &ShieldRecord::cause, "");
        field("attacker", &ShieldRecord::attacker, "if it was a player");
        field("creature", &ShieldRecord::creature, "if it was a creature");
    }
};

ShieldRecord describe_shield(ScriptHost& host, const ShieldEvent& event) {
    ShieldRecord record{event.player, event.slot + 1, event.harm.amount, event.harm.cause.name};
    std::tie(record.attacker, record.creature) = handles_of(host.game().play(), event.harm.attacker);
    return record;
}

bool strike_for(Script& script, const EntityHandle& handle, const EntityOrPlayer& target, uint16_t damage,
                const std::optional<StrikeOptions>& given) {
    constexpr double usual_knockback = 6;
    script.charge(steps_per_strike);
    const StrikeOptions options = given.value_or(StrikeOptions());
    if (options.reach < 0 || options.reach > longest_strike_blocks) {
        throw_error("`reach` runs from 0 to {}, and is not {}", longest_strike_blocks, options.reach);
    }
    const Attack attack = attack_with(options, {std::string(harm_by_blow.name), std::string(harm_by_blow.death), damage,
                                                usual_knockback, handle.get_creature(script).id});
    const auto done = [callback = options.done](HarmResult result) {
        if (callback) {
            const char* if_not_missed = result == HarmResult::blocked ? "blocked" : "hurt";
            static_cast<void>(callback(result == HarmResult::none ? "missed" : if_not_missed));
        }
    };
    Entity* victim = body_of(script, target);
    if (victim == nullptr || victim->layer == Layer::drops) {
        done(HarmResult::none);
        return false;
    }
    return strike(script.game().play(), *victim, attack, options.reach, done, script.game().now());
}

std::tuple<std::optional<EntityHandle>, std::optional<std::string>> shoot_for(Script& script, std::string_view name,
                                                                              const glm::dvec3& from,
                                                                              const glm::dvec3& velocity,
                                                                              const std::optional<ShotOptions>& given) {
    constexpr double usual_knockback = 4;
    script.charge(steps_per_shot);
    const PlayParts& play = script.game().play();
    const ShotOptions options = given.value_or(ShotOptions());
    const KindId kind = kind_for(script, name);
    if (kind == play.entities.drop_kind() || play.entities.kinds()[kind].traits.health > 0) {
        throw_error("only a kind with health = 0 can be shot, and no drop");
    }
    if (std::abs(options.gravity) > strongest_gravity) {
        throw_error("`gravity` runs from -{0} to {0}, and is not {1}", strongest_gravity, options.gravity);
    }
    if (!is_in_world(from)) {
        return {std::nullopt, "that is outside the world"};
    }
    const Entity* shooter = options.shooter ? body_of(script, *options.shooter) : nullptr;
    const Player* player = shooter != nullptr ? player_of(play, *shooter) : nullptr;
    const Attack attack = attack_with(
        options, {"shot", "was shot", options.damage, usual_knockback, shooter != nullptr ? shooter->id : no_entity});
    const Result<Entity*> shot = play.projectiles.shoot(
        play,
        {kind, from, velocity, options.gravity, attack, options.item.value_or(StackArgument()).stack,
         player != nullptr ? Cause{player->info.name} : mod_cause(script.name(), script.causer())},
        script.game().now());
    if (!shot) {
        return {std::nullopt, shot.error().message};
    }
    return {EntityHandle{(*shot)->id}, std::nullopt};
}

} // namespace

void combat_api(Api& api) {
    api.topic("Fighting");
    api.method("strike(target, damage, options)",
               "A creature's blow. Tells whether the target is in reach and in sight. A player is hit up to 0.3 s "
               "later, when they have seen it, unless they have dodged or raised a shield by then.",
               strike_for);
    api.function("shoot(kind, from, velocity, options)",
                 "Sends an entity flying, at up to 64 blocks a second along each axis, until it meets a body or sticks "
                 "in a block. Then its `landed` is called. Gives nil and the cause if there are too many.",
                 shoot_for);
    api.method("push(velocity)", "Adds to their velocity, up to 64 blocks a second along each axis.",
               [](Script& script, const PlayerHandle& player, const glm::dvec3& velocity) {
                   script.charge(steps_per_push);
                   push(player.get(script), velocity);
               });
    api.property("armour", "The points of what they wear, up to 20. Each takes 4% off an attack.",
                 [](Script& script, const PlayerHandle& player) {
                     return armour_points(player.get(script).armour, script.game().items());
                 });
    api.property("using", "The name of the item that they hold up, such as a shield or a drawn bow.",
                 [](Script& script, const PlayerHandle& player) {
                     const std::optional<ItemInUse>& use = player.get(script).combat.use;
                     return use ? std::optional(script.game().items()[use->item].name) : std::nullopt;
                 });
    api.property("pvp", "Whether they may hurt, and be hurt by, others who may too.",
                 [](Script& script, const PlayerHandle& player) { return player.get(script).may_fight; });
    add_event<ShieldEvent>(api, "shield", Heard::after, "A raised shield has stopped an attack.", describe_shield);
}

} // namespace farvox::server
