#include "server/terrain/surface.hpp"

#include "server/terrain/curves.hpp"
#include "server/terrain/dice.hpp"
#include "server/terrain/scatter.hpp"
#include "server/terrain/terrain.hpp"

namespace farvox {
namespace {

// The column's cells and one more on each side, for slopes and shores.
constexpr int grid_width = chunk_size + 2;

constexpr int cave_roof = 6;
constexpr int sea_bed_seal = 4;

// Beyond this level a cell is far wider than any river, and widening them to it would flood the land.
constexpr int last_level_with_rivers = 6;

class SurfaceLayer {
public:
    SurfaceLayer(const Terrain& terrain, ColumnKey key, Surface& surface)
        : terrain_(terrain), level_(key.level), cell_blocks_(static_cast<float>(1 << level_)), surface_(surface),
          sites_(terrain.landscape.survey(cell_centres(key))), seed_(seed_for(terrain.seed, "surface")) {
        if (level_ > 0 && level_ <= last_level_with_rivers) {
            keep_rivers_whole();
        }
    }

    void lay() {
        surface_.lowest_ground = limits::world_top;
        for (int z = 0; z < chunk_size; ++z) {
            for (int x = 0; x < chunk_size; ++x) {
                lay_cell(z * chunk_size + x, (z + 1) * grid_width + x + 1);
            }
        }
    }

private:
    static Points cell_centres(ColumnKey key) {
        const int32_t cell = 1 << key.level;
        return Points::grid(key.first_block_x() + cell / 2 - cell, key.first_block_z() + cell / 2 - cell, cell,
                            grid_width);
    }

    // A river that is narrower than a cell would break up into dots.
    void keep_rivers_whole() {
        constexpr float narrowest_half_width = 5;
        const float widening = cell_blocks_ * 0.5F - narrowest_half_width;
        for (size_t at = 0; at < sites_.bank.size(); ++at) {
            if (sites_.bank[at] < widening && sites_.water[at] == 0) {
                sites_.height[at] = std::min(sites_.height[at], -1.0F);
            }
        }
    }

    float slope_of(const Field& heights, int at) const {
        return length_of(heights[at + 1] - heights[at - 1], heights[at + grid_width] - heights[at - grid_width]) /
               (2 * cell_blocks_);
    }

    // `cell` counts in the surface and `at` in the sites.
    void lay_cell(int cell, int at) {
        // Water is always a cell deep and land is never below its surface, so each level has the same coast.
        const bool wet = sites_.is_wet(at);
        const int water = cells_high(sites_.water[at], level_);
        const int rounded = cells_high(sites_.height[at], level_);
        const int ground = wet ? std::min(rounded, water - 1) : rounded;
        surface_.ground[cell] = static_cast<int16_t>(ground);
        surface_.water[cell] = static_cast<int16_t>(wet ? water : ground);
        surface_.lowest_ground = std::min(surface_.lowest_ground, ground);

        // Patches that are smaller than a cell would be only speckle.
        const float patch = level_ <= 2 ? sites_.patch[at] : sites_.grove[at] * 0.6F;
        surface_.biome[cell] = terrain_.landscape.climate().biome(sites_, at, patch);
        const BiomeData& biome = terrain_.data.biomes[surface_.biome[cell]];
        const bool frozen = biome.ice > ramp(-1, 1, sites_.grove[at] + 0.3F * patch);
        surface_.water_top[cell] = frozen ? terrain_.data.ice : terrain_.data.water;
        surface_.banded[cell] = biome.strata ? 1 : 0;
        surface_.plant[cell] = air;
        surface_.hollow_bottom[cell] = surface_.hollow_top[cell] = surface_.cave_top[cell] = 0;

        const bool has_soil = cover(cell, at, biome, patch);
        if (level_ == 0) {
            bound_caves(cell, at);
            undercut(cell, at);
            if (has_soil && !wet) {
                sow(cell, at, biome);
            }
        } else if (level_ > last_level_with_models && has_soil && !wet) {
            add_canopy(cell, at);
        }
    }

