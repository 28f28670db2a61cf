// What mods and commands do with entities: make, find, move and steer them. It also gives creatures their turns.
#pragma once

#include "common/sim/collision.hpp"
#include "server/entities/entity_columns.hpp"
#include "server/entities/steering/path_queue.hpp"

namespace farvox::server {

// A creature has a turn this often, while a player is near.
constexpr int creature_turns_per_second = 4;

struct NewCreature {
    KindId kind = 0; // neither the player nor the drop
    glm::dvec3 feet{0};
    Gaze gaze;
    std::string maker; // the mod
    Cause cause;
    Owner owner;
    bool is_wild = false;
};

struct EntityQuery {
    Bounds box;                   // that its feet are in, the far sides included
    std::optional<double> radius; // of a sphere in the middle of the box, which they must be in as well
    std::optional<KindId> kind;   // by default, any but players and drops
};

struct FoundEntities {
    std::vector<Entity*> entities; // the nearest to the middle of the box first
    size_t looked_at = 0;
};

struct SteeringReport {
    EntityId entity = no_entity;
    Steering::Report report = Steering::Report::arrived;
};

// Whether a body can have its feet there. NaN cannot.
bool is_in_world(const glm::dvec3& feet);

// The kind that `mod` means by a name. A failure names the nearest.
Result<KindId> resolve_kind(const EntityKinds& kinds, std::string_view mod, std::string_view typed);

class Creatures {
public:
    Creatures(Entities& entities, EntityColumns& columns, World& world, uint64_t seed)
        : entities_(entities), columns_(columns), paths_(entities, world), wild_seed_(mix_bits(seed)) {}

    // Both fail, in words for a modder, if the mod has too many there or in all. The place must be in the world.
    Result<Entity*> make(NewCreature creature, TimePoint now);
    Result<> move(Entity& entity, const glm::dvec3& feet, TimePoint now);

    // Fails, in words for a player, if the owner has too many, or there are too many that have owners around it.
    Result<> keep(Entity& entity, Owner owner, TimePoint now);

    // The same for a drop that a mod is about to make.
    Result<> check_room_for_drop(BlockPos cell, TimePoint now);

    // Of those in memory.
    FoundEntities find(const EntityQuery& query) const;

    void set_velocity(Entity& entity, const glm::dvec3& velocity);

    void give(Entity& entity, Order order);

    // For a look or a jump.
    Steering& steer(Entity& entity);

    // A loop that is playing already goes on undisturbed. An empty name ends the action.
    void play(Entity& entity, std::string_view animation, bool loops);

    // Once a tick, before the bodies move.
    void plan_routes(TimePoint now);

    // Once a tick. Whoever acts on these looks each entity up, since an earlier one's turn may have removed it.
    std::span<const SteeringReport> take_reports();
    std::span<const EntityId> take_turns(TimePoint now);

    // Of each creature, which has had all of them if it was always near a player.
    uint64_t turns_so_far() const { return rounds_ / ticks_per_turn; }

private:
    static constexpr uint64_t ticks_per_turn = ticks_per_second / creature_turns_per_second;

    Result<> check_room(ColumnKey column, std::string_view maker, TimePoint now);

    Result<> check_room_for_owned(const Owner& owner, ColumnKey column, TimePoint now);

    Entities& entities_;
    EntityColumns& columns_;
    PathQueue paths_;
    uint64_t rounds_ = 0;
    uint64_t wild_seed_;
    std::vector<SteeringReport> reports_; // both are filled afresh
    std::vector<EntityId> turns_;
};

} // namespace farvox::server
