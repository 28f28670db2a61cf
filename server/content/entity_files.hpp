// Reads the kinds of entity: one file for each, named as the kind is.
#pragma once

#include "common/base/files.hpp"
#include "common/entity/entity_kind.hpp"

namespace farvox::server {

// `file_name` is what messages call the file, and gives the kind its name.
Result<EntityKind> parse_entity_kind(const Path& file_name, std::string_view text);

// From every .toml file in the folder, in the order of their names. The player and the drop must be among them.
Result<EntityKindsPtr> load_entity_kinds(const Path& folder = shared_path("assets/entities"));

} // namespace farvox::server
