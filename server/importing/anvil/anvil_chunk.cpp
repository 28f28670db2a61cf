#include "server/importing/anvil/anvil_chunk.hpp"

#include "common/formats/foreign_build.hpp"
#include "common/formats/minecraft_blocks.hpp"
#include "common/formats/packed_indices.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server::importing {
namespace {

constexpr int32_t padded_words_version = 2529;
constexpr int least_block_bits = 4;
constexpr int biome_cell_shift = 2; // since 1.15 a biome is for 4 by 4 by 4 blocks
constexpr size_t biome_layer = 16;

using BiomeNames = std::array<NameId, section_area>;

// Before 1.18 a chunk's members are one compound down.
Nbt level_of(Nbt root) {
    return root["Level"].or_else(root);
}

// From these stages on, no block is added. An old chunk that the game has upgraded without visiting is in one of them.
bool is_last_stage(Nbt status) {
    constexpr auto stages = std::to_array<std::string_view>(
        {"full", "fullchunk", "postprocessed", "finalized", "mobs_spawned", "spawn", "heightmaps"});
    const std::string_view name = status.text();
    return std::ranges::count(stages, name.substr(name.find(':') + 1)) > 0;
}

// A chunk from before 1.18 goes back to the first stage until its new depths are generated.
bool is_finished(Nbt level) {
    const Nbt status = level["Status"];
    return !status || is_last_stage(status) || is_last_stage(level["below_zero_retrogen"]["target_status"]);
}

template <typename NameOfCell>
BiomeNames spread_biomes(NameOfCell name_of_cell) {
    std::array<NameId, biome_layer> layer{};
    for (size_t cell = 0; cell < layer.size(); ++cell) {
        layer[cell] = name_of_cell(cell);
    }
    BiomeNames biomes{};
    for (int index = 0; index < section_area; ++index) {
        const int x = index % section_size >> biome_cell_shift;
        const int z = index / section_size >> biome_cell_shift;
        biomes[index] = layer[(z << biome_cell_shift) + x];
    }
    return biomes;
}

// One number for each column, or from 1.15 for each cell, of which those at the sea's level are taken.
std::optional<BiomeNames> read_numeric_biomes(Nbt numbers, NameTable& names) {
    constexpr size_t sea_layer = 16;
    const auto name_at = [&, last = std::pair<int64_t, NameId>(-1, no_name)](size_t index) mutable {
        const int64_t number = numbers.integer_at(index).value_or(0) & (numbers.int8s().empty() ? 0xFFFF : 0xFF);
        if (number != last.first) {
            last = {number, names.intern(fmt::format("legacy:{}", number))};
        }
        return last.second;
    };
    if (numbers.size() == section_area) {
        BiomeNames biomes{};
        std::ranges::generate(biomes, [at = name_at, index = size_t{0}]() mutable { return at(index++); });
        return biomes;
    }
    if (numbers.size() < (sea_layer + 1) * biome_layer) {
        return std::nullopt;
    }
    return spread_biomes([at = name_at](size_t cell) mutable { return at(sea_layer * biome_layer + cell); });
}

// Those of a section's top layer.
std::optional<BiomeNames> read_paletted_biomes(Nbt container, NameTable& names) {
    std::vector<NameId> palette;
    for (const Nbt name : container["palette"]) {
        palette.push_back(names.intern(name.text()));
    }
    std::array<uint16_t, 4 * biome_layer> cells{};
    if (palette.empty() ||
        (palette.size() > 1 &&
         !unpack_indices(container["data"].int64s(), index_bits(palette.size(), 1), Packing::within_words, cells))) {
        return std::nullopt;
    }
    return spread_biomes([&](size_t cell) { return palette[cells[3 * biome_layer + cell] % palette.size()]; });
}

// Caves have biomes of their own, so the colours are those of the highest section that has blocks.
std::optional<BiomeNames> read_biomes(Nbt level, Nbt sections, NameTable& names, const SourceColumn& column) {
    if (const Nbt numbers = level["Biomes"]) {
        return read_numeric_biomes(numbers, names);
    }
    std::optional<int64_t> top;
    for (const SourceSection* section : column.sections()) {
        if (!section->is_uniform() || !is_foreign_air(names[section->palette[0]].text)) {
            top = std::max<int64_t>(top.value_or(section->y), section->y);
        }
    }
    for (const Nbt section : sections) {
        if (top && section["Y"].integer() == top) {
            return read_paletted_biomes(section["biomes"], names);
        }
    }
    return std::nullopt;
}

void read_block_entities(Nbt entities, SourceColumn& column) {
    const auto within = [](Nbt coordinate) {
        return static_cast<int32_t>(coordinate.integer_or(0) & (section_size - 1));
    };
    for (const Nbt entity : entities) {
        for (const std::string_view lost : lost_of_block_entity(entity)) {
            ++column.left_out[lost];
        }
        const int64_t y = entity["y"].integer_or(INT64_MAX);
        if (ForeignBlockData data = read_block_entity(entity); !data.empty() && std::in_range<int16_t>(y)) {
            column.data.push_back(
                {{within(entity["x"]), static_cast<int32_t>(y), within(entity["z"])}, std::move(data)});
        }
    }
}

} // namespace

