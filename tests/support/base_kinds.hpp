// The base game's kinds of entity, for tests that need nothing else of it.
#pragma once

#include "server/content/entity_files.hpp"
#include "server/content/mods/mod_folders.hpp"

namespace farvox {

inline EntityKindsPtr base_entity_kinds() {
    static const EntityKindsPtr kinds = *server::load_entity_kinds(std::array{*server::read_base_mod()}, {});
    return kinds;
}

} // namespace farvox
