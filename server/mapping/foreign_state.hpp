// A block state of another game, with the numbers of Luanti and of old Minecraft read as named properties.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farvox::server {

struct NamedValue {
    std::string key;
    std::string value;

    auto operator<=>(const NamedValue&) const = default;
};

using NamedValues = std::vector<NamedValue>;

// As a condition's value, this is any value at all.
constexpr std::string_view any_value = "*";

// Reads "facing=north,half=top". A key alone gets any_value.
NamedValues parse_properties(std::string_view text);

// Null if there is none of that key.
const NamedValue* find_property(const NamedValues& properties, std::string_view key);

void set_property(NamedValues& properties, const NamedValue& property);

struct ForeignState {
    std::string name; // "minecraft:oak_stairs", "legacy:35"
    NamedValues properties;
    int32_t data_version = 0;

    // Takes any text. The data of "legacy:35:4" becomes the property `data`.
    static ForeignState parse(std::string_view text, int32_t data_version = 0);

    // Adds what `data` and `param2` can mean, such as `low2` and `back`: which of those counts is for a rule to say.
    // With no properties at all, it is a node whose param2 is 0.
    void spell_out_numbers();

    bool meets(const NamedValues& conditions) const;

    // With its properties in the order of their names.
    std::string text() const;
};

} // namespace farvox::server
