// Small files of other games' builds, written as their own tools write them. NBT is left uncompressed.
#pragma once

#include "common/formats/deflate.hpp"
#include "common/formats/nbt_writer.hpp"
#include "common/formats/packed_indices.hpp"

#include <array>
#include <map>

namespace farvox::samples {

using Triple = std::array<int32_t, 3>;

inline Bytes joined(std::initializer_list<Bytes> parts) {
    Bytes all;
    for (const Bytes& part : parts) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

inline Bytes plain(std::string_view text) {
    return {text.begin(), text.end()};
}

inline NbtWriter& add_sides(NbtWriter& out, Triple size) {
    out.int16("Width", static_cast<int16_t>(size[0])).int16("Height", static_cast<int16_t>(size[1]));
    return out.int16("Length", static_cast<int16_t>(size[2]));
}

inline NbtWriter& add_xyz(NbtWriter& out, Triple triple) {
    return out.int32("x", triple[0]).int32("y", triple[1]).int32("z", triple[2]);
}

inline NbtWriter& add_list(NbtWriter& out, std::string_view name, Triple triple) {
    return out.list(name).int32("", triple[0]).int32("", triple[1]).int32("", triple[2]).close();
}

inline NbtWriter& add_sign(NbtWriter& out) {
    out.compound("front_text").list("messages").string("", R"({"text":"To","extra":[" the"]})");
    return out.string("", R"("mill")").close().close();
}

inline NbtWriter& add_items(NbtWriter& out) {
    return out.list("Items").compound().int8("Slot", 4).string("id", "stick").int8("Count", 9).close().close();
}

// Air, stone, a sign and a chest.
inline NbtWriter& add_palette(NbtWriter& out, std::string_view name) {
    out.list(name).compound().string("Name", "minecraft:air").close();
    out.compound().string("Name", "minecraft:stone").close();
    out.compound().string("Name", "minecraft:oak_sign").compound("Properties");
    out.string("waterlogged", "false").string("rotation", "4").close().close();
    return out.compound().string("Name", "minecraft:chest").close();
}

// Two by two by three: stone at 1 0 0, a sign at 0 0 2 and a chest at 0 1 0. The stone's number takes two bytes.
inline Bytes sponge(int version, Triple size = {2, 2, 3}) {
    NbtWriter out(version == 3 ? "" : "Schematic");
    if (version == 3) {
        out.compound("Schematic");
    }
    if (version > 1) {
        out.int32("Version", version).int32("DataVersion", 3465);
    }
    add_sides(out, size).int32s("Offset", {900, 64, -900}).list("Entities").compound().close().close();
    if (version == 3) {
        out.compound("Blocks");
    }
    out.compound("Palette").int32("minecraft:air", 0).int32("stone", 300).int32("minecraft:chest", 3);
    out.int32("minecraft:oak_sign[waterlogged=false,rotation=4]", 2).int32("minecraft:unused", 4).close();
    out.int8s(version == 3 ? "Data" : "BlockData", Bytes{0, 0xAC, 0x02, 0, 0, 2, 0, 3, 0, 0, 0, 0, 0});
    out.list(version == 1 ? "TileEntities" : "BlockEntities");
    add_sign(out.compound().int32s("Pos", {0, 0, 2})).close();
    out.compound().int32s("Pos", {0, 1, 0});
    add_items(version == 3 ? out.compound("Data") : out);
    return out.finish();
}

// Red wool, id 257 as WorldEdit packs AddBlocks or else 513, a chest, and air.
inline Bytes mcedit(std::string_view editor_tag, std::string_view materials = "Alpha") {
    NbtWriter out("Schematic");
    add_sides(out, {2, 1, 2}).string("Materials", materials);
    out.int8s("Blocks", Bytes{35, 1, 54, 0}).int8s("Data", Bytes{14, 3, 2, 0});
    out.int8s("AddBlocks", Bytes{static_cast<uint8_t>(editor_tag == "WEOffsetX" ? 0x10 : 0x02), 0});
    out.compound(editor_tag).int16("minecraft:wool", 35).int16("tin:ore", 513).close();
    add_items(add_xyz(out.list("TileEntities").compound(), {0, 0, 1}));
    return out.finish();
}

inline void add_region(NbtWriter& out, Triple position, Triple size, const std::vector<uint16_t>& cells) {
    add_xyz(add_xyz(out.compound("region").compound("Position"), position).close().compound("Size"), size).close();
    add_palette(out, "BlockStatePalette").compound().string("Name", "minecraft:dirt").close().close();
    out.int64s("BlockStates", pack_indices(cells, 3, Packing::across_words));
}

// A row of 23 that reaches back from 22 0 0, whose last but one value crosses a word; and a chest at 2 2 0.
inline Bytes litematic(Triple chest = {2, 2, 0}) {
    std::vector<uint16_t> row(23, 0);
    row[0] = 1;
    row[21] = 4;
    NbtWriter out;
    out.int32("Version", 6).int32("MinecraftDataVersion", 3465).compound("Regions");
    add_region(out, {22, 0, 0}, {-23, -1, 1}, row);
    add_region(out.close(), chest, {1, 1, 1}, {3});
    add_items(add_xyz(out.list("TileEntities").compound(), {0, 0, 0}));
    return out.finish();
}

// Stone, air, a sign, a jigsaw that becomes dirt, and structure void, along X.
inline Bytes structure(Triple size = {6, 1, 1}) {
    NbtWriter out;
    add_list(out, "size", size).int32("DataVersion", 3465);
    add_palette(out.list("palettes"), "").compound().string("Name", "minecraft:jigsaw").close();
    out.compound().string("Name", "minecraft:structure_void").close().close().close().list("blocks");
    add_list(out.compound(), "pos", {0, 0, 0}).int32("state", 1).close();
    add_list(out.compound(), "pos", {1, 0, 0}).int32("state", 0).close();
    add_sign(add_list(out.compound(), "pos", {2, 0, 0}).int32("state", 2).compound("nbt")).close().close();
    add_list(out.compound(), "pos", {3, 0, 0}).int32("state", 4).compound("nbt").string("final_state", "dirt");
    add_list(out.close().close().compound(), "pos", {4, 0, 0}).int32("state", 5);
    return out.finish();
}

inline Bytes mts_head(uint8_t version, const Bytes& slice_chances = {0xFF, 0xFF}) {
    return joined({plain("MTSM"),
                   {0, version, 0, 1, 0, 2, 0, 2},
                   version >= 3 ? slice_chances : Bytes(),
                   {0, 2, 0, 3},
                   plain("air"),
                   {0, 11},
                   plain("stairs:wood")});
}

// One by two by two. In the south, which comes first: a stair with param2 3 under air. In the north: a stair that has
// no chance under a plain one.
inline Bytes mts_body() {
    return {0, 1, 0, 0, 0, 1, 0, 1, 0xFF, 0xFF, 0, 0x40, 3, 0, 0, 0};
}

inline Bytes mts(const Bytes& head) {
    return joined({head, deflate_bytes(mts_body(), DeflateWrapper::zlib)});
}

inline Bytes numbers(std::initializer_list<int32_t> values) {
    Bytes bytes;
    for (const int32_t value : values) {
        append(bytes, value);
    }
    return bytes;
}

inline Bytes attributes(const std::map<std::string, std::string>& values = {}) {
    const auto text = [](const std::string& word) {
        return joined({numbers({static_cast<int32_t>(word.size())}), plain(word)});
    };
    Bytes bytes = numbers({static_cast<int32_t>(values.size())});
    for (const auto& [name, value] : values) {
        bytes = joined({bytes, text(name), text(value)});
    }
    return bytes;
}

inline Bytes vox_chunk(std::string_view kind, const Bytes& content, const Bytes& children = {}) {
    const Bytes lengths = numbers({static_cast<int32_t>(content.size()), static_cast<int32_t>(children.size())});
    return joined({plain(kind), lengths, content, children});
}

inline Bytes vox_model(Triple size, const Bytes& voxels) {
    return joined({vox_chunk("SIZE", numbers({size[0], size[1], size[2]})),
                   vox_chunk("XYZI", joined({numbers({static_cast<int32_t>(voxels.size() / 4)}), voxels}))});
}

inline Bytes vox_transform(int32_t node, int32_t child, const std::map<std::string, std::string>& frame = {},
                           int32_t layer = 0, const std::string& hidden = "0") {
    return vox_chunk("nTRN", joined({numbers({node}), attributes({{"_hidden", hidden}}), numbers({child, -1, layer, 1}),
                                     attributes(frame)}));
}

inline Bytes vox_group(int32_t node, std::initializer_list<int32_t> children) {
    return vox_chunk("nGRP", joined({numbers({node}), attributes(), numbers({static_cast<int32_t>(children.size())}),
                                     numbers(children)}));
}

inline Bytes vox_shape(int32_t node, int32_t model) {
    return vox_chunk("nSHP", joined({numbers({node}), attributes(), numbers({1, model}), attributes()}));
}

inline Bytes vox(std::initializer_list<Bytes> chunks) {
    return joined({plain("VOX "), numbers({200}), vox_chunk("MAIN", {}, joined(chunks))});
}

// Red, white and blue along X, in the default palette.
inline Bytes vox_bar() {
    return vox_model({3, 1, 1}, {0, 0, 0, 36, 1, 0, 0, 1, 2, 0, 0, 211});
}

// The bar plain and turned by a quarter about Z, a dot, and two hidden bars, amid chunks that do not matter.
inline Bytes vox_scene() {
    return vox({vox_chunk("META", attributes()), vox_bar(), vox_model({2, 2, 2}, {1, 1, 1, 255}), vox_transform(0, 1),
                vox_group(1, {2, 4, 8, 9}), vox_transform(2, 3, {{"_t", "10 0 0"}}), vox_shape(3, 0),
                vox_transform(4, 5, {{"_t", "0 0 5"}, {"_r", "17"}}), vox_group(5, {6, 10}),
                vox_transform(6, 3, {{"_t", "4 0 0"}}), vox_transform(10, 7, {{"_r", "17"}}), vox_shape(7, 1),
                vox_transform(8, 3, {}, 0, "1"), vox_transform(9, 3, {}, 7),
                vox_chunk("LAYR", joined({numbers({7}), attributes({{"_hidden", "1"}}), numbers({-1})})),
                vox_chunk("NEXT", {'?'}, vox_chunk("SIZE", numbers({1, 1, 1})))});
}

} // namespace farvox::samples
