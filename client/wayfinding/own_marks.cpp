#include "client/wayfinding/own_marks.hpp"

#include "client/wayfinding/limits.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"

#include <algorithm>
#include <charconv>

namespace farvox::client {
namespace {

constexpr size_t longest_name_bytes = 4 * limits::mark_name_characters;

// "X Y Z COLOUR ICON WHERE NAME", such as "120 ~ -48 #ffbe48 flag horizon Old mine".
std::string line_of(const OwnMark& mark) {
    return fmt::format("{} {} {} #{:02x}{:02x}{:02x} {} {} {}", mark.x, mark.y ? std::to_string(*mark.y) : "~", mark.z,
                       mark.colour.r, mark.colour.g, mark.colour.b,
                       marker_icon_names.at(static_cast<size_t>(mark.icon)), mark.on_horizon ? "horizon" : "map",
                       mark.name);
}

std::optional<int32_t> number_in(std::string_view word, int base = 10) {
    int32_t number = 0;
    const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), number, base);
    return fault == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

std::optional<OwnMark> mark_in(std::string_view line) {
    constexpr size_t colour_letters = 7;
    const auto take_word = [&] {
        const std::string_view word = line.substr(0, line.find(' '));
        line.remove_prefix(std::min(word.size() + 1, line.size()));
        return word;
    };
    const std::optional<int32_t> x = number_in(take_word());
    const std::string_view height = take_word();
    const std::optional<int32_t> y = number_in(height);
    const std::optional<int32_t> z = number_in(take_word());
    const std::string_view hex = take_word();
    const std::optional<int> rgb =
        number_in(hex.size() == colour_letters && hex.starts_with('#') ? hex.substr(1) : "", 16);
    const auto* icon = std::ranges::find(marker_icon_names, take_word());
    const std::string_view where = take_word();
    if (!x || !z || (!y && height != "~") || !in_world(BlockPos{*x, y.value_or(0), *z}) || !rgb ||
        icon == marker_icon_names.end() || (where != "horizon" && where != "map") || line.size() > longest_name_bytes ||
        !is_plain_text(line)) {
        return std::nullopt;
    }
    return OwnMark{
        .x = *x,
        .z = *z,
        .y = y,
        .name = std::string(line),
        .colour = {static_cast<uint8_t>(*rgb >> 16), static_cast<uint8_t>(*rgb >> 8), static_cast<uint8_t>(*rgb)},
        .icon = static_cast<MarkerIcon>(icon - marker_icon_names.begin()),
        .on_horizon = where == "horizon"};
}

bool is_at(const OwnMark& mark, const OwnMark& place) {
    return mark.x == place.x && mark.z == place.z;
}

} // namespace

Result<std::string> OwnMarks::read() const {
    return file_exists(file_) ? read_file(file_, limits::marks_file_bytes) : Result<std::string>(std::string());
}

Result<> OwnMarks::load() {
    const std::string text = FARVOX_TRY(read());
    return take_in(text);
}

Result<> OwnMarks::take_in(std::string_view text) {
    Result<> outcome;
    marks_.clear();
    for (size_t number = 0; const std::string_view line : split(text, '\n')) {
        ++number;
        if (std::optional<OwnMark> mark = mark_in(trim(line)); mark && marks_.size() < limits::own_marks) {
            marks_.push_back(*std::move(mark));
        } else if (outcome && !trim(line).empty()) {
            outcome = fail(ErrorCode::damaged, "line {} of {} is not shown: {}", number, file_.string(),
                           mark ? "there are too many marks" : "it is no mark");
        }
    }
    return outcome;
}

Result<> OwnMarks::put(const OwnMark& mark) {
    const std::string line = line_of(mark);
    if (!mark_in(line)) {
        return fail(ErrorCode::bad_input, "a mark lies in the world, and its name is a short line of plain text");
    }
    const bool is_new = std::ranges::none_of(marks_, [&](const OwnMark& other) { return is_at(other, mark); });
    if (is_new && marks_.size() >= limits::own_marks) {
        return fail("a map holds at most {} marks of yours; remove one first", limits::own_marks);
    }
    return replace(mark, line + '\n');
}

Result<> OwnMarks::replace(const OwnMark& place, const std::string& new_line) {
    const std::string before = FARVOX_TRY(read());
    std::string text;
    for (const std::string_view line : split(before, '\n')) {
        if (const std::optional<OwnMark> mark = mark_in(trim(line)); !line.empty() && !(mark && is_at(*mark, place))) {
            text.append(line) += '\n';
        }
    }
    text += new_line;
    FARVOX_TRY(write_file(file_, text));
    static_cast<void>(take_in(text)); // load() has told of the lines that are no marks
    return {};
}

} // namespace farvox::client
