// What a bot may dig and build with on a journey, from what it carries.
#pragma once

#include "client/core/client.hpp"
#include "common/navigation/earthworks.hpp"

namespace farvox::bot {

struct Permits {
    bool digs = false;
    bool builds = false;
    std::string material{}; // empty for any cheap block
};

// Throws std::invalid_argument for a material that nobody could stand on.
void check_permits(const client::Client& client, const Permits& permits);

// It never digs what can be used or written on. Its `floor` is the block to place next, or air if there is none.
navigation::Toolkit toolkit_of(const client::Client& client, const Permits& permits);

// Adds the area around a refused edit, which is the wider the more there are.
void note_off_limits(std::vector<navigation::Toolkit::Area>& areas, BlockPos pos);

} // namespace farvox::bot
