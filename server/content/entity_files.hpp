// Reads the kinds of entity: each mod's creatures.toml, and the base game's entities/, which has a file for each.
#pragma once

#include "common/asset/asset.hpp"
#include "common/entity/entity_kind.hpp"
#include "server/content/mods/mod.hpp"

namespace farvox::server {

// What a kind may name. Without them, its loot, sounds and glTF model are passed over.
struct KindSources {
    const ItemBook* items = nullptr;
    std::span<const Asset> assets;
};

// Of one file in entities/. `file_name` is what messages call the file, and gives the kind its name.
Result<EntityKind> parse_entity_kind(const Path& file_name, std::string_view text, const Mod* mod = nullptr,
                                     const KindSources& sources = {});

// The base game comes first, and has the player and the drop.
Result<EntityKindsPtr> load_entity_kinds(std::span<const ModPtr> mods, const KindSources& sources);

} // namespace farvox::server
