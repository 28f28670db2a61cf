// Opens sockets: UDP ones for the game and its status query, and local ones for ctl.
#pragma once

#include "common/platform/file_handle.hpp"
#include "common/platform/network.hpp"

#include <chrono>

namespace farvox {

// It does not block, and may broadcast. At any_ip it serves IPv4 and IPv6 alike, or IPv4 alone on a system
// without IPv6. By default the system chooses its port.
FileHandle open_udp_socket(const Address& local = {});

Address local_address_of(const FileHandle& socket);

// Asks for room for so many bytes of datagrams that have not been read, and as many that have not left.
void widen_buffers(const FileHandle& socket, int bytes);

bool send_datagram(const FileHandle& socket, const Address& to, std::span<const uint8_t> bytes);

struct ReceivedDatagram {
    Address sender;
    size_t size = 0;
};

std::optional<ReceivedDatagram> receive_datagram(const FileHandle& socket, std::span<uint8_t> room);

// A socket file that only this user may connect to, in place of any other of that name. It does not block.
FileHandle listen_in_folder(const std::string& folder, const std::string& name);

// Reading from the connection blocks.
FileHandle connect_in_folder(const std::string& folder, const std::string& name);

// The connection does not block.
FileHandle accept_in_folder(const FileHandle& listener, const std::string& folder, const std::string& name);

// Gives how much was taken. A peer that has gone is a failure, not a signal.
std::optional<size_t> send_some(const FileHandle& socket, std::string_view bytes);

// False after the time-out.
bool wait_until_readable(const FileHandle& socket, std::chrono::milliseconds timeout);

void shut_down(const FileHandle& socket);

} // namespace farvox
