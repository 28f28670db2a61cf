// The dedicated server: opens a world, and runs its loop until it is told to stop.
#pragma once

#include "common/base/start_report.hpp"
#include "server/settings/live_settings.hpp"

namespace farvox::server {

enum class Ending : bool { stop, restart };

// Call it on the process's only thread. Succeeds if it ends with everything saved. `check_restart` says why the server
// would not come up again.
Result<Ending> serve(const std::string& folder, ServerSettings settings, SettingSources sources,
                     const std::function<Result<>()>& check_restart);

// On standard output.
void print_start_report(const Result<Listening>& report);

} // namespace farvox::server
