// Small pictures of blocks and items.
#pragma once

#include "client/ui/kit/model_painter.hpp"

namespace farvox::client::ui {

constexpr int icon_pixels = 96;

// It shows its front, both its cells if it has two, and its arms if it joins others. A plant is its flat texture.
Image paint_block_icon(StateId block, ModelPainter& painter);

// Of an item that has a texture of its own.
Image paint_flat_icon(const std::string& texture, ModelPainter& painter);

} // namespace farvox::client::ui
