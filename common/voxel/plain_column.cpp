#include "common/voxel/plain_column.hpp"

#include "common/base/byte_io.hpp"
#include "common/voxel/column_record.hpp"

namespace farvox {

Bytes without_far_detail(ByteView column) {
    ByteReader in(column);
    const auto floor = in.read<int16_t>();
    const Result<ColumnRecord> record = decode_record(in.take(in.read<uint32_t>()), limits::biomes);
    if (!record) {
        return {column.begin(), column.end()}; // the client says what is wrong with it
    }
    const Bytes plain = encode_record(*record);

    Bytes out;
    append(out, floor);
    append(out, static_cast<uint32_t>(plain.size()));
    out.insert(out.end(), plain.begin(), plain.end());
    out.insert(out.end(), in.rest().begin(), in.rest().end());
    return out;
}

} // namespace farvox
