#include "client/ui/kit/block_icon.hpp"

#include "client/play/building/preview_mesh.hpp"

namespace farvox::client::ui {
namespace {

constexpr float cube_share = 0.62F;  // of the icon, for one block's side; slabs and stairs keep to it
constexpr float small_share = 1.15F; // at most, for what is thin or small, such as a fence or a candle

StateId shown_state(StateId block, const BlockRegistry& blocks) {
    if (blocks[block].faces_player) {
        return blocks.with_property(block, "facing", "south").value_or(block);
    }
    if (!blocks[block].joins.empty()) {
        for (const std::string_view side : {"west", "east"}) {
            block = blocks.with_property(block, side, "true").value_or(block);
        }
    }
    return block;
}

bool spans_its_cell(const BlockState& block) {
    const auto is_broad = [](const Box& box) {
        return std::min(box.max[0] - box.min[0], box.max[2] - box.min[2]) >= box_units / 2;
    };
    return std::ranges::any_of(block.boxes, is_broad);
}

} // namespace

Image paint_block_icon(StateId block, ModelPainter& painter) {
    const BlockRegistry& blocks = painter.tables().registry();
    std::vector<BlockEdit> cells{{{}, shown_state(block, blocks)}};
    const BlockState& shown = blocks[cells[0].state];
    if (shown.other_part) {
        cells.push_back({BlockPos().beside(shown.other_part->side), shown.other_part->state});
    } else if (shown.shape == Shape::cross) {
        return painter.paint_flat(shown.texture(static_cast<size_t>(Face::south)), shown, icon_pixels);
    }
    return painter.paint(mesh_of(cells, painter.tables()), icon_pixels,
                         spans_its_cell(shown) ? cube_share : small_share);
}

Image paint_flat_icon(const std::string& texture, ModelPainter& painter) {
    return painter.paint_flat(texture, {.shape = Shape::cross}, icon_pixels);
}

} // namespace farvox::client::ui
