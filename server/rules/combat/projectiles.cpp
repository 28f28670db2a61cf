#include "server/rules/combat/projectiles.hpp"

#include "common/navigation/path_follower.hpp"
#include "common/sim/aiming.hpp"
#include "server/rules/combat/combat_events.hpp"
#include "server/rules/creatures/creature_rules.hpp"
#include "server/rules/limits.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

constexpr double tick_seconds = 1.0 / ticks_per_second;

// Bodies count as this much larger.
constexpr double shot_radius = 0.15;

// How far a body's feet may be from a shot that meets it: its size, and what it covers in a rewind.
constexpr double shot_search_margin = limits::entity_size_blocks + 4;

// So that one in a wall is lit by the cell in front, and its drop is free.
constexpr double stuck_short_by = 1.0 / 32;

constexpr double speed_kept_in_liquid = 0.75; // for each tick
constexpr double pull_out_blocks = 2;
constexpr Duration stuck_with_nothing_for = std::chrono::seconds(4);

struct Meeting {
    double distance = 0;
    EntityId entity = no_entity;

    auto operator<=>(const Meeting&) const = default;
};

// The bodies along a stretch of flight, nearest first: where they are, and where they were `rewind` ago.
std::vector<Meeting> bodies_along(const Entities& entities, const glm::dvec3& start, const glm::dvec3& direction,
                                  double length, Duration rewind) {
    const Duration seen_at = std::max(tick_duration * entities.tick() - rewind, Duration());
    std::vector<Meeting> met;
    const auto look_into = [&](const SpatialIndex::Bucket& bucket) {
        for (const Entity* entity : bucket.members.all()) {
            if (entity->health == 0) {
                continue;
            }
            for (const glm::dvec3& feet : {entity->body.position, entity->trail->at(seen_at)}) {
                const Bounds body = Bounds::of_body(feet, entity->body.shape);
                const auto distance = distance_to({body.min - shot_radius, body.max + shot_radius}, start, direction);
                if (distance && *distance <= length) {
                    met.push_back({*distance, entity->id});
                    break;
                }
            }
        }
    };
    const glm::dvec3 end = start + direction * length;
    for (const Layer layer : {Layer::players, Layer::others}) {
        entities.index(layer).for_each_bucket(block_at(glm::min(start, end) - shot_search_margin),
                                              block_at(glm::max(start, end) + shot_search_margin), look_into);
    }
    std::sort(met.begin(), met.end());
    return met;
}

void move_shot(const PlayParts& play, Entity& shot, const glm::dvec3& place) {
    shot.body.position = on_body_grid(place);
    shot.moving = true;
    play.entities.moved(shot);
}

// One that sticks in a pane or a fence shares its cell, and its drop must not come out on the far side.
void end_shot(const PlayParts& play, Entity& shot) {
    const BlockPos cell = block_at(shot.body.position);
    const BlockPos behind = block_at(shot.body.position - shot.gaze.direction());
    const auto is_solid = [&](BlockPos pos) { return play.world.state_at(pos).solid; };
    play.drops.add(is_solid(cell) && in_world(behind) && !is_solid(behind) ? behind : cell, shot.items, shot.cause);
    play.entities.remove(shot);
}

// A player gets the time to raise their shield that they seemed to have. The shot is spent if they die meanwhile, or
// the player who shot it leaves.
void hit_with_shot(const PlayParts& play, Entity& target, const Attack& attack, const glm::dvec3& origin,
                   TimePoint now) {
    const Entity* shooter = play.entities.find(attack.attacker);
    const bool needs_shooter = shooter != nullptr && shooter->layer == Layer::players;
    if (Player* victim = player_of(play, target)) {
        const uint32_t deaths = victim->combat.deaths;
        when_seen_by(play, *victim, now, [=, &play](Player& player, TimePoint then) {
            const Harm harm = attack.harm_from(play.entities, origin);
            if (player.combat.deaths == deaths && (harm.attacker != nullptr || !needs_shooter)) {
                hurt(play, player.entity, harm, then);
            }
        });
        return;
    }
    if (const Player* player = shooter != nullptr ? player_of(play, *shooter) : nullptr) {
        play.events.tell(HitEntityEvent{*player, target});
    }
    hurt(play, target, attack.harm_from(play.entities, origin), now);
}

} // namespace

Result<Entity*> Projectiles::shoot(const PlayParts& play, NewShot shot, TimePoint now) {
    const Entity* shooter = play.entities.find(shot.attack.attacker);
    const Player* player = shooter != nullptr ? player_of(play, *shooter) : nullptr;
    const Gaze gaze = shot.velocity != glm::dvec3(0) ? navigation::gaze_along(shot.velocity) : Gaze();
    Entity* entity =
        FARVOX_TRY(play.creatures.make({shot.kind, shot.from, gaze, std::string(shot_maker), shot.cause}, now));
    entity->is_in_flight = true;
    entity->items = std::move(shot.carried);
    entity->body.velocity = glm::clamp(shot.velocity, -limits::creature_speed, limits::creature_speed);
    flights_[entity->id] = {std::move(shot.attack), shot.gravity, player != nullptr,
                            player != nullptr ? std::min(lag_of(play, *player), longest_rewind) : Duration(),
                            now + from_seconds(limits::shot_flight_s)};
    return entity;
}

