// The dedicated server: opens a world, and runs its loop until it is told to stop.
#pragma once

#include "server/app/settings.hpp"

namespace farvox::server {

// Call it on the process's only thread. Succeeds if it ends with everything saved.
Result<> serve(const std::string& folder, const ServerSettings& settings);

} // namespace farvox::server
