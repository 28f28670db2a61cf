#include "server/terrain/land/rivers.hpp"

#include "server/terrain/noise/curves.hpp"
#include "server/terrain/noise/dice.hpp"

namespace farvox::server {
namespace {

constexpr int32_t node_spacing = 620;
constexpr int32_t node_margin = 100; // from the edge of its square

constexpr float mouth_half_width = 17;
constexpr float brook_half_width = 5;
constexpr float lake_radius = 80;
constexpr float spring_lift = 170; // a valley's dry head is shaped like land this far from a bank

constexpr float open_sea = -0.25F; // beyond the reach of the coast's fine shapes
constexpr float too_mountainous = 0.42F;

constexpr int32_t reach_influence = valley_width + max_meander + static_cast<int32_t>(lake_radius);

struct Node {
    int32_t x = 0;
    int32_t z = 0;
    float level = 0; // what water seeks to lower
    float half_width = 0;
    bool holds_water = false;
    bool is_sea = false;
    bool is_fed = false;
    const Node* outlet = nullptr;
};

// The nodes whose reaches may touch an area. They lie in a frame of two more squares: the inner one may feed them, and
// the outer one decides whether it does.
class Network {
public:
    static constexpr int frame = 2;

    Network(uint64_t seed, const Continents& continents, const Area& area) {
        const Area starts = area.grown(reach_influence + node_spacing);
        const int32_t first_x = floor_divide(starts.min_x, node_spacing) - frame;
        const int32_t first_z = floor_divide(starts.min_z, node_spacing) - frame;
        width_ = floor_divide(starts.max_x, node_spacing) + frame + 1 - first_x;
        depth_ = floor_divide(starts.max_z, node_spacing) + frame + 1 - first_z;

        Points points;
        points.x.reserve(static_cast<size_t>(width_) * depth_);
        points.z.reserve(points.x.capacity());
        for (int32_t z = first_z; z < first_z + depth_; ++z) {
            for (int32_t x = first_x; x < first_x + width_; ++x) {
                Dice dice(seed, x, z);
                const int32_t offset_x = dice.integer(node_margin, node_spacing - node_margin);
                const int32_t offset_z = dice.integer(node_margin, node_spacing - node_margin);
                points.add(x * node_spacing + offset_x, z * node_spacing + offset_z);
            }
        }

        const Continents::Shapes shapes = continents(points);
        nodes_.reserve(points.size());
        for (size_t at = 0; at < points.size(); ++at) {
            nodes_.push_back({.x = points.x[at],
                              .z = points.z[at],
                              .level = shapes.inland[at] + 0.15F * shapes.mountain[at],
                              .half_width = blend(mouth_half_width, brook_half_width, ramp(0, 0.6F, shapes.inland[at])),
                              .holds_water = shapes.mountain[at] < too_mountainous,
                              .is_sea = shapes.inland[at] < open_sea});
        }
        for_each_index(frame - 1, [&](int index) { drain(index); });
    }

    template <typename Visit>
    void for_each_node(Visit visit) const {
        for_each_index(frame, [&](int index) { visit(nodes_[index]); });
    }

private:
    template <typename Visit>
    void for_each_index(int inset, Visit visit) const {
        for (int z = inset; z < depth_ - inset; ++z) {
            for (int x = inset; x < width_ - inset; ++x) {
                visit(z * width_ + x);
            }
        }
    }

    // An outlet is strictly lower than its node, so no river runs in a circle.
    void drain(int index) {
        FARVOX_ASSERT(index > width_ && index + width_ + 1 < std::ssize(nodes_));
        Node& node = nodes_[index];
        if (!node.holds_water || node.is_sea) {
            return;
        }
        Node* lowest = &node;
        for (const int step : {-width_ - 1, -width_, -width_ + 1, -1, 1, width_ - 1, width_, width_ + 1}) {
            Node& neighbour = nodes_[index + step];
            if (neighbour.holds_water && neighbour.level < lowest->level) {
                lowest = &neighbour;
            }
        }
        if (lowest != &node) {
            node.outlet = lowest;
            lowest->is_fed = true;
        }
    }

    int width_ = 0;
    int depth_ = 0;
    std::vector<Node> nodes_;
};

// The river from a node to its outlet, or its lake. A point's distance from the bank is that from the straight line
// between the two, less the half width there. The points are shifted by noise beforehand, which bends the line into
// meanders. A spring's width starts below 0, so that its valley begins dry.
void add_reach(const Node& from, const Points& points, const Area& area, Field& banks) {
    const Node& to = from.outlet != nullptr ? *from.outlet : from;
    const Area bounds{std::min(from.x, to.x), std::min(from.z, to.z), std::max(from.x, to.x), std::max(from.z, to.z)};
    if (!bounds.grown(reach_influence).touches(area)) {
        return;
    }

    const int32_t start_x = from.x;
    const int32_t start_z = from.z;
    const auto run_x = static_cast<float>(to.x - from.x);
    const auto run_z = static_cast<float>(to.z - from.z);
    const float per_length = 1 / std::max(1.0F, run_x * run_x + run_z * run_z);
    const float first_width = from.outlet != nullptr ? from.half_width : lake_radius;
    const float last_width = to.half_width;
    const float lift = from.is_fed ? 0 : spring_lift;
    for (size_t at = 0; at < banks.size(); ++at) {
        const float x = static_cast<float>(points.x[at] - start_x) + points.shift_x[at];
        const float z = static_cast<float>(points.z[at] - start_z) + points.shift_z[at];
        const float along = limited((x * run_x + z * run_z) * per_length, 0, 1);
        const float half_width = blend(first_width, last_width, along) - lift * squared(1 - along);
        const float bank = length_of(x - along * run_x, z - along * run_z) - half_width;
        banks[at] = bank < banks[at] ? bank : banks[at];
    }
}

} // namespace

Field river_banks(uint64_t seed, const Continents& continents, const Points& points) {
    const Area area = points.area();
    Field banks(points.size(), valley_width);
    Network(seed, continents, area).for_each_node([&](const Node& node) {
        if (node.outlet != nullptr || (node.is_fed && !node.is_sea)) {
            add_reach(node, points, area, banks);
        }
    });
    return banks;
}

} // namespace farvox::server
