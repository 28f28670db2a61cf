// What the import of one tile found, or of many. It is saved with the tile, so a resumed import reports the whole.
#pragma once

#include "common/base/bytes.hpp"
#include "common/translation/import_report.hpp"
#include "common/voxel/coords.hpp"

namespace farvox::server::importing {

struct TileReport {
    ImportReport blocks;

    // Around the blocks that were placed. While there are none, `low` is above `high`.
    BlockPos low{INT32_MAX, INT32_MAX, INT32_MAX};
    BlockPos high{INT32_MIN, INT32_MIN, INT32_MIN};

    uint64_t beyond = 0; // blocks above or below our world
    uint64_t kept = 0;
    uint64_t damaged_count = 0;
    std::vector<std::string> damaged;

    bool covers(BlockPos pos) const;
    void cover(BlockPos pos);
    void add_damage(std::string description);
    void merge(const TileReport& other);

    Bytes encode() const;
    static Result<TileReport> decode(ByteView encoded);
};

} // namespace farvox::server::importing
