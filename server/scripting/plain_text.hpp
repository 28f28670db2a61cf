// Makes a mod's text, which may be any bytes, fit to be sent to a player.
#pragma once

#include "common/base/limits.hpp"

#include <string>
#include <string_view>

namespace farvox::server {

// Line breaks and tabs become spaces, and other controls are escaped. It is cut between characters, and then ends in
// "…".
std::string as_plain_line(std::string_view text, size_t max_bytes = limits::chat_characters);

} // namespace farvox::server
