#include "server/modding/box_edits.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/sim/blocks/edit_rules.hpp"
#include "common/voxel/block_transform.hpp"
#include "server/modding/limits.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr size_t most_saved_data_bytes = 16 * limits::mib;

uint16_t cell_of(BlockPos pos) {
    return static_cast<uint16_t>(local_of(pos).index());
}

// Calls `visit(cell, index, length)` for each row along X of the box in one chunk, with its first cell and that cell's
// place in the box.
template <typename Visit>
void for_each_row(const Cuboid& box, ChunkKey key, Visit visit) {
    const BlockPos first = key.block();
    const BlockPos low{std::max(box.low.x, first.x), std::max(box.low.y, first.y), std::max(box.low.z, first.z)};
    const BlockPos high{std::min(box.high.x, first.x + chunk_size - 1), std::min(box.high.y, first.y + chunk_size - 1),
                        std::min(box.high.z, first.z + chunk_size - 1)};
    const BoxSize size = box.size();
    for (int32_t y = low.y; y <= high.y; ++y) {
        for (int32_t z = low.z; z <= high.z; ++z) {
            const int32_t index = ((y - box.low.y) * size.z + (z - box.low.z)) * size.x + (low.x - box.low.x);
            visit(local_of({low.x, y, z}).index(), static_cast<size_t>(index), high.x - low.x + 1);
        }
    }
}

ChunkPtr chunk_at(const World& world, ChunkKey key) {
    const ChunkPtr chunk = world.find(key.column())->saved.column.find(key.y);
    return chunk ? chunk : share(Chunk());
}

// `wanted(index, present)` gives the state of each cell, and `add_data(patch)` may add to each chunk's patch.
template <typename Wanted, typename AddData>
int64_t edit_box(ModEdits& edits, const Cuboid& box, Wanted wanted, AddData add_data,
                 const ModEdits::Manner& manner = {}) {
    int64_t changed = 0;
    Cells cells; // NOLINT(*-member-init): filled for each chunk
    Patch patch;
    for (const ChunkKey key : box.chunks()) {
        chunk_at(edits.world(), key)->unpack(cells);
        patch.key = key;
        patch.blocks.clear();
        patch.data.clear();
        for_each_row(box, key, [&](int first, size_t index, int length) {
            for (int cell = first; cell < first + length; ++cell) {
                if (const StateId state = wanted(index++, cells[cell]); state != cells[cell]) {
                    patch.blocks.push_back({static_cast<uint16_t>(cell), state});
                }
            }
        });
        add_data(patch);
        if (!patch.blocks.empty() || !patch.data.empty()) {
            edits.apply(patch, manner);
            changed += std::ssize(patch.blocks);
        }
    }
    return changed;
}

std::string_view field_in(const Blueprint::Fields& fields, std::string_view name) {
    const auto found = fields.find(name);
    return found == fields.end() ? std::string_view() : found->second;
}

void add_no_data(const Patch& /*patch*/) {}

void append_position(Bytes& out, BlockPos pos) {
    for (const int32_t coordinate : {pos.x, pos.y, pos.z}) {
        append(out, coordinate);
    }
}

BlockPos read_position(ByteReader& in) {
    return {in.read<int32_t>(), in.read<int32_t>(), in.read<int32_t>()};
}

Outcome check_cell(const ModEdits& edits, const BlockMove& move, BlockPos pos) {
    if (!in_world(pos)) {
        return Outcome::outside_world;
    }
    return move.may_change(pos) ? edits.open(chunk_of(pos)) : Outcome::protected_area;
}

} // namespace

std::vector<StateId> read_box(const ModEdits& edits, const Cuboid& box) {
    std::vector<StateId> states(static_cast<size_t>(box.volume()));
    Cells cells; // NOLINT(*-member-init): filled for each chunk
    for (const ChunkKey key : box.chunks()) {
        chunk_at(edits.world(), key)->unpack(cells);
        for_each_row(box, key,
                     [&](int first, size_t index, int length) { std::copy_n(&cells[first], length, &states[index]); });
    }
    return states;
}

int64_t write_box(ModEdits& edits, const Cuboid& box, std::span<const StateId> cells) {
    FARVOX_ASSERT(std::ssize(cells) == box.volume());
    const auto wanted = [&](size_t index, StateId present) {
        return cells[index] == unchanged ? present : cells[index];
    };
    return edit_box(edits, box, wanted, add_no_data);
}

