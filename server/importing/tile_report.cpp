#include "server/importing/tile_report.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "server/importing/limits.hpp"

#include <algorithm>

namespace farvox::server::importing {

bool TileReport::covers(BlockPos pos) const {
    return pos.x >= low.x && pos.y >= low.y && pos.z >= low.z && pos.x <= high.x && pos.y <= high.y && pos.z <= high.z;
}

void TileReport::cover(BlockPos pos) {
    low = {std::min(low.x, pos.x), std::min(low.y, pos.y), std::min(low.z, pos.z)};
    high = {std::max(high.x, pos.x), std::max(high.y, pos.y), std::max(high.z, pos.z)};
}

void TileReport::add_damage(std::string description) {
    ++damaged_count;
    if (damaged.size() < limits::import_named_damage) {
        damaged.push_back(std::move(description));
    }
}

void TileReport::merge(const TileReport& other) {
    blocks.merge(other.blocks);
    if (other.covers(other.low)) {
        cover(other.low);
        cover(other.high);
    }
    beyond += other.beyond;
    kept += other.kept;
    for (const std::string& description : other.damaged) {
        add_damage(description);
    }
    damaged_count += other.damaged_count - other.damaged.size();
}

Bytes TileReport::encode() const {
    Bytes out;
    for (const int32_t part : {low.x, low.y, low.z, high.x, high.y, high.z}) {
        append(out, part);
    }
    for (const uint64_t count : {beyond, kept, damaged_count, uint64_t{damaged.size()}}) {
        append(out, count);
    }
    for (const std::string& description : damaged) {
        append(out, static_cast<uint32_t>(description.size()));
        out.insert(out.end(), description.begin(), description.end());
    }
    return compress({out, bytes_of(json_line(blocks.json()))});
}

Result<TileReport> TileReport::decode(ByteView encoded) {
    Bytes plain;
    FARVOX_TRY(decompress(encoded, 4 * limits::import_name_bytes, plain));
    ByteReader in(plain);
    TileReport report;
    for (BlockPos* corner : {&report.low, &report.high}) {
        *corner = {in.read<int32_t>(), in.read<int32_t>(), in.read<int32_t>()};
    }
    for (uint64_t* count : {&report.beyond, &report.kept, &report.damaged_count}) {
        *count = in.read<uint64_t>();
    }
    report.damaged.resize(std::min<uint64_t>(in.read<uint64_t>(), limits::import_named_damage));
    for (std::string& description : report.damaged) {
        description = text_of(in.take(in.read<uint32_t>()));
    }
    report.blocks = FARVOX_TRY(ImportReport::from_json(Json::parse(text_of(in.rest()), nullptr, false)));
    return report;
}

} // namespace farvox::server::importing
