// The file in which a client pins each server's key on first use, one "HOST:PORT KEY" a line.
#pragma once

#include "common/base/result.hpp"
#include "protocol/net/address.hpp"
#include "protocol/net/identity.hpp"

#include <optional>
#include <string>

namespace farvox {

// No key for a server that was never pinned, or when the file does not exist.
Result<std::optional<PublicKey>> find_pinned_key(const std::string& path, const HostPort& server);

// Records the key unless it is the one already pinned. A server's last line is the one that counts.
Result<> pin_key(const std::string& path, const HostPort& server, const PublicKey& key);

} // namespace farvox
