#include "server/wildlife/hostiles.hpp"

#include "common/navigation/ground.hpp"
#include "common/sim/exact_math.hpp"
#include "server/modding/light_probe.hpp"
#include "server/rules/creatures/creature_events.hpp"
#include "server/wildlife/limits.hpp"
#include "server/world/place_queries.hpp"

#include <glm/geometric.hpp>

#include <numbers>

namespace farvox::server {
namespace {

// No brighter than the open sky at night. A torch keeps them ten steps away.
constexpr int brightest_darkness = 3;

// The sine of the sun's height, from where it starts to dim until it is night.
constexpr double dimming_sun = 0.1;
constexpr double sunken_sun = -0.15;

constexpr uint32_t ticks_between_attempts = ticks_per_second / 2;
constexpr uint32_t ticks_between_groups = 25 * ticks_per_second;
constexpr uint32_t ticks_between_groups_on_hard = 12 * ticks_per_second;

// From a player, in blocks.
constexpr int nearest_spawn = 24;
constexpr int furthest_spawn = 40;
constexpr int cave_spawn_height = 12;
constexpr double furthest_spawn_height = 40;
constexpr double company_blocks = 64;
constexpr double hostile_sight = 96;
constexpr double abandoned_blocks = 80;

constexpr int pack_spread = 2;

// One that is out of reach and unseen leaves after about this long, which makes room for others.
constexpr uint64_t seconds_of_loitering = 60;

bool is_wild_and_hostile(const Entities& entities, const Entity& entity) {
    return entity.is_wild && entities.kinds()[entity.kind].traits.is_hostile;
}

int night_dimming(double time_of_day) {
    const double sun = -exact::cos(2 * std::numbers::pi * time_of_day);
    const double night = std::clamp((dimming_sun - sun) / (dimming_sun - sunken_sun), 0.0, 1.0);
    return static_cast<int>(night * (max_light - brightest_darkness));
}

// From 0 to max_light: the brighter of what blocks give, and the sky at this hour. It sees only what is loaded.
int light_level(const World& world, BlockPos pos, double time_of_day) {
    const ProbedLight light = probe_light(world, world, pos);
    return std::max(light.blocks, light.sky - night_dimming(time_of_day));
}

// All that could light a pack there.
bool load_surroundings(World& world, BlockPos spot, TimePoint now) {
    constexpr int32_t reach = max_light + pack_spread;
    const ColumnKey first = column_of({spot.x - reach, 0, spot.z - reach});
    const ColumnKey last = column_of({spot.x + reach, 0, spot.z + reach});
    bool is_loaded = true;
    for (ColumnKey key = first; key.z <= last.z; ++key.z) {
        for (key.x = first.x; key.x <= last.x; ++key.x) {
            is_loaded = in_world(key) && world.request(key, ground_priority + 2, now) != nullptr && is_loaded;
        }
    }
    return is_loaded;
}

} // namespace

void Hostiles::tick(uint32_t tick, double time_of_day, TimePoint now) {
    if (tick % ticks_per_second == 0) {
        thin_out(tick);
    }
    if (play_.difficulty == Difficulty::peaceful || dwellers_.empty() || count_ >= limits::hostile_creatures) {
        return;
    }
    std::vector<PeerId> due;
    for (const auto& [peer, player] : play_.players.all()) {
        if ((tick + player.info.id) % ticks_between_attempts == 0 && player.mode == GameMode::survival &&
            player.has_place && !due_at_.contains(player.entity.id)) {
            due.push_back(peer);
        }
    }
    for (size_t attempts = 0; attempts < limits::hostile_attempts_per_tick && !due.empty(); ++attempts) {
        std::swap(due[luck_.next() % due.size()], due.back());
        if (const Player* player = play_.players.find(due.back()); player && !due_at_.contains(player->entity.id)) {
            attempt(*player, tick, time_of_day, now);
        }
        due.pop_back();
    }
}

void Hostiles::thin_out(uint32_t tick) {
    std::erase_if(due_at_, [&](const auto& entry) { return tick >= entry.second; });
    std::vector<Entity*> leaving;
    count_ = 0;
    for (Entity* entity : play_.entities.creatures().all()) {
        if (!is_wild_and_hostile(play_.entities, *entity)) {
            continue;
        }
        const Body& body = entity->body;
        const bool is_bored = luck_.next() % seconds_of_loitering == 0;
        const bool is_at_home = entity->creature->herd.has_value(); // a resident goes with its column
        if (play_.difficulty == Difficulty::peaceful ||
            (!is_at_home && !play_.events.ask(HostileEvent{block_at(body.position)})) ||
            (!is_at_home && !is_watched(play_, body.position, body.shape, is_bored ? nearest_spawn : abandoned_blocks,
                                        abandoned_blocks))) {
            leaving.push_back(entity);
        } else {
            ++count_;
        }
    }
    for (Entity* entity : leaving) {
        play_.entities.unload(*entity);
    }
}

size_t Hostiles::count_near(const glm::dvec3& place) const {
    size_t count = 0;
    play_.entities.index(Layer::others)
        .for_each_bucket(block_at(place - company_blocks), block_at(place + company_blocks),
                         [&](const SpatialIndex::Bucket& bucket) {
                             count += std::ranges::count_if(bucket.members.all(), [&](const Entity* other) {
                                 return is_wild_and_hostile(play_.entities, *other);
                             });
                         });
    return count;
}

// Those of the caves come only for a player who is underground, and the others only for one who is not.
const Dweller* Hostiles::choose(BlockPos spot, bool is_underground, double time_of_day) {
    const uint8_t biome = biome_at(play_.world, spot);
    return choose_dweller(dwellers_, luck_.share(), [&](const Dweller& each) {
        return is_buried(each.rule->habitat) == is_underground && each.in_biome[biome] &&
               is_time_for(each.rule->when, time_of_day);
    });
}

// Nobody can set a torch in a guarded place, so it counts as lit.
bool Hostiles::may_appear(const Dweller& dweller, const glm::dvec3& feet, double time_of_day) const {
    const BlockPos cell = block_at(feet);
    return play_.events.ask(HostileEvent{cell}) &&
           !is_watched(play_, feet, dweller.kind->shape, nearest_spawn, hostile_sight) &&
           light_level(play_.world, cell, time_of_day) <= brightest_darkness &&
           guarded_place_at(play_.world.places(), cell) == nullptr;
}

void Hostiles::attempt(const Player& player, uint32_t tick, double time_of_day, TimePoint now) {
    const glm::dvec3 centre = player.entity.body.position;
    const glm::dvec3 bearing = Gaze{static_cast<uint16_t>(luck_.next())}.direction();
    BlockPos spot = block_at(centre + bearing * static_cast<double>(luck_.between(nearest_spawn, furthest_spawn)));
    spot.y += luck_.between(-cave_spawn_height / 2, cave_spawn_height);
    if (!in_world(spot) || !load_surroundings(play_.world, spot, now)) {
        return;
    }
    const bool is_underground = navigation::is_underground(play_.world, player.entity.body.eye());
    const Dweller* dweller = choose(spot, is_underground, time_of_day);
    const size_t most =
        play_.difficulty == Difficulty::hard ? limits::hostiles_near_player_on_hard : limits::hostiles_near_player;
    if (dweller == nullptr || (is_underground && !play_.world.load_now(chunk_of(spot), now))) {
        return;
    }
    std::optional<glm::dvec3> feet = find_room(play_.world, *dweller, spot);
    if (!feet || std::abs(feet->y - centre.y) > furthest_spawn_height) {
        return;
    }
    const BlockPos first = block_at(*feet);
    const auto room = static_cast<int>(most - std::min(most, count_near(centre)));
    for (int member = 0, size = std::min(luck_.between(dweller->rule->least, dweller->rule->most), room); member < size;
         ++member) {
        if (feet && may_appear(*dweller, *feet, time_of_day)) {
            // Its home is where the player was, so that its wandering brings it there.
            Entity& entity = place_wild(play_, *dweller, play_.entities.unused_wild_id(luck_.next()), *feet, centre);
            ++count_;
            make_all_wait(centre, tick);
            play_.events.tell(ThinkEvent{entity});
        } else if (member == 0) {
            return;
        }
        feet = find_room(play_.world, *dweller,
                         {first.x + luck_.between(-pack_spread, pack_spread), first.y + pack_spread,
                          first.z + luck_.between(-pack_spread, pack_spread)});
    }
}

void Hostiles::make_all_wait(const glm::dvec3& place, uint32_t tick) {
    const uint32_t wait = play_.difficulty == Difficulty::hard ? ticks_between_groups_on_hard : ticks_between_groups;
    const glm::dvec3 reach(furthest_spawn);
    play_.entities.index(Layer::players)
        .for_each_bucket(block_at(place - reach), block_at(place + reach), [&](const SpatialIndex::Bucket& bucket) {
            for (const Entity* player : bucket.members.all()) {
                due_at_[player->id] = tick + wait;
            }
        });
}

} // namespace farvox::server
