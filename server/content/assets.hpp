// Decodes the files that only clients need into the plain form in which they are sent.
#pragma once

#include "common/asset/asset.hpp"
#include "server/content/mods/mod.hpp"

namespace farvox::server {

// What a file such as "textures/ore.png" is called: "ruby:ore". One in a folder that is named as the base game or a
// dependency, such as "textures/base/stone.png", has the name of that mod's, which it replaces. Empty for any other.
std::string asset_name(const Mod& mod, std::string_view path);

// A file that cannot be decoded is a failure that names it.
Result<std::vector<Asset>> load_assets(const Mod& mod);

} // namespace farvox::server
