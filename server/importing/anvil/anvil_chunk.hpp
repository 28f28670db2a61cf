// The NBT of a Minecraft chunk, in every layout from numeric ids to the present.
#pragma once

#include "common/formats/nbt.hpp"
#include "server/importing/source_column.hpp"

namespace farvox::server::importing {

// Keeps its memory from one chunk to the next.
class AnvilChunkDecoder {
public:
    // Fills a cleared column. An unfinished chunk is only counted there. After a failure the column is of no use.
    Result<> decode(Nbt root, NameTable& names, SourceColumn& column);

private:
    Result<> read_section(Nbt tag, int32_t version, NameTable& names, SourceColumn& column);
    Result<> read_paletted(Nbt palette, Nbt data, int32_t version, NameTable& names, SourceSection& section);
    Result<> read_numeric(Nbt tag, NameTable& names, SourceSection& section);

    std::string state_;
    std::vector<uint16_t> places_; // by numeric id and data: 1 more than the place in the section's palette, or 0
};

// Its own word on where it lies.
std::optional<SourcePos> position_of_chunk(Nbt root);

} // namespace farvox::server::importing
