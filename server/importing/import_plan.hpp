// What all the workers of one import share, and none changes.
#pragma once

#include "server/importing/foreign_world.hpp"
#include "server/mapping/translator.hpp"
#include "server/world/imported_source.hpp"
#include "server/world/world_folder.hpp"

namespace farvox::server::importing {

// The work is done a tile at a time, which is a column of this level: 256 by 256 blocks. Each is one transaction, with
// its far levels, and depends on no other.
constexpr int tile_level = 3;

constexpr int32_t sections_per_chunk = chunk_size / section_size;

struct ImportPlan {
    const ForeignWorld& source;
    const WorldFolder& world;
    const Translator& translator;
    const ImportedSource& terrain; // reads what has been written so far
    BlockPos offset;               // from the source's coordinates to ours; whole sections along X and Z
    bool has_sea = false;
    bool overwrite = false;

    const BlockRegistry& blocks() const { return *world.blocks; }

    // The source's column in the north-west corner of one of ours.
    SourcePos first_under(ColumnKey key) const {
        return {(key.first_block_x() - offset.x) >> section_shift, (key.first_block_z() - offset.z) >> section_shift};
    }

    // Whether the source has anything in the column, or so near that its shore may reach there.
    bool touches(ColumnKey key) const {
        const int32_t margin = has_sea ? sections_per_chunk : 0;
        const SourcePos first = first_under(key);
        return source.facts().coverage.has_any({first.x - margin, first.z - margin},
                                               (sections_per_chunk << key.level) + 2 * margin);
    }
};

} // namespace farvox::server::importing
