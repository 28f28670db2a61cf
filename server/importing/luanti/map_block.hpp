// A serialised block of Luanti's map: 16 by 16 by 16 nodes with their metadata, in versions 25 to 29.
#pragma once

#include "common/base/byte_io.hpp"
#include "common/formats/deflate.hpp"
#include "server/importing/source_column.hpp"

struct ZSTD_DCtx_s;

namespace farvox::server::importing {

// Keeps its memory from one block to the next.
class MapBlockDecoder {
public:
    MapBlockDecoder();

    // Adds the block to the column as its section `y`, mirrored along Z. A failure leaves the column as it was. `names`
    // is the same table in every call.
    Result<> decode(ByteView blob, int32_t y, NameTable& names, SourceColumn& column);

private:
    using Listed = std::pair<uint16_t, NameId>;

    struct FreeContext {
        void operator()(ZSTD_DCtx_s* context) const;
    };

    // Views of the unpacked block.
    struct Parts {
        bool is_generated = true;
        ByteView nodes;
        std::vector<SourceData> data;
        size_t objects = 0;
        size_t marked_stacks = 0;
    };

    Result<> unpack(ByteView blob, int32_t y, NameTable& names, SourceColumn& column);
    Result<> split_zstd_block(ByteView frame, NameTable& names, Parts& parts);
    Result<> split_zlib_block(ByteReader& in, uint8_t version, NameTable& names, Parts& parts);
    void read_names(ByteReader& in, NameTable& names);
    Result<> read_nodes(const Parts& parts, NameTable& names, SourceSection& section);
    bool renumber(SourceSection& section);
    void add_param2(ByteView param2, NameTable& names, SourceSection& section);

    // Many blocks are all air, all water or all stone, and those that were saved together have the same bytes.
    struct PlainBlock {
        Bytes blob;
        NameId name = no_name;
    };

    std::array<PlainBlock, 256> plain_blocks_; // by a hash of the blob
    std::unique_ptr<ZSTD_DCtx_s, FreeContext> context_;
    std::unique_ptr<uint8_t[]> plain_;
    Inflater node_inflater_;
    Inflater metadata_inflater_;
    std::vector<Listed> listed_;     // the block's own ids, in order
    std::vector<uint16_t> variants_; // by place and param2: a later place in the palette, or 0
};

} // namespace farvox::server::importing
