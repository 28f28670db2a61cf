// A box of named blocks that belongs to no world, and the bytes in which files and the wire hold it.
#pragma once

#include "common/base/bytes.hpp"
#include "common/voxel/block_registry.hpp"
#include "common/voxel/cuboid.hpp"

namespace farvox {

struct Blueprint {
    // What a block holds, as docs/admins/world-format.md has it: a sign's "text", a container's "items", and a mod's
    // own.
    using Fields = std::map<std::string, std::string, std::less<>>;

    // An entry of the palette for the cells that a paste leaves as they are.
    static constexpr std::string_view gap = "-";

    BoxSize size;
    std::vector<std::string> palette; // states as they print, such as "oak_stairs[facing=north,half=bottom]"
    std::vector<uint16_t> cells;      // places in the palette, by index_of
    std::map<uint32_t, Fields> data;  // by index_of
    bool at_rest = false; // its water and sand do not move until they are stirred, as in another game's build

    // Cells are counted from the lowest corner. X varies fastest, then Z, then Y.
    uint32_t index_of(BlockPos cell) const {
        return static_cast<uint32_t>((cell.y * size.z + cell.z) * size.x + cell.x);
    }
    BlockPos cell_at(uint32_t index) const;

    bool operator==(const Blueprint&) const = default;
};

// What each entry of the palette is in one world. A block whose properties differ there keeps those that fit. Nothing
// for a block that the world lacks.
std::vector<std::optional<StateId>> resolve_palette(const Blueprint& blueprint, const BlockRegistry& blocks);

// Equal blueprints give equal bytes. Fails past the limits, and so makes nothing that decode_blueprint would refuse.
Result<Bytes> encode_blueprint(const Blueprint& blueprint);

// Safe on any input. Names are plain text, and a sign's text is one that a player could have written.
Result<Blueprint> decode_blueprint(ByteView encoded);

// Names an encoded blueprint to a server that may have it already.
struct BlueprintId {
    uint64_t hash = 0;
    uint32_t size = 0;

    static BlueprintId of(ByteView encoded) { return {hash_bytes(encoded), static_cast<uint32_t>(encoded.size())}; }

    bool operator==(const BlueprintId&) const = default;
};

} // namespace farvox
