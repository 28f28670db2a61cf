// The text functions that the system has and the standard library lacks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace farvox {

enum class Encoding : bool { utf16_with_mark, windows_1252 };

std::optional<std::string> convert_to_utf8(std::string_view bytes, Encoding encoding);

// As a shell matches file names, with * and ?.
bool matches_wildcards(const std::string& pattern, const std::string& text);

} // namespace farvox
