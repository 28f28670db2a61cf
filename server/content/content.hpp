// All that a set of mods defines as data.
#pragma once

#include "common/asset/asset.hpp"
#include "common/entity/entity_kind.hpp"
#include "common/sim/items/items.hpp"
#include "server/content/blocks.hpp"
#include "server/content/mods/mod.hpp"

#include <functional>

namespace farvox::server {

class LootTables;

// A reload assigns to the three tables, while nothing else runs, so that references to them stay good.
struct Content {
    ModSet mods;
    std::shared_ptr<BlockRegistry> blocks;
    std::shared_ptr<ItemBook> items;
    std::shared_ptr<EntityKinds> entity_kinds;
    std::shared_ptr<const LootTables> loot;
    std::vector<BehaviourUse> behaviours;
    std::vector<Asset> assets;                          // one for each kind and name
    std::vector<std::vector<Asset>> assets_of_each_mod; // as `mods.loaded`, for a reload that leaves most mods alone
};

// Finds the mistakes in a mod that only a module above this one can.
using ContentCheck = std::function<Result<>(const Content&)>;

struct ContentOptions {
    bool decodes_assets = true; // otherwise there are none, and blocks without a `colour` are black
    ContentCheck check;         // may be empty

    std::span<const std::string> stored_states; // the world's table; none for a new world
    const Content* running = nullptr;           // whose items and kinds of entity keep their numbers

    // Nobody is going to play. The base game's creatures are then left unread, unless a mod may depend on them.
    bool is_for_terrain = false;
};

// Fails on the first mistake in any of the mods.
Result<Content> load_content(ModSet mods, const ContentOptions& options = {});

// Leaves out each mod that has a mistake, and those that depend on it. Fails only if the base game has one.
Result<Content> load_working_content(ModSet mods, const ContentOptions& options = {});

} // namespace farvox::server
