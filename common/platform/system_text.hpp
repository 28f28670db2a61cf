// The text functions that the system has and the standard library lacks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace farvox {

// `encoding` is a name such as "UTF-16" or "WINDOWS-1252".
std::optional<std::string> convert_to_utf8(std::string_view bytes, const char* encoding);

// As a shell matches file names, with * and ?.
bool matches_wildcards(const std::string& pattern, const std::string& text);

} // namespace farvox
