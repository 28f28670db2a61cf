#include "client/appearance/item_look.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

// Necks, wings and held spears reach out of a body: by this many times its size, and by a block.
constexpr float model_reach = 1.5F;

// As a sign or a ladder is, which would fill the view at the size of a torch.
bool is_broad(const BlockState& block) {
    constexpr int widest_slender = box_units * 3 / 4;
    return block.shape == Shape::model && std::ranges::any_of(block.boxes, [](const Box& box) {
               return std::max(box.max[0] - box.min[0], box.max[2] - box.min[2]) > widest_slender;
           });
}

} // namespace

ItemLook look_of(const ItemType& item) {
    constexpr std::array by_grip{ItemForm::small, ItemForm::icon, ItemForm::pole, ItemForm::bow, ItemForm::shield};
    return {item.block, item.icon, by_grip[static_cast<size_t>(item.grip)]};
}

ItemForm form_of(const ItemLook& item, const BlockRegistry& blocks) {
    if (item.empty() || !item.icon.empty()) {
        return item.empty() ? ItemForm::none : ItemForm::icon;
    }
    const BlockState& block = blocks[item.state];
    const bool is_lamp = block.light != Rgb{} && !block.has_bulk();
    return (block.solid || is_broad(block)) && !is_lamp ? ItemForm::block : ItemForm::slender;
}

ItemForm held_form(const ItemLook& item, const EntityModel& model, ModelOptions options, const BlockRegistry& blocks) {
    const ItemForm form = form_of(item, blocks);
    const auto takes_grip = [&](const ModelPart& part) { return part.holds == item.grip && part.shows_with(options); };
    return form == ItemForm::icon && std::ranges::any_of(model.parts, takes_grip) ? item.grip : form;
}

// A model of boxes may be far larger than its body, as a mark on the ground is.
float reach_of(const EntityKind& kind) {
    float reach = static_cast<float>(std::max(kind.shape.height, 2 * kind.shape.half_width)) * model_reach + 1;
    std::vector<float> to_pivots;
    for (const ModelPart& part : kind.model.parts) {
        to_pivots.push_back(glm::length(part.pivot) +
                            (part.parent == ModelPart::no_parent ? 0 : to_pivots[part.parent]));
        for (const ModelBox& box : part.boxes) {
            reach = std::max(reach, to_pivots.back() + glm::length(glm::max(glm::abs(box.low), glm::abs(box.high))));
        }
    }
    return reach;
}

} // namespace farvox::client
