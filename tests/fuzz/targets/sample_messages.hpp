// Every kind of message, in short talks that make sense to a SmallServer or to a client with the sample catalogue.
#pragma once

#include "protocol/wire/client_messages.hpp"
#include "protocol/wire/server_messages.hpp"

namespace farvox::fuzz {

// With every kind of widget.
Form sample_form();

// Each follows a Join.
std::vector<std::vector<ClientMessage>> sample_client_talks();

// Each follows a Welcome, and the column at the origin.
std::vector<std::vector<ServerMessage>> sample_server_talks();

} // namespace farvox::fuzz
