#include "client/play/building/ghost.hpp"

#include "client/play/building/preview_mesh.hpp"
#include "common/sim/placement.hpp"

namespace farvox::client {
namespace {

constexpr float ghost_opacity = 0.45F;
constexpr float refused_ghost_opacity = 0.3F;

} // namespace

void Ghost::update(const Client& client, const BlockInteraction::Intent& intent, bool has_world_changed,
                   TimePoint now) {
    const std::optional<RayHit> hit = aimed_block(client, intent.gaze, now);
    if (!hit || !intent.places_against(client.world().registry()[hit->state])) {
        hide();
        return;
    }
    const Body& body = client.self().body();
    const Question question{hit->point, body.position, intent.gaze, intent.held.block, intent.turn};
    if (question == asked_ && !has_world_changed) {
        return;
    }
    asked_ = question;

    const Placement plan = plan_placement(client.world(), *hit, intent.held.block, intent.gaze, intent.turn);
    is_refused_ = plan.edits.empty() || check_edit(client.world(), body, plan.pos, plan.state) != Outcome::accepted;
    const BlockEdit wanted{plan.pos, plan.state == air ? intent.held.block : plan.state};
    show(plan.edits.empty() ? std::span(&wanted, 1) : std::span(plan.edits).first(plan.placed));
}

// The renderer keeps a mesh for as long as its pointer stays.
void Ghost::show(std::span<const BlockEdit> blocks) {
    corner_ = box_around(blocks).low;
    if (PreviewMesh mesh = mesh_of(blocks, *tables_); !mesh_ || mesh.faces != mesh_->faces) {
        mesh_ = std::make_shared<const PreviewMesh>(std::move(mesh));
    }
}

BlockPreview Ghost::picture() const {
    return {.mesh = asked_ ? mesh_ : nullptr,
            .corners = {&corner_, 1},
            .opacity = is_refused_ ? refused_ghost_opacity : ghost_opacity,
            .is_refused = is_refused_};
}

} // namespace farvox::client
