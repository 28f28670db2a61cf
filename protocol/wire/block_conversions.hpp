// The catalogue's block states and their models, to and from the schema's types.
#pragma once

#include "common/voxel/block_registry.hpp"
#include "protocol/schema/catalogue_generated.h"
#include "protocol/wire/conversions.hpp"

namespace farvox::wire {

struct WrittenBlocks {
    flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<fb::BlockState>>> states;
    flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<fb::BlockModel>>> models;
};

WrittenBlocks write_blocks(Builder& builder, const BlockRegistry& blocks, bool with_runs);
std::vector<BlockState> read_blocks(const fb::Catalogue& root, Checker& check);

std::string read_texture(const flatbuffers::String& wired, Checker& check);

} // namespace farvox::wire
