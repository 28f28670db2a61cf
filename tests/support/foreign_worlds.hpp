// Writes small worlds as Minecraft and Luanti do, for tests and as the fuzzers' seeds.
#pragma once

#include "common/base/compression.hpp"
#include "common/base/text.hpp"
#include "common/formats/deflate.hpp"
#include "common/formats/nbt_writer.hpp"
#include "common/formats/packed_indices.hpp"

#include <xxhash.h>

#include <functional>
#include <map>

namespace farvox::foreign {

// Names the block at a place: x and z within the chunk, and y in the world. A map block's y is within it too.
using Blocks = std::function<std::string(int x, int y, int z)>;

struct Palette {
    std::vector<std::string> names;
    std::vector<uint16_t> cells;

    void add(const std::string& name) {
        cells.push_back(static_cast<uint16_t>(std::ranges::find(names, name) - names.begin()));
        if (cells.back() == names.size()) {
            names.push_back(name);
        }
    }
};

constexpr int32_t minecraft_1_12 = 1343;
constexpr int32_t minecraft_1_15 = 2230;
constexpr int32_t minecraft_1_16 = 2586;
constexpr int32_t minecraft_1_21 = 3955;

struct AnvilChunk {
    int32_t version = minecraft_1_21;
    Blocks blocks;  // "stone" or "oak_log[axis=x]", and in 1.12 "ID:DATA"
    int bottom = 3; // the sections, both included
    int top = 4;
    std::string status = "minecraft:full";
    std::string biome = "minecraft:plains";
    std::function<void(NbtWriter&)> block_entities;
};

inline Palette section_of(const AnvilChunk& chunk, int section) {
    Palette palette;
    for (int index = 0; index < 4096; ++index) {
        palette.add(chunk.blocks(index % 16, section * 16 + index / 256, index / 16 % 16));
    }
    return palette;
}

inline void write_numeric_section(const Palette& palette, NbtWriter& out) {
    Bytes ids;
    Bytes data(2048);
    for (const uint16_t cell : palette.cells) {
        const std::vector<std::string_view> parts = split(palette.names[cell], ':');
        data[ids.size() / 2] |= static_cast<uint8_t>(std::stoi(std::string(parts[1])) << (ids.size() % 2 * 4));
        ids.push_back(static_cast<uint8_t>(std::stoi(std::string(parts[0]))));
    }
    out.int8s("Blocks", ids).int8s("Data", data);
}

inline void write_paletted_section(const AnvilChunk& chunk, const Palette& palette, NbtWriter& out) {
    const bool is_modern = chunk.version == minecraft_1_21;
    if (is_modern) {
        out.compound("biomes").list("palette").string("", chunk.biome).close().close().compound("block_states");
    }
    out.list(is_modern ? "palette" : "Palette");
    for (const std::string& name : palette.names) {
        const size_t open = std::min(name.find('['), name.size());
        out.compound().string("Name", "minecraft:" + name.substr(0, open)).compound("Properties");
        if (open < name.size()) {
            for (const std::string_view pair :
                 split(std::string_view(name).substr(open + 1, name.size() - open - 2), ',')) {
                out.string(split(pair, '=')[0], split(pair, '=')[1]);
            }
        }
        out.close().close();
    }
    out.close();
    if (!is_modern || palette.names.size() > 1) {
        const Packing packing = chunk.version < minecraft_1_16 ? Packing::across_words : Packing::within_words;
        out.int64s(is_modern ? "data" : "BlockStates",
                   pack_indices(palette.cells, index_bits(palette.names.size(), 4), packing));
    }
    if (is_modern) {
        out.close();
    }
}

inline Bytes chunk_nbt(const AnvilChunk& chunk, int32_t x = 0, int32_t z = 0) {
    const bool is_modern = chunk.version == minecraft_1_21;
    NbtWriter out;
    out.int32("DataVersion", chunk.version);
    if (!is_modern) {
        out.compound("Level").int32s("Biomes", std::vector<int32_t>(chunk.version == minecraft_1_12 ? 256 : 1024, 1));
    }
    out.int32("xPos", x).int32("zPos", z);
    if (chunk.version != minecraft_1_12) {
        out.string("Status", chunk.status);
    }
    out.list(is_modern ? "sections" : "Sections");
    for (int y = chunk.bottom; y <= chunk.top; ++y) {
        out.compound().int8("Y", static_cast<int8_t>(y));
        if (chunk.version == minecraft_1_12) {
            write_numeric_section(section_of(chunk, y), out);
        } else {
            write_paletted_section(chunk, section_of(chunk, y), out);
        }
        out.close();
    }
    out.close().list(is_modern ? "block_entities" : "TileEntities");
    if (chunk.block_entities) {
        chunk.block_entities(out);
    }
    return out.finish();
}

// Each block is one run of literals, and has no hash.
inline Bytes lz4_java_stream(ByteView plain) {
    constexpr size_t block_bytes = 200;
    Bytes out;
    for (bool is_last = false; !is_last;) {
        const ByteView block = plain.first(std::min(plain.size(), block_bytes));
        plain = plain.subspan(block.size());
        is_last = block.empty();
        const bool is_packed = block.size() >= 15;
        const size_t hash = is_last ? 0 : XXH32(block.data(), block.size(), 0x9747B28C) & 0x0FFFFFFFU;
        std::ranges::copy(bytes_of("LZ4Block"), std::back_inserter(out));
        out.push_back(is_packed ? 0x26 : 0x16);
        for (const size_t number : {block.size() + (is_packed ? 2 : 0), block.size(), hash}) {
            append(out, static_cast<uint32_t>(number));
        }
        if (is_packed) {
            out.push_back(0xF0);
            out.push_back(static_cast<uint8_t>(block.size() - 15));
        }
        std::ranges::copy(block, std::back_inserter(out));
    }
    return out;
}

// The byte that names the compression, and then the data.
inline Bytes packed(ByteView nbt, uint8_t compression = 2) {
    Bytes out{compression};
    const Bytes data = compression == 4 ? lz4_java_stream(nbt)
                       : compression == 3
                           ? Bytes(nbt.begin(), nbt.end())
                           : deflate_bytes(nbt, compression == 1 ? DeflateWrapper::gzip : DeflateWrapper::zlib);
    std::ranges::copy(data, std::back_inserter(out));
    return out;
}

// From packed chunks by slot.
inline Bytes region_file(const std::map<int, Bytes>& chunks) {
    constexpr size_t sector = 4096;
    Bytes file(2 * sector);
    for (const auto& [slot, body] : chunks) {
        const size_t first = file.size() / sector;
        append_big(file, static_cast<uint32_t>(body.size()));
        std::ranges::copy(body, std::back_inserter(file));
        file.resize((file.size() + sector - 1) / sector * sector);
        const uint32_t entry = swap_bytes(static_cast<uint32_t>(first << 8U | (file.size() / sector - first)));
        std::memcpy(&file[sizeof(entry) * slot], &entry, sizeof(entry));
    }
    return file;
}

struct MapBlock {
    struct Metadata {
        int x = 0;
        int y = 0;
        int z = 0;
        std::string text;
        std::string inventory; // its lines, without the last
    };

