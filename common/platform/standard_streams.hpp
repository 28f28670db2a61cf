// Standard input, output and error.
#pragma once

#include "common/platform/file_handle.hpp"

#include <string>

namespace farvox {

// For read_some and the Waiter.
SystemHandle standard_input();

bool standard_error_is_terminal();

// Prints it on standard error, or shows it in a box if the program has none.
void show_fatal_error(const std::string& text);

// Call it first of all. It mends the standard streams that the parent left out, and on Windows makes a ChildProcess
// follow its parent.
void prepare_process();

} // namespace farvox
