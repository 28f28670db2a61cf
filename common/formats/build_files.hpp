// Reads a build from a file of any known format, and writes one.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/files.hpp"
#include "common/formats/foreign_build.hpp"
#include "common/formats/limits.hpp"

#include <array>

namespace farvox {

// For listing a folder. Reading goes by a file's contents, never by its name.
inline constexpr std::array<std::string_view, 6> build_extensions{".schem", ".schematic", ".litematic",
                                                                  ".nbt",   ".mts",       ".vox"};

// Safe on any input. An error names the cause, such as "it is cut short", for the caller to put after the file's name.
// A box of more than `max_cells` is refused before any room is made for it.
Result<ForeignBuild> read_build(ByteView file, int64_t max_cells = limits::build_cells);

// Likewise, with the file's name in every error. The file is only read.
Result<ForeignBuild> read_build_file(const Path& path, int64_t max_cells = limits::build_cells);

// Sponge's version 2, which every editor since Minecraft 1.13 reads. `own` is the same box as SourceGame::farvox. It
// goes into a tag that other tools pass over, and read_build gives it back unless the rest of the file has changed.
Result<Bytes> write_schem(const ForeignBuild& minecraft, const ForeignBuild* own = nullptr);

// Luanti's version 4. The format has no block data.
Result<Bytes> write_mts(const ForeignBuild& luanti);

} // namespace farvox
