// farvox-pack FOLDER: writes the files of common/asset/installed.hpp. The build runs it.

#include "common/asset/installed.hpp"
#include "protocol/wire/asset_list.hpp"
#include "protocol/wire/server_messages.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/stream/asset_stream.hpp"
#include "server/terrain/generator.hpp"

#include <cstdio>

namespace farvox::server {
namespace {

Result<> pack(const Path& folder) {
    const ModPtr base = FARVOX_TRY(read_base_mod());
    const Content content = FARVOX_TRY(load_content({.loaded = {base}}, {}));
    const GeneratorPtr generator = FARVOX_TRY(load_generator(0));
    const auto write = [&](std::string_view name, ByteView bytes) {
        return write_file(folder / name, text_of(bytes), Durability::cached);
    };

    const AssetShelf shelf(content.assets);
    const SharedBytes list = shelf.find(shelf.list().hash);
    const std::vector<AssetEntry> entries = FARVOX_TRY(decode_asset_list(*list));
    for (const AssetEntry& entry : entries) {
        if (entry.kind != AssetKind::texture || base->file(fmt::format("textures/{}.png", entry.name)) == nullptr) {
            FARVOX_TRY(write(file_name_of(entry.id.hash), *shelf.find(entry.id.hash)));
        }
    }
    FARVOX_TRY(write(installed_list_file, *list));
    FARVOX_TRY(write(file_name_of(shelf.list().hash), *list));
    return write(installed_catalogue_file,
                 encode_catalogue({content.blocks, generator->biomes(), content.items, content.entity_kinds}));
}

} // namespace
} // namespace farvox::server

int main(int argc, char** argv) {
    const farvox::Result<> packed = argc == 2 ? farvox::server::pack(argv[1]) : farvox::fail("give one folder");
    if (!packed) {
        fmt::print(stderr, "farvox-pack: {}\n", packed.error().message);
    }
    return packed ? 0 : 1;
}
