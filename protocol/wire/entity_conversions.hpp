// Between generated and plain types, for entities and their kinds. Private to this module.
#pragma once

#include "protocol/schema/catalogue_generated.h"
#include "protocol/schema/server_generated.h"
#include "protocol/wire/conversions.hpp"
#include "protocol/wire/entity_messages.hpp"

namespace farvox::wire {

// These two serve a Body as they do a Pose.
fb::Stance write_stance(const auto& body) {
    const auto flag = [](bool set, fb::Stance stance) { return set ? stance : fb::Stance::NONE; };
    return flag(body.on_ground, fb::Stance::on_ground) | flag(body.flying, fb::Stance::flying) |
           flag(body.swimming, fb::Stance::swimming) | flag(body.sneaking, fb::Stance::sneaking) |
           flag(body.sitting, fb::Stance::sitting) | flag(body.lying, fb::Stance::lying) |
           flag(body.riding, fb::Stance::riding) | flag(body.gliding, fb::Stance::gliding);
}

template <typename Stanced>
Stanced with_stance(Stanced body, fb::Stance stance) {
    const auto has = [&](fb::Stance flag) { return (stance & flag) != fb::Stance::NONE; };
    body.on_ground = has(fb::Stance::on_ground);
    body.flying = has(fb::Stance::flying);
    body.swimming = has(fb::Stance::swimming);
    body.sneaking = has(fb::Stance::sneaking);
    body.sitting = has(fb::Stance::sitting);
    body.lying = body.sitting && has(fb::Stance::lying);
    body.riding = has(fb::Stance::riding);
    body.gliding = has(fb::Stance::gliding);
    return body;
}

flatbuffers::Offset<fb::Entities> write_entities(Builder& builder, const message::Entities& entities);
message::Entities read_entities(const fb::Entities& wired, Checker& check);

flatbuffers::Offset<fb::EntityMoves> write_moves(Builder& builder, const message::EntityMoves& moves);
message::EntityMoves read_moves(const fb::EntityMoves& wired, Checker& check);

flatbuffers::Offset<fb::Ride> write_ride(Builder& builder, const message::Ride& ride);
message::Ride read_ride(const fb::Ride& wired, Checker& check);

flatbuffers::Offset<fb::PlaySound> write_sound(Builder& builder, const message::PlaySound& sound);
message::PlaySound read_sound(const fb::PlaySound& wired, Checker& check);

flatbuffers::Offset<fb::EmitParticles> write_particles(Builder& builder, const message::EmitParticles& burst);
message::EmitParticles read_particles(const fb::EmitParticles& wired, Checker& check);

flatbuffers::Offset<fb::EntityKind> write_kind(Builder& builder, const EntityKind& kind);

// Also from a catalogue that lists none.
EntityKindsPtr read_kinds(const fb::Catalogue& root, Checker& check);

} // namespace farvox::wire
