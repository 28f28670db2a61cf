#include "server/terrain/land/surface.hpp"

#include "server/terrain/far/mixture.hpp"
#include "server/terrain/features/scatter.hpp"
#include "server/terrain/noise/curves.hpp"
#include "server/terrain/noise/dice.hpp"
#include "server/terrain/terrain.hpp"

#include <climits>
#include <cmath>

namespace farvox::server {
namespace {

// The column's cells and one more on each side, for slopes and shores.
constexpr int grid_width = chunk_size + 2;
constexpr int grid_area = grid_width * grid_width;

// The same for the quarters of cells.
constexpr int quarters_width = 2 * grid_width;

constexpr int cave_roof = 6;
constexpr int sea_bed_seal = 4;

// Beyond this level a cell is far wider than any river, and widening them to it would flood the land.
constexpr int last_level_with_rivers = 6;

class SurfaceLayer {
public:
    SurfaceLayer(const Terrain& terrain, const Survey& survey, ColumnKey key, Surface& surface)
        : terrain_(terrain), level_(key.level), cell_blocks_(static_cast<float>(1 << level_)), surface_(surface),
          sites_(survey.sites(cell_centres(key))), seed_(seed_for(terrain.seed, "surface")) {
        if (level_ > 0 && level_ <= last_level_with_rivers) {
            keep_rivers_whole();
        }
        if (level_ > 0 && level_ <= last_level_with_models) {
            const int32_t step = 1 << (level_ - 1);
            quarters_ = survey.sites(Points::grid(key.first_block_x() + step / 2 - 2 * step,
                                                  key.first_block_z() + step / 2 - 2 * step, step, quarters_width));
        }
        if (level_ == 0 && !terrain.data.slopes.empty()) {
            find_corner_heights();
        }
    }

