#include "client/render/objects/figures.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <cmath>
#include <numbers>

namespace farvox::client {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr glm::vec3 x_axis{1, 0, 0};
constexpr glm::vec3 y_axis{0, 1, 0};
constexpr glm::vec3 z_axis{0, 0, 1};

// A figure faces -Z and is measured in these units, 36 to its height.
constexpr float unit_blocks = 0.05F;
constexpr glm::vec3 neck{0, 26, 0};
constexpr glm::vec3 right_shoulder{6.5F, 24, 0};
constexpr glm::vec3 right_hip{2.4F, 14, 0};
constexpr float stride_radians = 0.75F;
constexpr float crouch_radians = 0.55F;
constexpr float stroke_radians = 1.5F;

constexpr Rgb leather{72, 48, 34};
constexpr Rgb brass{222, 184, 84};
constexpr Rgb eye_white{245, 245, 240};
constexpr Rgb pupil{36, 44, 70};
constexpr Rgb lips{168, 100, 88};

// The hand is shrunk towards the eye until it fits inside the body, where no wall can cut it.
constexpr float hand_scale = 0.16F;

// Boxes that turn together about a joint.
struct Limb {
    ObjectMesh& mesh;
    glm::mat4 place;
    ThingLight light;

    void box(glm::vec3 low, glm::vec3 high, Rgb colour) const {
        mesh.add_box(glm::scale(place, glm::vec3(1 / unit_blocks)), low * unit_blocks, high * unit_blocks,
                     {.tint = colour, .light = light});
    }

    // A positive angle swings what hangs from the joint forward.
    Limb joint(glm::vec3 pivot, float radians) const {
        return {mesh, glm::rotate(glm::translate(place, pivot), radians, x_axis), light};
    }
};

void add_head(const Limb& head, const Outfit& outfit) {
    head.box({-4.5F, 0, -4.5F}, {4.5F, 9, 4.5F}, outfit.skin);
    head.box({-5, 7, -5}, {5, 10, 5}, outfit.hair);
    head.box({-5, 2, 0.5F}, {5, 7, 5}, outfit.hair);
    head.box({-5, 6, -5}, {-0.5F, 7, 0.5F}, outfit.hair);
    head.box({-1.2F, 1.4F, -4.6F}, {1.2F, 2, -4.5F}, lips);
    for (const float x : {-2.2F, 2.2F}) {
        head.box({x - 1.2F, 3.4F, -4.6F}, {x + 1.2F, 5.4F, -4.5F}, eye_white);
        head.box({x * 0.85F - 0.65F, 3.4F, -4.7F}, {x * 0.85F + 0.65F, 5.2F, -4.6F}, pupil);
    }
}

void add_arm(const Limb& arm, const Outfit& outfit) {
    arm.box({-1.8F, -5, -2}, {1.8F, 1.8F, 2}, outfit.shirt);
    arm.box({-1.5F, -11, -1.6F}, {1.5F, -5, 1.6F}, outfit.skin);
}

void add_leg(const Limb& leg, const Outfit& outfit) {
    leg.box({-2.1F, -11, -2.2F}, {2.1F, 0, 2.2F}, outfit.trousers);
    leg.box({-2.3F, -14, -3.4F}, {2.3F, -11, 2.4F}, leather);
}

// Icons of tools have the handle at the bottom left and the head at the top right.
void add_held(const ShapeContext& context, const Limb& arm, const ItemShape& item) {
    if (item.icon.empty()) {
        add_item(context, glm::scale(arm.joint({0, -11.5F, -2.5F}, -0.45F).place, glm::vec3(6.5F)), item);
    } else {
        const glm::mat4 grip = glm::rotate(arm.joint({0, -10, 0}, -0.6F).place, pi / 2, y_axis);
        add_item(context, glm::translate(glm::scale(grip, glm::vec3(14)), {0.28F, 0.28F, 0}), item);
    }
}

} // namespace

