// What `farvox-server status` and `farvox-server find` print.
#pragma once

#include "common/base/clock.hpp"
#include "protocol/net/address.hpp"

#include <span>

namespace farvox::server {

Result<> print_status(std::span<const Address> addresses, Duration timeout, bool json);

// One line for each server that answers a broadcast on the local network.
Result<> print_local_servers(Duration timeout, bool json);

} // namespace farvox::server
