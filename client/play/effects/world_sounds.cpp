#include "client/play/effects/world_sounds.hpp"

#include "client/audio/limits.hpp"
#include "client/play/limits.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

using Kind = SoundEvent::Kind;

constexpr uint64_t own_walker = UINT64_MAX;
constexpr uint64_t first_creature_walker = uint64_t{1} << 32U; // past the players' ids

constexpr double creature_steps_blocks = 12;
constexpr float creature_step_loudness = 0.4F;

} // namespace

void WorldSounds::hear_own(SoundEvent sound) {
    if (sound.kind == Kind::dig || sound.kind == Kind::place || sound.kind == Kind::toggle) {
        own_edits_.push_front(block_at(sound.position));
        own_edits_.resize(std::min(own_edits_.size(), limits::remembered_edits));
    }
    heard_.push_back(std::move(sound));
}

void WorldSounds::hear(const ClientEvent& event, const FrameSnapshot& snapshot) {
    if (const auto* sound = std::get_if<event::Sound>(&event);
        sound != nullptr && heard_.size() < limits::heard_sounds) {
        heard_.push_back({.kind = sound->position ? Kind::named : Kind::named_in_head,
                          .position = sound->position.value_or(glm::dvec3(0)),
                          .name = sound->name,
                          .volume = sound->volume,
                          .pitch = sound->pitch});
    }
    if (heard_.size() >= limits::heard_events) {
        return;
    }
    if (const auto* change = std::get_if<event::BlockChanged>(&event)) {
        hear_change(*change, snapshot);
    } else if (std::holds_alternative<event::Hurt>(event)) {
        heard_.push_back({Kind::hurt, snapshot.feet});
    } else if (std::holds_alternative<event::Gained>(event)) {
        heard_.push_back({Kind::pickup});
    }
}

void WorldSounds::hear_change(const event::BlockChanged& change, const FrameSnapshot& snapshot) {
    const BlockState& before = (*blocks_)[change.before];
    const BlockState& after = (*blocks_)[change.after];
    const bool vanished = change.after == air;
    const BlockState& block = vanished ? before : after;
    const glm::dvec3 position = corner_of(change.pos) + 0.5;

    // A door is one sound, of its lower half. Flowing water and spreading grass make none.
    const bool is_swing = before.toggled != air && before.name == after.name;
    const bool is_quiet = block.shape == Shape::liquid || block.is_second_part() ||
                          (!vanished && !is_swing && change.before != air && !before.replaceable);
    if (const auto own = std::ranges::find(own_edits_, change.pos); own != own_edits_.end()) {
        own_edits_.erase(own);
    } else if (!is_quiet && glm::distance(position, snapshot.camera.position) < limits::hearing_blocks) {
        heard_.push_back(
            SoundEvent::of_block(is_swing ? Kind::toggle : (vanished ? Kind::dig : Kind::place), change.pos, block));
    }
}

SoundFrame WorldSounds::take_frame(const FrameSnapshot& snapshot, const ColumnMap& columns, int sky_light) {
    events_.swap(heard_);
    heard_.clear();
    walkers_ = {{own_walker, snapshot.feet, snapshot.body.sneaking}};
    for (const OtherPlayer& other : snapshot.others) {
        if (other.pose && glm::distance(other.pose->position, snapshot.feet) < limits::hearing_blocks) {
            walkers_.push_back({other.info.id, other.pose->position, other.pose->sneaking});
        }
    }
    for (const Boater& boater : snapshot.boaters) { // they are not wading
        const uint64_t id = boater.player == snapshot.own_id ? own_walker : boater.player;
        std::erase_if(walkers_, [&](const Walker& walker) { return walker.id == id; });
    }
    for (const ShownEntity& entity : snapshot.entities) {
        const EntityState& state = entity.state;
        if (state.health > 0 && !state.pose.flying &&
            glm::distance(state.pose.position, snapshot.feet) < creature_steps_blocks) {
            walkers_.push_back({.id = first_creature_walker + state.id,
                                .feet = state.pose.position,
                                .loudness = creature_step_loudness});
        }
    }
    return {.time_of_day = snapshot.clock.time_of_day,
            .ear = snapshot.camera.position,
            .yaw_degrees = snapshot.camera.yaw_degrees,
            .sky_light = sky_light,
            .walkers = walkers_,
            .events = events_,
            .block_at = [this, &columns](BlockPos pos) {
                const std::optional<StateId> state = block_in(columns, pos);
                return state ? &(*blocks_)[*state] : nullptr;
            }};
}

} // namespace farvox::client
