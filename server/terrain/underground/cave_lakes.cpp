#include "server/terrain/underground/cave_lakes.hpp"

#include "server/terrain/noise/curves.hpp"

namespace farvox::server {
namespace {

// Each square of a grid may have one, which lies wholly within it.
constexpr int square_columns = 3;
constexpr int square_blocks = square_columns * chunk_size;

constexpr float lobe_spread = 15;
constexpr float smallest_lobe = 9;
constexpr float largest_lobe = 21;

// A place's `remoteness` is its squared distance from the nearest lobe, in radii. The water ends at 1, and the chamber
// and the basin here. From one block to the next it changes by less than the difference.
constexpr float chamber_end = 1.6F;

static_assert(squared(square_blocks / 2.0F - lobe_spread) > chamber_end * squared(largest_lobe));

constexpr float basin_thickness = 3;
constexpr float plant_chance = 0.025F;

struct Lobe {
    float x = 0; // from the square's corner
    float z = 0;
    float radius = 0;
};

struct CaveLake {
    int level = 0; // the first y above the water
    float depth = 0;
    float height = 0;
    std::array<Lobe, 4> lobes{};

    float remoteness(float x, float z) const {
        float least = chamber_end;
        for (const Lobe& lobe : lobes) {
            least = std::min(least, (squared(x - lobe.x) + squared(z - lobe.z)) / squared(lobe.radius));
        }
        return least;
    }
};

CaveLake roll_lake(const CaveLakeData& data, Dice& dice) {
    constexpr float middle = square_blocks / 2.0F;
    CaveLake lake{dice.integer(data.bottom, data.top), dice.between(5, 9), dice.between(8, cave_lake_reach - 1)};
    for (Lobe& lobe : lake.lobes) {
        lobe = {middle + dice.between(-lobe_spread, lobe_spread), middle + dice.between(-lobe_spread, lobe_spread),
                dice.between(smallest_lobe, largest_lobe)};
    }
    return lake;
}

bool spans(int lowest, int highest, int32_t chunk_y) {
    return (chunk_y + 1) * chunk_size > lowest - cave_lake_reach && chunk_y * chunk_size < highest + cave_lake_reach;
}

} // namespace

bool cave_lakes_reach(const CaveLakeData& lakes, int32_t chunk_y) {
    return lakes.chance > 0 && spans(lakes.bottom, lakes.top, chunk_y);
}

void add_cave_lake(uint64_t seed, const TerrainData& data, ChunkKey key, const Surface& surface, CaveRegions& regions,
                   Hollows& hollows, Cells& cells) {
    const CaveLakeData& lakes = data.underground.lakes;
    if (!cave_lakes_reach(lakes, key.y)) {
        return;
    }
    const int32_t square_x = floor_divide(key.x, square_columns);
    const int32_t square_z = floor_divide(key.z, square_columns);
    Dice dice(seed_for(seed, "cave lakes"), square_x, square_z);
    const CaveLake lake = roll_lake(lakes, dice);
    if (!dice.chance(lakes.chance) || !spans(lake.level, lake.level, key.y)) {
        return;
    }

    // Heights are from the chunk's bottom.
    const int first_y = key.y * chunk_size;
    const int level = lake.level - first_y;
    const Plane<StateId>& rocks = regions.rocks(lake.level);
    const uint64_t plant_seed = dice.bits();
    for (int cell = 0; cell < chunk_area; ++cell) {
        LocalPos pos = LocalPos::from_index(cell);
        const int x = (key.x - square_x * square_columns) * chunk_size + pos.x;
        const int z = (key.z - square_z * square_columns) * chunk_size + pos.z;
        const float remoteness = lake.remoteness(static_cast<float>(x), static_cast<float>(z));
        if (remoteness >= chamber_end) {
            continue;
        }
        const float inside = 1 - remoteness / chamber_end;
        const int base = level - 1 - static_cast<int>((lake.depth + basin_thickness) * inside);
        const int bed = level - static_cast<int>(lake.depth * std::max(1 - remoteness, 0.0F));
        const int roof = level + static_cast<int>(lake.height * std::sqrt(inside));
        const int end = std::min({roof, surface.cave_top[cell] - first_y, chunk_size});
        const bool has_plant = lakes.plant != air && Dice(plant_seed, x, z).chance(plant_chance);

        for (pos.y = std::max(base, 0); pos.y < end; ++pos.y) {
            StateId& state = cells[pos.index()];
            if (pos.y < bed) {
                state = data.underground.is_rock[state] != 0 ? state : rocks[cell];
            } else if (pos.y < level) {
                state = pos.y == bed && has_plant ? lakes.plant : data.water;
            } else {
                state = air;
                hollows.add(pos);
            }
        }
    }
}

} // namespace farvox::server
