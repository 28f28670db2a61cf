// MCEdit's .schematic: a numeric id and 4 bits of data for each cell, in our own order.

#include "common/formats/codecs/build_draft.hpp"
#include "common/formats/codecs/readers.hpp"
#include "common/formats/minecraft_blocks.hpp"

#include <charconv>

namespace farvox {
namespace {

constexpr size_t legacy_ids = 4096;
constexpr size_t legacy_data_values = 16;

// Bits 8 to 11 of each id.
class HighIdBits {
public:
    explicit HighIdBits(Nbt schematic)
        : whole_(schematic["Add"].int8s()), packed_(schematic["AddBlocks"].int8s()),
          // Of two cells that share a byte, WorldEdit has the first in the low half, and the other editors in the high.
          first_is_low_(schematic["WEOffsetX"].or_else(schematic["WEOriginX"]) && !schematic["SchematicaMapping"]) {}

    unsigned at(size_t index) const {
        if (index / 2 < packed_.size()) {
            return packed_[index / 2] >> ((index % 2 == 0) == first_is_low_ ? 0U : 4U) & 0x0FU;
        }
        return index < whole_.size() ? whole_[index] & 0x0FU : 0;
    }

private:
    ByteView whole_;
    ByteView packed_;
    bool first_is_low_;
};

// A mod's ids differ from world to world, so Schematica and MCEdit Unified each add a table. Minecraft's own are fixed.
std::vector<std::string_view> names_of_mod_ids(Nbt schematic) {
    std::vector<std::string_view> names(legacy_ids);
    const auto add = [&](int64_t id, std::string_view name) {
        const bool is_of_a_mod = name.find(':') != std::string_view::npos && !name.starts_with("minecraft:");
        if (id > 0 && static_cast<size_t>(id) < names.size() && is_of_a_mod) {
            names[static_cast<size_t>(id)] = name;
        }
    };
    for (const Nbt entry : schematic["SchematicaMapping"]) {
        add(entry.integer_or(0), entry.name());
    }
    for (const Nbt entry : schematic["BlockIDs"]) {
        int64_t id = 0;
        std::from_chars(entry.name().data(), entry.name().data() + entry.name().size(), id);
        add(id, entry.text());
    }
    return names;
}

Result<> check_materials(std::string_view materials) {
    if (materials == "Pocket") {
        return fail(ErrorCode::bad_input,
                    "it is a schematic of Minecraft Bedrock (Pocket Edition), and only Java's are read");
    }
    if (materials == "Classic") {
        return fail(ErrorCode::bad_input, "it is a schematic of Minecraft Classic, whose blocks have other numbers");
    }
    return {};
}

} // namespace

Result<ForeignBuild> read_mcedit(Nbt schematic, int64_t max_cells) {
    FARVOX_TRY(check_materials(schematic["Materials"].text()));
    const Claimed size = FARVOX_TRY(schematic_size(schematic));
    const size_t volume = FARVOX_TRY(check_build_size(size, max_cells));
    const ByteView ids = schematic["Blocks"].int8s();
    const ByteView data = schematic["Data"].int8s();
    if (ids.size() != volume || data.size() != volume) {
        return damaged_build("it claims {} cells, and has ids for {} and data for {}", volume, ids.size(), data.size());
    }

    BuildDraft draft(SourceGame::minecraft, "MCEdit schematic", size);
    const HighIdBits high_bits(schematic);
    const std::vector<std::string_view> mod_names = names_of_mod_ids(schematic);
    std::vector<uint16_t> entries(legacy_ids * legacy_data_values, ForeignBuild::leave_alone);
    const std::span<uint16_t> cells = draft.cells();
    for (size_t index = 0; index < volume; ++index) {
        const unsigned id = high_bits.at(index) << 8U | ids[index];
        const unsigned value = id == 0 ? 0 : data[index] % legacy_data_values;
        uint16_t& entry = entries[id * legacy_data_values + value];
        if (entry == ForeignBuild::leave_alone) {
            const std::string_view name = mod_names[id];
            entry = FARVOX_TRY(draft.entry_for(name.empty() ? legacy_block_state(id, value)
                                                            : fmt::format("{}[data={}]", name, value)));
        }
        cells[index] = entry;
    }
    for (const Nbt entity : schematic["TileEntities"]) {
        FARVOX_TRY(draft.add_block_entity(claimed_in(entity), entity));
    }
    draft.leave_out_entities(schematic["Entities"]);
    return draft.finish();
}

} // namespace farvox
