#include "tests/fuzz/rig/samples.hpp"

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "server/content/blocks.hpp"
#include "server/content/entity_files.hpp"
#include "server/content/item_files.hpp"
#include "server/content/mods/mod_folders.hpp"

namespace farvox::fuzz {

using namespace server;

const std::string_view sample_blocks_text = R"(
kind = [{name = "clear", blocks_sky = false, look = "cutout"}]
block = [
  {name = "stone", colour = "#808080", tool = "pickaxe", tier = 1, dig_ms = 100},
  {name = "leaves", colour = "#00ff00", kinds = ["clear"], tint = "foliage", sways = true},
  {name = "water", colour = "#0000ff", shape = "liquid", look = "translucent", solid = false, tint = "water"},
  {name = "torch", colour = "#ffff00", kinds = ["clear"], shape = "cross", light = [15, 9, 3], solid = false},
  {name = "door", colour = "#804000", shape = "model", boxes = [[0, 0, 0, 16, 16, 3]], use = "door", properties = ["half", "open"]},
]
)";

Catalogue sample_catalogue() {
    const RegistryPtr blocks = *make_registry(*parse_blocks("blocks.toml", sample_blocks_text));
    const std::string_view items = R"(item = [{name = "pick", tool = "pickaxe", tier = 1, speed = 2}])";
    const std::string_view recipes = R"(recipe = [{makes = "pick", from = ["2 stone"]}])";
    const EntityKind drop = *parse_entity_kind("drop.toml", R"(
        body = {width = 4, height = 4}
        part = [{name = "lid", holds = "icon", boxes = [{from = [0, 0, 0], to = [1, 1, 1], dye = "hair"}]}]
        animation = [{name = "walk", channels = [{part = "lid", rotation = [[0, 0, 0], [0, 90, 0]]}]}])");
    return {blocks,
            {{.name = "plain"}, {.name = "wood"}},
            *parse_items(*blocks, items, recipes),
            std::make_shared<const EntityKinds>(std::vector{drop})};
}

const Content& base_content() {
    static const Content content = *load_content({.loaded = {*read_base_mod()}});
    return content;
}

std::string base_file(std::string_view path) {
    const std::string* text = base_content().mods.loaded.front()->file(path);
    FARVOX_ASSERT(text != nullptr);
    return *text;
}

std::vector<Chunk> sample_chunks(size_t state_count) {
    const auto make = [&](const auto& state_at) {
        const auto cells = std::make_unique<Cells>();
        for (int index = 0; index < chunk_volume; ++index) {
            (*cells)[index] = static_cast<StateId>(state_at(LocalPos::from_index(index)) % state_count);
        }
        return Chunk::from_cells(*cells);
    };
    return {
        Chunk(1),
        make([](LocalPos at) { return at.y < 9 ? 1 : 0; }),
        make([](LocalPos at) { return at.y == 3 && at.x > at.z ? 1 + at.x / 8 : 0; }),
        make([](LocalPos at) { return at.y == 31 && at.z < 2 ? at.x * (at.z + 1) : 0; }),
        make([](LocalPos at) { return at.y == 0 && at.x % 9 == 0 ? 2 + at.x / 9 : 0; }),
        make([](LocalPos at) { return at.y == 5 && at.z < 9 ? at.z * chunk_size + at.x : 0; }),
    };
}

Bytes unpacked(ByteView frame) {
    Bytes plain;
    FARVOX_ASSERT(decompress(frame, limits::catalogue_bytes, plain));
    return plain;
}

Bytes packed_column(int16_t y, ByteView record, ByteView chunk) {
    Bytes column;
    for (const ByteView part : {record, chunk}) {
        const Bytes frame = compress({part});
        append(column, y);
        append(column, static_cast<uint32_t>(frame.size()));
        column.insert(column.end(), frame.begin(), frame.end());
    }
    return column;
}

} // namespace farvox::fuzz