int64_t fill_box(ModEdits& edits, const Cuboid& box, StateId state, const std::vector<bool>& only) {
    const auto wanted = [&](size_t /*index*/, StateId present) {
        return only.empty() || only[present] ? state : present;
    };
    return edit_box(edits, box, wanted, add_no_data);
}

std::vector<BlockPos> find_in_box(const ModEdits& edits, const Cuboid& box, const std::vector<bool>& wanted,
                                  size_t most) {
    std::vector<BlockPos> found;
    for (const ChunkKey key : box.chunks()) {
        const ChunkPtr chunk = chunk_at(edits.world(), key);
        if (found.size() < most &&
            std::ranges::any_of(chunk->palette(), [&](StateId state) { return wanted[state]; })) {
            box.for_each_cell(key, [&](LocalPos cell) {
                if (found.size() < most && wanted[chunk->at(cell)]) {
                    found.push_back(key.block(cell));
                }
            });
        }
    }
    return found;
}

Result<SavedBox> SavedBox::of(const ModEdits& edits, const Cuboid& box) {
    SavedBox saved{box, read_box(edits, box)};
    size_t bytes = 0;
    for (const ChunkKey key : box.chunks()) {
        for (const auto& [pos, data] : edits.world().data_in(key)->blocks()) {
            if (!box.contains(pos)) {
                continue;
            }
            bytes += sizeof(PlacedBlockData) + data.bytes.size();
            if (bytes > most_saved_data_bytes) {
                return fail("the blocks in that box hold more than {} MiB of data",
                            most_saved_data_bytes / limits::mib);
            }
            saved.data.emplace(pos, data);
        }
    }
    return saved;
}

// One zstd frame: both corners, a u16 for each cell, and then position, kind, length and bytes for each block's data.
std::string SavedBox::encode() const {
    Bytes corners;
    append_position(corners, box.low);
    append_position(corners, box.high);
    Bytes rest;
    for (const auto& [pos, held] : data) {
        append_position(rest, pos);
        append(rest, static_cast<uint8_t>(held.kind));
        append(rest, static_cast<uint32_t>(held.bytes.size()));
        rest.insert(rest.end(), held.bytes.begin(), held.bytes.end());
    }
    const ByteView states(reinterpret_cast<const uint8_t*>(cells.data()), cells.size() * sizeof(StateId));
    return std::string(text_of(compress({corners, states, rest})));
}

Result<SavedBox> SavedBox::decode(std::string_view encoded, size_t state_count) {
    Bytes plain;
    FARVOX_TRY(decompress(bytes_of(encoded), 2 * most_saved_data_bytes, plain));
    ByteReader in(plain);
    const BlockPos low = read_position(in);
    SavedBox saved{FARVOX_TRY(Cuboid::between(low, read_position(in)))};
    const ByteView states = in.take(static_cast<size_t>(saved.box.volume()) * sizeof(StateId));
    saved.cells.resize(states.size() / sizeof(StateId));
    std::ranges::copy(states, reinterpret_cast<uint8_t*>(saved.cells.data()));

    bool is_sound = std::ranges::all_of(saved.cells, [&](StateId state) { return state < state_count; });
    while (!in.rest().empty() && !in.overran()) {
        const BlockPos pos = read_position(in);
        const auto kind = static_cast<BlockDataKind>(in.read<uint8_t>());
        saved.data[pos] = {kind, std::string(text_of(in.take(in.read<uint32_t>())))};
        is_sound = is_sound && saved.box.contains(pos);
    }
    if (!is_sound || in.overran()) {
        return fail("the saved box is damaged");
    }
    return saved;
}

int64_t SavedBox::restore(ModEdits& edits, const Cuboid& place) const {
    FARVOX_ASSERT(place.size() == box.size());
    std::map<ChunkKey, std::map<uint16_t, std::optional<BlockData>>> by_chunk;
    for (const auto& [pos, held] : data) {
        const BlockPos moved = moved_by(place.low, pos.x - box.low.x, pos.y - box.low.y, pos.z - box.low.z);
        by_chunk[chunk_of(moved)][cell_of(moved)] = held;
    }
    const auto add_data = [&](Patch& patch) {
        auto& wanted = by_chunk[patch.key];
        for (const auto& [pos, present] : edits.world().data_in(patch.key)->blocks()) {
            if (place.contains(pos)) {
                wanted.try_emplace(cell_of(pos));
            }
        }
        for (auto& [cell, held] : wanted) {
            patch.data.push_back({cell, std::move(held)});
        }
    };
    return edit_box(edits, place, [&](size_t index, StateId /*present*/) { return cells[index]; }, add_data,
                    {.exact = place});
}