    void lay() {
        surface_.lowest_ground = limits::world_top;
        for (int z = 0; z < chunk_size; ++z) {
            for (int x = 0; x < chunk_size; ++x) {
                lay_cell(z * chunk_size + x, sites_[(z + 1) * grid_width + x + 1]);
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
        for (Site& site : sites_) {
            if (site.outline.bank < widening && site.water == 0) {
                site.height = std::min(site.height, -1.0F);
            }
        }
    }

    // Of the highest ground that touches each corner, at the place of the site to the corner's south-east.
    void find_corner_heights() {
        std::array<int16_t, grid_area> grounds;
        for (int at = 0; at < grid_area; ++at) {
            grounds[at] = static_cast<int16_t>(nearest_integer(sites_[at].height));
        }
        for (int at = grid_width + 1; at < grid_area; ++at) {
            corner_heights_[at] = std::max(std::max(grounds[at], grounds[at - 1]),
                                           std::max(grounds[at - grid_width], grounds[at - grid_width - 1]));
        }
    }

    // West, east, north and south.
    static std::array<const Site*, 4> around(const Site& site) {
        return {&site - 1, &site + 1, &site - grid_width, &site + grid_width};
    }

    float slope_of(const Site& site, float Site::*height) const {
        const auto [west, east, north, south] = around(site);
        return length_of(east->*height - west->*height, south->*height - north->*height) * (0.5F / cell_blocks_);
    }

    void lay_cell(int cell, const Site& site) {
        // Water is always a cell deep and land is never below its surface, so each level has the same coast.
        const bool wet = site.is_wet();
        const int water = cells_high(site.water, level_);
        const int rounded = cells_high(site.height, level_);
        const int ground = wet ? std::min(rounded, water - 1) : rounded;
        surface_.ground[cell] = static_cast<int16_t>(ground);
        surface_.water[cell] = static_cast<int16_t>(wet ? water : ground);
        surface_.lowest_ground = std::min(surface_.lowest_ground, ground);

        // Patches that are smaller than a cell would be only speckle.
        const float patch = level_ <= last_level_with_models ? site.patch : site.outline.grove * 0.6F;
        surface_.biome[cell] = terrain_.landscape.climate().biome(site, patch);
        const BiomeData& biome = terrain_.data.biomes[surface_.biome[cell]];
        const bool frozen = biome.ice > ramp(-1, 1, site.outline.grove + 0.3F * patch);
        surface_.water_top[cell] = frozen ? terrain_.data.ice : terrain_.data.water;
        surface_.banded[cell] = biome.strata ? 1 : 0;
        surface_.plant[cell] = air;
        surface_.sloped[cell] = 0;
        surface_.hollow_bottom[cell] = surface_.hollow_top[cell] = surface_.cave_top[cell] = 0;

        const bool has_soil = cover(cell, site, biome, patch);
        if (level_ == 0) {
            bound_caves(cell, site);
            undercut(cell, site);
            if (has_soil && !wet && !lay_wedge(cell, site)) {
                sow(cell, site, biome);
            }
            return;
        }
        surface_.mix[cell] = {};
        surface_.mix_depth[cell] = 1;
        if (!quarters_.empty() && !wet) {
            mix_quarters(cell, site);
        } else if (has_soil && !wet) {
            mix_patches(cell, site, biome);
        }
        surface_.rise[cell] = frozen && wet ? int8_t{0} : rise_of(cell, site.height, wet ? INT_MIN : water);
        if (level_ > last_level_with_models && has_soil && !wet) {
            add_canopy(cell, site, patch);
        }
    }

    // To a block, or to a quarter of a cell where that is more; finer steps would hardly show, and cost bytes and
    // quads. In the shallows each step shows in the water's colour, and in the deep none does.
    int8_t rise_of(int cell, float height, int lowest_cell) const {
        constexpr float deepest_blocks = -28;

        const bool is_wet = surface_.water[cell] > surface_.ground[cell];
        const int step = level_ == 1 ? eighths / 2 : is_wet && level_ > 2 ? 1 : eighths / 4;
        const int steps_in_a_cell = eighths / step;
        const int rise = nearest_integer(height * static_cast<float>(steps_in_a_cell) / cell_blocks_) * step -
                         surface_.ground[cell] * eighths;
        const int least = surface_.ground[cell] <= lowest_cell ? 0 : -FarDetail::most_rise;
        return static_cast<int8_t>(height < deepest_blocks ? 0 : std::clamp(rise, least, eighths - step));
    }

    struct Cover {
        StateId top = air;
        StateId soil = air;
        bool is_bare = false;
    };

    // `level` is that of the spacing at which the slope was measured.
    static Cover cover_at(const Site& site, const BiomeData& biome, float patch, float slope, int level) {
        constexpr float bank_height = 1.0F;
        constexpr float smoothing_per_level = 0.03F; // a wider cell sees less of a slope's steepest parts
        constexpr float scree_from = 0.8F;           // of the slope at which the rock is bare

        const bool is_bed = site.height < site.water + bank_height * (0.7F + patch);
        const float max_slope = biome.max_slope * (1 + 0.2F * patch - smoothing_per_level * static_cast<float>(level));
        const bool is_bare = slope > max_slope;
        if (biome.scree != air && slope > max_slope * scree_from && !is_bed) {
            return {biome.scree, biome.scree, is_bare};
        }
        return {is_bed || site.is_wet()     ? biome.bed
                : patch > biome.patch_above ? biome.patch
                                            : biome.top,
                is_bed ? biome.bed : biome.soil, is_bare};
    }

    // Snow, scree and sand lie in patches that are smaller than a cell. It takes the two that most of its quarters
    // have.
    void mix_quarters(int cell, const Site& middle) {
        constexpr int deepest = 8;
        constexpr float steep = 0.6F;

        const StateId rock = terrain_.data.underground.rock;

        // On steep ground it is a cell's side that shows, and that stands half a cell downhill.
        const auto downhill = [&](int step) {
            const float fall = ((&middle)[-step].height - (&middle)[step].height) / (2 * cell_blocks_);
            return fall > steep ? 1 : fall < -steep ? -1 : 0;
        };
        const Site* first = &quarters_[(2 * (cell / chunk_size + 1) + downhill(grid_width)) * quarters_width +
                                       2 * (cell % chunk_size + 1) + downhill(1)];
        Mixture look;
        for (const Site* site : {first, first + 1, first + quarters_width, first + quarters_width + 1}) {
            float squares = 0;
            for (const int step : {-1, 1, -quarters_width, quarters_width}) {
                squares += squared(site[step].height - site->height);
            }
            const float slope = std::sqrt(2 * squares) / cell_blocks_;
            const BiomeData& biome = terrain_.data.biomes[terrain_.landscape.climate().biome(*site, site->patch)];
            const Cover cover = cover_at(*site, biome, site->patch, slope, level_ / 3);

            // Seen from the side, the steeper quarters take more of the picture.
            look.add(cover.is_bare ? rock : cover.top, 4 + nearest_integer(4 * std::min(slope, 4.0F)));
        }
        const int depth = std::min(1 + nearest_integer(slope_of(middle, &Site::height)), deepest);
        surface_.top[cell] = surface_.soil[cell] = look.first();
        surface_.rock[cell] = static_cast<int16_t>(surface_.ground[cell] - (look.first() == rock ? 0 : depth));
        surface_.mix[cell] = look.second().state == rock && surface_.banded[cell] != 0 ? FarMix{} : look.second();
        surface_.mix_depth[cell] = static_cast<uint8_t>(depth);
    }

    // Where a cell is about as large as a patch it has one or not. A larger cell has its share of them.
    void mix_patches(int cell, const Site& site, const BiomeData& biome) {
        if (biome.patch == biome.top || (surface_.top[cell] != biome.top && surface_.top[cell] != biome.patch)) {
            return;
        }
        const int share = level_ == last_level_with_models + 1
                              ? (site.patch > biome.patch_above ? eighths : 0)
                              : nearest_integer(eighths * ramp(0.9F, -0.9F, biome.patch_above));
        const bool is_patch = 2 * share > eighths;
        surface_.top[cell] = surface_.soil[cell] = is_patch ? biome.patch : biome.top;
        if (share > 0 && share < eighths) {
            surface_.mix[cell] = {is_patch ? biome.top : biome.patch,
                                  static_cast<uint8_t>(is_patch ? eighths - share : share)};
        }
    }

    // Returns whether the rock is covered.
    bool cover(int cell, const Site& site, const BiomeData& biome, float patch) {
        const int ground = surface_.ground[cell];
        const float slope = slope_of(site, &Site::height);
        const auto [top, soil, is_bare] = cover_at(site, biome, patch, slope, level_);
        const bool covered = !is_bare;
        surface_.top[cell] = top;
        surface_.soil[cell] = soil;

        // Soil ends on every fourth block, two to five down: a flat underside takes far fewer bytes than a copy of the
        // surface.
        // Far away it need only be as deep as the steps of the slope, whose sides would otherwise show as specks of
        // rock.
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a call
        const int soil_bottom = level_ == 0 ? (ground - 2) & ~3 : ground - 1 - static_cast<int>(slope + 0.5F);
        if (level_ > 0) {
            surface_.soil[cell] = surface_.top[cell];
        }
        surface_.rock[cell] = static_cast<int16_t>(covered ? soil_bottom : ground);
        return covered;
    }

    void bound_caves(int cell, const Site& site) {
        const int roof = site.is_wet() ? sea_bed_seal : site.may_open() ? 0 : cave_roof;
        int top = surface_.ground[cell] - roof;
        for (const Site* near : around(site)) {
            if (near->is_wet()) {
                top = std::min(top, cells_high(near->height, 0) - sea_bed_seal);
            }
        }
        surface_.cave_top[cell] = static_cast<int16_t>(top);
    }

    // Hollows out the foot of a cliff, in an arch that closes some blocks in.
    void undercut(int cell, const Site& site) {
        constexpr float least_cliff = 8;
        constexpr float lip = 3;
        constexpr float deepest = 9;

        const float cliff = site.cliff;
        if (cliff < least_cliff) {
            return;
        }
        // Measured along the slope, the distance from the edge is endless on a summit, which so keeps its support.
        const float slope = slope_of(site, &Site::smooth);
        const float reach = deepest * ramp(-0.3F, 0.5F, site.outline.grove + site.patch) * slope;
        if (site.above_edge < reach) {
            const float height = (cliff - lip) * (1 - squared(site.above_edge / reach));
            const int foot = std::max(1, cells_high(site.height - cliff, 0));
            surface_.hollow_bottom[cell] = static_cast<int16_t>(foot);
            surface_.hollow_top[cell] = static_cast<int16_t>(foot + cells_high(height, 0));
        }
    }

    // Each corner of a cell rises by a block if it touches a step up. Cells of one height agree on the corners that
    // they share, so their wedges join into one bank, which hides the step. Returns whether this cell has one.
    bool lay_wedge(int cell, const Site& site) {
        const std::vector<SlopeData>& slopes = terrain_.data.slopes;
        if (slopes.empty()) {
            return false;
        }
        const int16_t* corners = &corner_heights_[&site - sites_.data()];
        const auto is_high = [&, ground = surface_.ground[cell]](int corner) {
            constexpr int highest_step = 2; // the foot of a cliff stays open
            return corners[corner] > ground && corners[corner] <= ground + highest_step ? 1U : 0U;
        };
        const unsigned high = is_high(0) | is_high(1) << 1U | is_high(grid_width) << 2U | is_high(grid_width + 1) << 3U;
        const auto slope = high == 0 ? slopes.end() : std::ranges::find(slopes, surface_.top[cell], &SlopeData::over);
        if (slope == slopes.end()) {
            return false;
        }
        surface_.plant[cell] = slope->wedges[high];
        surface_.sloped[cell] = 1;
        return true;
    }

    void sow(int cell, const Site& site, const BiomeData& biome) {
        constexpr float waterside_height = 1.6F;
        constexpr float drift_above = 0.3F;
        constexpr float clump_above = 0.8F;
        constexpr float clumps_within = 0.1F;

        const bool waterside = site.height < site.water + waterside_height;
        const bool fertile = surface_.top[cell] == biome.top;
        const bool in_clump = site.patch > clump_above && std::abs(site.outline.grove) < clumps_within;
        float roll = Dice(seed_, site.x, site.z).unit();
        for (size_t index = 0; index < biome.plants.size(); ++index) {
            // Neighbours in the list take turns between the noise's highs and lows, so each flower has its own drifts.
            const PlantData& plant = biome.plants[index];
            const float drift = (index & 1U) != 0 ? site.patch : -site.patch;
            const bool in_drift = drift > drift_above && (site.outline.grove > 0) == ((index & 2U) != 0);
            const bool is_at_home =
                plant.habitat == Habitat::drifts ? in_drift : plant.habitat != Habitat::clumps || in_clump;
            const bool suits = plant.habitat == Habitat::waterside ? waterside : fertile && is_at_home;
            roll -= suits ? plant.chance : 0;
            if (roll < 0) {
                surface_.plant[cell] = plant.block;
                return;
            }
        }
    }

    // Where biomes mingle, each cell rolls for its own, as each tree does nearby. So a forest thins out towards its
    // edge.
    void add_canopy(int cell, const Site& site, float patch) {
        const uint8_t biome =
            terrain_.data.land.mingling > 0
                ? terrain_.landscape.climate().biome(site, patch + Dice(seed_, site.x, site.z).between(-1, 1))
                : surface_.biome[cell];
        const Canopy canopy = canopy_at(terrain_, site, biome, level_);
        const int quarters = nearest_integer(
            4 * canopy.cover + (canopy.cover < 0.25F ? Dice(seed_ + 1, site.x, site.z).between(-0.5F, 0.5F) : 0));
        if (canopy.leaves == air || quarters <= 0) {
            return;
        }
        if (quarters == 1) {
            surface_.mix[cell] = {canopy.leaves, eighths / 4};
            return;
        }
        surface_.mix[cell] = {};
        if (quarters < 4) {
            surface_.mix[cell] = {surface_.top[cell], static_cast<uint8_t>(eighths - quarters * eighths / 4)};
        } else if (canopy.other_leaves != air && canopy.other_leaves != canopy.leaves) {
            surface_.mix[cell] = {canopy.other_leaves, eighths / 2};
        }
        const float height = site.height + canopy.height * canopy.cover;
        const int ground = surface_.ground[cell];
        const int top = std::max(ground, cells_high(height, level_));
        surface_.rock[cell] = static_cast<int16_t>(std::min<int>(surface_.rock[cell], top - 1));
        surface_.ground[cell] = surface_.water[cell] = static_cast<int16_t>(top);
        surface_.top[cell] = surface_.soil[cell] = canopy.leaves;
        surface_.rise[cell] = rise_of(cell, height, cells_high(site.water, level_));
    }

    const Terrain& terrain_;
    int level_;
    float cell_blocks_;
    Surface& surface_;
    std::vector<Site> sites_;
    std::vector<Site> quarters_; // on the levels that look at them
    uint64_t seed_;
    std::array<int16_t, grid_area> corner_heights_{};
};

} // namespace

int cells_high(float height, int level) {
    return nearest_integer(height / static_cast<float>(1 << level));
}

void lay_surface(const Terrain& terrain, const Survey& survey, ColumnKey key, Surface& surface) {
    SurfaceLayer(terrain, survey, key, surface).lay();
}

} // namespace farvox::server
