// Sounds and particles.

#include "common/asset/limits.hpp"
#include "server/content/assets.hpp"
#include "server/game/game.hpp"
#include "server/rules/effects.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/entity_handle.hpp"
#include "server/scripting/types/player_handle.hpp"

#include <glm/common.hpp>

namespace farvox::server {
namespace {

constexpr int64_t steps_per_effect = 100;
constexpr int64_t steps_per_effect_sent = 200;

struct SoundOptions {
    std::optional<glm::dvec3> pos;
    std::optional<PlayerHandle> player;
    float volume = 1;
    float pitch = 1;

    static constexpr RecordName lua_record{"SoundOptions", ""};
    static void fields(auto& field) {
        field("pos", &SoundOptions::pos,
              "where it comes from, for 32 blocks around; without it, it is equally loud everywhere");
        field("player", &SoundOptions::player, "the only one who hears it");
        field.optional("volume", &SoundOptions::volume, "from 0 to 1, which is the default");
        field.optional("pitch", &SoundOptions::pitch, "from 0.5 to 2; 1 unless given");
    }
};

struct ParticleOptions {
    std::optional<int> count;
    glm::dvec3 velocity{0};
    std::optional<PlayerHandle> player;

    static constexpr RecordName lua_record{"ParticleOptions", ""};
    static void fields(auto& field) {
        field("count", &ParticleOptions::count, "from 1 to 256; the effect's own unless given");
        field.optional("velocity", &ParticleOptions::velocity, "on top of the effect's own, in blocks a second");
        field("player", &ParticleOptions::player, "the only one who sees it");
    }
};

// `send` takes the only player who is to get it, or null. One who is away gets nothing.
void send_charged(Script& script, const std::optional<PlayerHandle>& only, const auto& send) {
    script.charge(steps_per_effect + (only ? 0 : std::ssize(script.game().players())));
    if (Player* player = only ? only->find(script) : nullptr; player != nullptr || !only) {
        script.charge(static_cast<int64_t>(send(player)) * steps_per_effect_sent);
    }
}

Result<std::string> effect_name(Script& script, AssetKind kind, std::string_view typed) {
    const std::span<const Asset> assets = script.game().content().assets;
    Result<std::string> name = resolve_asset(assets, kind, script.name(), typed);
    script.charge(name ? 0 : std::ssize(assets) * steps_per_effect); // for the search for the nearest name
    return name;
}

Result<> play_named_sound(Script& script, std::string_view typed, const std::optional<SoundOptions>& given) {
    const SoundOptions options = given.value_or(SoundOptions());
    if (options.volume < 0 || options.volume > 1) {
        return fail("the volume must be from 0 to 1, not {}", options.volume);
    }
    if (options.pitch < limits::lowest_pitch || options.pitch > limits::highest_pitch) {
        return fail("the pitch must be from {} to {}, not {}", limits::lowest_pitch, limits::highest_pitch,
                    options.pitch);
    }
    message::PlaySound sound{.volume = options.volume, .pitch = options.pitch};
    sound.name = FARVOX_TRY(effect_name(script, AssetKind::sound, typed));
    sound.position = options.pos ? std::optional(checked_place(*options.pos)) : std::nullopt;
    send_charged(script, options.player,
                 [&](Player* only) { return play_sound(script.game().play(), sound, only, script.game().now()); });
    return {};
}

Result<> emit_named_particles(Script& script, std::string_view typed, const glm::dvec3& pos,
                              const std::optional<ParticleOptions>& given) {
    constexpr double fastest = limits::particle_reach_blocks;
    const ParticleOptions options = given.value_or(ParticleOptions());
    if (options.count && (*options.count < 1 || *options.count > limits::particles_per_burst)) {
        return fail("the count must be from 1 to {}, not {}", limits::particles_per_burst, *options.count);
    }
    message::EmitParticles burst{.position = checked_place(pos),
                                 .count = static_cast<uint16_t>(options.count.value_or(0)),
                                 .velocity = glm::clamp(options.velocity, -fastest, fastest)};
    burst.name = FARVOX_TRY(effect_name(script, AssetKind::particles, typed));
    send_charged(script, options.player,
                 [&](Player* only) { return emit_particles(script.game().play(), burst, only, script.game().now()); });
    return {};
}

} // namespace

void effect_api(Api& api) {
    api.topic("Sounds and particles", "Each player gets up to 40 sounds and 40 bursts a second, and misses any more.");
    api.function("play_sound(name, options)",
                 "Plays a `[[sound]]`, `sounds/NAME.ogg`, or one that is built in: `click`, `door`, `drip`, `eat`, "
                 "`hurt`, `pickup` or `splash`.",
                 play_named_sound);
    api.function("particles(name, pos, options)",
                 "One burst of a `[[particle]]` of particles.toml, for 64 blocks around.", emit_named_particles);
}

} // namespace farvox::server
