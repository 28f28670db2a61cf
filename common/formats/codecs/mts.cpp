// Luanti's .mts: a big-endian head with the names, and then in one zlib stream every cell's name, every cell's chance
// and every cell's param2. X varies fastest, then Y, then Z, and Z runs north, against ours.

#include "common/formats/build_files.hpp"
#include "common/formats/codecs/build_draft.hpp"
#include "common/formats/codecs/readers.hpp"
#include "common/formats/deflate.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace farvox {
namespace {

constexpr uint16_t newest_mts_version = 4;
constexpr size_t mts_cell_bytes = 4;
constexpr uint8_t mts_always = 0x7F; // since version 4, whose top bit says to replace what is there
constexpr std::string_view param2_opening = "[param2=";

struct MtsHead {
    uint16_t version = 0;
    Claimed size{};
    size_t volume = 0;
    ByteView slice_chances; // empty before version 3
    std::vector<std::string_view> names;

    // Whatever Luanti might place is placed. In version 1 a chance of 0 meant always.
    bool is_never(uint8_t chance) const {
        return version >= 4 ? (chance & mts_always) == 0 : version > 1 && chance >> 1U == 0;
    }
};

Result<MtsHead> read_mts_head(ByteReader& in, int64_t max_cells) {
    in.take(mts_magic.size());
    MtsHead head{.version = read_big<uint16_t>(in),
                 .size = {read_big<uint16_t>(in), read_big<uint16_t>(in), read_big<uint16_t>(in)}};
    if (!in.overran()) {
        if (head.version < 1 || head.version > newest_mts_version) {
            return fail(ErrorCode::bad_input, "it is a Luanti schematic of version {}, and only 1 to {} are known",
                        head.version, newest_mts_version);
        }
        head.volume = FARVOX_TRY(check_build_size(head.size, max_cells));
    }
    head.slice_chances = in.take(head.version >= 3 ? static_cast<size_t>(head.size[1]) : 0);
    for (size_t names = read_big<uint16_t>(in); names > 0 && !in.overran(); --names) {
        head.names.push_back(text_of(in.take(read_big<uint16_t>(in))));
    }
    if (in.overran()) {
        return fail(ErrorCode::damaged, "it is cut short: it ends before its blocks begin");
    }
    return head;
}

// Gives each pair of a name and a param2 its entry.
class MtsPalette {
public:
    MtsPalette(const MtsHead& head, BuildDraft& draft) : names_(head.names), draft_(draft) {}

    Result<> put(uint16_t name, uint8_t param2, uint16_t& cell) {
        const uint32_t key = uint32_t{name} << 8U | param2;
        auto found = entries_.find(key);
        if (found == entries_.end()) {
            if (name >= names_.size()) {
                return damaged_build("it uses block {}, which its list of names lacks", name);
            }
            const uint16_t entry = FARVOX_TRY(entry_for(names_[name], param2));
            found = entries_.emplace(key, entry).first;
        }
        cell = found->second;
        return {};
    }

private:
    Result<uint16_t> entry_for(std::string_view name, uint8_t param2) {
        if (name == "ignore") {
            return ForeignBuild::leave_alone;
        }
        const bool is_bare = param2 == 0 || name == "air" || name.empty();
        return draft_.entry_for(is_bare ? std::string(name) : fmt::format("{}{}{}]", name, param2_opening, param2));
    }

