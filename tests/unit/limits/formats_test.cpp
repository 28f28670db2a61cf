// Small files that promise a great deal: other games' builds and worlds, blueprints, and what a server sends.

#include "common/asset/limits.hpp"
#include "common/asset/pixels.hpp"
#include "common/asset/recording.hpp"
#include "common/base/compression.hpp"
#include "common/building/blueprint.hpp"
#include "common/building/limits.hpp"
#include "common/formats/build_files.hpp"
#include "protocol/wire/asset_list.hpp"
#include "server/importing/anvil/region_file.hpp"
#include "server/importing/limits.hpp"
#include "server/importing/luanti/map_block.hpp"
#include "tests/support/sample_builds.hpp"
#include "tests/unit/limits/capped.hpp"

namespace farvox {
namespace {

using samples::joined;

// The root holds a list of zeros, or of empty compounds.
Bytes nbt_list(NbtType type, size_t count) {
    Bytes file{static_cast<uint8_t>(NbtType::compound),
               0,
               0,
               static_cast<uint8_t>(NbtType::list),
               0,
               0,
               static_cast<uint8_t>(type)};
    append(file, swap_bytes(static_cast<uint32_t>(count)));
    file.resize(file.size() + count + 1);
    return file;
}

Bytes sponge_with_states(size_t count, const std::string& stem) {
    NbtWriter out("Schematic");
    samples::add_sides(out.int32("Version", 2), {1, 1, 1}).int8s("BlockData", Bytes{0}).compound("Palette");
    for (size_t state = 0; state < count; ++state) {
        out.int32(stem + std::to_string(state), static_cast<int32_t>(state));
    }
    return out.finish();
}

// Each node leads to the next one `forks` times.
Bytes vox_chain(int32_t nodes, size_t forks) {
    Bytes chunks = samples::vox_bar();
    for (int32_t node = 0; node < nodes; ++node) {
        const Bytes group =
            forks == 1 ? samples::vox_group(node, {node + 1}) : samples::vox_group(node, {node + 1, node + 1});
        chunks.insert(chunks.end(), group.begin(), group.end());
    }
    return samples::vox({chunks, samples::vox_shape(nodes, 0)});
}

TEST(PastALimit, TheSizeOfABuild) {
    capped([] {
        refused(read_build(samples::sponge(2, {1000, 1000, 1000})), std::to_string(limits::build_cells));
        refused(read_build(samples::structure({limits::build_side_blocks + 1, 1, 1})),
                std::to_string(limits::build_side_blocks));
        refused(read_build(samples::structure({500, 500, 500})), "lists only");
        refused(read_build(samples::litematic({2, 2000, 2000})), "lists only");
        refused(read_build(joined({samples::plain("MTSM"), {0, 1, 4, 0, 4, 0, 4, 0, 0, 0}})), "limit");
    });
}

TEST(PastALimit, ThePartsOfABuild) {
    capped([] {
        refused(read_build(sponge_with_states(limits::build_palette_entries + 1, "s")), "more block states");
        refused(read_build(sponge_with_states(1, std::string(limits::build_state_bytes, 's'))), "longer than");
        refused(read_build(vox_chain(limits::vox_depth + 1, 1)), "past the limits");
        refused(read_build(vox_chain(60, 2)), "past the limits");

        NbtWriter regions;
        regions.int32("Version", 6).compound("Regions");
        for (size_t count = 0; count <= limits::build_regions; ++count) {
            samples::add_region(regions, {0, 0, 0}, {1, 1, 1}, {1});
            regions.close();
        }
        refused(read_build(regions.finish()), "regions");

        NbtWriter nested;
        for (size_t depth = 0; depth < 100 * limits::nbt_depth; ++depth) {
            nested.compound("a");
        }
        refused(read_build(nested.finish()), "nests deeper");
    });
}

TEST(PastALimit, TheTagsOfABuildOrAChunk) {
    capped([] {
        refused(NbtDocument().parse(nbt_list(NbtType::compound, limits::nbt_tags)), "more tags");
        refused(NbtDocument().parse(nbt_list(NbtType::compound, limits::nbt_tags), limits::anvil_chunk_tags),
                "more tags");
    });
}

TEST(PastALimit, WhatAFileUnpacksTo) {
    capped([] {
        using namespace server::importing;
        const Bytes bomb = deflate_bytes(nbt_list(NbtType::int8, limits::anvil_chunk_bytes), DeflateWrapper::gzip);
        refused(read_build(bomb, limits::fill_blocks / 4), "unpacks to more");
        refused(ChunkUnpacker().unpack({.compression = 1, .bytes = bomb}), "unpacks to more");

        NameTable names;
        SourceColumn column;
        const Bytes block = joined({{29}, compress({Bytes(limits::map_block_bytes + 1)})});
        refused(MapBlockDecoder().decode(block, 0, names, column), "unpacks to more");
    });
}

TEST(PastALimit, ABlueprint) {
    capped([] {
        const Blueprint one{.size = {1, 1, 1}, .palette = {"air"}, .cells = {0}};
        Bytes head = *encode_blueprint(one);
        head.resize(8);
        const auto with_contents = [&](const Bytes& contents) {
            return decode_blueprint(joined({head, compress({contents})}));
        };
        refused(decode_blueprint(Bytes(limits::blueprint_bytes + 1)), std::to_string(limits::blueprint_bytes));
        refused(with_contents(Bytes(limits::blueprint_unpacked_bytes + 1)),
                std::to_string(limits::blueprint_unpacked_bytes));
        refused(with_contents(samples::numbers({2000, 2000, 2000})), std::to_string(limits::fill_blocks));
        refused(with_contents(samples::numbers({1, 1, 1, INT32_MAX})), std::to_string(limits::block_states));
    });
}

TEST(PastALimit, AnAsset) {
    capped([] {
        const AssetEntry entry{AssetKind::texture, "stone", AssetId::of(bytes_of("a"))};
        refused(decode_asset_list(encode_asset_list(std::vector(limits::listed_assets + 1, entry))), "too long");
        const SoundTake long_take{
            limits::lowest_sample_rate,
            std::vector<int16_t>(static_cast<size_t>((limits::sound_seconds + 1) * limits::lowest_sample_rate))};
        refused(decode_recording(encode_recording({{long_take}})), "too long");
        refused(decode_recording(encode_recording({std::vector(limits::sound_takes + 1, SoundTake{8000, {1}})})),
                "too long");
        FARVOX_ASSERT(!decode_pixels(Bytes(4, UINT8_MAX)));
    });
}

} // namespace
} // namespace farvox
