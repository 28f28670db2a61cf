#include "client/mesh/neighbourhood.hpp"

#include <algorithm>

namespace farvox::client {

RecordsAround ColumnsAround::records() const {
    RecordsAround records{};
    std::ranges::transform(columns, records.begin(),
                           [](const ColumnPtr& column) { return column ? column->record.get() : nullptr; });
    return records;
}

Neighbourhood::Neighbourhood(const ColumnsAround& around, int32_t y, const MeshTables& tables)
    : key_(around.centre().key.chunk(y)), records_(around.records()) {
    for (size_t place = 0; place < around.columns.size(); ++place) {
        const Column* column = around.columns[place].get();
        if (column == nullptr) {
            continue;
        }

        auto next = std::ranges::lower_bound(column->chunks, y - 1, {}, &PlacedChunk::y);
        for (int dy = -1; dy <= 1; ++dy) {
            const Chunk*& chunk = chunks_[dy + 1][place];
            if (next != column->chunks.end() && next->y == y + dy) {
                chunk = (next++)->chunk.get();
            } else {
                chunk = y + dy < column->floor ? &tables.buried_chunk() : &tables.air_chunk();
            }
        }
    }
}

} // namespace farvox::client
