#include "server/terrain/land/spawn.hpp"

#include "server/terrain/column_maker.hpp"
#include "server/terrain/noise/curves.hpp"
#include "server/terrain/places/first_journey.hpp"

#include <ranges>

namespace farvox::server {
namespace {

// The search looks at one square tile of sites at a time, in rings around the origin.
constexpr int32_t site_spacing = 4 * chunk_size;
constexpr int tile_sites = 64;
constexpr int32_t tile_blocks = tile_sites * site_spacing;
constexpr int max_rings = 12;
constexpr int max_rings_with_landmark = 3;
constexpr size_t tries_per_tile = 60;

constexpr int sight_sites = 12;
constexpr int open_radius = 7;

struct Candidate {
    float score = 0;
    BlockPos pos;
};

// What lies to the north, where a new player looks: land that falls away, water, and mountains beyond.
float view_score(const std::vector<Site>& sites, int at) {
    const float height = sites[at].height;
    float water = 0;
    float peak = 0;
    for (int ahead = 1; ahead <= sight_sites; ++ahead) {
        for (int aside = -ahead / 2; aside <= ahead / 2; ++aside) {
            const int seen = at - ahead * tile_sites + aside;
            water = std::max(water, sites[seen].is_wet() ? 1 - static_cast<float>(ahead) / sight_sites : 0);
            peak = std::max(peak, sites[seen].height - height);
        }
    }
    const int north = at - tile_sites;
    const float fall = height - std::max({sites[north].height, sites[north - tile_sites].height,
                                          (sites[north - 1].height + sites[north + 1].height) / 2});
    return 3 * ramp(-25, 25, fall) + water + 1.5F * ramp(100, 500, peak);
}

// The best sites of a tile, best first.
std::vector<Candidate> candidates_in(const Terrain& terrain, int tile_x, int tile_z) {
    constexpr float lowest = 6;
    constexpr float highest = 110;
    constexpr int32_t first = -tile_blocks / 2 + chunk_size / 2;
    const Points grid =
        Points::grid(tile_x * tile_blocks + first, tile_z * tile_blocks + first, site_spacing, tile_sites);
    const std::vector<Site> sites = Survey(terrain.landscape, grid.area(), Survey::Density::sparse).sites(grid);

    std::vector<Candidate> found;
    for (int z = sight_sites; z < tile_sites; ++z) {
        for (int x = sight_sites / 2; x < tile_sites - sight_sites / 2; ++x) {
            const int at = z * tile_sites + x;
            const Site& site = sites[at];
            const float extremity = std::abs(site.outline.temperature - 0.05F);
            if (site.height < site.water + lowest || site.height > highest || site.may_open() ||
                extremity > terrain.data.land.spawn_climate) {
                continue;
            }
            const float trees = terrain.data.biomes[terrain.landscape.climate().biome(site, 0)].feature_chance;
            const float harshness = ramp(0.15F, 0.5F, extremity);
            found.push_back(
                {view_score(sites, at) - 2 * harshness - 2 * trees, {site.x, nearest_integer(site.height), site.z}});
        }
    }
    std::ranges::stable_sort(found, std::greater(), &Candidate::score);
    return found;
}

using Tops = std::array<int32_t, chunk_area>; // by LocalPos::column_index()

// The highest block of each cell column that is no plant and no glass. The record's sky heights would be the same, but
// for a block file that changes what blocks the sky.
Tops find_tops(const Column& column, const BlockRegistry& blocks) {
    const auto counts = [&](StateId id) {
        const BlockState& block = blocks[id];
        return block.shape == Shape::liquid ||
               (id != air && block.shape != Shape::cross && block.look != Look::translucent);
    };
    Tops tops;
    tops.fill(limits::world_bottom);
    for (const PlacedChunk& placed : std::views::reverse(column.chunks)) {
        for (int index = 0; index < chunk_area; ++index) {
            LocalPos cell = LocalPos::from_index(index);
            for (cell.y = chunk_size - 1; cell.y >= 0 && tops[index] == limits::world_bottom; --cell.y) {
                if (counts(placed.chunk->at(cell))) {
                    tops[index] = placed.y * chunk_size + cell.y;
                }
            }
        }
    }
    return tops;
}

// Whether the ground around a cell is whole, dry and without features, level close by and gentle further out.
bool is_open(const Surface& surface, const Tops& tops, LocalPos pos) {
    const int ground = surface.ground[pos.column_index()];
    for (int dz = -open_radius; dz <= open_radius; ++dz) {
        for (int dx = -open_radius; dx <= open_radius; ++dx) {
            const int cell = LocalPos{pos.x + dx, 0, pos.z + dz}.column_index();
            const int allowed_step = std::max(std::abs(dx), std::abs(dz)) / 2;
            const bool is_wedge = tops[cell] == surface.ground[cell] && surface.sloped[cell] != 0;
            if ((tops[cell] != surface.ground[cell] - 1 && !is_wedge) || surface.water[cell] != surface.ground[cell] ||
                std::abs(surface.ground[cell] - ground) > allowed_step) {
                return false;
            }
        }
    }
    return surface.plant[pos.column_index()] == air;
}

// Whether no hill or forest nearby rises above the eyes' level to the north. A tile's sites are too far apart to tell.
bool has_clear_view(const Terrain& terrain, BlockPos feet) {
    constexpr int32_t clear_blocks = 300;
    constexpr float allowed_rise = 0.02F;
    constexpr float forest_chance = 0.15F;
    constexpr float forest_height = 14;

    Points fan;
    for (int32_t ahead = 4; ahead <= clear_blocks; ahead += 2 + ahead / 8) {
        for (const int32_t aside : {-ahead / 3, 0, ahead / 3}) {
            fan.add(feet.x + aside, feet.z - ahead);
        }
    }
    const auto is_below_sight = [&](const Site& site) {
        const BiomeData& biome = terrain.data.biomes[terrain.landscape.climate().biome(site, 0)];
        const float top = site.height + (biome.feature_chance > forest_chance ? forest_height : 0);
        return top <= static_cast<float>(feet.y) + 0.5F + allowed_rise * static_cast<float>(feet.z - site.z);
    };
    return std::ranges::all_of(Survey(terrain.landscape, fan.area(), Survey::Density::sparse).sites(fan),
                               is_below_sight);
}

std::optional<BlockPos> open_place_in(const Terrain& terrain, ColumnKey key) {
    ColumnMaker maker(terrain, key);
    const Tops tops = find_tops(maker.column(), *terrain.registry);
    for (int z = open_radius; z < chunk_size - open_radius; ++z) {
        for (int x = open_radius; x < chunk_size - open_radius; ++x) {
            if (const LocalPos pos{x, 0, z}; is_open(maker.surface(), tops, pos)) {
                const int32_t feet = maker.surface().ground[pos.column_index()];
                return BlockPos{key.first_block_x() + x, feet, key.first_block_z() + z};
            }
        }
    }
    return std::nullopt;
}

std::optional<BlockPos> spawn_in(const Terrain& terrain, int tile_x, int tile_z) {
    const std::vector<Candidate> candidates = candidates_in(terrain, tile_x, tile_z);
    for (const Candidate& candidate : std::span(candidates).first(std::min(candidates.size(), tries_per_tile))) {
        const std::optional<BlockPos> place = open_place_in(terrain, column_of(candidate.pos));
        if (place && has_clear_view(terrain, *place)) {
            return place;
        }
    }
    return std::nullopt;
}

// The cheap tests come first, at the candidate's own site, and again once the very block is known.
std::optional<BlockPos> spawn_before(const Terrain& terrain, const placing::Layout& landmark, BlockPos near) {
    const auto has_view = [&](BlockPos feet) {
        return placing::lies_ahead(landmark.place, feet.x, feet.z) &&
               placing::rises_into_view(terrain, landmark.place, feet) && has_clear_view(terrain, feet);
    };
    if (!has_view(near) || !placing::has_neighbour_in_sight(terrain, landmark) ||
        !placing::is_left_alone(terrain, near)) {
        return std::nullopt;
    }
    const std::optional<BlockPos> feet = open_place_in(terrain, column_of(near));
    const bool is_good = feet && has_view(*feet) && placing::is_left_alone(terrain, *feet) &&
                         placing::can_walk_to(terrain, landmark, *feet) &&
                         placing::is_in_plain_sight(terrain, landmark.place, *feet);
    return is_good ? feet : std::nullopt;
}

std::optional<BlockPos> spawn_with_landmark_in(const Terrain& terrain, int tile_x, int tile_z) {
    for (const Candidate& candidate : candidates_in(terrain, tile_x, tile_z)) {
        for (const placing::Atlas::SquarePtr& square : placing::landmarks_ahead(terrain, candidate.pos)) {
            if (const std::optional<BlockPos> feet = spawn_before(terrain, *square->layout, candidate.pos)) {
                return feet;
            }
        }
    }
    return std::nullopt;
}

template <typename Search>
std::optional<BlockPos> search_tiles(const Terrain& terrain, int rings, Search search) {
    for (int ring = 0; ring <= rings; ++ring) {
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring) {
                if (const std::optional<BlockPos> place = search(terrain, x, z)) {
                    return place;
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace

BlockPos find_spawn(const Terrain& terrain) {
    if (std::ranges::any_of(terrain.places->kinds(), &PlaceKind::is_landmark)) {
        if (const std::optional<BlockPos> place =
                search_tiles(terrain, max_rings_with_landmark, spawn_with_landmark_in)) {
            return *place;
        }
    }
    if (const std::optional<BlockPos> place = search_tiles(terrain, max_rings, spawn_in)) {
        return *place;
    }

    // Only data that leaves no open land gets here. The player then starts on top of whatever is at the origin.
    return {0, find_tops(ColumnMaker(terrain, {}).column(), *terrain.registry)[0] + 1, 0};
}

} // namespace farvox::server
