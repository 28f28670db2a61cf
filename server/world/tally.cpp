#include "server/world/tally.hpp"

#include "common/base/compression.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

static_assert(std::has_unique_object_representations_v<CellTally>);

constexpr size_t max_tally_bytes = sizeof(CellTally) * chunk_area * (limits::world_top - limits::world_bottom + 1);

// Of a slight thing, only the water that it stands in.
StateId seen_from_afar(const BlockRegistry& blocks, StateId id) {
    return blocks[id].has_bulk() ? id : blocks.liquid_in(id);
}

void absorb(CellTally& sum, const CellTally& part) {
    sum.added += part.added;
    sum.removed += part.removed;
    sum.sunk += part.sunk;
    if (part.state == sum.state) {
        sum.state_count += part.state_count;
    } else if (part.state_count > sum.state_count) {
        sum.state = part.state;
        sum.state_count = part.state_count;
    }
}

} // namespace

void tally_chunk(const Chunk& edited, const Chunk& generated, int32_t y, const BlockRegistry& blocks, Tally& tally) {
    const auto cells = std::make_unique_for_overwrite<std::array<Cells, 2>>();
    auto& [now, before] = *cells;
    edited.unpack(now);
    generated.unpack(before);

    for (int index = 0; index < chunk_volume; ++index) {
        if (now[index] == before[index]) {
            continue;
        }
        const auto height = static_cast<int16_t>(y * chunk_size + index / chunk_area);
        const auto column_index = static_cast<uint16_t>(index % chunk_area);
        if (const StateId seen = seen_from_afar(blocks, now[index]); seen != air) {
            tally.push_back({.y = height, .column_index = column_index, .added = 1, .state_count = 1, .state = seen});
        } else if (seen_from_afar(blocks, before[index]) != air) {
            tally.push_back({.y = height, .column_index = column_index, .removed = 1});
        }
    }
}

void tally_sky(const ColumnRecord& edited, const ColumnRecord& generated, Tally& tally) {
    for (int index = 0; index < chunk_area; ++index) {
        if (edited.sky_height[index] < generated.sky_height[index]) {
            const auto lowest_open = static_cast<int16_t>(edited.sky_height[index] + 1);
            tally.push_back({.y = lowest_open, .column_index = static_cast<uint16_t>(index), .sunk = 1});
        }
    }
}

Tally tally_column(const Column& now, const Column& generated, std::span<const int32_t> edited,
                   const BlockRegistry& blocks) {
    const Chunk empty;
    Tally tally;
    for (const int32_t y : edited) {
        const ChunkPtr after = now.find(y);
        const ChunkPtr before = generated.find(y);
        tally_chunk(after ? *after : empty, before ? *before : empty, y, blocks, tally);
    }
    tally_sky(*now.record, *generated.record, tally);
    return tally;
}

Tally merge_tallies(const std::array<Tally, 4>& children) {
    Tally parts;
    for (int child = 0; child < 4; ++child) {
        for (CellTally part : children[child]) {
            const LocalPos cell = LocalPos::from_index(part.column_index);
            const LocalPos coarse{(cell.x + child % 2 * chunk_size) / 2, 0, (cell.z + child / 2 * chunk_size) / 2};
            part.y = static_cast<int16_t>(part.y >> 1);
            part.column_index = static_cast<uint16_t>(coarse.column_index());
            parts.push_back(part);
        }
    }

    const auto place = [](const CellTally& cell) { return cell.y * chunk_area + cell.column_index; };
    std::ranges::stable_sort(parts, {}, place);
    Tally merged;
    for (const CellTally& part : parts) {
        if (!merged.empty() && place(merged.back()) == place(part)) {
            absorb(merged.back(), part);
        } else {
            merged.push_back(part);
        }
    }
    return merged;
}

std::map<int32_t, std::vector<CellEdit>> coarse_edits(const Tally& tally, const Column& generated) {
    const uint32_t width = 1U << generated.key.level;
    const uint32_t area = width * width;

    // From the bottom up, so that a cell's own count has the last word.
    std::map<int32_t, std::vector<CellEdit>> edits;
    const auto set = [&](int height, int column_index, uint32_t state) {
        const int cell = (height & (chunk_size - 1)) * chunk_area + column_index;
        edits[height >> chunk_shift].push_back({static_cast<uint16_t>(cell), static_cast<StateId>(state)});
    };
    std::array<uint32_t, chunk_area> sunk{};
    for (const CellTally& counted : tally) {
        if (counted.added >= area / 4) {
            set(counted.y, counted.column_index, counted.state);
        } else if (counted.removed >= area * width / 4) {
            set(counted.y, counted.column_index, air);
        }

        uint32_t& open_area = sunk[counted.column_index];
        if (open_area < area / 2 && open_area + counted.sunk >= area / 2) {
            for (int above = counted.y + 1; above <= generated.record->sky_height[counted.column_index]; ++above) {
                set(above, counted.column_index, air);
            }
        }
        open_area += counted.sunk;
    }
    return edits;
}

Bytes encode_tally(const Tally& tally) {
    return compress({ByteView(reinterpret_cast<const uint8_t*>(tally.data()), tally.size() * sizeof(CellTally))});
}

std::optional<Tally> decode_tally(ByteView encoded) {
    Bytes plain;
    if (!decompress(encoded, max_tally_bytes, plain) || plain.size() % sizeof(CellTally) != 0) {
        return std::nullopt;
    }
    Tally tally(plain.size() / sizeof(CellTally));
    std::ranges::copy(plain, reinterpret_cast<uint8_t*>(tally.data()));
    return tally;
}

} // namespace farvox::server