// A shot passes through whatever it may not hurt, and a creature's through its own kind.
bool Projectiles::may_hit(const PlayParts& play, const Flight& flight, const Entity& target) {
    const Entity* shooter = play.entities.find(flight.attack.attacker);
    if (flight.is_a_players) {
        const Player* player = shooter != nullptr ? player_of(play, *shooter) : nullptr;
        return player != nullptr && shooter != &target && check_target(play, *player, target);
    }
    const Player* victim = player_of(play, target);
    return victim != nullptr ? victim->mode == GameMode::survival : shooter == nullptr || shooter->kind != target.kind;
}

// Each tick's stretch is tested whole, as a ray, so no speed carries a shot through anything. Listeners may remove any
// entity, which then has no id.
bool Projectiles::fly(const PlayParts& play, Entity& shot, Flight& flight, TimePoint now) {
    Body& body = shot.body;
    const glm::dvec3 start = body.position;
    const glm::dvec3 fall(0, -flight.gravity * tick_seconds, 0);
    const bool is_wet = play.world.registry().liquid_in(play.world.block(block_at(start)).value_or(air)) != air;
    const glm::dvec3 velocity = body.velocity * (is_wet ? speed_kept_in_liquid : 1);
    const glm::dvec3 stretch = (velocity + fall / 2.0) * tick_seconds;
    const double length = glm::length(stretch);
    const glm::dvec3 direction = std::isnormal(length) ? stretch / length : shot.gaze.direction();

    play.world.request_around(block_at(start), now);
    const std::optional<RayHit> block = raycast_solid(play.world, start, direction, length);
    const double free = block ? std::max(block->distance - stuck_short_by, 0.0) : length;
    const glm::dvec3 end = start + direction * free;
    if (!is_in_world(end) || !is_loaded(play.world, {glm::min(start, end), glm::max(start, end) + stuck_short_by})) {
        return is_in_world(end); // it waits for the terrain
    }
    body.velocity = glm::clamp(velocity + fall, -limits::creature_speed, limits::creature_speed);
    shot.gaze = navigation::gaze_along(direction);

    for (const Meeting& met : bodies_along(play.entities, start, direction, free, flight.rewind)) {
        Entity* target = play.entities.find(met.entity);
        if (target == nullptr || !may_hit(play, flight, *target) || target->id == no_entity) {
            continue;
        }
        hit_with_shot(play, *target, flight.attack, target->body.centre() - direction * 2.0, now);
        if (shot.id != no_entity) {
            move_shot(play, shot, start + direction * met.distance);
            play.events.tell(LandedEvent{shot, std::nullopt, target});
        }
        return false;
    }
    if (shot.id == no_entity) {
        return false;
    }
    move_shot(play, shot, end);
    if (block) {
        body.velocity = glm::dvec3(0);
        shot.moving = false;
        play.entities.changed(shot);
        flight.stuck_in = block->block;
        flight.ends_at = now + (shot.items.empty() ? stuck_with_nothing_for : from_seconds(limits::shot_stuck_s));
        play.events.tell(LandedEvent{shot, AimedBlock{block->block, block->face, block->state}});
    }
    return true;
}

// It comes loose with its block, and for a player who is near enough to pick its items up.
bool Projectiles::stays_stuck(const PlayParts& play, const Entity& shot, BlockPos cell) {
    const glm::dvec3& place = shot.body.position;
    bool is_wanted = false;
    const auto look_into = [&](const SpatialIndex::Bucket& bucket) {
        is_wanted = is_wanted || std::ranges::any_of(bucket.members.all(), [&](const Entity* player) {
                        return glm::distance(player->body.centre(), place) <= pull_out_blocks;
                    });
    };
    if (!shot.items.empty()) {
        play.entities.index(Layer::players)
            .for_each_bucket(block_at(place - (pull_out_blocks + 1)), block_at(place + pull_out_blocks), look_into);
    }
    return !is_wanted && play.world.state_at(cell).solid;
}

void Projectiles::end_those_without_flight(const PlayParts& play) {
    std::vector<Entity*> loose;
    std::ranges::copy_if(play.entities.creatures().all(), std::back_inserter(loose), [](const Entity* entity) {
        return !entity->is_in_flight && entity->creature->maker == shot_maker;
    });
    for (Entity* shot : loose) {
        end_shot(play, *shot);
    }
}

// What a listener shoots meanwhile has a higher id, and waits for the next tick.
void Projectiles::tick(const PlayParts& play, TimePoint now) {
    const EntityId last = flights_.empty() ? no_entity : flights_.rbegin()->first;
    for (auto entry = flights_.begin(); entry != flights_.end() && entry->first <= last;) {
        Flight& flight = entry->second;
        Entity* shot = play.entities.find(entry->first);
        const bool goes_on =
            shot != nullptr && shot->is_in_flight && now < flight.ends_at &&
            (flight.stuck_in ? stays_stuck(play, *shot, *flight.stuck_in) : fly(play, *shot, flight, now));
        if (!goes_on && shot != nullptr && shot->id != no_entity) {
            end_shot(play, *shot);
        }
        entry = goes_on ? std::next(entry) : flights_.erase(entry);
    }
    if (play.entities.creatures_made_by(shot_maker) > flights_.size()) {
        end_those_without_flight(play);
    }
}

} // namespace farvox::server
