// Changes the mods' data of a running game. Every state, item and kind of entity keeps its number, so nothing in the
// world, in memory or on a client needs converting; the tables only grow, and what is gone leaves a stand-in.

#include "server/content/mods/mod_folders.hpp"
#include "server/content/mods/mod_reload.hpp"
#include "server/game/content_checks.hpp"
#include "server/game/game.hpp"

#include <utility>

namespace farvox::server {

Result<Content> Game::prepare_content(std::string_view mod) {
    const ModSet found = FARVOX_TRY(find_mods(parts_.folder.store->folder()));
    ModSet needed = FARVOX_TRY(with_mod_reread(mods(), found, mod));
    if (ModSet more = with_waiting_dependents(needed, found, mod); more.loaded.size() > needed.loaded.size()) {
        if (Result<Content> prepared = prepare_content(std::move(more))) {
            return prepared;
        }
    }
    return prepare_content(std::move(needed));
}

Result<Content> Game::prepare_content(ModSet mods) {
    // A task sizes its tables by the states and items that there are as it starts.
    const auto check = [this](const Content& content) -> Result<> {
        FARVOX_TRY(check_game_content(content));
        if (editor_.has_tasks() &&
            (content.blocks->size() > registry().size() || content.items->items().size() > items().items().size())) {
            return fail("a fill, a paste or the like is under way, and new blocks must wait for it; try again shortly");
        }
        return {};
    };
    return parts_.folder.prepare(std::move(mods), check);
}

void Game::adopt_content(Content prepared) {
    WorldFolder& folder = parts_.folder;
    const uint64_t terrain_before = folder.generator->fingerprint();
    std::vector<StateId> changed_states;
    jobs_->between_jobs([&] { changed_states = folder.adopt(std::move(prepared)); });
    nature_.change_rules(*load_nature_rules(folder)); // they refer to its registry; preparing has checked them

    // The clients come first, since whatever follows may tell them of a new state or item.
    const Catalogue catalogue{folder.blocks, folder.generator->biomes(), folder.items, folder.entity_kinds};
    const message::NewContent news{.serial = ++content_serial_,
                                   .catalogue = catalogue_.renew(catalogue),
                                   .terrain = folder.generator->fingerprint()};
    streamer_.change_content(folder.assets, news, news.terrain != terrain_before);
    if (!changed_states.empty()) {
        world_.remake_records(changed_states);
        streamer_.resend_terrain();
    }

    // What waited for a mod that has come back.
    entities_.follow_content();
    for (auto& [peer, player] : players_.all()) {
        player.set_belongings(StoredStacks::read(player.belongings().write(items()), player_slots, items()));
        player.told_container.reset();
        player.must_save = true;
    }
    events_.tell(ContentEvent{});
    stay_awake();
}

} // namespace farvox::server
