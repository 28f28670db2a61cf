#include "client/app/foley.hpp"

#include "client/app/limits.hpp"
#include "client/audio/limits.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

using Kind = SoundEvent::Kind;

constexpr uint64_t own_walker = UINT64_MAX;

} // namespace

void Foley::hear_own(SoundEvent sound) {
    heard_.push_back(sound);
    if (sound.kind == Kind::dig || sound.kind == Kind::place || sound.kind == Kind::door) {
        own_edits_.push_front(block_at(sound.position));
        own_edits_.resize(std::min(own_edits_.size(), limits::remembered_edits));
    }
}

void Foley::hear(const ClientEvent& event, const Moment& moment) {
    if (heard_.size() >= limits::heard_events) {
        return;
    }
    if (const auto* change = std::get_if<event::BlockChanged>(&event)) {
        hear_change(*change, moment);
    } else if (std::holds_alternative<event::Hurt>(event)) {
        heard_.push_back({Kind::hurt, moment.feet});
    } else if (std::holds_alternative<event::Gained>(event)) {
        heard_.push_back({Kind::pickup});
    }
}

void Foley::hear_change(const event::BlockChanged& change, const Moment& moment) {
    const BlockState& before = (*blocks_)[change.before];
    const BlockState& after = (*blocks_)[change.after];
    const bool vanished = change.after == air;
    const BlockState& block = vanished ? before : after;
    const glm::dvec3 position = corner_of(change.pos) + 0.5;

    // A door is one sound, of its lower half. Flowing water and spreading grass make none.
    const bool is_swing = before.use == Use::door && after.use == Use::door;
    const bool is_quiet = block.shape == Shape::liquid || (block.use == Use::door && block.property("half") == "top") ||
                          (!vanished && !is_swing && change.before != air && !before.replaceable);
    if (const auto own = std::ranges::find(own_edits_, change.pos); own != own_edits_.end()) {
        own_edits_.erase(own);
    } else if (!is_quiet && glm::distance(position, moment.camera.position) < limits::hearing_blocks) {
        heard_.push_back({is_swing ? Kind::door : (vanished ? Kind::dig : Kind::place), position, block.material});
    }
}

SoundFrame Foley::take_frame(const Moment& moment, const ui::ColumnMap& columns, int sky_light) {
    events_.swap(heard_);
    heard_.clear();
    walkers_ = {{own_walker, moment.feet, moment.body.sneaking}};
    for (const OtherPlayer& other : moment.others) {
        if (other.pose && glm::distance(other.pose->position, moment.feet) < limits::hearing_blocks) {
            walkers_.push_back({other.info.id, other.pose->position, other.pose->sneaking});
        }
    }
    return {.ear = moment.camera.position,
            .yaw_degrees = moment.camera.yaw_degrees,
            .sky_light = sky_light,
            .walkers = walkers_,
            .events = events_,
            .block_at = [this, &columns](BlockPos pos) {
                const std::optional<StateId> state = ui::block_in(columns, pos);
                return state ? &(*blocks_)[*state] : nullptr;
            }};
}

} // namespace farvox::client
