// Using a seat, and lying down.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Whether using the block does nothing but seat a player. That changes nothing, so anyone may, wherever it stands.
bool is_plain_seat_in_reach(const PlayParts& play, const Player& player, BlockPos pos);

// The block at `pos` is a seat.
Verdict check_seat(const PlayParts& play, const Player& player, BlockPos pos);

// Does nothing unless the block is a seat, and check_seat would allow it.
void sit_down(const PlayParts& play, Player& player, BlockPos pos);

// On any low block that the player could step to, which a mod has chosen.
Verdict lie_down(const PlayParts& play, Player& player, BlockPos pos);

} // namespace farvox::server
