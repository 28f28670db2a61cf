// Finds entities by where their feet are.
#pragma once

#include "server/entities/entity.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

namespace farvox::server {

// Entities lie in buckets of 8 blocks a side. Each column of chunks keeps its buckets that hold any in a list, sorted
// by height, so a search costs a hash lookup for each column and nothing for empty space.
//
// A bucket may hold any number. Whoever searches on the tick looks at a bounded share of each.
class SpatialIndex {
public:
    static constexpr int bucket_shift = 3;
    static constexpr int bucket_blocks = 1 << bucket_shift;

    struct Bucket {
        BlockPos corner; // its lowest block
        EntityList<&Entity::bucket_place> members;

        // Of disturb(): the members below this place are still to be woken, and with `again` all of them after that.
        size_t disturbed = 0;
        bool again = false;
    };

    // Two are equal only if no entity of those columns has come, gone, moved or changed in between.
    struct Version {
        uint64_t newest = 0;
        size_t columns = 0;
        uint64_t newest_arrival = 0; // of an entity that is new, or has come from further off than the next bucket

        bool operator==(const Version&) const = default;
    };

    static BlockPos corner_at(BlockPos cell) {
        return {cell.x & -bucket_blocks, cell.y & -bucket_blocks, cell.z & -bucket_blocks};
    }

    void insert(Entity& entity);
    void erase(Entity& entity);

    // After it has moved or changed.
    void update(Entity& entity);

    // Calls `visit` with each bucket that has a cell between the two corners. It must not change the index.
    template <typename Visit>
    void for_each_bucket(BlockPos low, BlockPos high, Visit&& visit) const {
        visit_buckets(*this, low, high, visit);
    }

    Version version(BlockPos low, BlockPos high) const;

    // Notes that the entities around there are to be woken. That takes a time that does not grow with their number.
    void disturb(BlockPos low, BlockPos high);

    // The next of those, in the order of the disturbances, or null.
    Entity* next_disturbed();

    // Any entity in the column, or null.
    Entity* any_in(ColumnKey key) const;

    // Frees the memory of columns that have become empty.
    void tidy();

private:
    struct IndexedColumn {
        std::vector<Bucket> buckets; // by the y, z and x of their corners
        uint64_t changed_at = 0;
        uint64_t arrived_at = 0;
    };

    template <typename Self, typename Visit>
    static void visit_columns(Self& self, BlockPos low, BlockPos high, Visit&& visit) {
        const ColumnKey first = column_of(low);
        const ColumnKey last = column_of(high);
        for (ColumnKey key = first; key.z <= last.z && !self.columns_.empty(); ++key.z) {
            for (key.x = first.x; key.x <= last.x; ++key.x) {
                if (const auto column = self.columns_.find(key); column != self.columns_.end()) {
                    visit(column->second);
                }
            }
        }
    }

    template <typename Self, typename Visit>
    static void visit_buckets(Self& self, BlockPos low, BlockPos high, Visit&& visit) {
        const BlockPos first = corner_at(low);
        visit_columns(self, low, high, [&](auto& column) {
            auto bucket = std::ranges::partition_point(column.buckets,
                                                       [&](const Bucket& lower) { return lower.corner.y < first.y; });
            for (; bucket != column.buckets.end() && bucket->corner.y <= high.y; ++bucket) {
                const BlockPos corner = bucket->corner;
                if (corner.x >= first.x && corner.x <= high.x && corner.z >= first.z && corner.z <= high.z) {
                    visit(*bucket);
                }
            }
        });
    }

    static std::vector<Bucket>::iterator place_of(IndexedColumn& column, BlockPos corner);
    Bucket* find_bucket(BlockPos corner);
    IndexedColumn& add(Entity& entity);

    std::unordered_map<ColumnKey, IndexedColumn, KeyHash> columns_;
    std::vector<Bucket> spare_buckets_; // empty, and kept for their memory
    std::deque<BlockPos> disturbed_;    // corners
    uint64_t changes_ = 0;
};

} // namespace farvox::server
