// Sponge's .schem: a palette of names, and a varint for each cell in our own order. Version 3 moved both under
// `Blocks`.
//
// Our files end in a compound `Farvox` with the same box in our own states and fields. Its `Check` is a hash of every
// byte before it, so it counts only while what other tools see is just what we wrote.

#include "common/base/text.hpp"
#include "common/formats/build_files.hpp"
#include "common/formats/codecs/build_draft.hpp"
#include "common/formats/codecs/readers.hpp"
#include "common/formats/deflate.hpp"
#include "common/formats/minecraft_blocks.hpp"

#include <algorithm>

namespace farvox {
namespace {

constexpr int64_t newest_sponge_version = 3;
constexpr int32_t written_sponge_version = 2;
constexpr std::string_view own_tag = "Farvox";
constexpr int32_t own_tag_version = 1;
constexpr std::string_view own_prefix = "farvox:";

// A file may leave gaps between its numbers.
constexpr int64_t sponge_numbers = int64_t{1} << 21;

// By the file's numbers, with leave_alone for one that is not given.
Result<std::vector<uint16_t>> read_sponge_palette(Nbt palette, bool is_own, BuildDraft& draft) {
    std::vector<uint16_t> entries;
    for (const Nbt named : palette) {
        const int64_t number = named.integer_or(-1);
        if (number < 0 || number >= sponge_numbers) {
            return damaged_build("its palette has a number that is not from 0 to {}", sponge_numbers - 1);
        }
        const std::string state =
            is_own ? std::string(own_prefix).append(named.name()) : normal_block_state(named.name());
        const uint16_t entry = FARVOX_TRY(draft.entry_for(state));
        entries.resize(std::max(entries.size(), static_cast<size_t>(number) + 1), ForeignBuild::leave_alone);
        entries[static_cast<size_t>(number)] = entry;
    }
    return entries;
}

Result<> read_varint_cells(ByteView varints, std::span<const uint16_t> entries, std::span<uint16_t> cells) {
    size_t at = 0;
    for (uint16_t& cell : cells) {
        uint64_t number = 0;
        for (unsigned shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
            if (at == varints.size() || shift >= 32) {
                return damaged_build("its list of blocks ends before its {} cells do", cells.size());
            }
            byte = varints[at++];
            number |= uint64_t{byte & 0x7FU} << shift;
        }
        if (number >= entries.size() || entries[number] == ForeignBuild::leave_alone) {
            return damaged_build("it uses block {}, which its palette lacks", number);
        }
        cell = entries[number];
    }
    return {};
}

Result<> read_own_fields(Nbt blocks, BuildDraft& draft) {
    for (const Nbt block : blocks) {
        const std::optional<Claimed> cell = claimed_in(block["Pos"]);
        const std::optional<uint32_t> index = cell ? draft.index_of(*cell) : std::nullopt;
        if (!index || block["Fields"].type() != NbtType::list || block["Fields"].size() > limits::foreign_stacks) {
            return damaged_build("a block's data is outside the build, or has no list of up to {} fields",
                                 limits::foreign_stacks);
        }
        ForeignBlockData data;
        for (const Nbt field : block["Fields"]) {
            data.fields.emplace(text_of(field["Name"].int8s()), text_of(field["Value"].int8s()));
        }
        if (const auto text = data.fields.find("text"); text != data.fields.end() && !check_sign_text(text->second)) {
            return damaged_build("a sign has a text that no player could have written");
        }
        FARVOX_TRY(draft.set_data(*index, std::move(data)));
    }
    return {};
}

// Missing unless it is the last member, and nothing before it has changed.
Nbt trusted_own_tag(Nbt schematic, ByteView document) {
    Nbt last;
    for (const Nbt member : schematic) {
        last = member;
    }
    const bool is_ours = last.name() == own_tag && last["Version"].integer() == own_tag_version &&
                         last["Check"].integer() == static_cast<int64_t>(hash_bytes(document.first(last.offset())));
    return is_ours ? last : Nbt();
}

Bytes varints_of(std::span<const uint16_t> cells, uint32_t left_alone) {
    Bytes varints;
    varints.reserve(cells.size());
    for (const uint16_t cell : cells) {
        uint32_t number = cell == ForeignBuild::leave_alone ? left_alone : cell;
        for (; number >= 0x80; number >>= 7U) {
            varints.push_back(static_cast<uint8_t>(number | 0x80U));
        }
        varints.push_back(static_cast<uint8_t>(number));
    }
    return varints;
}

// The format cannot leave a cell alone, so such a cell becomes air.
void write_sponge_blocks(const ForeignBuild& build, NbtWriter& out) {
    const bool is_own = build.game == SourceGame::farvox;
    std::vector<std::string_view> palette(build.palette.begin(), build.palette.end());
    const std::string_view air = is_own ? "farvox:air" : "minecraft:air";
    const auto air_entry = static_cast<size_t>(std::ranges::find(palette, air) - palette.begin());
    if (air_entry == palette.size() && std::ranges::count(build.cells, ForeignBuild::leave_alone) > 0) {
        palette.push_back(air);
    }
    out.int32("PaletteMax", static_cast<int32_t>(palette.size())).compound("Palette");
    for (size_t entry = 0; entry < palette.size(); ++entry) {
        out.int32(palette[entry].substr(is_own ? own_prefix.size() : 0), static_cast<int32_t>(entry));
    }
    out.close().int8s("BlockData", varints_of(build.cells, static_cast<uint32_t>(air_entry)));

    out.list("BlockEntities");
    for (const auto& [index, data] : build.data) {
        const BlockPos cell = build.cell_at(index);
        out.compound().int32s("Pos", {cell.x, cell.y, cell.z});
        if (is_own) {
            out.list("Fields");
            for (const auto& [name, value] : data.fields) {
                out.compound().int8s("Name", bytes_of(name)).int8s("Value", bytes_of(value)).close();
            }
            out.close();
        } else {
            write_block_entity(build.palette.at(build.cells[index]), data, out);
        }
        out.close();
    }
    out.close();
}

} // namespace

Result<ForeignBuild> read_sponge(Nbt schematic, ByteView document, int64_t max_cells) {
    const int64_t version = schematic["Version"].integer_or(1);
    if (version < 1 || version > newest_sponge_version) {
        return fail(ErrorCode::bad_input, "it is a Sponge schematic of version {}, and only 1 to {} are known", version,
                    newest_sponge_version);
    }
    const Claimed size = FARVOX_TRY(schematic_size(schematic));
    const size_t volume = FARVOX_TRY(check_build_size(size, max_cells));
    const Nbt own = trusted_own_tag(schematic, document);
    const Nbt blocks = own.or_else(schematic["Blocks"]).or_else(schematic);
    const ByteView varints = blocks["BlockData"].or_else(blocks["Data"]).int8s();
    if (varints.size() < volume) {
        return damaged_build("it claims {} cells, and has blocks for at most {}", volume, varints.size());
    }

    BuildDraft draft(own ? SourceGame::farvox : SourceGame::minecraft,
                     fmt::format("Sponge schematic {}{}", version, own ? ", from Farvox" : ""), size);
    const std::vector<uint16_t> entries = FARVOX_TRY(read_sponge_palette(blocks["Palette"], bool(own), draft));
    FARVOX_TRY(read_varint_cells(varints, entries, draft.cells()));
    if (own) {
        FARVOX_TRY(read_own_fields(own["BlockEntities"], draft));
        return draft.finish();
    }
    draft.set_data_version(schematic["DataVersion"]);
    for (const Nbt entity : blocks["BlockEntities"].or_else(blocks["TileEntities"])) {
        const bool is_nested = version >= 3 && entity["Data"].type() == NbtType::compound;
        FARVOX_TRY(draft.add_block_entity(claimed_in(entity["Pos"]), is_nested ? entity["Data"] : entity));
    }
    draft.leave_out_entities(schematic["Entities"]);
    return draft.finish();
}

Result<Bytes> write_schem(const ForeignBuild& minecraft, const ForeignBuild* own) {
    const BoxSize size = minecraft.size;
    FARVOX_TRY(check_build_size({size.x, size.y, size.z}, limits::build_cells));
    NbtWriter out("Schematic");
    out.int32("Version", written_sponge_version).int32("DataVersion", written_data_version);
    out.compound("Metadata").int32("WEOffsetX", 0).int32("WEOffsetY", 0).int32("WEOffsetZ", 0).close();
    out.int16("Width", static_cast<int16_t>(size.x)).int16("Height", static_cast<int16_t>(size.y));
    out.int16("Length", static_cast<int16_t>(size.z)).int32s("Offset", {0, 0, 0});
    write_sponge_blocks(minecraft, out);
    if (own != nullptr) {
        FARVOX_ASSERT(own->game == SourceGame::farvox && own->size == size);
        const auto check = static_cast<int64_t>(hash_bytes(out.compound(own_tag).written()));
        out.int32("Version", own_tag_version).int64("Check", check);
        write_sponge_blocks(*own, out);
    }
    const Bytes document = out.finish();
    if (document.size() > limits::build_unpacked_bytes) {
        return fail(ErrorCode::bad_input, "it is too large: unpacked, it would be past the limit of {} bytes",
                    limits::build_unpacked_bytes);
    }
    return deflate_bytes(document, DeflateWrapper::gzip);
}

} // namespace farvox
