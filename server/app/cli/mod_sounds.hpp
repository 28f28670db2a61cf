// `mod sound`: writes a mod's [[sound]] recipes as WAV files, to listen to without starting the game.
#pragma once

#include "server/app/cli/mod_tools.hpp"

namespace farvox::server {

// Each goes to NAME.wav in the options' `sound_folder`. With no names, it writes all of the mod's own.
Result<> write_mod_sounds(const ModToolOptions& options);

} // namespace farvox::server
