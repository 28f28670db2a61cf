// Turns the signals that ask the server to stop into something that its loop can wait on.
#pragma once

#include "common/platform/file_handle.hpp"

namespace farvox {

// The handle can be read once SIGTERM, SIGINT or SIGHUP has come, or on Windows Ctrl-C or the console's end. Call it
// before any thread is started, since each inherits the blocked signals. Also ignores the signals that would end or
// halt the server without saving.
FileHandle catch_stop_signals();

} // namespace farvox
