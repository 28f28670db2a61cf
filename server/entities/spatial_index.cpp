#include "server/entities/spatial_index.hpp"

#include <tuple>
#include <utility>

namespace farvox::server {
namespace {

constexpr size_t spare_buckets_kept = 256;
constexpr size_t first_bucket_room = 8;

} // namespace

std::vector<SpatialIndex::Bucket>::iterator SpatialIndex::place_of(IndexedColumn& column, BlockPos corner) {
    return std::ranges::partition_point(column.buckets, [&](const Bucket& bucket) {
        return std::tie(bucket.corner.y, bucket.corner.z, bucket.corner.x) < std::tie(corner.y, corner.z, corner.x);
    });
}

SpatialIndex::Bucket* SpatialIndex::find_bucket(BlockPos corner) {
    const auto column = columns_.find(column_of(corner));
    if (column == columns_.end()) {
        return nullptr;
    }
    const auto bucket = place_of(column->second, corner);
    return bucket != column->second.buckets.end() && bucket->corner == corner ? &*bucket : nullptr;
}

void SpatialIndex::insert(Entity& entity) {
    IndexedColumn& column = add(entity);
    column.arrived_at = changes_;
}

SpatialIndex::IndexedColumn& SpatialIndex::add(Entity& entity) {
    FARVOX_ASSERT(entity.bucket_place == Entity::unlisted);
    entity.bucket = corner_at(block_at(entity.body.position));
    IndexedColumn& column = columns_[column_of(entity.bucket)];
    column.changed_at = ++changes_;

    auto bucket = place_of(column, entity.bucket);
    if (bucket == column.buckets.end() || bucket->corner != entity.bucket) {
        bucket = column.buckets.insert(bucket, {.corner = entity.bucket});
        if (spare_buckets_.empty()) {
            bucket->members.reserve(first_bucket_room);
        } else {
            bucket->members = std::move(spare_buckets_.back().members);
            spare_buckets_.pop_back();
        }
    }
    bucket->members.add(entity);
    return column;
}

void SpatialIndex::erase(Entity& entity) {
    IndexedColumn& column = columns_.at(column_of(entity.bucket));
    column.changed_at = ++changes_;

    const auto bucket = place_of(column, entity.bucket);
    bucket->members.remove(entity);
    if (bucket->members.empty()) {
        if (spare_buckets_.size() < spare_buckets_kept) {
            spare_buckets_.push_back(std::move(*bucket));
        }
        column.buckets.erase(bucket);
    }
}

void SpatialIndex::update(Entity& entity) {
    if (corner_at(block_at(entity.body.position)) != entity.bucket) {
        const BlockPos from = entity.bucket;
        erase(entity);
        IndexedColumn& column = add(entity);
        const BlockPos to = entity.bucket;
        if (std::max({std::abs(to.x - from.x), std::abs(to.y - from.y), std::abs(to.z - from.z)}) > bucket_blocks) {
            column.arrived_at = changes_;
        }
    } else if (entity.layer != Layer::players) { // nobody asks for the version of those
        columns_.at(column_of(entity.bucket)).changed_at = ++changes_;
    }
}

// A change raises the newest. A column that tidy() takes away without one lowers the count.
SpatialIndex::Version SpatialIndex::version(BlockPos low, BlockPos high) const {
    Version version;
    visit_columns(*this, low, high, [&](const IndexedColumn& column) {
        version = {std::max(version.newest, column.changed_at), version.columns + 1,
                   std::max(version.newest_arrival, column.arrived_at)};
    });
    return version;
}

void SpatialIndex::disturb(BlockPos low, BlockPos high) {
    visit_buckets(*this, low, high, [&](Bucket& bucket) {
        if (bucket.disturbed > 0) {
            bucket.again = true;
        } else {
            bucket.disturbed = bucket.members.size();
            disturbed_.push_back(bucket.corner);
        }
    });
}

// A bucket is gone through from its last member down. When one leaves, the last takes its place, so no member that is
// still to be woken ever moves up past the count.
Entity* SpatialIndex::next_disturbed() {
    while (!disturbed_.empty()) {
        Bucket* bucket = find_bucket(disturbed_.front());
        if (bucket == nullptr || bucket->disturbed == 0) {
            disturbed_.pop_front();
            continue;
        }
        bucket->disturbed = std::min(bucket->disturbed, bucket->members.size()) - 1;
        Entity& next = bucket->members[bucket->disturbed];

        // One member at a time, so that a heap that is disturbed over and over delays no other bucket.
        disturbed_.pop_front();
        if (bucket->disturbed == 0 && std::exchange(bucket->again, false)) {
            bucket->disturbed = bucket->members.size();
        }
        if (bucket->disturbed > 0) {
            disturbed_.push_back(bucket->corner);
        }
        return &next;
    }
    return nullptr;
}

Entity* SpatialIndex::any_in(ColumnKey key) const {
    const auto column = columns_.find(key);
    const bool has_any = column != columns_.end() && !column->second.buckets.empty();
    return has_any ? &column->second.buckets.back().members.back() : nullptr;
}

void SpatialIndex::tidy() {
    std::erase_if(columns_, [](const auto& entry) { return entry.second.buckets.empty(); });
}

} // namespace farvox::server
