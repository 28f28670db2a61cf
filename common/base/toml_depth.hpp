// Finds a TOML key that is nested deeply enough to harm the parser.
#pragma once

#include "common/base/result.hpp"

#include <string_view>

namespace farvox {

// toml++ bounds the nesting of values, but not that of dotted keys, and overflows the stack on a long one. So call this
// before it. The error starts with `file_name` and the line.
Result<> check_toml_depth(std::string_view file_name, std::string_view text);

} // namespace farvox
