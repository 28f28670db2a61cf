// Reads a file that a person edits, however their editor saved it.
#pragma once

#include "common/base/files.hpp"

namespace farvox {

// Gives UTF-8 with "\n" line ends and no byte order mark. Takes UTF-8, UTF-16 with a mark, and any line ends. Text
// that is not valid UTF-8 is read as Windows-1252.
std::string normalise_text(std::string_view bytes);

Result<std::string> read_edited_text(const Path& path, size_t max_bytes);

} // namespace farvox
