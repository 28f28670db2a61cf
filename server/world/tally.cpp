#include "server/world/tally.hpp"

#include "common/base/compression.hpp"

#include <algorithm>

namespace farvox {
namespace {

static_assert(std::has_unique_object_representations_v<CellTally>);

constexpr size_t max_tally_bytes = sizeof(CellTally) * chunk_area * (limits::world_top - limits::world_bottom + 1);

bool has_bulk(const BlockState& state) {
    return state.solid || state.shape == Shape::liquid;
}

void absorb(CellTally& sum, const CellTally& part) {
    sum.added += part.added;
    sum.removed += part.removed;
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
        if (has_bulk(blocks[now[index]])) {
            tally.push_back({height, column_index, 1, 0, 1, now[index]});
        } else if (has_bulk(blocks[before[index]])) {
            tally.push_back({height, column_index, 0, 1, 0, air});
        }
    }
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

std::map<int32_t, std::vector<CellEdit>> coarse_edits(const Tally& tally, int level, const BlockRegistry& blocks,
                                                      const std::function<StateId(int32_t, LocalPos)>& generated) {
    const uint32_t width = 1U << level;
    const uint32_t thin = width * width / 4;
    const uint32_t bulk = thin * width;

    std::map<int32_t, std::vector<CellEdit>> edits;
    std::array<int, chunk_area> above_carved{};
    above_carved.fill(limits::world_top + 1);
    for (const CellTally& counted : tally) {
        if (std::max(counted.added, counted.removed) < thin) {
            continue;
        }
        const int32_t y = counted.y >> chunk_shift;
        LocalPos cell = LocalPos::from_index(counted.column_index);
        cell.y = counted.y - y * chunk_size;

        const auto index = static_cast<uint16_t>(cell.index());
        if (counted.added >= thin) {
            edits[y].push_back({index, static_cast<StateId>(counted.state)});
        } else if (counted.removed >= bulk || above_carved[counted.column_index] == counted.y ||
                   blocks[generated(y, cell)].look == Look::cutout) {
            edits[y].push_back({index, air});
            above_carved[counted.column_index] = counted.y + 1;
        }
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

} // namespace farvox
