// The bytes are "FVBP", the version as a u32, and one zstd frame. docs/players/building-tools.md has the layout of its
// contents.

#include "common/building/blueprint.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/base/text.hpp"
#include "common/building/limits.hpp"

namespace farvox {
namespace {

constexpr std::string_view blueprint_magic = "FVBP";
constexpr uint32_t blueprint_version = 1;
constexpr uint8_t at_rest_mark = 1;

void append_text(Bytes& out, std::string_view text) {
    append(out, static_cast<uint32_t>(text.size()));
    out.insert(out.end(), text.begin(), text.end());
}

std::string read_text(ByteReader& in) {
    return std::string(text_of(in.take(in.read<uint32_t>())));
}

Result<size_t> checked_volume(BoxSize size) {
    const double volume = static_cast<double>(size.x) * size.y * size.z;
    if (std::min({size.x, size.y, size.z}) < 1 || volume > limits::fill_blocks) {
        return fail("the blueprint is {} by {} by {} blocks, and may have from 1 to {}", size.x, size.y, size.z,
                    limits::fill_blocks);
    }
    return static_cast<size_t>(volume);
}

Result<size_t> checked_count(size_t count, size_t limit, std::string_view what) {
    if (count > limit) {
        return fail("the blueprint has {} {}, and the limit is {}", count, what, limit);
    }
    return count;
}

Result<> check_fields(const Blueprint::Fields& fields) {
    FARVOX_TRY(checked_count(fields.size(), limits::blueprint_fields, "fields in one block"));
    const auto text = fields.find("text");
    if (const Result<> written = text == fields.end() ? Result<>() : check_sign_text(text->second); !written) {
        return fail("a sign in the blueprint is not valid: {}", written.error().message);
    }
    return {};
}

Result<> check_blueprint(const Blueprint& blueprint) {
    const size_t volume = FARVOX_TRY(checked_volume(blueprint.size));
    FARVOX_TRY(checked_count(blueprint.palette.size(), limits::block_states, "block states"));
    FARVOX_TRY(checked_count(blueprint.data.size(), limits::blueprint_data_blocks, "signs and containers"));
    for (const std::string& state : blueprint.palette) {
        if (state.empty() || state.size() > limits::blueprint_state_bytes || !is_plain_text(state)) {
            return fail("the name of a block in the blueprint is empty, too long or not plain text");
        }
    }
    if (blueprint.cells.size() != volume || std::ranges::max(blueprint.cells) >= blueprint.palette.size() ||
        (!blueprint.data.empty() && blueprint.data.rbegin()->first >= volume)) {
        return fail("the blueprint's cells do not match its size or its list of blocks");
    }
    for (const auto& [cell, fields] : blueprint.data) {
        FARVOX_TRY(check_fields(fields));
    }
    return {};
}

Result<> read_data(ByteReader& in, Blueprint& blueprint) {
    const size_t blocks =
        FARVOX_TRY(checked_count(in.read<uint32_t>(), limits::blueprint_data_blocks, "signs and containers"));
    size_t fields_left = limits::blueprint_all_fields;
    for (size_t block = 0; block < blocks && !in.overran(); ++block) {
        Blueprint::Fields& fields = blueprint.data[in.read<uint32_t>()];
        const auto count = in.read<uint32_t>();
        if (count > fields_left) {
            return fail("the blueprint's blocks have more than {} fields together", limits::blueprint_all_fields);
        }
        fields_left -= count;
        for (size_t field = 0; field < count; ++field) {
            std::string name = read_text(in);
            fields[std::move(name)] = read_text(in);
        }
    }
    return {};
}

Result<Blueprint> read_contents(ByteView contents) {
    ByteReader in(contents);
    Blueprint blueprint{.size = {in.read<int32_t>(), in.read<int32_t>(), in.read<int32_t>()}};
    const size_t volume = FARVOX_TRY(checked_volume(blueprint.size));
    const size_t states = FARVOX_TRY(checked_count(in.read<uint32_t>(), limits::block_states, "block states"));
    for (size_t state = 0; state < states && !in.overran(); ++state) {
        blueprint.palette.push_back(read_text(in));
    }
    const ByteView cells = in.take(volume * sizeof(uint16_t));
    FARVOX_TRY(read_data(in, blueprint));
    if (in.rest().size() == 1 && in.rest().front() == at_rest_mark) {
        blueprint.at_rest = in.read<uint8_t>() == at_rest_mark;
    }
    if (in.overran() || !in.rest().empty()) {
        return fail(ErrorCode::damaged, "the blueprint is damaged (its parts do not add up to its length)");
    }
    blueprint.cells.resize(volume);
    std::memcpy(blueprint.cells.data(), cells.data(), cells.size());
    FARVOX_TRY(check_blueprint(blueprint));
    return blueprint;
}

} // namespace

BlockPos Blueprint::cell_at(uint32_t index) const {
    const auto number = static_cast<int32_t>(index);
    return {number % size.x, number / size.x / size.z, number / size.x % size.z};
}

std::vector<std::optional<StateId>> resolve_palette(const Blueprint& blueprint, const BlockRegistry& blocks) {
    // BlockRegistry::parse would search for a like name for each that is unknown.
    std::map<std::string_view, StateId> defaults;
    for (size_t id = 0; id < blocks.size(); ++id) {
        if (const BlockState& state = blocks.states()[id]; state.is_default && !state.is_alias) {
            defaults.emplace(state.name, static_cast<StateId>(id));
        }
    }
    std::vector<std::optional<StateId>> states;
    for (const std::string_view text : blueprint.palette) {
        const size_t open = std::min(text.find('['), text.size());
        const auto found = defaults.find(text.substr(0, open));
        if (found == defaults.end()) {
            states.emplace_back();
            continue;
        }
        StateId state = found->second;
        const std::vector<std::string_view> pairs = split(text.substr(open, text.find(']', open) - open), ',');
        for (std::string_view pair : std::span(pairs).first(std::min(pairs.size(), 2 * limits::block_properties))) {
            pair.remove_prefix(pair.starts_with('[') ? 1 : 0);
            if (const size_t equals = pair.find('='); equals != std::string_view::npos) {
                state = blocks.with_property(state, pair.substr(0, equals), pair.substr(equals + 1)).value_or(state);
            }
        }
        states.emplace_back(state);
    }
    return states;
}

Result<Bytes> encode_blueprint(const Blueprint& blueprint) {
    FARVOX_TRY(check_blueprint(blueprint));
    Bytes head;
    for (const int32_t side : {blueprint.size.x, blueprint.size.y, blueprint.size.z}) {
        append(head, side);
    }
    append(head, static_cast<uint32_t>(blueprint.palette.size()));
    for (const std::string& state : blueprint.palette) {
        append_text(head, state);
    }
    const ByteView cells(reinterpret_cast<const uint8_t*>(blueprint.cells.data()),
                         blueprint.cells.size() * sizeof(uint16_t));
    Bytes data;
    size_t all_fields = 0;
    append(data, static_cast<uint32_t>(blueprint.data.size()));
    for (const auto& [cell, fields] : blueprint.data) {
        append(data, cell);
        append(data, static_cast<uint32_t>(fields.size()));
        for (const auto& [name, value] : fields) {
            append_text(data, name);
            append_text(data, value);
        }
        all_fields += fields.size();
    }
    if (blueprint.at_rest) {
        append(data, at_rest_mark);
    }
    FARVOX_TRY(checked_count(all_fields, limits::blueprint_all_fields, "fields"));
    FARVOX_TRY(checked_count(head.size() + cells.size() + data.size(), limits::blueprint_unpacked_bytes,
                             "bytes before compression"));

    Bytes encoded(blueprint_magic.begin(), blueprint_magic.end());
    append(encoded, blueprint_version);
    const Bytes frame = compress({head, cells, data});
    encoded.insert(encoded.end(), frame.begin(), frame.end());
    FARVOX_TRY(checked_count(encoded.size(), limits::blueprint_bytes, "bytes"));
    return encoded;
}

Result<Blueprint> decode_blueprint(ByteView encoded) {
    FARVOX_TRY(checked_count(encoded.size(), limits::blueprint_bytes, "bytes"));
    ByteReader in(encoded);
    if (text_of(in.take(blueprint_magic.size())) != blueprint_magic) {
        return fail(ErrorCode::bad_input, "that is not a Farvox blueprint");
    }
    if (const auto version = in.read<uint32_t>(); version > blueprint_version) {
        return fail(ErrorCode::bad_input, "the blueprint has format {}, and needs a newer Farvox", version);
    }
    Bytes contents;
    if (const Result<> unpacked = decompress(in.rest(), limits::blueprint_unpacked_bytes, contents); !unpacked) {
        return fail(ErrorCode::damaged, "the blueprint cannot be read: {}", unpacked.error().message);
    }
    return read_contents(contents);
}

} // namespace farvox