void add_figure(const ShapeContext& context, const Figure& figure) {
    glm::mat4 place = glm::translate(glm::mat4(1), context.view.relative(figure.feet));
    place = glm::scale(glm::rotate(place, -glm::radians(figure.yaw_degrees), y_axis), glm::vec3(unit_blocks));
    const Limb body{context.mesh, place, figure.light};
    const Outfit& outfit = figure.outfit;

    // Sneaking bends the figure at the hips.
    const float bend = figure.crouch * crouch_radians;
    const Limb hips = body.joint({0, -2 * figure.crouch, 3 * figure.crouch}, 0);
    const Limb trunk = hips.joint({0, right_hip.y, 0}, -bend).joint({0, -right_hip.y, 0}, 0);
    trunk.box({-4.7F, 15.5F, -2.6F}, {4.7F, 26, 2.6F}, outfit.shirt);
    trunk.box({-4.8F, 13.5F, -2.7F}, {4.8F, 15.5F, 2.7F}, leather);
    trunk.box({-1, 13.7F, -2.9F}, {1, 15.3F, -2.7F}, brass);
    add_head(trunk.joint(neck, bend + glm::radians(figure.pitch_degrees) * 0.7F), outfit);

    constexpr glm::vec3 mirror{-1, 1, 1};
    const float stride = std::sin(figure.walk_phase) * figure.walk_amount * stride_radians;
    add_leg(hips.joint(right_hip, stride + bend / 2), outfit);
    add_leg(hips.joint(right_hip * mirror, -stride + bend / 2), outfit);
    add_arm(trunk.joint(right_shoulder * mirror, stride + bend), outfit);

    const ItemShape item{figure.held, figure.held_icon, figure.light};
    const float stroke = std::sin(figure.swing * pi) * stroke_radians;
    const Limb arm = trunk.joint(right_shoulder, (item.empty() ? -stride : 0.45F - stride / 3) + bend + stroke);
    add_arm(arm, outfit);
    if (!item.empty()) {
        add_held(context, arm, item);
    }
}

void add_hand(const ShapeContext& context, const HeldBlock& held) {
    const float stroke = std::sin(held.swing * pi);
    const glm::vec2 bob = held.walk_amount * glm::vec2(std::sin(held.walk_phase), -std::abs(std::cos(held.walk_phase)));

    // It keeps its place and size in the picture whatever the field of view.
    const float zoom = context.view.half_extent().y;
    const float right = std::min(context.view.half_extent().x / zoom * 0.62F, 1.2F);
    const glm::vec2 across = glm::vec2(right, -0.72F) + 0.04F * bob + stroke * glm::vec2(-0.35F, 0.08F);
    glm::mat4 place = glm::scale(glm::mat4(context.view.axes()), glm::vec3(hand_scale));
    place = glm::scale(glm::translate(place, glm::vec3(across * zoom, -1 - 0.15F * stroke)), glm::vec3(zoom));
    place = glm::rotate(place, -0.8F * stroke, x_axis);

    const ItemShape item{held.state, held.icon, held.light};
    if (item.empty()) {
        const glm::mat4 shoulder = glm::rotate(glm::translate(place, {0.25F, -0.3F, 0.3F}), 0.3F, z_axis);
        const Limb forearm{context.mesh, glm::scale(shoulder, glm::vec3(0.065F)), held.light};
        add_arm(forearm.joint({}, 2.15F), held.outfit);
        return;
    }
    if (!item.icon.empty()) {
        place = glm::rotate(glm::translate(place, {0.05F, 0.16F, 0}), 2.2F, y_axis);
        add_item(context, glm::scale(glm::rotate(place, 0.35F, z_axis), glm::vec3(0.75F)), item);
        return;
    }
    // Torches and plants are slender, so they are held higher and larger.
    const bool slender = !context.tables.registry()[held.state].solid;
    place = glm::translate(place, {0, slender ? 0.22F : 0, 0});
    place = glm::rotate(glm::rotate(place, 0.12F, x_axis), 0.2F, y_axis);
    add_item(context, glm::scale(place, glm::vec3(slender ? 0.8F : 0.38F)), item);
}

} // namespace farvox::client
