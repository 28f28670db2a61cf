#include "server/wildlife/residents.hpp"

#include "common/base/log.hpp"
#include "common/navigation/ground.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/rules/creatures/creature_events.hpp"
#include "server/wildlife/habitats.hpp"
#include "server/wildlife/limits.hpp"
#include "server/world/place_queries.hpp"

namespace farvox::server {
namespace {

// Within the half second after which a load that is not asked for again is cancelled.
constexpr uint32_t ticks_between_looks = 8;

// After all that players wait for, and before the herds.
constexpr Priority resident_priority = std::numeric_limits<Priority>::max() / 4;

constexpr int32_t resident_height_blocks = 48;
constexpr int highest_rise_blocks = 64;
constexpr int64_t usual_return_seconds = 1200;
constexpr double hostile_privacy = 8;

// So much of its piece is loaded before it appears, since what is not loaded is solid.
constexpr int32_t room_blocks = 24;

// The numbers below are those of herds.
constexpr int32_t first_resident_member = 256;

HerdPlace membership(const Place& place, size_t index) {
    constexpr uint64_t members = uint64_t{1} << 30U;
    return {column_of(place.spots[index].pos),
            first_resident_member + static_cast<int32_t>(seed_of_spot(place, index) % members)};
}

bool is_resident(const Entity& entity) {
    return entity.creature && entity.creature->herd && entity.creature->herd->member >= first_resident_member;
}

Gaze gaze_towards(Face facing) {
    return Gaze::from_degrees(facing == Face::east    ? 90
                              : facing == Face::south ? 180
                              : facing == Face::west  ? 270
                                                      : 0,
                              0);
}

// A carpet or a slab may lie there. Building on its spot keeps a hostile one away, but nobody can empty a village so.
std::optional<glm::dvec3> standing_room(const World& world, BlockPos cell, const EntityKind& kind) {
    const int most_halves = kind.traits.is_hostile ? 1 : 2 * highest_rise_blocks;
    for (int halves = 0; halves <= most_halves; ++halves) {
        const glm::dvec3 feet = feet_in(cell) + navigation::up * (halves / 2.0);
        if (is_in_world(feet) && navigation::is_clear(world, Bounds::of_body(feet, kind.shape))) {
            return feet;
        }
    }
    return std::nullopt;
}

} // namespace

void Residents::tick(uint32_t tick, TimePoint now) {
    if (play_.world.places().kinds().empty()) {
        return;
    }
    if (tick % ticks_per_second == 0) {
        count_ = std::ranges::count_if(play_.entities.creatures().all(),
                                       [](const Entity* entity) { return is_resident(*entity); });
    }
    chunks_left_ = limits::resident_chunks_per_tick;
    for (const auto& [peer, player] : play_.players.all()) {
        if ((tick + player.info.id) % ticks_between_looks == 0 && player.has_place) {
            settle_around(block_at(player.entity.body.position), now);
        }
    }
}

void Residents::settle_around(BlockPos feet, TimePoint now) {
    constexpr int32_t reach = entity_range_blocks;
    const Cuboid range = Cuboid{moved_by(feet, -reach, -resident_height_blocks, -reach),
                                moved_by(feet, reach, resident_height_blocks, reach)}
                             .clipped_to_world();
    for (const PlacePtr& place : play_.world.places().in(range, "")) {
        for (size_t index = 0; index < place->spots.size() && count_ < limits::residents; ++index) {
            if (const Spot& spot = place->spots[index]; !spot.creature.empty() && range.contains(spot.pos)) {
                settle(*place, index, now);
            }
        }
    }
}

void Residents::settle(const Place& place, size_t index, TimePoint now) {
    const EntityId id = play_.entities.wild_id(seed_of_spot(place, index));
    if (play_.entities.find(id) != nullptr) {
        return;
    }
    const Spot& spot = place.spots[index];
    const HerdPlace member = membership(place, index);
    const std::optional<int32_t> health =
        losses_.health_of(member, int64_t{spot.returns_after.value_or(usual_return_seconds)} * ticks_per_second);
    const std::optional<KindId> kind_id = health == 0 ? std::nullopt : kind_of(spot);
    if (!kind_id) {
        return;
    }
    const EntityKind& kind = play_.entities.kinds()[*kind_id];
    if (kind.traits.is_hostile &&
        (play_.difficulty == Difficulty::peaceful ||
         is_watched(play_, feet_in(spot.pos), kind.shape, hostile_privacy, hostile_privacy))) {
        return;
    }
    const std::optional<glm::dvec3> feet =
        load_room(place, spot, now) ? standing_room(play_.world, spot.pos, kind) : std::nullopt;
    if (!feet) {
        return;
    }
    Entity& entity = place_wild(play_, {.id = *kind_id, .kind = &kind}, id, *feet, feet_in(spot.pos));
    entity.gaze = gaze_towards(spot.facing);
    entity.creature->herd = member;
    entity.health = static_cast<uint16_t>(std::clamp<int32_t>(health.value_or(entity.health), 0, entity.health));
    ++count_;
    play_.events.tell(ThinkEvent{entity});
}

std::optional<KindId> Residents::kind_of(const Spot& spot) {
    const EntityKinds& kinds = play_.entities.kinds();
    const std::string name =
        resolve_name(spot.mod, spot.creature, [&](std::string_view full) { return kinds.find(full).has_value(); });
    const std::optional<KindId> kind =
        name == player_kind_name || name == drop_kind_name ? std::nullopt : kinds.find(name);
    if (!kind && missing_kinds_.insert(name).second) {
        log::warn("no mod has the creature {}, so the spots that name it are empty", name);
    }
    return kind;
}

// False while some of it is still to come.
bool Residents::load_room(const Place& place, const Spot& spot, TimePoint now) {
    const Cuboid piece = place.pieces[spot.piece].box.grown(1);
    const Cuboid near = Cuboid{spot.pos, spot.pos}.grown(room_blocks).clipped_to_world();
    bool is_loaded = true;
    for (const ChunkKey key : near.chunks()) {
        const BlockPos first = key.block();
        if (!piece.overlaps({first, moved_by(first, chunk_size - 1, chunk_size - 1, chunk_size - 1)})) {
            continue;
        }
        const ResidentColumn* column = play_.world.request(key.column(), resident_priority, now);
        const bool is_there = column != nullptr && (!column->saved.column.is_buried(key.y) ||
                                                    (chunks_left_-- > 0 && play_.world.load_now(key, now)));
        is_loaded = is_loaded && is_there;
    }
    return is_loaded;
}

std::optional<Residence> residence_of(const World& world, const Entity& entity) {
    if (!is_resident(entity)) {
        return std::nullopt;
    }
    const BlockPos home = block_at(entity.creature->home);
    for (const PlacePtr& place : world.places().in({home, home}, "")) {
        for (size_t index = 0; index < place->spots.size(); ++index) {
            if (place->spots[index].pos == home && membership(*place, index).member == entity.creature->herd->member) {
                return Residence{place, index};
            }
        }
    }
    return std::nullopt;
}

} // namespace farvox::server
