// The bounds on status replies and key files, and on what one client or one address may ask of a server's links.
#pragma once

#include "common/base/limits.hpp"

namespace farvox::limits {

constexpr size_t version_bytes = 24;
constexpr size_t motd_bytes = 200;
constexpr size_t status_replies = 1024; // to one inquiry

constexpr size_t addresses_per_host = 4; // that are tried
constexpr size_t invitation_bytes = 512;
constexpr size_t token_bytes = 64;

constexpr size_t key_file_bytes = 1 * kib;
constexpr size_t known_servers_bytes = 1 * mib;
constexpr size_t spare_enet_blocks = 4096; // of each size, for each thread

constexpr size_t bundle_bytes = 16 * kib; // messages that wait for a packet go once there are this many bytes of them

constexpr double messages_per_second = 1000;
constexpr double message_burst = 6000;
constexpr double bytes_per_second = 256 * kib;
constexpr double byte_burst = 4 * mib;

constexpr size_t connections_per_address = 16; // the default of a setting
constexpr size_t handshakes_per_address = 16;
constexpr double connects_per_second = 2; // for each address; the burst is twice its connections
constexpr size_t remembered_addresses = 16384;

// All the clients of an address together may send and do this many times what one may.
constexpr double clients_at_full_rate = 4;

} // namespace farvox::limits
