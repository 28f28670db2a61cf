#include "client/render/objects/hand.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace farvox::client {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr glm::vec3 x_axis{1, 0, 0};
constexpr glm::vec3 y_axis{0, 1, 0};
constexpr glm::vec3 z_axis{0, 0, 1};

// The hand is shrunk towards the eye until it fits inside the body, where no wall can cut it.
constexpr float hand_scale = 0.16F;

const ModelPart* find_arm(const EntityKinds& kinds) {
    const std::optional<KindId> player = kinds.find(player_kind_name);
    if (!player) {
        return nullptr;
    }
    const std::vector<ModelPart>& parts = kinds[*player].model.parts;
    const auto arm = std::ranges::find(parts, "right_arm", &ModelPart::name);
    return arm == parts.end() ? nullptr : &*arm;
}

} // namespace

void add_hand(const ShapeContext& context, const FirstPersonHand& hand, const EntityKinds& kinds) {
    const float stroke = std::sin(hand.swing * pi);
    const glm::vec2 bob = hand.walk_amount * glm::vec2(std::sin(hand.walk_phase), -std::abs(std::cos(hand.walk_phase)));

    // It keeps its place and size in the picture whatever the field of view.
    const float zoom = context.view.half_extent().y;
    const float right = std::min(context.view.half_extent().x / zoom * 0.62F, 1.2F);
    const glm::vec2 across = glm::vec2(right, -0.72F) + 0.04F * bob + stroke * glm::vec2(-0.35F, 0.08F);
    glm::mat4 place = glm::scale(glm::mat4(context.view.axes()), glm::vec3(hand_scale));
    place = glm::scale(glm::translate(place, glm::vec3(across * zoom, -1 - 0.15F * stroke)), glm::vec3(zoom));
    place = glm::rotate(place, -0.8F * stroke, x_axis);

    const auto add_held = [&](const glm::mat4& turned, float size) {
        add_item(context, glm::scale(turned, glm::vec3(size)), hand.item, hand.light, IconRim::drawn);
    };
    const ItemForm form = form_of(hand.item, context.tables.registry());
    if (form == ItemForm::icon) {
        add_held(glm::rotate(glm::rotate(glm::translate(place, {0.05F, 0.16F, 0}), 2.2F, y_axis), 0.35F, z_axis),
                 0.75F);
    } else if (form != ItemForm::none) {
        // Torches and plants are slender, so they are held higher and larger.
        const bool slender = form == ItemForm::slender;
        place = glm::translate(place, {0, slender ? 0.22F : 0, 0});
        add_held(glm::rotate(glm::rotate(place, 0.12F, x_axis), 0.2F, y_axis), slender ? 0.8F : 0.38F);
    } else if (const ModelPart* arm = find_arm(kinds)) {
        const glm::mat4 shoulder = glm::rotate(glm::translate(place, {0.25F, -0.3F, 0.3F}), 0.3F, z_axis);
        add_part(context.mesh, glm::rotate(glm::scale(shoulder, glm::vec3(1.3F)), 2.15F, x_axis), *arm, hand.light,
                 &hand.outfit);
    }
}

} // namespace farvox::client
