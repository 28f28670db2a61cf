// `mod sound`: writes a mod's [[sound]] recipes as WAV files, to listen to without starting the game.
#pragma once

#include "server/app/mod_tools.hpp"

#include <span>

namespace farvox::server {

// Each goes to NAME.wav in `out_folder`. With no names, it writes all of the mod's own.
Result<> write_mod_sounds(const ModToolOptions& options, std::span<const std::string> names, const Path& out_folder);

} // namespace farvox::server
