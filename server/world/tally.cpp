#include "server/world/tally.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "server/terrain/far/fine_column.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr size_t max_tally_bytes = 2 * sizeof(FarRun) * chunk_area * (limits::world_top - limits::world_bottom + 1);

// A lamp is seen where its light leaves a wall, which is in the next line.
LineMask with_neighbours(const LineMask& lines) {
    LineMask grown = lines | lines << chunk_size | lines >> chunk_size;
    for (size_t line = 0; line < chunk_area; ++line) {
        const size_t x = line % chunk_size;
        if ((x > 0 && lines[line - 1]) || (x + 1 < chunk_size && lines[line + 1])) {
            grown.set(line);
        }
    }
    return grown;
}

template <typename T>
ByteView raw_bytes(const std::vector<T>& values) {
    static_assert(std::is_trivially_copyable_v<T>);
    return {reinterpret_cast<const uint8_t*>(values.data()), values.size() * sizeof(T)};
}

template <typename T>
void read_raw(ByteReader& in, size_t count, std::vector<T>& values) {
    const ByteView bytes = in.take(count * sizeof(T));
    values.resize(bytes.size() / sizeof(T));
    std::ranges::copy(bytes, reinterpret_cast<uint8_t*>(values.data()));
}

} // namespace

Tally tally_of_blocks(const Column& now, const Column& generated, std::span<const int32_t> edited,
                      const BlockRegistry& blocks) {
    FarKinds kinds(blocks);
    const auto unpack = [&](const ChunkPtr& chunk, Cells& cells) {
        const Chunk empty;
        kinds.learn((chunk ? *chunk : empty).palette());
        (chunk ? *chunk : empty).unpack(cells);
    };
    const auto shows = [&](StateId state) {
        return kinds[state].kind != FarKind::nothing || kinds[state].is_lamp || kinds[state].liquid != air;
    };

    // The generator's floor is under the sea's bed, where the sky height is at its surface.
    const int deepest = std::min<int>(std::ranges::min(now.record->sky_height), generated.floor * chunk_size);
    const auto cells = std::make_unique_for_overwrite<std::array<Cells, 2>>();
    auto& [after, before] = *cells;
    LineMask changed;
    for (const int32_t y : edited) {
        if (y < deepest >> chunk_shift) {
            continue;
        }
        unpack(now.find(y), after);
        unpack(generated.find(y), before);
        for (size_t index = 0; index < chunk_volume; ++index) {
            if (after[index] != before[index] && (shows(after[index]) || shows(before[index]))) {
                changed[index % chunk_area] = true;
            }
        }
    }

    Tally tally;
    if (changed.any()) {
        Coarsener(blocks).add(now, tally, with_neighbours(changed));
    }
    return tally;
}

Tally tally_for_parent(const Column& generated, const Tally& tally, const BlockRegistry& blocks) {
    LineMask changed;
    for (const FarLine line : tally.lines) {
        changed.set(line.index);
    }
    Tally coarse;
    if (changed.any()) {
        Coarsener(blocks).add(with_lines(generated, tally, blocks), coarse, changed);
    }
    return coarse;
}

Bytes encode_tally(const Tally& tally) {
    Bytes counts;
    for (const size_t count : {tally.lines.size(), tally.runs.size(), tally.lamps.size()}) {
        append(counts, static_cast<uint32_t>(count));
    }
    return compress({counts, raw_bytes(tally.lines), raw_bytes(tally.runs), raw_bytes(tally.lamps)});
}

std::optional<Tally> decode_tally(ByteView encoded) {
    Bytes plain;
    if (!decompress(encoded, max_tally_bytes, plain)) {
        return std::nullopt;
    }
    ByteReader in(plain);
    const std::array counts{in.read<uint32_t>(), in.read<uint32_t>(), in.read<uint32_t>()};
    Tally tally;
    read_raw(in, counts[0], tally.lines);
    read_raw(in, counts[1], tally.runs);
    read_raw(in, counts[2], tally.lamps);
    return in.overran() || !in.rest().empty() ? std::nullopt : std::optional(std::move(tally));
}

} // namespace farvox::server
