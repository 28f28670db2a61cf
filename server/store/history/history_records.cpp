#include "server/store/history/history_records.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"

#include <algorithm>

// See docs/admins/world-format.md. Cells, states before and states after are kept apart, so that a fill packs to almost
// nothing.

namespace farvox::server {
namespace {

constexpr uint8_t compressed_flag = 1;
constexpr uint8_t reverts_flag = 2;

// A zstd frame has some bytes of its own to earn back.
constexpr size_t smallest_compressed_bytes = 64;
constexpr size_t max_plain_bytes = 16 * limits::mib;

constexpr uint8_t no_data = 0;

void append_data(Bytes& out, const std::optional<BlockData>& data) {
    append(out, data ? static_cast<uint8_t>(data->kind) : no_data);
    if (data) {
        append(out, static_cast<uint32_t>(data->bytes.size()));
        out.insert(out.end(), data->bytes.begin(), data->bytes.end());
    }
}

std::optional<BlockData> read_data(ByteReader& in) {
    const auto kind = in.read<uint8_t>();
    if (kind == no_data) {
        return std::nullopt;
    }
    return BlockData{static_cast<BlockDataKind>(kind), std::string(text_of(in.take(in.read<uint32_t>())))};
}

// Appends one number of each change.
template <typename Field>
void append_all(Bytes& out, const std::vector<StateChange>& changes, Field field) {
    size_t end = out.size();
    out.resize(end + changes.size() * sizeof(field(StateChange())));
    for (const StateChange& change : changes) {
        const auto value = field(change);
        std::memcpy(&out[end], &value, sizeof(value));
        end += sizeof(value);
    }
}

void append_states(Bytes& out, const std::vector<StateChange>& changes, bool reverts) {
    uint16_t previous = 0;
    append_all(out, changes, [&](const StateChange& change) {
        return static_cast<uint16_t>(change.cell - std::exchange(previous, change.cell));
    });
    append_all(out, changes, [](const StateChange& change) { return change.before; });
    append_all(out, changes, [](const StateChange& change) { return change.after; });
    if (reverts) {
        append_all(out, changes, [](const StateChange& change) { return change.back_to; });
    }
}

void read_states(ByteReader& in, std::vector<StateChange>& changes, bool reverts) {
    uint16_t cell = 0;
    for (StateChange& change : changes) {
        cell = static_cast<uint16_t>(cell + in.read<uint16_t>());
        change.cell = cell;
    }
    for (StateChange& change : changes) {
        change.before = in.read<StateId>();
    }
    for (StateChange& change : changes) {
        change.after = in.read<StateId>();
    }
    for (StateChange& change : changes) {
        change.back_to = reverts ? in.read<HistoryId>() : 0;
    }
}

bool is_valid(const ChunkChanges& changes, size_t state_count) {
    const auto is_valid_state = [&](const StateChange& change) {
        return change.cell < chunk_volume && change.before < state_count && change.after < state_count;
    };
    return std::ranges::all_of(changes.states, is_valid_state) &&
           std::ranges::all_of(changes.data, [](const DataChange& change) { return change.cell < chunk_volume; });
}

} // namespace

std::optional<uint16_t> ChunkChanges::only_cell() const {
    FARVOX_ASSERT(!empty());
    const uint16_t first = states.empty() ? data.front().cell : states.front().cell;
    const auto is_first = [&](const auto& change) { return change.cell == first; };
    if (std::ranges::all_of(states, is_first) && std::ranges::all_of(data, is_first)) {
        return first;
    }
    return std::nullopt;
}

Bytes encode_changes(const ChunkChanges& changes) {
    FARVOX_ASSERT(changes.states.size() <= ChunkChanges::max_states && changes.data.size() <= ChunkChanges::max_data);
    const auto goes_back = [](const auto& change) { return change.back_to != 0; };
    const bool reverts = std::ranges::any_of(changes.states, goes_back) || std::ranges::any_of(changes.data, goes_back);

    Bytes body;
    append(body, static_cast<uint16_t>(changes.states.size()));
    append(body, static_cast<uint16_t>(changes.data.size()));
    append_states(body, changes.states, reverts);
    for (const DataChange& change : changes.data) {
        append(body, change.cell);
        append_data(body, change.before);
        append_data(body, change.after);
        if (reverts) {
            append(body, change.back_to);
        }
    }

    const bool compressed = body.size() >= smallest_compressed_bytes;
    Bytes encoded = compressed ? compress({body}) : std::move(body);
    encoded.insert(encoded.begin(), (compressed ? compressed_flag : 0) | (reverts ? reverts_flag : 0));
    return encoded;
}

Result<ChunkChanges> decode_changes(ByteView encoded, size_t state_count) {
    ByteReader in(encoded);
    const auto flags = in.read<uint8_t>();
    Bytes plain;
    if ((flags & compressed_flag) != 0) {
        FARVOX_TRY(decompress(in.rest(), max_plain_bytes, plain));
        in = ByteReader(plain);
    }

    const bool reverts = (flags & reverts_flag) != 0;
    ChunkChanges changes;
    changes.states.resize(in.read<uint16_t>());
    changes.data.resize(in.read<uint16_t>());
    read_states(in, changes.states, reverts);
    for (DataChange& change : changes.data) {
        change.cell = in.read<uint16_t>();
        change.before = read_data(in);
        change.after = read_data(in);
        change.back_to = reverts ? in.read<HistoryId>() : 0;
    }

    if (flags > (compressed_flag | reverts_flag) || in.overran() || !in.rest().empty() ||
        !is_valid(changes, state_count)) {
        return fail("its list of changes is malformed");
    }
    return changes;
}

void HistoryWrite::append(HistoryWrite newer) {
    std::ranges::move(newer.rows, std::back_inserter(rows));
    std::ranges::move(newer.operations, std::back_inserter(operations));
    std::ranges::move(newer.transfers, std::back_inserter(transfers));
    std::ranges::move(newer.kills, std::back_inserter(kills));
    std::ranges::move(newer.superseded, std::back_inserter(superseded));
}

} // namespace farvox::server
