#include "server/importing/luanti/map_block.hpp"

#include "common/formats/big_endian.hpp"
#include "server/importing/limits.hpp"
#include "server/importing/luanti/node_metadata.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>

namespace farvox::server::importing {
namespace {

constexpr uint8_t oldest_block_version = 25;
constexpr uint8_t lighting_flags_version = 27;
constexpr uint8_t zstd_block_version = 29;
constexpr unsigned not_generated_flag = 0x08;

// Two bytes of id for each node, then one of light, then param2.
constexpr size_t node_bytes = 4 * size_t{section_volume};
constexpr size_t param2_offset = 3 * size_t{section_volume};
constexpr size_t param2_values = 256;

// Luanti's rows go by z and then y, and its Z runs the other way. Gives where one starts in a section.
constexpr int start_of_row(int row) {
    return section_index(0, row % section_size, section_size - 1 - row / section_size);
}

bool has_usual_widths(ByteReader& in) {
    return in.read<uint16_t>() == 0x0202;
}

bool is_all_zero(ByteView bytes) {
    static constexpr std::array<uint8_t, section_volume> zeros{};
    return std::memcmp(bytes.data(), zeros.data(), bytes.size()) == 0;
}

// Gives their number.
size_t skip_objects(ByteReader& in) {
    constexpr size_t type_and_position_bytes = 13;
    in.take(1);
    const size_t count = read_big<uint16_t>(in);
    for (size_t object = 0; object < count && !in.overran(); ++object) {
        in.take(type_and_position_bytes);
        in.take(read_big<uint16_t>(in));
    }
    return count;
}

Error malformed_block() {
    return fail(ErrorCode::damaged, "it is cut short or malformed");
}

} // namespace

void MapBlockDecoder::FreeContext::operator()(ZSTD_DCtx_s* context) const {
    ZSTD_freeDCtx(context);
}

// Only the pages of the buffer that a block has filled take memory.
MapBlockDecoder::MapBlockDecoder()
    : context_(ZSTD_createDCtx()), plain_(std::make_unique_for_overwrite<uint8_t[]>(limits::map_block_bytes)) {
    FARVOX_ASSERT(context_);
}

Result<> MapBlockDecoder::decode(ByteView blob, int32_t y, NameTable& names, SourceColumn& column) {
    constexpr size_t largest_plain_block = 128;
    if (blob.empty() || blob.size() > largest_plain_block) {
        return unpack(blob, y, names, column);
    }
    PlainBlock& known = plain_blocks_[hash_bytes(blob) % plain_blocks_.size()];
    if (std::ranges::equal(known.blob, blob)) {
        column.add_section(y).palette.push_back(known.name);
        return {};
    }
    const auto extras = [&] { return column.data.size() + column.left_out[lost_entities]; };
    const size_t extras_before = extras();
    FARVOX_TRY(unpack(blob, y, names, column));
    if (const SourceSection& section = *column.sections().back(); section.is_uniform() && extras() == extras_before) {
        known = {{blob.begin(), blob.end()}, section.palette[0]};
    }
    return {};
}

Result<> MapBlockDecoder::unpack(ByteView blob, int32_t y, NameTable& names, SourceColumn& column) {
    ByteReader in(blob);
    const auto version = in.read<uint8_t>();
    if (version < oldest_block_version || version > zstd_block_version) {
        return fail(ErrorCode::bad_input, "its version is {}, and only {} to {} can be read", version,
                    oldest_block_version, zstd_block_version);
    }
    Parts parts;
    FARVOX_TRY(version == zstd_block_version ? split_zstd_block(in.rest(), names, parts)
                                             : split_zlib_block(in, version, names, parts));

    if (Result<> read = read_nodes(parts, names, column.add_section(y)); !read) {
        column.drop_last_section();
        return read;
    }
    for (SourceData& held : parts.data) {
        held.pos.y += y * section_size;
        column.data.push_back(std::move(held));
    }
    if (parts.objects > 0) {
        column.left_out[lost_entities] += parts.objects;
    }
    if (parts.marked_stacks > 0) {
        column.left_out["enchantments, names and other data of items"] += parts.marked_stacks;
    }
    return {};
}

Result<> MapBlockDecoder::split_zstd_block(ByteView frame, NameTable& names, Parts& parts) {
    constexpr size_t lighting_and_time_bytes = 6;
    const size_t size =
        ZSTD_decompressDCtx(context_.get(), plain_.get(), limits::map_block_bytes, frame.data(), frame.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) {
        return fail(ErrorCode::bad_input, "it unpacks to more than the limit of {} bytes", limits::map_block_bytes);
    }
    if (ZSTD_isError(size) != 0) {
        return fail(ErrorCode::damaged, "its compressed data has a fault ({})", ZSTD_getErrorName(size));
    }

    ByteReader in({plain_.get(), size});
    parts.is_generated = (in.read<uint8_t>() & not_generated_flag) == 0;
    in.take(lighting_and_time_bytes);
    read_names(in, names);
    if (!has_usual_widths(in)) {
        return malformed_block();
    }
    parts.nodes = in.take(node_bytes);
    if (in.overran()) {
        return malformed_block();
    }
    parts.data = FARVOX_TRY(read_node_metadata(in, parts.marked_stacks));
    parts.objects = skip_objects(in);
    return {};
}

// Neither stream says how long it is.
Result<> MapBlockDecoder::split_zlib_block(ByteReader& in, uint8_t version, NameTable& names, Parts& parts) {
    constexpr size_t time_bytes = 4;
    parts.is_generated = (in.read<uint8_t>() & not_generated_flag) == 0;
    in.take(version >= lighting_flags_version ? 2 : 0);
    if (!has_usual_widths(in)) {
        return malformed_block();
    }
    const Inflated nodes = FARVOX_TRY(node_inflater_.inflate(in.rest(), node_bytes));
    in.take(nodes.packed_bytes);
    const Inflated metadata = FARVOX_TRY(metadata_inflater_.inflate(in.rest(), limits::map_block_bytes));
    in.take(metadata.packed_bytes);

    ByteReader listed(metadata.bytes);
    parts.nodes = nodes.bytes;
    parts.data = FARVOX_TRY(read_node_metadata(listed, parts.marked_stacks));
    parts.objects = skip_objects(in);
    in.take(time_bytes);
    read_names(in, names);
    return in.overran() || nodes.bytes.size() != node_bytes ? malformed_block() : Result<>();
}

void MapBlockDecoder::read_names(ByteReader& in, NameTable& names) {
    in.take(1);
    listed_.resize(std::min<size_t>(read_big<uint16_t>(in), section_volume));
    for (auto& [id, name] : listed_) {
        id = read_big<uint16_t>(in);
        const std::string_view text = text_of(in.take(read_big<uint16_t>(in)));
        name = text == "ignore" || in.overran() ? no_name : names.intern(text);
    }
    std::ranges::sort(listed_);
}

// A block that is not generated holds what its neighbours have reached into it, such as the crown of a tree. The air
// that their caves have left there would make holes in the sea.
Result<> MapBlockDecoder::read_nodes(const Parts& parts, NameTable& names, SourceSection& section) {
    const bool is_partial = !parts.is_generated && std::ranges::count(listed_, no_name, &Listed::second) > 0;
    for (const auto& [id, name] : listed_) {
        section.palette.push_back(is_partial && names[name].text == "air" ? no_name : name);
    }
    const ByteView param2 = parts.nodes.subspan(param2_offset);
    const bool has_param2 = !is_all_zero(param2);
    if (section.is_uniform() && !has_param2) {
        return {};
    }

    for (int row = 0; row < section_area; ++row) {
        std::array<uint16_t, section_size> ids; // NOLINT(*-member-init): filled next
        std::memcpy(ids.data(), &parts.nodes[sizeof(ids) * row], sizeof(ids));
        std::ranges::transform(ids, &section.cells[start_of_row(row)], swap_bytes<uint16_t>);
    }
    if (!renumber(section)) {
        return fail(ErrorCode::damaged, "it has a node that it gives no name");
    }
    if (has_param2) {
        add_param2(param2, names, section);
    }
    return {};
}

// Turns ids into places in the palette. Luanti's own are those already; other programs use any.
bool MapBlockDecoder::renumber(SourceSection& section) {
    const bool has_twins = std::ranges::adjacent_find(listed_, {}, &Listed::first) != listed_.end();
    if (!has_twins && !listed_.empty() && listed_.back().first == listed_.size() - 1) {
        return highest_place(section) < listed_.size();
    }
    for (uint16_t& cell : section.cells) {
        const auto found = std::ranges::lower_bound(listed_, std::pair(cell, no_name));
        if (found == listed_.end() || found->first != cell) {
            return false;
        }
        cell = static_cast<uint16_t>(found - listed_.begin());
    }
    return true;
}

void MapBlockDecoder::add_param2(ByteView param2, NameTable& names, SourceSection& section) {
    variants_.assign(section.palette.size() * param2_values, 0);
    for (int row = 0; row < section_area; ++row) {
        const ByteView values = param2.subspan(static_cast<size_t>(row) * section_size, section_size);
        if (is_all_zero(values)) {
            continue;
        }
        for (int x = 0; x < section_size; ++x) {
            uint16_t& cell = section.cells[start_of_row(row) + x];
            if (values[x] == 0 || section.palette[cell] == no_name) {
                continue;
            }
            uint16_t& variant = variants_[cell * param2_values + values[x]];
            if (variant == 0) {
                const NameId name = section.palette[cell];
                variant = static_cast<uint16_t>(section.palette.size());
                section.palette.push_back(names[name].text == "air" ? name : names.with_param2(name, values[x]));
            }
            cell = variant;
        }
    }
}

} // namespace farvox::server::importing
