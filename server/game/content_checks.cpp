#include "server/game/content_checks.hpp"

#include "protocol/wire/server_messages.hpp"
#include "server/modding/mod_builds.hpp"
#include "server/nature/nature_rules.hpp"

namespace farvox::server {

Result<> check_game_content(const Content& content) {
    FARVOX_TRY(load_nature_rules(content));
    for (const ModPtr& mod : content.mods.loaded) {
        FARVOX_TRY(check_mod_builds(*mod));
    }
    const Mod& last = *content.mods.loaded.back();
    if (last.is_base()) {
        return {};
    }

    // What a server accepts, its clients must. The rest of the message, and the biomes, take far less than is left.
    constexpr size_t most_bytes = limits::max_server_message_bytes - 64 * limits::kib;
    const Bytes catalogue = encode_catalogue(
        {content.blocks, std::vector<Biome>(1), content.items, content.entity_kinds}, CatalogueForm::every_state);
    if (catalogue.size() > most_bytes) {
        return fail("{}: with it the blocks, items and creatures take {} bytes to send, and the limit is {}",
                    last.folder.string(), catalogue.size(), most_bytes);
    }
    if (const Result<Catalogue> read = decode_catalogue(catalogue); !read) {
        return fail("{}: with it no game could join: {}", last.folder.string(), read.error().message);
    }
    return {};
}

} // namespace farvox::server
