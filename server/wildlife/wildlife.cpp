#include "server/wildlife/wildlife.hpp"

namespace farvox::server {

Wildlife::Wildlife(const PlayParts& play, const Generator& generator, uint64_t seed, std::span<const StoredLoss> losses,
                   const WildLosses::Age& world_age)
    : play_(play), generator_(generator), losses_(play.world, play.entities, losses, world_age),
      herds_(play, seed, losses_), hostiles_(play, mix_bits(seed + static_cast<uint64_t>(world_age()))),
      ticks_(static_cast<uint32_t>(world_age())) {
    follow_content();
}

void Wildlife::follow_content() {
    const std::vector<Biome> biomes = generator_.biomes();
    if (generator_.type() == TerrainType::noise || (generator_.imported() && generator_.imported()->has_sea)) {
        herds_.set_dwellers(list_dwellers(play_.entities.kinds(), biomes, false));
    }
    hostiles_.set_dwellers(list_dwellers(play_.entities.kinds(), biomes, true));
}

void Wildlife::tick(double time_of_day, TimePoint now) {
    ++ticks_;
    if (ticks_ % ticks_per_second == 0) {
        losses_.tidy();
    }
    herds_.tick(ticks_, time_of_day, now);
    residents_.tick(ticks_, now);
    hostiles_.tick(ticks_, time_of_day, now);
}

} // namespace farvox::server
