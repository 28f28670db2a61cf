// The base game's catalogue and assets in the form in which they travel. The build writes them and every program of a
// release has the same, so a server need send only what its mods or its world change.
#pragma once

#include "common/asset/asset.hpp"
#include "common/base/files.hpp"

#include <optional>

namespace farvox {

// The files in the folder `installed`, beside those of assets, which are named by their hash.
constexpr std::string_view installed_catalogue_file = "catalogue";
constexpr std::string_view installed_list_file = "list";

Path installed_folder();
std::string file_name_of(ByteView hash);

// Nothing if the file is missing or differs.
std::optional<Bytes> read_asset_file(const Path& folder, const AssetId& id);

// Each is empty for a program that has no game installed beside it, such as a bot.
Bytes read_installed_catalogue();
Bytes read_installed_list();

} // namespace farvox
