// How far the server's textures, models and sounds have come. The player is in the world meanwhile.
#pragma once

#include "client/assets/asset_loader.hpp"

namespace farvox::client::ui {

// In the top right corner.
void draw_download_bar(const DownloadProgress& progress);

} // namespace farvox::client::ui
