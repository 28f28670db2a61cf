// The contents that the seed gives to the containers of generated places.
#pragma once

#include "server/world/column_data.hpp"
#include "server/world/column_source.hpp"

#include <mutex>
#include <set>

namespace farvox::server {

struct Content;

// Loot is to block data what the generator is to chunks: it holds wherever world.db has no row. It is put into a column
// as that is loaded, so nothing else can tell it from what a player stored, and its first change writes the row. Once
// emptied, such a container keeps a row without fields.
//
// Any thread may use it.
class GeneratedLoot {
public:
    // Both outlive it.
    GeneratedLoot(const Content& content, const ColumnSource& source) : content_(content), source_(source) {}

    // For each spot with loot; spent_loot() where no container stands, or its roll is empty. It unburies their chunks.
    ChunkData::Blocks in(Column& column) const;

private:
    void warn_of_missing(const std::string& table) const;

    const Content& content_;
    const ColumnSource& source_;
    mutable std::mutex mutex_;
    mutable std::set<std::string> missing_;
};

// What world.db holds for a generated container that has nothing left.
inline BlockData spent_loot() {
    return {BlockDataKind::fields, ""};
}

// `stored` with the loot for which it has no row, and without the rows that only say that loot is spent.
std::vector<PlacedBlockData> with_loot(std::vector<PlacedBlockData> stored, ChunkData::Blocks loot);

} // namespace farvox::server
