#include "server/terrain/places/first_journey.hpp"

#include "server/terrain/column_maker.hpp"

#include <glm/geometric.hpp>

#include <queue>

namespace farvox::server::placing {
namespace {

constexpr int32_t nearest_landmark = 320;
constexpr int32_t furthest_landmark = 900;
constexpr int32_t furthest_neighbour = 2000;
constexpr float eye_height = 1.6F;
constexpr float forest_chance = 0.1F;

// On its axis, `share` of the way up.
BlockPos point_on(const Place& landmark, float share) {
    const auto height = static_cast<float>(landmark.box.high.y - landmark.origin.y);
    return offset(landmark.origin, {0, nearest_integer(share * height), 0});
}

glm::vec3 way_between(BlockPos from, BlockPos to) {
    return {to.x - from.x, to.y - from.y, to.z - from.z};
}

// Of the features that a biome has with more than this chance for each plot.
int tallest_feature(const TerrainData& data, uint8_t biome, float least_chance) {
    constexpr int crown = 3;

    int tallest = 0;
    for (const FeatureChance& entry : data.biomes[biome].features) {
        tallest = std::max(tallest, entry.chance > least_chance ? data.features[entry.feature].max_height + crown : 0);
    }
    return tallest;
}

bool clears_the_land(const Terrain& terrain, BlockPos from, BlockPos to, float first_distance, float least_chance) {
    constexpr float pace = 12;

    const glm::vec3 way = way_between(from, to);
    const float length = length_of(way.x, way.z);
    Points points;
    std::vector<float> heights;
    for (float gone = first_distance; gone < length - 2 * pace; gone += pace) {
        const glm::vec3 point = way * (gone / length);
        points.add(from.x + nearest_integer(point.x), from.z + nearest_integer(point.z));
        heights.push_back(static_cast<float>(from.y) + point.y);
    }
    if (heights.empty()) {
        return true;
    }
    const std::vector<Site> sites = Survey(terrain.landscape, points.area(), Survey::Density::sparse).sites(points);
    return std::ranges::equal(sites, heights, [&](const Site& site, float height) {
        const int trees = tallest_feature(terrain.data, terrain.landscape.climate().biome(site, 0), least_chance);
        return std::max(site.height, site.water) + static_cast<float>(trees) < height;
    });
}

// The land on a lattice of a few blocks, surveyed a tile at a time as a search comes to it.
class WalkingMap {
public:
    static constexpr int32_t pace = 4;

    struct Node {
        float height = 0;
        bool is_open = false; // dry, and not reached yet
    };

    WalkingMap(const Terrain& terrain, const Earthworks& earthworks, BlockPos origin, const Area& area)
        : earthworks_(earthworks), origin_(origin),
          survey_(terrain.landscape, area.grown(pace << tile_shift), Survey::Density::sparse) {}

    BlockPos block_of(BlockPos node) const { return {origin_.x + node.x * pace, 0, origin_.z + node.z * pace}; }
    size_t tiles() const { return tiles_.size(); }

    Node& at(BlockPos node) {
        constexpr int width = 1 << tile_shift;
        const BlockPos first{node.x & -width, 0, node.z & -width};
        std::vector<Node>& tile = tiles_[first];
        if (tile.empty()) {
            std::vector<Site> sites = survey_.sites(Points::grid(block_of(first).x, block_of(first).z, pace, width));
            earthworks_.apply(sites);
            for (const Site& site : sites) {
                tile.push_back({site.height, !site.is_wet()});
            }
        }
        return tile[(node.z - first.z) * width + node.x - first.x];
    }

private:
    static constexpr int tile_shift = 4;

