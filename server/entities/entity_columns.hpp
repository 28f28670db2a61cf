// Brings a column's entities into memory while someone is near, saves them, and lets them go again.
#pragma once

#include "server/entities/entities.hpp"
#include "server/entities/limits.hpp"
#include "server/world/world.hpp"

#include <unordered_set>

namespace farvox::server {

// How far from a player, along each axis, entities are awake and told of.
constexpr int32_t entity_range_blocks = 64;

inline BlockPos first_block_of(ColumnKey key) {
    return {key.first_block_x(), limits::world_bottom, key.first_block_z()};
}

inline BlockPos last_block_of(ColumnKey key) {
    return {key.first_block_x() + chunk_size - 1, limits::world_top, key.first_block_z() + chunk_size - 1};
}

// Rows are read on the tick, a bounded number at a time, so a column may be partly in memory for a while. No entity is
// ever lost or doubled by that, because of two rules. An entity leaves memory only once its last change is on disk.
// A row is passed over if its entity is in memory, or was removed by a commit that is not on disk yet.
class EntityColumns final : public WorldListener {
public:
    EntityColumns(Entities& entities, World& world, const EntityReader& stored, const ItemBook& book,
                  std::span<const ColumnKey> stored_columns);

    // Keeps the columns within range of a player there awake, and has them loaded, for the next two seconds.
    void keep_near(BlockPos pos, TimePoint now);

    // Whether entities there take steps. A column that had none so far counts as kept.
    bool is_awake(ColumnKey key, TimePoint now);

    // Reads rows of the kept columns in turn, while the budget lasts that each tick renews.
    void load_some(TimePoint now);
    void renew_budget() { loads_left_ = limits::entity_loads_per_tick; }

    // All of it, however long that takes.
    Result<> load_now(ColumnKey key, TimePoint now);

    // The same, without keeping it awake.
    Result<> load_rest(ColumnKey key, TimePoint now);

    // After a reload: reads again the columns with rows whose kind or item was missing.
    void look_again();

    // About once a second: unloads columns that nobody has been near for a while.
    void tidy(TimePoint now);

    // Stores an entity that this server's data cannot stand for, until it can.
    void put_aside(StoredEntity entity);

    // An entity wherever it is, which is loaded if need be. Null if there is none.
    Result<Entity*> fetch(EntityId id, TimePoint now);

    // Stores a creature that is about to be removed as it is now, among the dead.
    void bury(const Entity& entity);

    // Brings one back once that is on disk. False if this server's data cannot stand for it.
    Result<bool> exhume(EntityId id);

    // Has the next commit save where those that still move have got to. Of those that only amble it takes a share in
    // turn, so that a farm does not keep the disk busy.
    void save_moving(bool all_that_amble);

    bool has_unsaved() const;

    void add_to(Commit& commit) override;

private:
    struct Kept {
        TimePoint kept_at;
        EntityId loaded_through = no_entity;
        bool queued = false;
    };

    void keep(ColumnKey key, TimePoint now);
    Result<size_t> load_page(ColumnKey key, size_t most, TimePoint now);
    bool unload(ColumnKey key, Kept& column, size_t& budget);
    std::optional<Entity> entity_of(const StoredEntity& row) const;
    StoredEntity row_of(const Entity& entity) const;

    Entities& entities_;
    World& world_;
    const EntityReader& stored_;
    const ItemBook& book_;
    std::unordered_map<ColumnKey, Kept, KeyHash> kept_;  // every column that has an entity in memory, and some more
    std::unordered_set<ColumnKey, KeyHash> on_disk_;     // the columns that may have entities that memory lacks
    std::unordered_set<ColumnKey, KeyHash> passed_over_; // those with rows that this server's data cannot stand for
    std::deque<ColumnKey> to_load_;                      // taking turns
    std::unordered_map<EntityId, uint64_t> removed_by_;  // the commit, until that is on disk
    std::vector<StoredEntity> put_aside_;
    std::vector<StoredEntity> buried_;
    uint64_t position_saves_ = 0;
    size_t loads_left_ = limits::entity_loads_per_tick;
};

} // namespace farvox::server
