// A chunk and all around it that its mesh and light depend on.
#pragma once

#include "client/mesh/mesh_tables.hpp"
#include "common/voxel/column.hpp"

namespace farvox::client {

// A column and the eight around it at its level, X fastest. Null where a column is not loaded.
struct ColumnsAround {
    std::array<ColumnPtr, 9> columns;

    static constexpr size_t place(int dx, int dz) { return (dz + 1) * 3 + dx + 1; }

    const Column& centre() const { return *columns[place(0, 0)]; }
    RecordsAround records() const;
};

// A view: it lives no longer than the columns and tables it was made from.
class Neighbourhood {
public:
    Neighbourhood(const ColumnsAround& around, int32_t y, const MeshTables& tables);

    ChunkKey key() const { return key_; }
    const Chunk& centre() const { return *chunk(0, 0, 0); }

    // Both are null where the column is not loaded. A buried chunk is stone.
    const Chunk* chunk(int dx, int dy, int dz) const { return chunks_[dy + 1][ColumnsAround::place(dx, dz)]; }
    const ColumnRecord* record(int dx, int dz) const { return records_[ColumnsAround::place(dx, dz)]; }

private:
    ChunkKey key_;
    RecordsAround records_;
    std::array<std::array<const Chunk*, 9>, 3> chunks_{};
};

} // namespace farvox::client
