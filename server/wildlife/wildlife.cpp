#include "server/wildlife/wildlife.hpp"

namespace farvox::server {

Wildlife::Wildlife(const PlayParts& play, const Generator& generator, uint64_t seed, std::span<const StoredLoss> losses,
                   Herds::Age world_age)
    : play_(play), generator_(generator), herds_(play, seed, losses, std::move(world_age)),
      hostiles_(play, mix_bits(seed)) {
    follow_content();
}

void Wildlife::follow_content() {
    const std::vector<Biome> biomes = generator_.biomes();
    if (generator_.type() == TerrainType::noise) {
        herds_.set_dwellers(list_dwellers(play_.entities.kinds(), biomes, false));
    }
    hostiles_.set_dwellers(list_dwellers(play_.entities.kinds(), biomes, true));
}

void Wildlife::tick(double time_of_day, TimePoint now) {
    ++ticks_;
    herds_.tick(ticks_, time_of_day, now);
    hostiles_.tick(ticks_, time_of_day, now);
}

} // namespace farvox::server
