// What lies over the world for a builder: the box's handles and size, the tool's keys, and how an order is going.
#pragma once

#include "client/play/building/builder.hpp"

namespace farvox::client::ui {

void draw_tool_hud(const Builder& builder, const BlockRegistry& blocks, const Bindings& keys, const Camera& camera);

// From 1 down to 0 as it gets old.
float opacity_of(const ToolNews& news);

} // namespace farvox::client::ui
