// The form of a command that prints a list: whole for the console and ctl, and a page at a time in the game.
#pragma once

#include "server/admin/command.hpp"

namespace farvox::server {

using Lines = std::vector<std::string>;

// It takes a [PAGE]. `list` gives at least one line.
CommandForm list_form(std::string summary, std::function<Lines(const Call&)> list);

} // namespace farvox::server
