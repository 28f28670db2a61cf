#include "server/rules/creatures/creature_rules.hpp"

#include "server/entities/entity_ray.hpp"
#include "server/rules/combat/attacks.hpp"
#include "server/rules/combat/defence.hpp"
#include "server/rules/combat/health.hpp"
#include "server/rules/creatures/ownership.hpp"
#include "server/rules/effects.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// In cubic blocks. A larger body is knocked back less.
constexpr double light_body_volume = 1;

// A creature is heard in one of this many turns: every ten seconds or so.
constexpr uint64_t turns_per_voice = 40;

// As a player does, it burns twice a second.
constexpr uint64_t turns_per_burn = 2;

// Out of water, what lives in it loses a point every two seconds.
constexpr uint64_t turns_per_gasp = 8;
constexpr HarmCause harm_by_stranding{"stranding", "was stranded"};

const CreatureTraits& traits_of(const PlayParts& play, const Entity& entity) {
    return play.entities.kinds()[entity.kind].traits;
}

// Each has a pitch of its own, within a tenth of the recording's.
void cry(const PlayParts& play, const Entity& entity, const std::string& sound, TimePoint now) {
    constexpr uint64_t pitches = 21;
    if (!sound.empty()) {
        const float pitch = 0.9F + static_cast<float>(mix_bits(entity.id) % pitches) / 100;
        play_voice(play, sound, entity.body.eye(), pitch, now);
    }
}

// A wild one that no player harmed leaves nothing, so that nature alone writes nothing. Nor does a young one.
bool leaves_loot(const PlayParts& play, const Entity& entity) {
    const std::string& killer = entity.creature->harmed_by;
    const Player* player = play.players.find(killer);
    return (player == nullptr || player->mode == GameMode::survival) && !(entity.is_wild && killer.empty()) &&
           entity.creature->look.scale >= 1;
}

void die_of(const PlayParts& play, Entity& entity, const Harm& harm, TimePoint now) {
    const EntityId id = entity.id;
    const CreatureTraits& traits = traits_of(play, entity);
    const Cause cause{.player = entity.creature->harmed_by, .indirect = true};
    const auto die = [&] {
        if (leaves_loot(play, entity)) {
            play.drops.add_loot(block_at(entity.body.position), traits.loot, cause);
        }
        cry(play, entity, traits.death_sound.empty() ? traits.hurt_sound : traits.death_sound, now);
        play.events.tell(EntityDeathEvent{entity, harm});
    };
    entity.is_wild ? die() : play.drops.claim_as_loot(cause, die); // no rollback brings a wild one back
    if (entity.id == id) {
        play.entities.kill(entity);
    }
}

Harm harm_of_place(const PlayParts& play, Entity& entity, uint64_t turn) {
    const EntityKind& kind = play.entities.kinds()[entity.kind];
    const auto fallen = static_cast<int>(std::lround(entity.creature->locomotion.take_fall() - safe_fall_blocks));
    if (fallen > 0 && !kind.abilities.may_fly) {
        return {harm_by_falling, fallen};
    }
    if (kind.traits.swims && turn % turns_per_gasp == 0 && entity.body.on_ground && !entity.body.swimming) {
        return {harm_by_stranding, 1};
    }
    const bool may_burn =
        turn % turns_per_burn == 0 && !entity.creature->locomotion.is_in_the_open(entity.body, play.world);
    return may_burn ? harm_of_blocks(play.world, entity.body) : Harm();
}

void take_turn(const PlayParts& play, Entity& entity, TimePoint now) {
    const uint64_t turn = play.creatures.turns_so_far();
    if (mix_bits(mix_bits(entity.id) + turn) % turns_per_voice == 0) {
        cry(play, entity, traits_of(play, entity).voice_sound, now);
    }
    if (const Harm harm = entity.health > 0 ? harm_of_place(play, entity, turn) : Harm(); harm.amount > 0) {
        hurt(play, entity, harm, now);
    }
    if (entity.id != no_entity) {
        play.events.tell(ThinkEvent{entity});
    }
}

void knock_back(const PlayParts& play, Entity& entity, const glm::dvec3& origin, double speed) {
    const BodyShape& shape = entity.body.shape;
    const double volume = 4 * shape.half_width * shape.half_width * shape.height;
    const glm::dvec3 push = knockback_of(entity, origin, speed * std::sqrt(std::min(light_body_volume / volume, 1.0)));
    entity.body.on_ground = false;
    play.creatures.set_velocity(entity, push + glm::dvec3(0, entity.body.velocity.y, 0));
}

