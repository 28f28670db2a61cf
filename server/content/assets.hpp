// Decodes the files that only clients need into the plain form in which they are sent.
#pragma once

#include "common/asset/asset.hpp"
#include "server/content/data_file.hpp"

namespace farvox::server {

// What a file such as "textures/ore.png" is called: "ruby:ore". One in a folder that is named as the base game or a
// dependency, such as "textures/base/stone.png", has the name of that mod's, which it replaces. Empty for any other.
std::string asset_name(const Mod& mod, std::string_view path);

// Its textures and sounds. A file that cannot be decoded is a failure that names it.
Result<std::vector<Asset>> load_assets(const Mod& mod);

Asset make_asset(AssetKind kind, std::string name, Bytes bytes);

// Adds its size to `bytes`, and fails once that is more than a server may offer.
Result<> count_asset_bytes(size_t& bytes, const Asset& asset, std::string_view source);

// The rest take assets in the order of their kinds and names, with one of each.

// Each replaces its namesake. Fails if they become more than a server may offer, and blames `source`.
Result<> add_assets(std::vector<Asset>& assets, std::span<const Asset> more, std::string_view source);

// Null if there is none.
const Asset* find_asset(std::span<const Asset> assets, AssetKind kind, std::string_view name);

// The full name of what a mod means by `typed`. A sound may also be one that is built in.
Result<std::string> resolve_asset(std::span<const Asset> assets, AssetKind kind, std::string_view mod,
                                  std::string_view typed);

// The same for a value, in which it notes a mistake. With no assets, as when none are decoded, it takes any name.
std::string read_asset_name(std::span<const Asset> assets, AssetKind kind, const DataValue& name);

// Blocks, items and particles share one array of textures, which shows only these sizes texel for texel.
Result<> check_tile_size(const Asset& texture);

} // namespace farvox::server
