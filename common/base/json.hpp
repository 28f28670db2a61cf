// Writes text as a JSON string.
#pragma once

#include "common/base/text.hpp"

namespace farvox {

// Control characters and invalid bytes are spelt out first, as in the log.
inline std::string json_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char character : escape_controls(text)) {
        if (character == '"' || character == '\\') {
            quoted += '\\';
        }
        quoted += character;
    }
    return quoted + '"';
}

} // namespace farvox
