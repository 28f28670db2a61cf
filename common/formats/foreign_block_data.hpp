// What a block of another game holds, in terms that belong to no game.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farvox {

struct ForeignStack {
    int32_t slot = 0;
    std::string item; // "minecraft:stone", "default:stone", or before Minecraft 1.8 "legacy:ID:DAMAGE"
    int32_t count = 1;

    // Only before Minecraft 1.13, when one number told red wool from white and a worn pick from a new one.
    std::optional<int32_t> legacy_damage;
    int32_t wear = 0; // in uses, since 1.13
    std::string name; // that a player gave it; plain text

    bool operator==(const ForeignStack&) const = default;
};

struct ForeignBlockData {
    // Plain text of any length. Both are empty for a blank sign.
    std::vector<std::string> front_lines;
    std::vector<std::string> back_lines;

    std::vector<ForeignStack> items;

    // Before Minecraft 1.13 a bed's or a banner's colour was not in its state. 0 is white, as for wool.
    std::optional<uint8_t> dye;

    // Only in a build of SourceGame::farvox, which has nothing else: the block's fields as a Blueprint has them.
    std::map<std::string, std::string, std::less<>> fields;

    bool empty() const { return *this == ForeignBlockData{}; }

    bool operator==(const ForeignBlockData&) const = default;
};

struct FittedSign {
    std::string text;      // passes check_sign_text
    bool is_whole = false; // otherwise words had to be left out
};

// The text for one of our signs, which have one side. Lines stay as they are where they fit. Otherwise the front and
// then the back lose their blank lines, and if that is not enough their words are wrapped anew.
FittedSign fit_sign(const ForeignBlockData& data);

// `text` without Minecraft's colour codes, bytes that are not UTF-8, and characters that is_plain_text refuses.
std::string plain_foreign_text(std::string_view text);

} // namespace farvox
