#include "server/mapping/foreign_state.hpp"

#include "common/base/text.hpp"
#include "server/mapping/limits.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace farvox::server {
namespace {

constexpr std::string_view legacy_prefix = "legacy:";

// The readers mirror Luanti's Z, so that its +Z is our north and its +X our east.
constexpr std::array<std::string_view, 6> facedir_tops{"up", "north", "south", "east", "west", "down"};
constexpr std::array<std::array<std::string_view, 4>, 6> facedir_backs{{
    {"north", "east", "south", "west"},
    {"down", "east", "up", "west"},
    {"up", "east", "down", "west"},
    {"north", "down", "south", "up"},
    {"north", "up", "south", "down"},
    {"north", "west", "south", "east"},
}};
constexpr std::array<std::string_view, 8> wallmounted_sides{"up",    "down",  "east", "west",
                                                            "north", "south", "up",   "down"};
constexpr std::array<std::string_view, 4> degrotate_backs{"north", "west", "south", "east"};
constexpr unsigned degrotate_quarter = 60;

std::optional<unsigned> number_of(const NamedValue* property) {
    unsigned number = 0;
    if (property == nullptr) {
        return std::nullopt;
    }
    const std::string& text = property->value;
    const bool is_number = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc();
    return is_number ? std::optional(number) : std::nullopt;
}

} // namespace

NamedValues parse_properties(std::string_view text) {
    NamedValues properties;
    for (const std::string_view piece : split(text, ',')) {
        const size_t equals = piece.find('=');
        const std::string_view value = equals == std::string_view::npos ? any_value : trim(piece.substr(equals + 1));
        if (!trim(piece).empty() && properties.size() < limits::foreign_properties) {
            properties.push_back({std::string(trim(piece.substr(0, equals))), std::string(value)});
        }
    }
    return properties;
}

const NamedValue* find_property(const NamedValues& properties, std::string_view key) {
    const auto found = std::ranges::find(properties, key, &NamedValue::key);
    return found == properties.end() ? nullptr : &*found;
}

void set_property(NamedValues& properties, const NamedValue& property) {
    const auto found = std::ranges::find(properties, property.key, &NamedValue::key);
    (found == properties.end() ? properties.emplace_back() : *found) = property;
}

ForeignState ForeignState::parse(std::string_view text, int32_t data_version) {
    const size_t bracket = text.find('[');
    ForeignState state{.name = std::string(text.substr(0, bracket)), .data_version = data_version};
    if (bracket != std::string_view::npos) {
        const std::string_view inside = text.substr(bracket + 1);
        state.properties = parse_properties(inside.substr(0, inside.find(']')));
    }
    if (const size_t colon = state.name.find(':', legacy_prefix.size());
        state.name.starts_with(legacy_prefix) && colon != std::string::npos) {
        set_property(state.properties, {"data", state.name.substr(colon + 1)});
        state.name.resize(colon);
    }
    return state;
}

void ForeignState::spell_out_numbers() {
    const auto add_word = [&](const char* key, std::string_view word) {
        properties.push_back({key, std::string(word)});
    };
    const auto add_number = [&](const char* key, unsigned number) { add_word(key, std::to_string(number)); };
    if (properties.empty()) {
        add_number("param2", 0);
    }
    if (const std::optional<unsigned> data = number_of(find_property(properties, "data"))) {
        add_number("low2", *data & 3);
        add_number("low3", *data & 7);
        add_number("high2", *data >> 2 & 3);
        add_number("bit1", *data & 1);
        add_number("bit2", *data >> 1 & 1);
        add_number("bit4", *data >> 2 & 1);
        add_number("bit8", *data >> 3 & 1);
    }
    if (const std::optional<unsigned> param2 = number_of(find_property(properties, "param2"))) {
        const unsigned facedir = (*param2 & 31) % 24;
        add_word("top", facedir_tops[facedir / 4]);
        add_word("back", facedir_backs[facedir / 4][facedir % 4]);
        add_word("4dir", facedir_backs[0][*param2 & 3]);
        add_word("wall", wallmounted_sides[*param2 & 7]);
        add_word("degrotate", degrotate_backs[(*param2 + degrotate_quarter / 2) / degrotate_quarter % 4]);
        add_number("flow", *param2 & 7);
        add_number("leveled", (*param2 & 127) / 8);
        add_number("facedir_colour", *param2 >> 5);
        add_number("wall_colour", *param2 >> 3);
        add_number("4dir_colour", *param2 >> 2);
    }
}

bool ForeignState::meets(const NamedValues& conditions) const {
    return std::ranges::all_of(conditions, [&](const NamedValue& condition) {
        const NamedValue* own = find_property(properties, condition.key);
        return own != nullptr && (own->value == condition.value || condition.value == any_value);
    });
}

std::string ForeignState::text() const {
    NamedValues sorted = properties;
    std::ranges::sort(sorted);
    std::string text = name;
    for (const NamedValue& property : sorted) {
        text += fmt::format("{}{}={}", &property == sorted.data() ? '[' : ',', property.key, property.value);
    }
    return sorted.empty() ? text : text + ']';
}

} // namespace farvox::server
