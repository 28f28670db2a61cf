#include "server/world/column_data.hpp"

#include "common/base/assert.hpp"
#include "server/world/limits.hpp"

namespace farvox::server {

size_t Section::index_of(BlockPos pos) const {
    return static_cast<size_t>(((pos.y - corner.y) * size + (pos.z - corner.z)) * size + (pos.x - corner.x));
}

BlockPos Section::block(size_t index) const {
    const auto place = static_cast<int32_t>(index);
    return {corner.x + place % size, corner.y + place / (size * size), corner.z + place / size % size};
}

ChunkData::ChunkData(std::vector<PlacedBlockData> stored) {
    for (PlacedBlockData& placed : stored) {
        exchange(placed.position, std::move(placed.data));
    }
}

const BlockData* ChunkData::find(BlockPos pos) const {
    const auto found = blocks_.find(pos);
    return found == blocks_.end() ? nullptr : &found->second;
}

std::optional<BlockData> ChunkData::exchange(BlockPos pos, std::optional<BlockData> data) {
    std::optional<BlockData> before;
    if (auto old = blocks_.extract(pos)) {
        before = std::move(old.mapped());
        if (!before->field(text_field).empty() && --sign_counts_[Section::of(pos)] == 0) {
            sign_counts_.erase(Section::of(pos));
        }
    }
    if (data) {
        if (!data->field(text_field).empty()) {
            ++sign_counts_[Section::of(pos)];
        }
        blocks_.emplace_hint(blocks_.end(), pos, *std::move(data));
    }
    return before;
}

// Positions sort by x and then by y, so the section lies in one run for each x.
std::vector<const ChunkData::Blocks::value_type*> ChunkData::signs_in(Section section) const {
    std::vector<const Blocks::value_type*> signs;
    const auto [first_x, y, z] = section.corner;
    for (int32_t x = first_x; x < first_x + Section::size; ++x) {
        const auto end = blocks_.lower_bound({x, y + Section::size, z});
        for (auto block = blocks_.lower_bound({x, y, z}); block != end; ++block) {
            if (!block->second.field(text_field).empty() && Section::of(block->first) == section) {
                signs.push_back(&*block);
            }
        }
    }
    return signs;
}

ColumnData::ColumnData(std::vector<PlacedBlockData> stored) : is_whole_(stored.size() <= limits::data_with_column) {
    if (is_whole_) {
        for (PlacedBlockData& placed : stored) {
            exchange(placed.position, std::move(placed.data));
        }
    }
}

bool ColumnData::is_crowded() const {
    return !is_whole_ || count_ > limits::data_with_column;
}

const ChunkData* ColumnData::chunk(int32_t y) const {
    static const ChunkData none;
    const auto found = chunks_.find(y);
    if (found != chunks_.end()) {
        return &found->second;
    }
    return is_whole_ ? &none : nullptr;
}

void ColumnData::put_read(int32_t y, ChunkData chunk) {
    FARVOX_ASSERT(!is_whole_ && !chunks_.contains(y));
    chunks_.emplace(y, std::move(chunk));
}

std::optional<BlockData> ColumnData::exchange(BlockPos pos, std::optional<BlockData> data) {
    FARVOX_ASSERT(chunk(chunk_of(pos).y) != nullptr);
    ChunkData& held = chunks_[chunk_of(pos).y];
    count_ -= is_whole_ ? held.blocks().size() : 0;
    std::optional<BlockData> before = held.exchange(pos, std::move(data));
    count_ += is_whole_ ? held.blocks().size() : 0;
    return before;
}

std::vector<PlacedBlockData> ColumnData::all() const {
    FARVOX_ASSERT(!is_crowded());
    std::vector<PlacedBlockData> placed;
    for (const auto& [y, held] : chunks_) {
        for (const auto& [pos, data] : held.blocks()) {
            placed.push_back({pos, data});
        }
    }
    return placed;
}

} // namespace farvox::server
