// The one way from a TOML file to toml++, so that every program reads a file alike.
#pragma once

#include "common/base/files.hpp"

#include <toml++/toml.h>

namespace farvox {

// Takes UTF-8, with or without a byte-order mark, and LF or CRLF. An error starts with `file_name` and the line.
Result<toml::table> parse_toml(std::string_view file_name, std::string_view bytes);

Result<toml::table> read_toml(const Path& path, size_t max_bytes);

} // namespace farvox
