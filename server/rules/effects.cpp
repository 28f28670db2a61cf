#include "server/rules/effects.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

// A little beyond where a client hears and draws them.
constexpr double sound_range_blocks = 36;
constexpr double particle_range_blocks = 64;

struct Audience {
    Player* only = nullptr;
    std::optional<glm::dvec3> near;
    double range = 0;
    RateLimit Player::*rate = nullptr;
};

size_t send_effect(const PlayParts& play, const ServerMessage& message, const Audience& audience, TimePoint now) {
    const auto send_to = [&](Player& player) -> size_t {
        const bool is_near = !audience.near || glm::distance(*audience.near, player.entity.body.eye()) < audience.range;
        if (!is_near || !(player.*audience.rate).take(now)) {
            return 0;
        }
        play.players.send(player, Channel::world, message);
        return 1;
    };
    if (audience.only != nullptr) {
        return send_to(*audience.only);
    }
    size_t sent = 0;
    for (auto& [peer, player] : play.players.all()) {
        sent += send_to(player);
    }
    return sent;
}

} // namespace

size_t play_sound(const PlayParts& play, const message::PlaySound& sound, Player* only, TimePoint now) {
    return send_effect(play, sound, {only, sound.position, sound_range_blocks, &Player::sound_rate}, now);
}

void play_voice(const PlayParts& play, std::string_view name, const glm::dvec3& position, float pitch, TimePoint now) {
    thread_local ServerMessage message = message::PlaySound{.name = std::string(limits::asset_name_bytes, ' ')};
    auto& sound = std::get<message::PlaySound>(message);
    sound.name = name;
    sound.position = position;
    sound.pitch = pitch;
    send_effect(play, message, {nullptr, position, sound_range_blocks, &Player::sound_rate}, now);
}

size_t emit_particles(const PlayParts& play, const message::EmitParticles& burst, Player* only, TimePoint now) {
    return send_effect(play, burst, {only, burst.position, particle_range_blocks, &Player::particle_rate}, now);
}

} // namespace farvox::server
