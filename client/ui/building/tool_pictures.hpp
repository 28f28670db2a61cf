// The palette's picture of each tool: a few plain blocks that show what it does.
#pragma once

#include "client/play/building/tools.hpp"
#include "common/asset/pixels.hpp"

namespace farvox::client::ui {

Image paint_tool_picture(BuildTool tool);

} // namespace farvox::client::ui