    uint8_t version = 29;
    Blocks nodes; // "default:stone", or with a param2 "stairs:stair_wood 3"
    std::vector<Metadata> metadata;
    uint16_t id_step = 1; // Luanti numbers a block's names from 0 without gaps
};

inline void append_text(Bytes& out, std::string_view text) {
    std::ranges::copy(bytes_of(text), std::back_inserter(out));
}

inline Bytes metadata_list(const MapBlock& block) {
    Bytes out{2};
    append_big(out, static_cast<uint16_t>(block.metadata.size()));
    for (const auto& [x, y, z, text, inventory] : block.metadata) {
        append_big(out, static_cast<uint16_t>(z * 256 + y * 16 + x));
        append_big(out, uint32_t{1});
        append_big(out, uint16_t{4});
        append_text(out, "text");
        append_big(out, static_cast<uint32_t>(text.size()));
        append_text(out, text + '\0' + inventory + "EndInventory\n");
    }
    return out;
}

// The block's parts in the order of version 29, or else as that version packs them.
inline Bytes map_block(const MapBlock& block, bool leave_unpacked = false) {
    Palette palette;
    Bytes nodes(4 * size_t{4096});
    for (size_t index = 0; index < 4096; ++index) {
        const auto place = static_cast<int>(index);
        const std::string node = block.nodes(place % 16, place / 16 % 16, place / 256);
        const size_t space = node.find(' ');
        palette.add(node.substr(0, space));
        const auto id = swap_bytes(static_cast<uint16_t>(palette.cells.back() * block.id_step));
        std::memcpy(&nodes[2 * index], &id, sizeof(id));
        nodes[3 * size_t{4096} + index] =
            space == std::string::npos ? 0 : static_cast<uint8_t>(std::stoi(node.substr(space)));
    }
    Bytes names(5); // after the time
    append_big(names, static_cast<uint16_t>(palette.names.size()));
    for (size_t place = 0; place < palette.names.size(); ++place) {
        append_big(names, static_cast<uint16_t>(place * block.id_step));
        append_big(names, static_cast<uint16_t>(palette.names[place].size()));
        append_text(names, palette.names[place]);
    }

    const Bytes flags{static_cast<uint8_t>(std::ranges::count(palette.names, "ignore") > 0 ? 8 : 0), 0xFF, 0xFF};
    const Bytes widths{2, 2};
    const Bytes objects(3);
    const Bytes timers{10, 0, 0};
    const Bytes metadata = metadata_list(block);
    const auto zlib = [](ByteView part) { return deflate_bytes(part, DeflateWrapper::zlib); };
    Bytes body;
    for (const Bytes& part : block.version == 29
                                 ? std::vector{flags, names, widths, nodes, metadata, objects, timers}
                                 : std::vector{flags, widths, zlib(nodes), zlib(metadata), objects, names, timers}) {
        std::ranges::copy(part, std::back_inserter(body));
    }
    if (leave_unpacked) {
        return body;
    }
    Bytes blob{block.version};
    std::ranges::copy(block.version == 29 ? compress({body}) : body, std::back_inserter(blob));
    return blob;
}

} // namespace farvox::foreign