    const Earthworks& earthworks_;
    BlockPos origin_;
    Survey survey_;
    std::unordered_map<BlockPos, std::vector<Node>, KeyHash> tiles_;
};

std::vector<Atlas::SquarePtr> landmarks_on_land(const Terrain& terrain, const Area& area) {
    std::vector<Atlas::SquarePtr> found = terrain.places->landmarks_in(area);
    std::erase_if(found, [&](const Atlas::SquarePtr& square) {
        const KindRules& rules = terrain.places->book().rules[square->layout->kind];
        return rules.on != Setting::land || rules.is_lifted();
    });
    return found;
}

} // namespace

std::vector<Atlas::SquarePtr> landmarks_ahead(const Terrain& terrain, BlockPos feet) {
    constexpr int32_t aside = 2 * furthest_landmark / 5;
    return landmarks_on_land(terrain,
                             {feet.x - aside, feet.z - furthest_landmark, feet.x + aside, feet.z - nearest_landmark});
}

bool has_neighbour_in_sight(const Terrain& terrain, const Layout& landmark) {
    constexpr float lookout = 0.7F;

    const BlockPos top = point_on(landmark.place, lookout);
    const auto is_in_sight = [&](const Atlas::SquarePtr& other) {
        const BlockPos other_top = point_on(other->layout->place, lookout);
        return other_top != top && glm::length(way_between(top, other_top)) <= furthest_neighbour &&
               clears_the_land(terrain, top, other_top, chunk_size, forest_chance);
    };
    return std::ranges::any_of(landmarks_on_land(terrain, area_under({top, top}).grown(furthest_neighbour)),
                               is_in_sight);
}

bool is_left_alone(const Terrain& terrain, BlockPos feet) {
    constexpr int32_t distance = 64;
    const PlaceBook& book = terrain.places->book();
    for (size_t kind = 0; kind < book.kinds.size(); ++kind) {
        const std::string& name = book.kinds[kind].name;
        const auto is_own = [&](const Place& place) { return place.kind.name == name; };
        if (const int least = book.rules[kind].min_distance;
            least > 0 && terrain.places->nearest(name, feet, least, is_own)) {
            return false;
        }
    }
    return terrain.places->in(Cuboid{feet, feet}.grown(distance), "").empty();
}

bool lies_ahead(const Place& landmark, int32_t x, int32_t z) {
    const int32_t ahead = z - landmark.origin.z;
    return ahead >= nearest_landmark && ahead <= furthest_landmark && 5 * std::abs(x - landmark.origin.x) <= 2 * ahead;
}

bool rises_into_view(const Terrain& terrain, const Place& landmark, BlockPos feet) {
    // A level gaze takes in about this much above the horizon.
    constexpr float highest_rise = 0.55F;

    const glm::vec3 to_top = way_between(feet, point_on(landmark, 1));
    return to_top.y <= highest_rise * -to_top.z &&
           clears_the_land(terrain, offset(feet, {0, 2, 0}), point_on(landmark, 0.45F), 3 * chunk_size, forest_chance);
}

// Block by block nearby, where a crown may hide any part of it. Further off, the line to its middle must clear the
// tallest trees that may be there, and the boxes of other places.
bool is_in_plain_sight(const Terrain& terrain, const Place& landmark, BlockPos feet) {
    constexpr float exact_distance = 200;

    if (!clears_the_land(terrain, offset(feet, {0, 1, 0}), point_on(landmark, 0.5F), exact_distance, 0)) {
        return false;
    }
    const std::vector<PlacePtr> others = terrain.places->in(Cuboid::around(feet, point_on(landmark, 1)), "");
    std::unordered_map<ColumnKey, Column, KeyHash> columns;
    const auto is_open = [&](BlockPos pos) {
        const auto [column, is_new] = columns.try_emplace(column_of(pos));
        if (is_new) {
            column->second = ColumnMaker(terrain, column_of(pos)).column();
        }
        return column->second.at(chunk_of(pos).y, local_of(pos)) == air;
    };
    // Each is the share of its height, and the angle to the side: no tree may stand just beside it either.
    const std::array<glm::vec2, 7> rays{
        {{0.5F, 0}, {0.7F, 0}, {0.9F, 0}, {0.6F, -0.04F}, {0.6F, 0.04F}, {0.8F, -0.04F}, {0.8F, 0.04F}}};
    return std::ranges::all_of(rays, [&](glm::vec2 ray) {
        const glm::vec3 eye(0.5F, eye_height, 0.5F);
        glm::vec3 way = way_between(feet, point_on(landmark, ray[0])) - eye;
        way.x += ray[1] * way.z;
        const float length = glm::length(way);
        for (float gone = 0; gone < length; gone += gone < exact_distance ? 0.5F : 2) {
            const glm::ivec3 step(glm::floor(eye + way * (gone / length)));
            const BlockPos pos = offset(feet, {step.x, step.y, step.z});
            const auto is_in_the_way = [&](const PlacePtr& other) {
                return other->id != landmark.id && other->box.contains(pos);
            };
            if (std::ranges::any_of(others, is_in_the_way) || (gone < exact_distance && !is_open(pos))) {
                return false;
            }
        }
        return true;
    });
}

// Weighted A* over the lattice. A step may rise or fall by little more than half of its length.
bool can_walk_to(const Terrain& terrain, const Layout& landmark, BlockPos feet) {
    constexpr float highest_step = 2.4F;
    constexpr int32_t longest_way = 1800;
    constexpr int32_t widest_detour = 300;
    constexpr size_t most_tiles = 80;

    const BlockPos goal = landmark.place.origin;
    const Area area = area_under(Cuboid::around(feet, goal)).grown(widest_detour);
    const Area foot =
        landmark.earthworks.pads.empty() ? area_under(landmark.pieces[0].box) : landmark.earthworks.pads[0].core;
    WalkingMap map(terrain, landmark.earthworks, feet, area);

    using Step = std::tuple<int32_t, int32_t, BlockPos>; // the estimate, the blocks walked, and the node
    std::priority_queue<Step, std::vector<Step>, std::greater<>> open;
    open.emplace(0, 0, BlockPos{});
    while (!open.empty() && map.tiles() <= most_tiles) {
        const int32_t walked = std::get<1>(open.top()) + WalkingMap::pace;
        const BlockPos node = std::get<2>(open.top());
        open.pop();
        if (foot.holds(map.block_of(node).x, map.block_of(node).z)) {
            return true;
        }
        const float height = map.at(node).height;
        for (const Face side : {Face::north, Face::east, Face::south, Face::west}) {
            const BlockPos pos = map.block_of(node.beside(side));
            const int32_t left = std::abs(pos.x - goal.x) + std::abs(pos.z - goal.z);
            if (!area.holds(pos.x, pos.z) || walked + left > longest_way) {
                continue;
            }
            if (WalkingMap::Node& next = map.at(node.beside(side));
                next.is_open && std::abs(next.height - height) <= highest_step) {
                next.is_open = false;
                open.emplace(walked + 2 * left, walked, node.beside(side));
            }
        }
    }
    return false;
}

} // namespace farvox::server::placing
