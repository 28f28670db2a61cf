#include "server/wildlife/habitats.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/navigation/ground.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/entities/entity_ray.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

constexpr double dawn = 6.0 / 24;
constexpr double dusk = 18.0 / 24;

// Of the tallest tree, and the deepest sea.
constexpr int32_t longest_descent = 128;

constexpr int32_t flight_height = 2;

// Of the angle from a player's gaze, past which nothing is on their screen.
constexpr double widest_view_cosine = 0.2;

// The base game names today's biomes, some of which an older world lacks.
std::vector<bool> match_biomes(const WildRule& rule, std::span<const Biome> biomes, bool warns) {
    std::vector<bool> matches(biomes.size(), rule.biomes.empty());
    std::vector<std::string_view> names(biomes.size());
    std::ranges::transform(biomes, names.begin(), [](const Biome& biome) { return without_mod(biome.name); });
    for (const std::string& name : rule.biomes) {
        if (const auto found = std::ranges::find(names, without_mod(name)); found != names.end()) {
            matches[found - names.begin()] = true;
        } else if (warns) {
            log::warn("{}: this world has no biome '{}'{}", rule.place, escape_controls(name),
                      did_you_mean(name, names));
        }
    }
    return matches;
}

bool is_water(const BlockState& state) {
    return state.is_wet() && state.harm == 0 && !state.solid;
}

std::optional<BlockPos> find_cave_floor(const World& world, BlockPos cell) {
    for (const int32_t lowest = cell.y - cave_descent; cell.y > lowest && world.block(cell); --cell.y) {
        if (!world.state_at(cell).solid && world.state_at(cell.beside(Face::down)).solid) {
            return navigation::is_underground(world, feet_in(cell)) ? std::optional(cell) : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Dweller> list_dwellers(const EntityKinds& kinds, std::span<const Biome> biomes, bool hostile) {
    std::vector<Dweller> dwellers;
    for (KindId id = 0; id < kinds.all().size(); ++id) {
        for (const WildRule& rule : kinds[id].traits.wild) {
            if (kinds[id].traits.is_hostile == hostile) {
                const bool is_a_mods = mod_of_name(kinds[id].name) != base_mod_name;
                dwellers.push_back({id, &kinds[id], &rule, match_biomes(rule, biomes, is_a_mods)});
            }
        }
    }
    // A reload puts new kinds last, and a restart does not.
    std::ranges::stable_sort(dwellers, {}, [](const Dweller& each) -> std::string_view { return each.kind->name; });
    return dwellers;
}

const Dweller* choose_dweller(std::span<const Dweller> dwellers, double share,
                              const std::function<bool(const Dweller&)>& fits) {
    const auto weight_of = [&](const Dweller& dweller) { return fits(dweller) ? 1.0 / dweller.rule->rarity : 0; };
    double total = 0;
    for (const Dweller& dweller : dwellers) {
        total += weight_of(dweller);
    }
    double left = share * std::max(total, 1.0);
    for (const Dweller& dweller : dwellers) {
        left -= weight_of(dweller);
        if (left < 0) {
            return &dweller;
        }
    }
    return nullptr;
}

bool is_time_for(Hours hours, double time_of_day) {
    const bool is_night = time_of_day < dawn || time_of_day > dusk;
    return hours == Hours::always || (hours == Hours::night) == is_night;
}

uint8_t biome_at(const World& world, BlockPos pos) {
    return world.find(column_of(pos))->saved.column.record->biome[local_of(pos).column_index()];
}

std::optional<BlockPos> find_surface(const World& world, BlockPos pos) {
    const ResidentColumn* resident = world.find(column_of(pos));
    if (resident == nullptr) {
        return std::nullopt;
    }
    pos.y = resident->saved.column.record->sky_height[local_of(pos).column_index()];
    for (const int32_t lowest = pos.y - longest_descent; pos.y > lowest && world.block(pos); --pos.y) {
        const BlockState& state = world.state_at(pos);
        const navigation::Waypoint on_top{feet_in(pos) + navigation::up};
        if (state.harm > 0 || (state.material != Material::plant && navigation::is_on_tree(world, on_top))) {
            break;
        }
        if (state.solid && state.material != Material::plant) {
            return pos.beside(Face::up);
        }
    }
    return std::nullopt;
}

std::optional<glm::dvec3> find_room(const World& world, const Dweller& dweller, BlockPos pos) {
    const WildRule& rule = *dweller.rule;
    const std::optional<BlockPos> floor =
        is_buried(rule.habitat) ? find_cave_floor(world, pos) : find_surface(world, pos);
    if (!floor) {
        return std::nullopt;
    }
    BlockPos cell = *floor;
    while (is_water(world.state_at(cell))) {
        ++cell.y;
    }
    const int32_t depth = cell.y - floor->y;
    const bool needs_water = rule.habitat == WildHabitat::water || rule.habitat == WildHabitat::cave_water;
    if (needs_water ? depth < dweller.kind->shape.height + 1 : depth > 0 && rule.habitat != WildHabitat::sky) {
        return std::nullopt;
    }
    if (needs_water) { // where it can be seen from above, if it lives that high
        cell.y = std::max(std::min(cell.y - 1 - static_cast<int32_t>(dweller.kind->shape.height + 1), rule.below - 2),
                          floor->y);
    }
    cell.y += rule.habitat == WildHabitat::sky ? flight_height : 0;

    // Snow, a carpet or a slope may lie there.
    for (const double lift : {0.0, 0.5, 15.0 / 16}) {
        const glm::dvec3 feet = feet_in(cell) + navigation::up * lift;
        if (cell.y < rule.below && cell.y > rule.above && is_in_world(feet) &&
            navigation::is_clear(world, Bounds::of_body(feet, dweller.kind->shape))) {
            return feet;
        }
    }
    return std::nullopt;
}

bool is_watched(const PlayParts& play, const glm::dvec3& feet, const BodyShape& shape, double near, double far) {
    const auto notices = [&](const Entity* player) {
        const glm::dvec3 eye = player->body.eye();
        const double distance = glm::distance(eye, feet);
        const auto is_open = [&](double share) {
            return is_line_clear(play.world, eye, feet + navigation::up * (shape.height * share));
        };
        return distance < near ||
               (distance < far && glm::dot(player->gaze.direction(), feet - eye) > widest_view_cosine * distance &&
                (is_open(1) || is_open(0.5)));
    };
    bool is_noticed = false;
    play.entities.index(Layer::players)
        .for_each_bucket(block_at(feet - far), block_at(feet + far), [&](const SpatialIndex::Bucket& bucket) {
            is_noticed = is_noticed || std::ranges::any_of(bucket.members.all(), notices);
        });
    return is_noticed;
}

Entity& place_wild(const PlayParts& play, const Dweller& dweller, EntityId id, const glm::dvec3& feet,
                   const glm::dvec3& home) {
    Entity& entity = play.entities.spawn_wild(
        {.id = id,
         .kind = dweller.id,
         .body = {feet},
         .gaze = {static_cast<uint16_t>(mix_bits(id))},
         .creature = std::make_unique<Creature>(Creature{std::string(mod_of_name(dweller.kind->name))})});
    entity.creature->home = home;
    return entity;
}

} // namespace farvox::server
