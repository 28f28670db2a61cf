// The written signs and filled chests of a resident column, of which there may be millions.
#pragma once

#include "server/store/world/world_records.hpp"

#include <map>

namespace farvox::server {

// A cube of 8 by 8 by 8 blocks: the unit in which the signs of a crowded column are streamed.
struct Section {
    static constexpr int32_t size = 8;
    static constexpr size_t volume = size_t{size} * size * size;

    BlockPos corner; // the lowest block

    static Section of(BlockPos pos) { return {{pos.x & -size, pos.y & -size, pos.z & -size}}; }

    size_t index_of(BlockPos pos) const;
    BlockPos block(size_t index) const;

    auto operator<=>(const Section&) const = default;
};

class ChunkData {
public:
    using Blocks = std::map<BlockPos, BlockData>;

    ChunkData() = default;
    explicit ChunkData(std::vector<PlacedBlockData> stored);

    const Blocks& blocks() const { return blocks_; }
    const BlockData* find(BlockPos pos) const;

    // An empty `data` removes what the block has. Gives that.
    std::optional<BlockData> exchange(BlockPos pos, std::optional<BlockData> data);

    // Of the sections that have any.
    const std::map<Section, size_t>& sign_counts() const { return sign_counts_; }
    std::vector<const Blocks::value_type*> signs_in(Section section) const;

private:
    Blocks blocks_;
    std::map<Section, size_t> sign_counts_;
};

// A column with little data is read whole. A crowded one is read a chunk at a time, as each is needed, so that what
// is piled up at one height costs nothing to those who play at another.
class ColumnData {
public:
    // `stored` is all the data of the column, or more than limits::data_with_column of it.
    explicit ColumnData(std::vector<PlacedBlockData> stored = {});

    bool is_crowded() const;

    // Null while it is unread.
    const ChunkData* chunk(int32_t y) const;
    void put_read(int32_t y, ChunkData chunk);

    // As ChunkData::exchange, in a chunk that is read.
    std::optional<BlockData> exchange(BlockPos pos, std::optional<BlockData> data);

    // Of a column that is not crowded.
    std::vector<PlacedBlockData> all() const;

private:
    std::map<int32_t, ChunkData> chunks_;
    bool is_whole_ = true; // then a chunk that chunks_ lacks has no data; otherwise it is unread
    size_t count_ = 0;     // while it is whole
};

} // namespace farvox::server
