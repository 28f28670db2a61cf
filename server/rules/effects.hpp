// Sends sounds and particles to those near enough for them, within each player's rate.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// With `only`, nobody else gets it. Otherwise a sound with no position goes to everyone. Both give how many got it.
size_t play_sound(const PlayParts& play, const message::PlaySound& sound, Player* only, TimePoint now);
size_t emit_particles(const PlayParts& play, const message::EmitParticles& burst, Player* only, TimePoint now);

// As play_sound, for what is heard in every steady tick: it allocates nothing.
void play_voice(const PlayParts& play, std::string_view name, const glm::dvec3& position, float pitch, TimePoint now);

} // namespace farvox::server
