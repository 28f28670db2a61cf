// Builds are downloaded in a zip, or in a folder with pictures and a licence. This finds the build among them.
#pragma once

#include "common/base/files.hpp"
#include "common/formats/foreign_build.hpp"

#include <optional>

namespace farvox::server {

// The build that `source` is, or the only one that a zip or a folder holds. Fails, naming them, if it holds several.
// Nothing if `source` is for import_world: a world, whatever builds lie in it, or a zip or a folder with no build.
Result<std::optional<ForeignBuild>> read_source_as_build(const Path& source);

// For the report and the history: the last part of the path, also of a folder's that ends in a slash.
std::string name_of_build_source(const Path& source);

} // namespace farvox::server
