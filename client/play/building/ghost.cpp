#include "client/play/building/ghost.hpp"

#include "client/play/building/preview_mesh.hpp"
#include "common/sim/blocks/placement.hpp"

namespace farvox::client {
namespace {

constexpr float ghost_opacity = 0.45F;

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
    if (question != asked_ || has_world_changed) {
        asked_ = question;
        Placement plan = plan_placement(client.world(), *hit, intent.held.block, intent.gaze, intent.turn);
        const Outcome outcome =
            plan.edits.empty() ? Outcome::failed : check_edit(client.world(), body, plan.pos, plan.state);
        is_allowed_ = outcome == Outcome::accepted;
        const BlockEdit wanted{plan.pos, plan.state == air ? intent.held.block : plan.state};
        show(plan.edits.empty() ? std::span(&wanted, 1) : std::span(plan.edits).first(plan.placed));
        if (outcome == Outcome::body_in_the_way) {
            mesh_.reset(); // around the player's own legs it would fill the view
        }
        edits_ = std::move(plan.edits);
    }
    is_refused_ = !is_allowed_ || traps_another(client, now);
}

bool Ghost::traps_another(const Client& client, TimePoint now) {
    client.others().read_at(now, others_);
    return std::ranges::any_of(others_, [&](const OtherPlayer& other) {
        return other.pose && std::ranges::any_of(edits_, [&](const BlockEdit& edit) {
                   return would_trap(client.world().registry()[edit.state], edit.pos, other.pose->position);
               });
    });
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
            .opacity = ghost_opacity,
            .is_refused = is_refused_};
}

} // namespace farvox::client
