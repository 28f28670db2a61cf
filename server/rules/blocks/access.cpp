#include "server/rules/blocks/access.hpp"

#include "common/sim/sight.hpp"
#include "server/world/place_queries.hpp"

namespace farvox::server {
namespace {

Verdict check_cell(const PlayParts& play, const Player& player, BlockPos pos, TimePoint now) {
    if (Verdict permitted = play.events.ask(AccessEvent{player, pos}); !permitted) {
        return permitted;
    }
    // A client with a warm cache can have the ground before the server's workers do.
    return play.world.load_now(chunk_of(pos), now) ? play.world.check_writable(chunk_of(pos)) : Outcome::not_loaded;
}

} // namespace

Verdict check_access(const PlayParts& play, const Player& player, BlockPos pos, TimePoint now) {
    if (const Outcome reach = check_reach(player.mover.body(), pos); reach != Outcome::accepted) {
        return reach;
    }
    if (Verdict allowed = check_cell(play, player, pos, now); !allowed) {
        return allowed;
    }
    const std::optional<OtherPart>& part = play.world.state_at(pos).other_part;
    const BlockPos other = part ? pos.beside(part->side) : pos;
    return !in_world(other) || play.world.load_now(chunk_of(other), now) ? Outcome::accepted : Outcome::not_loaded;
}

Verdict check_every_cell(const PlayParts& play, const Player& player, std::span<const BlockEdit> edits, TimePoint now) {
    for (const BlockEdit& edit : edits) {
        if (Verdict allowed = check_cell(play, player, edit.pos, now); !allowed) {
            return allowed;
        }
    }
    return {};
}

Verdict check_unguarded(const PlayParts& play, BlockPos pos) {
    const PlacePtr place = guarded_place_at(play.world.places(), pos);
    return place ? Verdict(Outcome::protected_area, fmt::format("this {} cannot be dug or built in", place->kind.title))
                 : Verdict();
}

bool is_in_sight(const PlayParts& play, const Player& player, BlockPos pos) {
    const glm::dvec3 eye = player.mover.body().eye();
    return player.mode == GameMode::creative || can_see(play.world, eye, pos) ||
           is_aimed_at(play.world, eye, player.mover.gaze().direction(), pos);
}

void apply_edits(const PlayParts& play, std::span<const BlockEdit> edits, const Cause& cause) {
    for (const BlockEdit& edit : edits) {
        play.world.set_block(edit.pos, edit.state, cause);
    }
}

} // namespace farvox::server
