#include "client/scene/veil.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr double doublings_per_second = 12;
constexpr Duration patience = std::chrono::seconds(10);

// A hole further out than this share of the view is at its rim, where columns come and go all the time.
constexpr double rim_share = 0.5;

// To the nearest part of a column's area that shows nothing, unless that is beyond `limit`.
double nearest_hole(const ColumnNode* node, ColumnKey key, const View& view, double limit) {
    if ((node != nullptr && node->covered) || !in_world(key)) {
        return limit;
    }
    const double distance = view.distance_to(key);
    if (node == nullptr || key.level == 0 || distance >= limit) {
        return std::min(distance, limit);
    }
    const auto keys = key.children();
    for (size_t child = 0; child < keys.size(); ++child) {
        limit = nearest_hole(node->children[child], keys[child], view, limit);
    }
    return limit;
}

} // namespace

std::optional<float> Veil::update(const ColumnTree& tree, const View& view, std::span<const ColumnKey> top_columns,
                                  Duration frame_time) {
    const double whole = view.settings.distance;
    double hole = whole;
    for (const ColumnKey key : top_columns) {
        hole = nearest_hole(tree.find(key), key, view, hole);
    }
    hole_age_ = hole < whole && (hole == last_hole_ || hole_age_ > patience) ? hole_age_ + frame_time : Duration();
    last_hole_ = hole;
    if (hole_age_ > patience || (!radius_ && hole >= whole * rim_share)) {
        radius_.reset();
        return std::nullopt;
    }

    const double grown =
        radius_ ? *radius_ * std::exp2(std::min(to_seconds(frame_time), 1.0) * doublings_per_second) : hole;
    const double radius = std::max<double>(std::min(grown, hole), View::ground_blocks);
    radius_ = radius < whole ? std::optional(static_cast<float>(radius)) : std::nullopt;
    return radius_;
}

} // namespace farvox::client
