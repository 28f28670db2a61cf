// The reader of each format. read_build() chooses among them.
#pragma once

#include "common/formats/foreign_build.hpp"
#include "common/formats/nbt.hpp"

namespace farvox {

constexpr std::string_view mts_magic = "MTSM";
constexpr std::string_view vox_magic = "VOX ";

// `document` is all the bytes of the NBT that `schematic` is in.
Result<ForeignBuild> read_sponge(Nbt schematic, ByteView document, int64_t max_cells);

Result<ForeignBuild> read_mcedit(Nbt schematic, int64_t max_cells);
Result<ForeignBuild> read_litematic(Nbt root, int64_t max_cells);
Result<ForeignBuild> read_structure(Nbt root, int64_t max_cells);

// These take a whole file that starts with their magic.
Result<ForeignBuild> read_mts(ByteView file, int64_t max_cells);
Result<ForeignBuild> read_vox(ByteView file, int64_t max_cells);

} // namespace farvox
