// The items that lie in the world. They never expire, and are saved in the same commit as what dropped them.
#pragma once

#include "server/world/world.hpp"

#include <random>

namespace farvox::server {

// Also spills a chest that is replaced, whatever replaces it.
class Drops final : public WorldListener {
public:
    Drops(World& world, const ItemBook& book, std::span<const StoredDrops> stored, uint64_t seed);

    // They come to rest on whatever is below. Nobody can pick them up before `ready_at`.
    void add(BlockPos cell, ItemStack items, TimePoint ready_at = {});

    // What `block` leaves behind when it is dug, washed away or loses its support.
    void add_loot(BlockPos cell, const BlockState& block);

    // Moves what lies near `feet` into `stacks`, as far as it fits. Tells whether anything moved.
    bool collect(const glm::dvec3& feet, Stacks stacks, TimePoint now);

    std::vector<Drop> in(ColumnKey column) const;

    // Lets drops fall where blocks changed, and gives the columns whose drops differ from the last call.
    std::set<ColumnKey> settle();

    void blocks_edited(const BlocksEdited& edit) override;
    void data_edited(const DataEdited& edit) override;
    void add_to(Commit& commit) override;

private:
    struct Lying {
        Drop drop;
        TimePoint ready_at;
    };

    struct Heap {
        std::vector<Lying> drops; // oldest first
        std::string unknown;      // lines of items that this server's data lacks
    };

    bool is_crowded(ColumnKey column) const;
    void spill(BlockPos cell, std::string_view chest);
    void touch(ColumnKey column);

    World& world_;
    const ItemBook& book_;
    std::unordered_map<ColumnKey, Heap, KeyHash> heaps_;
    std::set<ColumnKey> disturbed_;
    std::set<ColumnKey> untold_;
    std::set<ColumnKey> unsaved_;
    uint32_t last_id_ = 0;
    std::mt19937 luck_;
};

} // namespace farvox::server
