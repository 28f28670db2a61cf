#include "server/content/media/particle_file.hpp"

#include "common/asset/limits.hpp"
#include "common/asset/particle_effect.hpp"
#include "server/content/assets.hpp"
#include "server/content/creatures/box_models.hpp"
#include "server/content/data_files.hpp"

namespace farvox::server {
namespace {

Rgba read_particle_colour(const DataValue& value, Rgba fallback) {
    if (!value) {
        return fallback;
    }
    const Rgb colour = value.colour();
    return {colour.r, colour.g, colour.b};
}

std::string read_particle_texture(const DataValue& name, std::span<const Asset> assets) {
    std::string texture = read_asset_name(assets, AssetKind::texture, name);
    if (const Asset* pixels = find_asset(assets, AssetKind::texture, texture)) {
        if (const Result<> fits = check_tile_size(*pixels); !fits) {
            name.reject(fits.error().message);
        }
    }
    return texture;
}

ParticleEffect read_particle(const DataValue& table, std::span<const Asset> assets) {
    constexpr float reach = limits::particle_reach_blocks;
    ParticleEffect effect;
    effect.texture = table["texture"] ? read_particle_texture(table["texture"], assets) : "";
    effect.colour = read_particle_colour(table["colour"], effect.colour);
    effect.end_colour = read_particle_colour(table["end_colour"], effect.colour);
    effect.size = table["size"].number_or(effect.size, 0, limits::particle_size_blocks);
    effect.end_size = table["end_size"].number_or(effect.end_size, 0, limits::particle_size_blocks);
    effect.lifetime_s =
        table["lifetime"].number_or(effect.lifetime_s, ParticleEffect::shortest_life_s, limits::particle_seconds);
    effect.glows = table["glows"].flag_or(effect.glows);
    effect.count = table["count"].integer_or(effect.count, 1, limits::particles_per_burst);
    effect.rate = table["rate"].number_or(effect.rate, 0, limits::particles_per_second);
    effect.offset = read_triple(table["offset"], reach);
    effect.spread = read_triple(table["spread"], reach);
    effect.velocity = read_triple(table["velocity"], reach);
    effect.velocity_spread = read_triple(table["velocity_spread"], reach);
    effect.gravity = table["gravity"].number_or(effect.gravity, -reach, reach);
    effect.drag = table["drag"].number_or(effect.drag, 0, reach);
    return effect;
}

} // namespace

Result<std::vector<Asset>> load_particles(std::span<const ModPtr> mods, std::span<const Asset> assets) {
    DataFiles files(mods, "particles.toml");
    std::vector<Asset> effects;
    for (const Definition& particle : read_definitions(files, "particle", limits::particle_effects)) {
        effects.push_back(make_asset(AssetKind::particles, particle.name,
                                     encode_particle_effect(read_particle(particle.table, assets))));
    }
    FARVOX_TRY(files.check());
    return effects;
}

} // namespace farvox::server
