// The buttons that write the marked box to a file for another program.
#pragma once

#include "client/play/building/builder.hpp"

namespace farvox::client::ui {

// Nothing without a box, or on a server, whose admin exports with a command.
void draw_box_export(const Builder& builder, ToolRequest& request);

} // namespace farvox::client::ui
