// Whole files, and where the game's own data lies.
#pragma once

#include "common/base/result.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace farvox {

using Path = std::filesystem::path;

// The folder of the running program.
Path program_folder();

// A file or folder of the game's data, such as "assets/blocks.toml". It lies in $FARVOX_SHARE if that is set, and
// otherwise in ../share/farvox beside the program.
Path shared_path(std::string_view relative);

// For a library, whose data does not lie beside the program: takes the place of ../share/farvox. Call it before any
// thread looks for data.
void set_shared_folder(Path folder);

// Fails on a file larger than `max_bytes`.
Result<std::string> read_file(const Path& path, size_t max_bytes);

// The text of a file that a person edits, without its byte-order mark. Fails with the line unless it is UTF-8.
Result<std::string_view> as_utf8_text(std::string_view file_name, std::string_view bytes);
Result<std::string> read_text_file(const Path& path, size_t max_bytes);

enum class Durability : bool {
    cached, // a power cut may leave the file empty or damaged
    synced, // a power cut leaves the old or the new contents
};

// Writes beside `path` and renames, so that no reader sees half a file. Makes the folders that are missing.
Result<> write_file(const Path& path, std::string_view contents, Durability durability = Durability::synced);

} // namespace farvox
