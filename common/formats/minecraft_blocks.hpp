// Minecraft's block states and block entities, as its worlds and every format of build have them in NBT.
#pragma once

#include "common/formats/foreign_block_data.hpp"
#include "common/formats/nbt_writer.hpp"

namespace farvox {

// The Java edition whose names and NBT are written: 1.20.4.
constexpr int32_t written_data_version = 3700;

// Replaces `state` by the text of a palette's {Name, Properties}, as ForeignBuild has it. The bytes are the file's own,
// and may be anything.
void read_block_state(Nbt entry, std::string& state);

// Gives text such as "oak_log[axis=y]" its namespace, and sorts its properties.
std::string normal_block_state(std::string_view state);

// "legacy:ID:DATA"
std::string legacy_block_state(uint32_t id, uint32_t data);

// The text of a sign and the items of a container, from any version. Empty for a block entity that has neither.
ForeignBlockData read_block_entity(Nbt entity);

// What else a block entity holds that players would miss, each as a plural for ForeignBuild::left_out.
std::vector<std::string_view> lost_of_block_entity(Nbt entity);

// Adds the members that hold `data` to the open compound. `state` is that of its block.
void write_block_entity(std::string_view state, const ForeignBlockData& data, NbtWriter& out);

// The words of a text component: plain text before 1.8, JSON until 1.21.4, and NBT since.
std::string read_text_component(Nbt component);

} // namespace farvox
