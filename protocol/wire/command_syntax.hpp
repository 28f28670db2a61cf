// How a command is typed, as a server tells its clients for completion.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace farvox {

// A position is three words, and a text is the rest of the line. Every other kind is one word.
enum class ArgumentKind : uint8_t { word, text, number, position, duration, player, block, item };

struct ArgumentSyntax {
    std::string label; // such as "PLAYER" or "X Y Z"
    ArgumentKind kind = ArgumentKind::word;
    bool is_optional = false;
    std::vector<std::string> choices; // to offer, beside those that the client knows for the kind

    bool operator==(const ArgumentSyntax&) const = default;
};

// One form of a command. A command with several forms has one of these for each, under the same name.
struct CommandSyntax {
    std::string name;
    std::string summary;
    std::vector<ArgumentSyntax> arguments;

    bool operator==(const CommandSyntax&) const = default;
};

// Such as "give PLAYER ITEM [COUNT]".
std::string usage_of(const CommandSyntax& command);

// The arguments, of any form of the command, that the last word of `line` may be. `line` has no slash, and after a
// space its last word is the empty one that comes next. None while the command's own name is being typed.
std::vector<const ArgumentSyntax*> arguments_at_end(std::span<const CommandSyntax> commands, std::string_view line);

} // namespace farvox
