// The history notes which operations put blocks down as another game had them, so that their undo and redo do likewise.
#pragma once

#include <string_view>

namespace farvox::server {

// It ends the command of such an operation.
constexpr std::string_view at_rest_note = " (at rest)";

} // namespace farvox::server