// Any listener may remove the entity or hurt it again, and either leaves it with no health if it is gone.
HarmResult hurt_creature(const PlayParts& play, Entity& entity, const Harm& harm, TimePoint now) {
    const std::optional<glm::dvec3> origin = harm.source();
    if (harm.amount <= 0 || entity.health == 0 || !may_be_harmed(play, entity, harm) ||
        !play.events.ask(EntityHarmEvent{entity, harm})) {
        return HarmResult::none;
    }
    const bool dies =
        entity.health > 0 && harm.amount >= entity.health && play.events.ask(EntityDeathEvent{entity, harm});
    if (entity.health == 0) {
        return HarmResult::none;
    }
    entity.health = static_cast<uint16_t>(std::max(entity.health - harm.amount, dies ? 0 : 1));
    lay_blame(play, entity, harm);
    play.entities.changed(entity);
    if (!dies) {
        cry(play, entity, traits_of(play, entity).hurt_sound, now);
    }
    if (!dies && origin && harm.knockback > 0) {
        knock_back(play, entity, *origin, harm.knockback);
    }
    play.events.tell(EntityHarmEvent{entity, harm});
    if (dies && entity.id != no_entity) {
        die_of(play, entity, harm, now);
    }
    return dies ? HarmResult::killed : HarmResult::hurt;
}

Entity* find_touched(const PlayParts& play, const Player& player, const message::TouchEntity& touch) {
    if (touch.player == 0) {
        Entity* entity = play.entities.find(touch.entity);
        return entity != nullptr && entity->creature && !entity->is_in_flight ? entity : nullptr;
    }
    for (auto& [peer, other] : play.players.all()) {
        if (other.info.id == touch.player && &other != &player && !other.is_spectating && touch.hits) {
            return &other.entity;
        }
    }
    return nullptr;
}

Verdict use_entity(const PlayParts& play, const Player& player, const Entity& entity, Duration seen_at) {
    const Outcome touched =
        check_touch(play.entities, play.world, player.entity.body.eye(), entity, limits::reach_blocks, seen_at);
    if (touched != Outcome::accepted) {
        return touched;
    }
    const UseEntityEvent event{player, entity};
    if (Verdict allowed = play.events.ask(event); !allowed) {
        return allowed;
    }
    play.events.tell(event);
    return event.answer;
}

} // namespace

Player* player_of(const PlayParts& play, const Entity& entity) {
    if (entity.layer == Layer::players) {
        for (auto& [peer, player] : play.players.all()) {
            if (&player.entity == &entity) {
                return &player;
            }
        }
    }
    return nullptr;
}

HarmResult hurt(const PlayParts& play, Entity& entity, const Harm& harm, TimePoint now) {
    using Told = message::HitLanded::Result;
    const Player* attacker = harm.attacker != nullptr ? player_of(play, *harm.attacker) : nullptr;
    Player* victim = player_of(play, entity);
    const HarmResult result =
        victim != nullptr ? hurt(play, *victim, harm, now) : hurt_creature(play, entity, harm, now);
    if (attacker != nullptr && result != HarmResult::none) {
        const Told unless_killed = result == HarmResult::blocked ? Told::blocked : Told::hurt;
        play.players.send(*attacker, Channel::world,
                          message::HitLanded{result == HarmResult::killed ? Told::killed : unless_killed});
    }
    return result;
}

Verdict perform(const PlayParts& play, Player& player, const message::TouchEntity& touch, TimePoint now) {
    Entity* entity = find_touched(play, player, touch);
    if (entity == nullptr) {
        return {Outcome::nothing_there, "there is nothing there"};
    }
    Verdict verdict = touch.hits ? deal_blow(play, player, *entity, touch.seen_at, now)
                                 : use_entity(play, player, *entity, touch.seen_at);
    player.must_save = player.must_save || verdict; // so that Saved follows, whatever it changed
    return verdict;
}

void tick_creatures(const PlayParts& play, TimePoint now) {
    for (const auto& [id, report] : play.creatures.take_reports()) {
        if (const Entity* entity = play.entities.find(id)) {
            play.events.tell(SteeringEvent{*entity, report});
        }
    }
    for (const EntityId id : play.creatures.take_turns(now)) {
        if (Entity* entity = play.entities.find(id)) {
            take_turn(play, *entity, now);
        }
    }
}

} // namespace farvox::server
