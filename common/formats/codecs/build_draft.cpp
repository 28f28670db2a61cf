#include "common/formats/codecs/build_draft.hpp"

#include "common/base/text.hpp"
#include "common/formats/minecraft_blocks.hpp"

#include <algorithm>
#include <utility>

namespace farvox {

Result<size_t> check_build_size(Claimed size, int64_t max_cells) {
    const auto [x, y, z] = size;
    if (std::ranges::min(size) < 1) {
        return fail(ErrorCode::bad_input, "it holds no blocks: its size is {} by {} by {}", x, y, z);
    }
    const int64_t most = std::min(max_cells, limits::build_cells);
    if (std::ranges::max(size) > limits::build_side_blocks || x * y * z > most) {
        return fail(ErrorCode::bad_input,
                    "it is too large: {} by {} by {} blocks, where the limits are {} in all and {} along a side", x, y,
                    z, most, limits::build_side_blocks);
    }
    return static_cast<size_t>(x * y * z);
}

Result<size_t> check_sparse_build_size(Claimed size, int64_t listed, int64_t max_cells) {
    const size_t volume = FARVOX_TRY(check_build_size(size, max_cells));
    const int64_t most = limits::sparse_build_cells + listed * limits::sparse_cells_per_listed;
    if (std::cmp_greater(volume, most)) {
        return fail(ErrorCode::bad_input,
                    "it is too large: {} by {} by {} blocks, where the limit is {} for a file that lists only {}",
                    size[0], size[1], size[2], most, listed);
    }
    return volume;
}

std::optional<Claimed> claimed_in(Nbt tag) {
    constexpr std::array<std::string_view, 3> axes{"x", "y", "z"};
    Claimed claimed{};
    for (size_t axis = 0; axis < axes.size(); ++axis) {
        const std::optional<int64_t> part =
            tag.type() == NbtType::compound ? tag[axes[axis]].integer() : tag.integer_at(axis);
        if (!part || !std::in_range<int32_t>(*part)) {
            return std::nullopt;
        }
        claimed[axis] = *part;
    }
    return claimed;
}

Result<Claimed> schematic_size(Nbt schematic) {
    constexpr std::array<std::string_view, 3> sides{"Width", "Height", "Length"};
    Claimed size{};
    for (size_t axis = 0; axis < sides.size(); ++axis) {
        const Nbt tag = schematic[sides[axis]];
        const std::optional<int64_t> side = tag.integer();
        if (!side) {
            return damaged_build("it has no {}", sides[axis]);
        }
        size[axis] = tag.type() == NbtType::int16 ? static_cast<uint16_t>(*side) : *side;
    }
    return size;
}

BuildDraft::BuildDraft(SourceGame game, std::string format, Claimed size)
    : build_{.game = game,
             .format = std::move(format),
             .size = {static_cast<int32_t>(size[0]), static_cast<int32_t>(size[1]), static_cast<int32_t>(size[2])}} {
    build_.cells.assign(static_cast<size_t>(size[0] * size[1] * size[2]), ForeignBuild::leave_alone);
}

void BuildDraft::set_data_version(Nbt tag) {
    const int64_t version = tag.integer_or(0);
    build_.data_version = version > 0 && std::in_range<int32_t>(version) ? static_cast<int32_t>(version) : 0;
}

std::optional<uint32_t> BuildDraft::index_of(Claimed cell) const {
    const auto [x, y, z] = cell;
    if (std::ranges::min(cell) < 0 || x >= build_.size.x || y >= build_.size.y || z >= build_.size.z) {
        return std::nullopt;
    }
    return build_.index_of({static_cast<int32_t>(x), static_cast<int32_t>(y), static_cast<int32_t>(z)});
}

Result<uint16_t> BuildDraft::entry_for(const std::string& state) {
    if (const auto found = entries_.find(state); found != entries_.end()) {
        return found->second;
    }
    if (state.empty() || state.back() == ':' || state.size() > limits::build_state_bytes || !is_plain_text(state)) {
        return damaged_build("the name of a block is empty, not plain text, or longer than {} bytes",
                             limits::build_state_bytes);
    }
    if (build_.palette.size() == limits::build_palette_entries) {
        return fail(ErrorCode::bad_input, "it has more block states than the limit of {}", build_.palette.size());
    }
    const auto entry = static_cast<uint16_t>(build_.palette.size());
    build_.palette.push_back(state);
    entries_.emplace(state, entry);
    return entry;
}

Result<std::vector<uint16_t>> BuildDraft::entries_for(Nbt palette) {
    if (palette.size() > limits::build_palette_entries) {
        return fail(ErrorCode::bad_input, "it has more block states than the limit of {}",
                    limits::build_palette_entries);
    }
    std::vector<uint16_t> entries;
    std::string text;
    for (const Nbt entry : palette.type() == NbtType::list ? palette : Nbt()) {
        read_block_state(entry, text);
        const uint16_t place = FARVOX_TRY(entry_for(text));
        entries.push_back(place);
    }
    return entries;
}

Result<> BuildDraft::set_data(uint32_t index, ForeignBlockData data) {
    if (data.empty()) {
        build_.data.erase(index);
        return {};
    }
    data_parts_ += data.items.size() + data.fields.size();
    if (build_.data.size() == limits::build_data_blocks || data_parts_ > limits::build_data_parts) {
        return fail(ErrorCode::bad_input,
                    "it has more than the limits of {} signs and containers, and {} stacks in them",
                    limits::build_data_blocks, limits::build_data_parts);
    }
    build_.data[index] = std::move(data);
    return {};
}

Result<> BuildDraft::add_block_entity(std::optional<Claimed> cell, Nbt entity) {
    ForeignBlockData data = read_block_entity(entity);
    const std::optional<uint32_t> index = cell ? index_of(*cell) : std::nullopt;
    if (!index || build_.cells[*index] == ForeignBuild::leave_alone) {
        leave_out("signs and containers outside the build", data.empty() ? 0 : 1);
        return {};
    }
    for (const std::string_view lost : lost_of_block_entity(entity)) {
        leave_out(lost, 1);
    }
    return set_data(*index, std::move(data));
}

void BuildDraft::leave_out(std::string_view what, size_t count) {
    if (count > 0) {
        build_.left_out[std::string(what)] += static_cast<int64_t>(count);
    }
}

ForeignBuild BuildDraft::finish() {
    const std::vector<int64_t> counts = count_cells(build_);
    std::vector<std::string> used;
    std::vector<uint16_t> places;
    for (size_t entry = 0; entry < counts.size(); ++entry) {
        places.push_back(static_cast<uint16_t>(used.size()));
        if (counts[entry] > 0) {
            used.push_back(std::move(build_.palette[entry]));
        }
    }
    if (used.size() < counts.size()) {
        for (uint16_t& cell : build_.cells) {
            cell = cell == ForeignBuild::leave_alone ? cell : places[cell];
        }
    }
    build_.palette = std::move(used);
    return std::move(build_);
}

} // namespace farvox
