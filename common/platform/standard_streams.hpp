// Standard input, output and error.
#pragma once

namespace farvox {

// For read_some and the Waiter.
constexpr int standard_input = 0;

bool standard_error_is_terminal();

// Call it first of all. A stream that the parent closed would lend its number to a socket or a database.
void reserve_standard_streams();

} // namespace farvox
