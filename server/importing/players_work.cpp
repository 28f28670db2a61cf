#include "server/importing/players_work.hpp"

#include "common/voxel/chunk_codec.hpp"
#include "server/world/stamps.hpp"

#include <set>

namespace farvox::server::importing {
namespace {

// Never 0, which stands for no data.
uint64_t digest_of(const BlockData& data) {
    return hash_bytes(bytes_of(data.bytes), static_cast<uint64_t>(data.kind)) | 1U;
}

class WorkMerger {
public:
    WorkMerger(const ImportPlan& plan, const Column& before, const AssembledColumn& after, ImportedWrite& write)
        : plan_(plan), store_(*plan.world.store), key_(before.key), before_(before), after_(after), write_(write) {}

    Result<uint64_t> run() {
        FARVOX_TRY(read_data());
        const std::vector<ChunkStamp> edited = FARVOX_TRY(store_.list_chunks({key_.x, key_.z, key_.x, key_.z}));
        std::set<int32_t> heights;
        for (const ChunkStamp& chunk : edited) {
            heights.insert(chunk.key.y);
        }
        for (const BlockPos pos : players_cells_) {
            heights.insert(chunk_of(pos).y);
        }
        for (const int32_t y : heights) {
            FARVOX_TRY(merge_chunk(y));
        }
        merge_data();
        return kept_;
    }

private:
    bool is_overwritten(int32_t y) const {
        return plan_.overwrite && y >= after_.reach.bottom && y <= after_.reach.top;
    }

    ChunkPtr terrain_chunk(const Column& column, int32_t y) const {
        const ChunkPtr found = y < column.floor ? plan_.terrain.deep() : column.find(y);
        return found ? found : share(Chunk(air));
    }

    StateId terrain_at(const Column& column, BlockPos pos) const {
        return terrain_chunk(column, chunk_of(pos).y)->at(local_of(pos));
    }

    Result<> read_data() {
        imported_ = FARVOX_TRY(store_.imported().data_digests(key_));
        const std::vector<PlacedBlockData> rows = FARVOX_TRY(store_.load_block_data(key_.x, key_.z));
        std::map<BlockPos, uint64_t> present;
        for (const auto& [pos, data] : rows) {
            present[pos] = digest_of(data);
            with_data_.insert(pos);
        }
        for (const auto& [pos, digest] : imported_) {
            with_data_.insert(pos);
        }
        for (const BlockPos pos : with_data_) {
            if (present[pos] != imported_[pos] && !is_overwritten(chunk_of(pos).y)) {
                players_cells_.insert(pos);
            }
        }
        for (const auto& [pos, data] : after_.data) {
            with_data_.insert(pos);
        }
        return {};
    }

    Result<> merge_chunk(int32_t y) {
        const ChunkKey key = key_.chunk(y);
        if (is_overwritten(y)) {
            write_.edited_chunks.push_back({key, nullptr, 0});
            return {};
        }
        const auto cells = std::make_unique_for_overwrite<std::array<Cells, 3>>();
        auto& [was, will_be, merged] = *cells;
        terrain_chunk(before_, y)->unpack(was);
        terrain_chunk(after_.column, y)->unpack(will_be);
        merged = was;
        if (const std::optional<StoredChunk> stored = FARVOX_TRY(store_.load_chunk(key))) {
            const Result<Chunk> edited = decode_chunk(stored->blob, plan_.blocks().size());
            if (!edited) {
                return {}; // a damaged chunk is never written over
            }
            edited->unpack(merged);
        }

        Stamp stamp = 0;
        const uint64_t kept_before = kept_;
        for (int index = 0; index < chunk_volume; ++index) {
            if (merged[index] == will_be[index]) {
                continue;
            }
            const BlockPos pos = key.block(LocalPos::from_index(index));
            if (merged[index] == was[index] && !players_cells_.contains(pos)) {
                merged[index] = will_be[index];
                continue;
            }
            if (with_data_.contains(pos)) {
                players_cells_.insert(pos);
            }
            stamp += stamp_difference(store_.origin().stamp_salt, pos, will_be[index], merged[index]);
            ++kept_;
        }
        write_.edited_chunks.push_back({key, kept_ > kept_before ? share(Chunk::from_cells(merged)) : nullptr, stamp});
        return {};
    }

    void merge_data() {
        for (const BlockPos pos : with_data_) {
            const auto fresh = after_.data.find(pos);
            const bool has_fresh = fresh != after_.data.end();
            const bool is_replaced = has_fresh || is_overwritten(chunk_of(pos).y) ||
                                     terrain_at(before_, pos) != terrain_at(after_.column, pos);
            if (is_replaced && !players_cells_.contains(pos)) {
                write_.block_data.push_back({pos, has_fresh ? std::optional(fresh->second) : std::nullopt});
                write_.data_digests.push_back({pos, has_fresh ? digest_of(fresh->second) : 0});
            }
        }
    }

    const ImportPlan& plan_;
    const WorldStore& store_;
    ColumnKey key_;
    const Column& before_;
    const AssembledColumn& after_;
    ImportedWrite& write_;

    std::map<BlockPos, uint64_t> imported_;
    std::set<BlockPos> with_data_;     // in the world, from an earlier import, or from this one
    std::set<BlockPos> players_cells_; // of those, the ones that stay
    uint64_t kept_ = 0;
};

} // namespace

Result<uint64_t> merge_players_work(const ImportPlan& plan, const Column& before, const AssembledColumn& after,
                                    ImportedWrite& write) {
    return WorkMerger(plan, before, after, write).run();
}

} // namespace farvox::server::importing