Result<> AnvilChunkDecoder::decode(Nbt root, NameTable& names, SourceColumn& column) {
    const Nbt level = level_of(root);
    const Nbt sections = level["sections"].or_else(level["Sections"]);
    if (!sections && !level["Status"]) {
        return fail(ErrorCode::damaged, "its NBT has no sections of blocks");
    }
    if (!is_finished(level)) {
        column.left_out[lost_unfinished_chunks] = 1;
        return {};
    }

    const auto version = static_cast<int32_t>(root["DataVersion"].integer_or(0));
    column.omissions = Omissions::none;
    for (const Nbt section : sections) {
        FARVOX_TRY(read_section(section, version, names, column));
    }
    column.air_from = 0;
    for (const SourceSection* section : column.sections()) {
        column.air_from = std::min(*column.air_from, section->y * section_size);
    }
    column.biomes = read_biomes(level, sections, names, column);
    column.left_out[lost_entities] = level["Entities"].or_else(level["entities"]).size();
    read_block_entities(level["block_entities"].or_else(level["TileEntities"]), column);
    return {};
}

Result<> AnvilChunkDecoder::read_section(Nbt tag, int32_t version, NameTable& names, SourceColumn& column) {
    const Nbt states = tag["block_states"];
    const Nbt palette = states["palette"].or_else(tag["Palette"]);
    if (!palette && !tag["Blocks"]) {
        return {}; // it holds only light
    }
    const int64_t y = tag["Y"].integer_or(INT64_MAX);
    if (!std::in_range<int8_t>(y) || std::ranges::count(column.sections(), y, &SourceSection::y) > 0) {
        return fail(ErrorCode::damaged, "a section has no height, or that of another");
    }
    SourceSection& section = column.add_section(static_cast<int32_t>(y));
    if (palette) {
        return read_paletted(palette, states["data"].or_else(tag["BlockStates"]), version, names, section);
    }
    column.omissions = Omissions::legacy;
    return read_numeric(tag, names, section);
}

Result<> AnvilChunkDecoder::read_paletted(Nbt palette, Nbt data, int32_t version, NameTable& names,
                                          SourceSection& section) {
    // The game keeps the entries of blocks that are gone, but never twice as many as there are cells.
    if (palette.size() > 2 * size_t{section_volume}) {
        return fail(ErrorCode::damaged, "section {} has a palette of {} entries", section.y, palette.size());
    }
    for (const Nbt entry : palette) {
        if (entry["Name"].text().empty()) {
            return fail(ErrorCode::damaged, "the palette of section {} has an entry without a name", section.y);
        }
        read_block_state(entry, state_);
        section.palette.push_back(names.intern(state_, version));
    }
    if (section.is_uniform()) {
        return {};
    }

    const int bits = index_bits(section.palette.size(), least_block_bits);
    const Packing packing = version >= padded_words_version ? Packing::within_words : Packing::across_words;
    if (data.size() != packed_words(section_volume, bits, packing) ||
        !unpack_indices(data.int64s(), bits, packing, section.cells)) {
        return fail(ErrorCode::damaged, "the blocks of section {} do not fit its palette", section.y);
    }
    if (highest_place(section) >= section.palette.size()) {
        return fail(ErrorCode::damaged, "a block of section {} points outside its palette", section.y);
    }
    return {};
}

// `Add` gives ids four more bits. Of the two values in a byte, the low one comes first.
Result<> AnvilChunkDecoder::read_numeric(Nbt tag, NameTable& names, SourceSection& section) {
    const ByteView ids = tag["Blocks"].int8s();
    const ByteView data = tag["Data"].int8s();
    const ByteView added = tag["Add"].int8s();
    if (ids.size() != section_volume || data.size() != section_volume / 2 ||
        (!added.empty() && added.size() != data.size())) {
        return fail(ErrorCode::damaged, "the arrays of section {} have the wrong lengths", section.y);
    }
    const auto nibble = [](ByteView array, size_t index) { return array[index / 2] >> (index % 2 * 4) & 0xFU; };

    places_.resize(size_t{UINT16_MAX} + 1);
    std::vector<uint16_t> used;
    for (size_t index = 0; index < section_volume; ++index) {
        const unsigned high = added.empty() ? 0 : nibble(added, index);
        const auto block = static_cast<uint16_t>(high << 12U | unsigned{ids[index]} << 4U | nibble(data, index));
        if (places_[block] == 0) [[unlikely]] {
            used.push_back(block);
            places_[block] = static_cast<uint16_t>(used.size());
        }
        section.cells[index] = places_[block] - 1;
    }
    for (const uint16_t block : used) {
        section.palette.push_back(names.legacy_block(block));
        places_[block] = 0;
    }
    return {};
}

std::optional<SourcePos> position_of_chunk(Nbt root) {
    const int64_t x = level_of(root)["xPos"].integer_or(INT64_MAX);
    const int64_t z = level_of(root)["zPos"].integer_or(INT64_MAX);
    if (!std::in_range<int32_t>(x) || !std::in_range<int32_t>(z)) {
        return std::nullopt;
    }
    return SourcePos{static_cast<int32_t>(x), static_cast<int32_t>(z)};
}

} // namespace farvox::server::importing
