#include "server/importing/luanti/node_metadata.hpp"

#include "common/base/text.hpp"
#include "common/formats/big_endian.hpp"
#include "common/formats/limits.hpp"

#include <algorithm>
#include <charconv>

namespace farvox::server::importing {
namespace {

constexpr uint8_t private_fields_version = 2;
constexpr int words_before_metadata = 3; // of a stack

std::string_view take_line(ByteReader& in) {
    const std::string_view rest = text_of(in.rest());
    const std::string_view line = rest.substr(0, rest.find('\n'));
    in.take(line.size() + 1);
    return line;
}

std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    return word;
}

void append_utf8(uint32_t character, std::string& text) {
    const int continuations = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    constexpr std::array<uint32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[continuations] | character >> (6 * continuations));
    for (int next = continuations - 1; next >= 0; --next) {
        text += static_cast<char>(0x80U | (character >> (6 * next) & 0x3FU));
    }
}

// VoxeLibre keeps a sign's text as a Lua list of code points: "return {72,105}".
std::string text_of_code_points(std::string_view list) {
    std::string text;
    list = list.substr(0, limits::foreign_component_bytes);
    for (const std::string_view number : split(list.substr(list.find('{') + 1), ',')) {
        const std::string_view digits = trim(number);
        uint32_t character = 0;
        if (std::from_chars(digits.data(), digits.data() + digits.size(), character).ec == std::errc()) {
            append_utf8(character, text);
        }
    }
    return text;
}

std::vector<std::string> lines_of_sign(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(text.substr(0, limits::foreign_text_bytes), '\n')) {
        lines.push_back(plain_foreign_text(line));
    }
    return trim(text).empty() ? std::vector<std::string>() : lines;
}

void read_fields(ByteReader& in, uint8_t version, ForeignBlockData& data) {
    for (auto left = read_big<uint32_t>(in); left > 0 && !in.overran(); --left) {
        const std::string_view key = text_of(in.take(read_big<uint16_t>(in)));
        const std::string_view value = text_of(in.take(read_big<uint32_t>(in)));
        in.take(version >= private_fields_version ? 1 : 0);
        if (key == "utext") {
            data.front_lines = lines_of_sign(text_of_code_points(value));
        } else if (key == "text" && data.front_lines.empty()) {
            data.front_lines = lines_of_sign(value);
        }
    }
}

// "NAME [COUNT [WEAR [METADATA]]]", in which the name may be in quotes.
ForeignStack stack_of(std::string_view text, int32_t slot) {
    ForeignStack stack{.slot = slot, .item = plain_foreign_text(take_word(text))};
    std::erase(stack.item, '"');
    const std::string_view count = take_word(text);
    std::from_chars(count.data(), count.data() + count.size(), stack.count);
    return stack;
}

// Lines of text, with one for each slot of each list. The lists' slots follow each other.
void read_inventory(ByteReader& in, ForeignBlockData& data, size_t& marked_stacks) {
    int32_t slot = 0;
    for (std::string_view line = take_line(in); line != "EndInventory" && !in.overran(); line = take_line(in)) {
        const std::string_view word = take_word(line);
        if (word == "Item" && data.items.size() < limits::foreign_stacks) {
            if (ForeignStack stack = stack_of(line, slot); stack.count > 0 && !stack.item.empty()) {
                data.items.push_back(std::move(stack));
                marked_stacks += std::ranges::count(line, ' ') >= words_before_metadata ? 1 : 0;
            }
        }
        slot += word == "Item" || word == "Empty" ? 1 : 0;
    }
}

} // namespace

Result<std::vector<SourceData>> read_node_metadata(ByteReader& in, size_t& marked_stacks) {
    std::vector<SourceData> found;
    const auto version = in.read<uint8_t>();
    if (version == 0) {
        return found;
    }
    const int count = read_big<uint16_t>(in);
    bool is_sound = version <= private_fields_version && count <= section_volume;
    for (int node = 0; node < count && is_sound; ++node) {
        const int index = read_big<uint16_t>(in);
        ForeignBlockData data;
        read_fields(in, version, data);
        read_inventory(in, data, marked_stacks);
        is_sound = index < section_volume && !in.overran();
        if (!data.empty()) {
            const BlockPos pos{index % section_size, index / section_size % section_size,
                               section_size - 1 - index / section_area};
            found.push_back({pos, std::move(data)});
        }
    }
    if (!is_sound) {
        return fail(ErrorCode::damaged, "the metadata of its nodes is cut short or malformed");
    }
    return found;
}

} // namespace farvox::server::importing