    std::span<const std::string_view> names_;
    BuildDraft& draft_;
    std::unordered_map<uint32_t, uint16_t> entries_;
};

Result<> read_mts_cells(const MtsHead& head, ByteView body, BuildDraft& draft) {
    const ByteView chances = body.subspan(2 * head.volume);
    const ByteView param2s = body.subspan(3 * head.volume);
    const auto [width, height, length] = head.size;
    MtsPalette palette(head, draft);
    int64_t placed_y = 0; // Luanti closes the gap of a slice that it skips.
    for (int64_t y = 0; y < height; ++y) {
        if (!head.slice_chances.empty() && head.is_never(head.slice_chances[static_cast<size_t>(y)])) {
            continue;
        }
        for (int64_t z = 0; z < length; ++z) {
            auto index = static_cast<size_t>((z * height + y) * width);
            const uint32_t start = *draft.index_of({0, placed_y, length - 1 - z});
            for (uint16_t& cell : draft.cells().subspan(start, static_cast<size_t>(width))) {
                if (!head.is_never(chances[index])) {
                    FARVOX_TRY(palette.put(load_big<uint16_t>(&body[2 * index]), param2s[index], cell));
                }
                ++index;
            }
        }
        ++placed_y;
    }
    return {};
}

struct MtsNode {
    uint16_t name = 0;
    uint8_t chance = 0;
    uint8_t param2 = 0;
};

// One for each entry of the palette.
std::vector<MtsNode> split_param2(const std::vector<std::string>& palette, std::vector<std::string_view>& names) {
    std::vector<MtsNode> nodes;
    for (const std::string_view state : palette) {
        const std::string_view name = state.substr(0, state.find('['));
        MtsNode node{static_cast<uint16_t>(std::ranges::find(names, name) - names.begin()), mts_always};
        if (node.name == names.size()) {
            names.push_back(name);
        }
        if (const std::string_view rest = state.substr(name.size()); rest.starts_with(param2_opening)) {
            std::from_chars(rest.data() + param2_opening.size(), rest.data() + rest.size(), node.param2);
        }
        nodes.push_back(node);
    }
    return nodes;
}

Bytes mts_body(const ForeignBuild& build, const std::vector<MtsNode>& nodes) {
    const size_t volume = build.cells.size();
    Bytes body(volume * mts_cell_bytes);
    size_t index = 0;
    for (int32_t z = build.size.z - 1; z >= 0; --z) {
        for (int32_t y = 0; y < build.size.y; ++y) {
            for (int32_t x = 0; x < build.size.x; ++x, ++index) {
                const uint16_t cell = build.cells[build.index_of({x, y, z})];
                const MtsNode node = cell == ForeignBuild::leave_alone ? MtsNode{} : nodes[cell];
                body[2 * index] = static_cast<uint8_t>(node.name >> 8U);
                body[2 * index + 1] = static_cast<uint8_t>(node.name);
                body[2 * volume + index] = node.chance;
                body[3 * volume + index] = node.param2;
            }
        }
    }
    return body;
}

} // namespace

Result<ForeignBuild> read_mts(ByteView file, int64_t max_cells) {
    ByteReader in(file);
    const MtsHead head = FARVOX_TRY(read_mts_head(in, max_cells));
    const size_t body_bytes = head.volume * mts_cell_bytes;
    if (body_bytes > limits::build_unpacked_bytes) {
        return fail(ErrorCode::bad_input, "it unpacks to more than the limit of {} bytes",
                    limits::build_unpacked_bytes);
    }
    Inflater inflater;
    const Result<Inflated> body = inflater.inflate(in.rest(), body_bytes);
    if (!body && body.error().code != ErrorCode::bad_input) {
        return body.error();
    }
    if (!body || body->bytes.size() != body_bytes) {
        return damaged_build("it claims {} cells, and has blocks for {}", head.volume, body ? "fewer" : "more");
    }
    BuildDraft draft(SourceGame::luanti, fmt::format("Luanti schematic {}", head.version), head.size);
    FARVOX_TRY(read_mts_cells(head, body->bytes, draft));
    return draft.finish();
}

Result<Bytes> write_mts(const ForeignBuild& luanti) {
    const BoxSize size = luanti.size;
    const auto max_cells = static_cast<int64_t>(limits::build_unpacked_bytes / mts_cell_bytes);
    FARVOX_TRY(check_build_size({size.x, size.y, size.z}, max_cells));
    if (constexpr int32_t most = std::numeric_limits<int16_t>::max(); std::max({size.x, size.y, size.z}) > most) {
        return fail(ErrorCode::bad_input, "it is too large: Luanti takes up to {} blocks along a side", most);
    }
    std::vector<std::string_view> names{"air"};
    const std::vector<MtsNode> nodes = split_param2(luanti.palette, names);

    Bytes file(mts_magic.begin(), mts_magic.end());
    append_big(file, newest_mts_version);
    for (const int32_t side : {size.x, size.y, size.z}) {
        append_big(file, static_cast<uint16_t>(side));
    }
    file.insert(file.end(), static_cast<size_t>(size.y), mts_always);
    append_big(file, static_cast<uint16_t>(names.size()));
    for (const std::string_view name : names) {
        append_big(file, static_cast<uint16_t>(name.size()));
        file.insert(file.end(), name.begin(), name.end());
    }
    const Bytes packed = deflate_bytes(mts_body(luanti, nodes), DeflateWrapper::zlib);
    file.insert(file.end(), packed.begin(), packed.end());
    return file;
}

} // namespace farvox
