// Litematica's .litematic: regions, each with a palette and packed cells. What lies between them is left alone.

#include "common/formats/codecs/build_draft.hpp"
#include "common/formats/codecs/readers.hpp"
#include "common/formats/packed_indices.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

namespace farvox {
namespace {

constexpr int least_litematic_bits = 2;

struct LitematicRegion {
    Nbt tag;
    Claimed low{};
    Claimed size{};
    size_t volume = 0;
    int bits = 0;
};

// A negative size reaches back from the position. Cells and block entities count from the lowest corner all the same.
Result<LitematicRegion> measure_region(Nbt tag, int64_t max_cells) {
    const std::optional<Claimed> position = claimed_in(tag["Position"]);
    const std::optional<Claimed> size = claimed_in(tag["Size"]);
    if (!position || !size) {
        return damaged_build("a region has no position or no size");
    }
    LitematicRegion region{.tag = tag, .bits = index_bits(tag["BlockStatePalette"].size(), least_litematic_bits)};
    for (size_t axis = 0; axis < region.low.size(); ++axis) {
        region.low[axis] = (*position)[axis] + std::min<int64_t>((*size)[axis] + 1, 0);
        region.size[axis] = std::abs((*size)[axis]);
    }
    region.volume = FARVOX_TRY(check_build_size(region.size, max_cells));
    if (tag["BlockStates"].int64s().size() / sizeof(uint64_t) <
        packed_words(region.volume, region.bits, Packing::across_words)) {
        return damaged_build("a region claims {} cells, and has blocks for fewer", region.volume);
    }
    return region;
}

// Where regions overlap, the air of one does not replace the blocks of another.
Result<> read_region_cells(const LitematicRegion& region, Claimed corner, BuildDraft& draft) {
    const std::vector<uint16_t> entries = FARVOX_TRY(draft.entries_for(region.tag["BlockStatePalette"]));
    std::vector<uint8_t> is_air(entries.size());
    std::ranges::transform(entries, is_air.begin(), [&](uint16_t entry) { return is_foreign_air(draft.state(entry)); });

    // A batch is a multiple of 64 cells, and so starts with a word.
    std::array<uint16_t, 4096> batch{};
    const ByteView words = region.tag["BlockStates"].int64s();
    const auto [width, height, length] = region.size;
    size_t next = 0;
    for (int64_t row = 0; row < height * length; ++row) {
        const uint32_t start = *draft.index_of({corner[0], corner[1] + row / length, corner[2] + row % length});
        for (uint16_t& cell : draft.cells().subspan(start, static_cast<size_t>(width))) {
            if (next % batch.size() == 0 &&
                !unpack_indices(words.subspan(next * static_cast<size_t>(region.bits) / 8), region.bits,
                                Packing::across_words,
                                std::span(batch).first(std::min(batch.size(), region.volume - next)))) {
                return damaged_build("a region's palette is no list of blocks");
            }
            const uint16_t number = batch[next++ % batch.size()];
            if (number >= entries.size()) {
                return damaged_build("it uses block {}, which its palette lacks", number);
            }
            if (cell == ForeignBuild::leave_alone || is_air[number] == 0) {
                cell = entries[number];
            }
        }
    }
    return {};
}

Result<> read_region_entities(Nbt region, Claimed corner, BuildDraft& draft) {
    for (const Nbt entity : region["TileEntities"]) {
        std::optional<Claimed> cell = claimed_in(entity);
        if (cell) {
            std::ranges::transform(*cell, corner, cell->begin(), std::plus());
        }
        FARVOX_TRY(draft.add_block_entity(cell, entity["TileNBT"].or_else(entity))); // version 1 wraps it
    }
    draft.leave_out_entities(region["Entities"]);
    return {};
}

} // namespace

Result<ForeignBuild> read_litematic(Nbt root, int64_t max_cells) {
    std::vector<LitematicRegion> regions;
    int64_t listed = 0;
    for (const Nbt tag : root["Regions"]) {
        const LitematicRegion region = FARVOX_TRY(measure_region(tag, max_cells));
        regions.push_back(region);
        listed += static_cast<int64_t>(region.volume);
        if (regions.size() > limits::build_regions || listed > limits::build_cells) {
            return fail(ErrorCode::bad_input, "it is too large: the limits are {} regions, and {} cells in them",
                        limits::build_regions, limits::build_cells);
        }
    }
    if (regions.empty()) {
        return fail(ErrorCode::bad_input, "it holds no blocks: it has no regions");
    }
    Claimed low = regions.front().low;
    Claimed size{};
    for (size_t axis = 0; axis < low.size(); ++axis) {
        int64_t end = low[axis];
        for (const LitematicRegion& region : regions) {
            low[axis] = std::min(low[axis], region.low[axis]);
            end = std::max(end, region.low[axis] + region.size[axis]);
        }
        size[axis] = end - low[axis];
    }
    FARVOX_TRY(check_sparse_build_size(size, listed, max_cells));

    BuildDraft draft(SourceGame::minecraft, fmt::format("Litematica schematic {}", root["Version"].integer_or(1)),
                     size);
    draft.set_data_version(root["MinecraftDataVersion"]);
    for (const LitematicRegion& region : regions) {
        const Claimed corner{region.low[0] - low[0], region.low[1] - low[1], region.low[2] - low[2]};
        FARVOX_TRY(read_region_cells(region, corner, draft));
        FARVOX_TRY(read_region_entities(region.tag, corner, draft));
    }
    return draft.finish();
}

} // namespace farvox
