// The .nbt of Minecraft's structure blocks: a list of cells, where one that is missing is left alone.

#include "common/formats/codecs/build_draft.hpp"
#include "common/formats/codecs/readers.hpp"
#include "common/formats/minecraft_blocks.hpp"

namespace farvox {
namespace {

// A shipwreck has several, one for each wood.
Nbt first_palette(Nbt root) {
    const Nbt palettes = root["palettes"];
    return root["palette"].or_else(palettes.begin() == palettes.end() ? Nbt() : *palettes.begin());
}

// A jigsaw marks where another piece joins, and names the block that then takes its place. Where that is nothing, the
// marker stays, for the report to name.
Result<uint16_t> entry_behind_marker(uint16_t entry, Nbt entity, BuildDraft& draft) {
    const std::string_view final_state = entity["final_state"].text();
    if (final_state.empty() || !draft.state(entry).starts_with("minecraft:jigsaw")) {
        return entry;
    }
    const std::string state = normal_block_state(final_state);
    return is_foreign_air(state) || state == "minecraft:structure_void" ? Result<uint16_t>(entry)
                                                                        : draft.entry_for(state);
}

} // namespace

Result<ForeignBuild> read_structure(Nbt root, int64_t max_cells) {
    const std::optional<Claimed> size = claimed_in(root["size"]);
    if (!size) {
        return damaged_build("it has no size");
    }
    const Nbt blocks = root["blocks"];
    const bool is_listed = blocks.begin() != blocks.end();
    FARVOX_TRY(check_sparse_build_size(*size, is_listed ? static_cast<int64_t>(blocks.size()) : 0, max_cells));

    BuildDraft draft(SourceGame::minecraft, "Minecraft structure", *size);
    draft.set_data_version(root["DataVersion"]);
    const std::vector<uint16_t> entries = FARVOX_TRY(draft.entries_for(first_palette(root)));
    for (const Nbt block : blocks) {
        const std::optional<Claimed> cell = claimed_in(block["pos"]);
        const std::optional<uint32_t> index = cell ? draft.index_of(*cell) : std::nullopt;
        if (!index) {
            return damaged_build("a block lies outside its size");
        }
        const int64_t number = block["state"].integer_or(-1);
        if (number < 0 || static_cast<size_t>(number) >= entries.size()) {
            return damaged_build("it uses block {}, which its palette lacks", number);
        }
        const Nbt entity = block["nbt"];
        const uint16_t entry = FARVOX_TRY(entry_behind_marker(entries[static_cast<size_t>(number)], entity, draft));
        if (draft.state(entry) == "minecraft:structure_void") {
            continue;
        }
        draft.cells()[*index] = entry;
        if (entity) {
            FARVOX_TRY(draft.add_block_entity(cell, entity));
        }
    }
    draft.leave_out_entities(root["entities"]);
    return draft.finish();
}

} // namespace farvox