int64_t place_build(ModEdits& edits, const ConvertedBuild& build, const BuildPlacing& placing) {
    const BlockRegistry& blocks = edits.registry();
    const BoxTransform transform(build.size, placing.turn, placing.corner);
    const Blueprint source{.size = build.size};
    const Blueprint target{.size = transform.target().size()};
    const auto state_at = [&](BlockPos pos) {
        const StateId state = build.cells[source.index_of(transform.source_of(pos))];
        return state == air && !placing.with_air ? untouched_cell : state;
    };

    std::map<ChunkKey, std::map<uint16_t, std::optional<BlockData>>> data;
    for (const auto& [cell, fields] : build.data) {
        const BlockPos pos = transform.target_of(source.cell_at(cell));
        data[chunk_of(pos)][cell_of(pos)] =
            BlockData::of({{text_field, field_in(fields, text_field)}, {items_field, field_in(fields, items_field)}});
    }
    const auto add_data = [&](Patch& patch) {
        auto& wanted = data[patch.key];
        for (const auto& [pos, present] : edits.world().data_in(patch.key)->blocks()) {
            if (transform.target().contains(pos) && state_at(pos) != untouched_cell) {
                wanted.try_emplace(cell_of(pos));
            }
        }
        for (auto& [cell, held] : wanted) {
            patch.data.push_back({cell, std::move(held)});
        }
    };

    std::map<StateId, StateId> turned_states;
    const auto wanted = [&](size_t index, StateId present) {
        const BlockPos cell = target.cell_at(static_cast<uint32_t>(index));
        const StateId state = state_at(moved_by(placing.corner, cell.x, cell.y, cell.z));
        if (state == untouched_cell) {
            return present;
        }
        const auto [entry, is_new] = turned_states.try_emplace(state);
        if (is_new) {
            entry->second =
                turned(blocks, placing.turn.mirrored ? mirrored(blocks, state, 0) : state, placing.turn.quarters);
        }
        return entry->second;
    };
    return edit_box(edits, transform.target(), wanted, add_data, {.exact = transform.target(), .at_rest = true});
}

Outcome move_blocks(ModEdits& edits, BlockCalls& calls, const BlockMove& move) {
    std::map<BlockPos, std::vector<BlockCalls::Timer>> moved;
    for (const BlockPos pos : move.blocks) {
        if (edits.block(pos) != air) {
            moved[pos];
            moved[find_other_part(edits, pos).value_or(pos)];
        }
    }
    const auto target_of = [&](BlockPos pos) { return moved_by(pos, move.offset.x, move.offset.y, move.offset.z); };
    for (const auto& [pos, timers] : moved) {
        for (const BlockPos cell : {pos, target_of(pos)}) {
            if (const Outcome allowed = check_cell(edits, move, cell); allowed != Outcome::accepted) {
                return allowed;
            }
        }
        if (!moved.contains(target_of(pos)) && !edits.state_at(target_of(pos)).replaceable) {
            return Outcome::occupied;
        }
    }

    std::map<ChunkKey, Patch> leaving;
    std::map<ChunkKey, Patch> arriving;
    for (auto& [pos, timers] : moved) {
        const BlockPos target = target_of(pos);
        leaving[chunk_of(pos)].blocks.push_back({cell_of(pos), air});
        arriving[chunk_of(target)].blocks.push_back({cell_of(target), edits.block(pos).value_or(air)});
        if (const BlockData* data = edits.world().data(pos)) {
            arriving[chunk_of(target)].data.push_back({cell_of(target), *data});
        }
        timers = calls.take_timers(pos);
    }
    for (std::map<ChunkKey, Patch>* patches : {&leaving, &arriving}) {
        for (auto& [key, patch] : *patches) {
            patch.key = key;
            edits.apply(patch, {.moves_items = true});
        }
    }
    for (const auto& [pos, timers] : moved) {
        calls.put_timers(target_of(pos), timers);
    }
    return Outcome::accepted;
}

} // namespace farvox::server
