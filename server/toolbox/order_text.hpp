// A tool's order in the words of its command, for the history and for undo.
#pragma once

#include "common/building/tool_order.hpp"

namespace farvox::server {

// The name of the command, such as "walls".
std::string tool_name(const ToolOrder& order);

std::string command_line(const ToolOrder& order, const BlockRegistry& blocks);

} // namespace farvox::server
