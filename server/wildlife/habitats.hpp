// Which kind appears at a place, and where exactly it has room.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// How far down from a place find_room looks for a cave's floor.
constexpr int32_t cave_descent = 12;

// Numbers that follow from a seed.
class Luck {
public:
    explicit Luck(uint64_t seed) : state_(seed) {}

    uint64_t next() { return state_ = mix_bits(state_ + 1); }
    double share() { return static_cast<double>(next() >> 11U) * 0x1p-53; } // from 0 up to 1
    int between(int least, int most) { return least + static_cast<int>(share() * (most - least + 1)); }

private:
    uint64_t state_;
};

// Good until the next reload.
struct Dweller {
    KindId id = 0;
    const EntityKind* kind = nullptr;
    const WildRule* rule = nullptr;
    std::vector<bool> in_biome; // by the world's numbers
};

// Of the hostile kinds, or of the others. It warns where a mod names a biome that this world lacks.
std::vector<Dweller> list_dwellers(const EntityKinds& kinds, std::span<const Biome> biomes, bool hostile);

// One of those that `fits`, by their rarity. Where all are rare, it is most often none.
const Dweller* choose_dweller(std::span<const Dweller> dwellers, double share,
                              const std::function<bool(const Dweller&)>& fits);

constexpr bool is_buried(WildHabitat habitat) {
    return habitat == WildHabitat::cave || habitat == WildHabitat::cave_water;
}

bool is_time_for(Hours hours, double time_of_day);

// Its column must be resident.
uint8_t biome_at(const World& world, BlockPos pos);

// The lowest free cell over the ground or the bed of the water at that X and Z, under any leaves. Nothing where the
// column is not resident, and where a trunk, a cactus or lava is.
std::optional<BlockPos> find_surface(const World& world, BlockPos pos);

// Where its feet could be at that X and Z. In a cave it looks downward from `pos`, as far as the world is loaded.
std::optional<glm::dvec3> find_room(const World& world, const Dweller& dweller, BlockPos pos);

// Whether a player is within `near` of a body with its feet there, or within `far` and has it before their eyes.
bool is_watched(const PlayParts& play, const glm::dvec3& feet, const BodyShape& shape, double near, double far);

// Makes a wild one, with the id that Entities::wild_id gave. Nothing has heard of it yet.
Entity& place_wild(const PlayParts& play, const Dweller& dweller, EntityId id, const glm::dvec3& feet,
                   const glm::dvec3& home);

} // namespace farvox::server
