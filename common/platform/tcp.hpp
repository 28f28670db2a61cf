// Listens for connections over TCP. Read from them with read_some, and write with send_some.
#pragma once

#include "common/platform/file_handle.hpp"
#include "common/platform/network.hpp"

namespace farvox {

// It does not block, and may take a port that its last run has only just closed.
FileHandle listen_tcp(const Address& local);

struct TcpCaller {
    FileHandle socket; // none if nobody waits
    Address address;
};

// The connection does not block, and sends at once whatever it is given.
TcpCaller accept_tcp(const FileHandle& listener);

} // namespace farvox
