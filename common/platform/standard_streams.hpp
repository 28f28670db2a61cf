// Standard input, output and error.
#pragma once

#include "common/platform/file_handle.hpp"

namespace farvox {

// For read_some and the Waiter.
SystemHandle standard_input();

bool standard_error_is_terminal();

// Call it first of all. A stream that the parent closed would lend its number to a socket or a database.
void reserve_standard_streams();

} // namespace farvox
