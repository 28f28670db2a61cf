// Chooses between log lines for people and for programs.
#pragma once

#include <cstdint>

namespace farvox::log {

// As JSON, each line is an object with "time" in UTC, "level" and "message".
enum class Format : uint8_t { text, json };

// Call it before other threads log. The default is text.
void set_format(Format format);

} // namespace farvox::log
