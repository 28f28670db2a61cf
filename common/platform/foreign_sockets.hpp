// Sockets that a library opens and owns, of which only the descriptor is known.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace farvox {

// Lets a listener take a port that its last run has only just closed.
void allow_rebinding(int socket);

// A TCP connection that this process has accepted on `port`.
std::optional<int> find_accepted_socket(uint16_t port);

// Waits until `mark` is among the first `max_bytes` that have arrived, and reads none of them. Shuts the connection
// down if that does not happen in time.
void await_mark_or_shut_down(int socket, std::string_view mark, size_t max_bytes, std::chrono::milliseconds timeout);

} // namespace farvox