    // Returns whether the rock is covered.
    bool cover(int cell, int at, const BiomeData& biome, float patch) {
        constexpr float bank_height = 1.0F;
        constexpr float smoothing_per_level = 0.045F; // a wider cell sees less of a slope's steepest parts

        const int ground = surface_.ground[cell];
        const bool is_bed = sites_.height[at] < sites_.water[at] + bank_height * (0.7F + patch);
        surface_.soil[cell] = is_bed ? biome.bed : biome.soil;
        surface_.top[cell] = is_bed || sites_.is_wet(at) ? biome.bed
                             : patch > biome.patch_above ? biome.patch
                                                         : biome.top;

        const float max_slope = biome.max_slope * (1 + 0.2F * patch - smoothing_per_level * static_cast<float>(level_));
        const bool covered = slope_of(sites_.height, at) <= max_slope;

        // Soil ends on every fourth block, two to five down: a flat underside takes far fewer bytes than a copy of the
        // surface.
        const int soil_bottom = level_ == 0 ? (ground - 2) & ~3 : ground - 1;
        surface_.rock[cell] = static_cast<int16_t>(covered ? soil_bottom : ground);
        return covered;
    }

    void bound_caves(int cell, int at) {
        int top = surface_.ground[cell] - (sites_.may_open(at) ? 0 : cave_roof);
        for (const int near : {at, at - 1, at + 1, at - grid_width, at + grid_width}) {
            if (sites_.is_wet(near)) {
                top = std::min(top, cells_high(sites_.height[near], 0) - sea_bed_seal);
            }
        }
        surface_.cave_top[cell] = static_cast<int16_t>(top);
    }

    // Hollows out the foot of a cliff, in an arch that closes some blocks in.
    void undercut(int cell, int at) {
        constexpr float least_cliff = 8;
        constexpr float lip = 3;
        constexpr float deepest = 9;

        const float cliff = sites_.cliff[at];
        if (cliff < least_cliff) {
            return;
        }
        // Measured along the slope, the distance from the edge is endless on a summit, which so keeps its support.
        const float slope = slope_of(sites_.smooth, at);
        const float reach = deepest * ramp(-0.3F, 0.5F, sites_.grove[at] + sites_.patch[at]) * slope;
        if (sites_.above_edge[at] < reach) {
            const float height = (cliff - lip) * (1 - squared(sites_.above_edge[at] / reach));
            const int foot = std::max(1, cells_high(sites_.height[at] - cliff, 0));
            surface_.hollow_bottom[cell] = static_cast<int16_t>(foot);
            surface_.hollow_top[cell] = static_cast<int16_t>(foot + cells_high(height, 0));
        }
    }

    void sow(int cell, int at, const BiomeData& biome) {
        constexpr float waterside_height = 1.6F;
        constexpr float drift_above = 0.3F;

        const bool waterside = sites_.height[at] < sites_.water[at] + waterside_height;
        const bool fertile = surface_.top[cell] == biome.top;
        float roll = Dice(seed_, sites_.points.x[at], sites_.points.z[at]).unit();
        for (size_t index = 0; index < biome.plants.size(); ++index) {
            // Neighbours in the list take turns between the noise's highs and lows, so each flower has its own drifts.
            const PlantData& plant = biome.plants[index];
            const float drift = (index & 1U) != 0 ? sites_.patch[at] : -sites_.patch[at];
            const bool in_drift = drift > drift_above && (sites_.grove[at] > 0) == ((index & 2U) != 0);
            const bool suits = plant.habitat == Habitat::waterside
                                   ? waterside
                                   : fertile && (plant.habitat != Habitat::drifts || in_drift);
            roll -= suits ? plant.chance : 0;
            if (roll < 0) {
                surface_.plant[cell] = plant.block;
                return;
            }
        }
    }

    void add_canopy(int cell, int at) {
        Dice dice(seed_, sites_.points.x[at], sites_.points.z[at]);
        const Canopy canopy = canopy_at(terrain_, sites_, at, surface_.biome[cell], dice);
        if (canopy.leaves != air) {
            const int top = std::max<int>(surface_.ground[cell], cells_high(sites_.height[at] + canopy.height, level_));
            surface_.rock[cell] = static_cast<int16_t>(std::min<int>(surface_.ground[cell], top - 1));
            surface_.ground[cell] = surface_.water[cell] = static_cast<int16_t>(top);
            surface_.top[cell] = surface_.soil[cell] = canopy.leaves;
        }
    }

    const Terrain& terrain_;
    int level_;
    float cell_blocks_;
    Surface& surface_;
    Sites sites_;
    uint64_t seed_;
};

} // namespace

int cells_high(float height, int level) {
    return nearest_integer(height / static_cast<float>(1 << level));
}

void lay_surface(const Terrain& terrain, ColumnKey key, Surface& surface) {
    SurfaceLayer(terrain, key, surface).lay();
}

} // namespace farvox
