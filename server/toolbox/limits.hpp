// The bounds on what the server keeps for the building tools.
#pragma once

#include "common/building/limits.hpp"

namespace farvox::limits {

constexpr size_t clipboards = 1024;                      // the one that was filled longest ago goes
constexpr size_t clipboard_bytes = 256 * mib;            // of all together; the largest goes
constexpr size_t travelling_blueprint_bytes = 256 * mib; // on their way from and to all clients
constexpr size_t quota_accounts = 65536;           // keys and addresses; the one that has spent least is forgotten
constexpr int64_t turned_overlap_blocks = 262'144; // that a box shares with where a move turns it to
constexpr int64_t cells_asked_singly = 4096;       // of a mod that guards cells and not boxes
constexpr size_t trapping_room_blocks = 4096;      // a closed room that is larger traps nobody

} // namespace farvox::limits
