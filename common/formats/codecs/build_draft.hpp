// A build while it is read: what every reader needs to keep it within the limits and its palette in order.
#pragma once

#include "common/formats/foreign_build.hpp"
#include "common/formats/nbt.hpp"

#include <array>
#include <unordered_map>

namespace farvox {

// A size or a place as a file claims it, before any check.
using Claimed = std::array<int64_t, 3>;

// Gives the volume.
Result<size_t> check_build_size(Claimed size, int64_t max_cells);

// For a format that lists only some cells, `listed` of them.
Result<size_t> check_sparse_build_size(Claimed size, int64_t listed, int64_t max_cells);

// From a list or an array of three numbers, or a compound's x, y and z. Each is within 32 bits.
std::optional<Claimed> claimed_in(Nbt tag);

// The Width, Height and Length of a Sponge or an MCEdit file, which are unsigned in spite of their type.
Result<Claimed> schematic_size(Nbt schematic);

template <typename... Args>
Error damaged_build(fmt::format_string<Args...> format, Args&&... args) {
    return {"it is damaged: " + fmt::format(format, std::forward<Args>(args)...), ErrorCode::damaged};
}

class BuildDraft {
public:
    // The size has been checked. Every cell starts as leave_alone.
    BuildDraft(SourceGame game, std::string format, Claimed size);

    void set_data_version(Nbt tag);

    std::span<uint16_t> cells() { return build_.cells; }
    const std::string& state(uint16_t entry) const { return build_.palette[entry]; }

    // Nothing outside the box.
    std::optional<uint32_t> index_of(Claimed cell) const;

    // The place of `state` in the palette, where it is added if it is new.
    Result<uint16_t> entry_for(const std::string& state);

    // The same for each {Name, Properties} of a list.
    Result<std::vector<uint16_t>> entries_for(Nbt palette);

    // Replaces what the cell had.
    Result<> set_data(uint32_t index, ForeignBlockData data);

    // One that has no place in the box is counted as left out.
    Result<> add_block_entity(std::optional<Claimed> cell, Nbt entity);

    void leave_out(std::string_view what, size_t count);
    void leave_out_entities(Nbt list) { leave_out("creatures and other entities", list.size()); }

    // Drops the entries of the palette that no cell has.
    ForeignBuild finish();

private:
    ForeignBuild build_;
    std::unordered_map<std::string, uint16_t> entries_;
    size_t data_parts_ = 0;
};

} // namespace farvox
