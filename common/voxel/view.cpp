#include "common/voxel/view.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace farvox {
namespace {

// A column is wanted if its parent only touches the wedge, so it may lie this far outside.
constexpr double wedge_margin_columns = 4;

constexpr int32_t focus_detail_per_zoom = 400;

// A longer view has more levels, and all its columns must fit into limits::client_columns.
int32_t most_far_detail_for(int32_t distance) {
    return distance <= 4096 ? ViewSettings::max_far_detail : distance <= 8192 ? 1600 : 1040;
}

double gap(int32_t point, int32_t first, int32_t length) {
    return static_cast<double>(std::max({int64_t{first} - point, int64_t{point} - first - length + 1, int64_t{0}}));
}

int32_t radius_of(const ViewSettings& settings, int level) {
    return std::min(settings.distance, settings.reach(level)) + View::step_blocks;
}

int32_t focus_radius_of(const View& view, int level) {
    // A weak glass has a wide wedge, which must be shorter to hold no more columns.
    const int32_t longest_far = std::min(ViewFocus::longest_detail, focus_detail_per_zoom * view.focus.zoom);
    const int32_t longest = level == 0 ? limits::max_detail_blocks : longest_far;
    const int32_t plain = view.settings.reach(level);
    const int32_t zoomed = std::max(std::min(plain * view.focus.zoom, longest << level), plain);
    return std::min(view.settings.distance, zoomed) + View::step_blocks;
}

double angle_of(ViewFocus focus) {
    return focus.yaw * (2 * std::numbers::pi / (UINT16_MAX + 1));
}

// A square meets the wedge if it reaches the inner side of both its edges, and is not wholly behind. What holds for a
// square holds for any around it, so the ancestors of a wanted column are wanted too.
bool meets_focus(const View& view, ColumnKey key, int32_t margin) {
    const double angle = angle_of(view.focus);
    const double ahead_x = std::sin(angle);
    const double ahead_z = -std::cos(angle);
    const double half = key.width_blocks() / 2.0;
    const double x = key.first_block_x() + half - view.centre.x;
    const double z = key.first_block_z() + half - view.centre.z;
    const auto reaches = [&](double normal_x, double normal_z) {
        const double furthest = (half + margin + View::step_blocks) * (std::abs(normal_x) + std::abs(normal_z));
        return x * normal_x + z * normal_z + furthest > 0;
    };
    const double slope = 1.0 / view.focus.zoom;
    return reaches(ahead_x, ahead_z) && reaches(slope * ahead_x - ahead_z, slope * ahead_z + ahead_x) &&
           reaches(slope * ahead_x + ahead_z, slope * ahead_z - ahead_x);
}

bool within(const View& view, ColumnKey key, int32_t margin) {
    const int top = view.settings.top_level();
    if (key.level > top) {
        return false;
    }
    const ColumnKey deciding = key.level == top ? key : key.parent();
    if (!in_world(deciding)) {
        return false;
    }
    const double distance = view.distance_to(deciding) - margin;
    return distance < radius_of(view.settings, key.level) ||
           (view.focus.zoom > 1 && distance < focus_radius_of(view, key.level) && meets_focus(view, deciding, margin));
}

} // namespace

ViewSettings ViewSettings::clamped(int32_t max_distance, int32_t most_far_detail) const {
    ViewSettings result;
    const int32_t farthest = std::clamp(max_distance, limits::min_view_blocks, limits::max_view_blocks);
    result.distance = std::clamp(distance, limits::min_view_blocks, farthest);

    const int32_t least_detail = std::max(2 * chunk_size, ((result.distance - 1) >> max_level) + 1);
    result.detail = std::clamp(detail, least_detail, limits::max_detail_blocks);

    if (far_detail != 0) {
        // Level 1 reaches at least one of its columns beyond level 0.
        const int32_t least = std::max(least_detail, result.detail / 2 + chunk_size);
        result.far_detail =
            std::max(std::min({far_detail, most_far_detail, most_far_detail_for(result.distance)}), least);
    }

    const int32_t deepest = std::min({result.distance, result.detail, limits::max_depth_blocks});
    result.depth = std::clamp(depth, View::ground_blocks, deepest);
    return result;
}

int ViewSettings::top_level() const {
    int level = 0;
    while (level < max_level && std::min(detail << level, reach(level)) < distance) {
        ++level;
    }
    return level;
}

bool View::wants(ColumnKey key) const {
    return within(*this, key, 0);
}

bool View::only_focus_wants(ColumnKey key) const {
    if (focus.zoom == 1 || !wants(key)) {
        return false;
    }
    View plain = *this;
    plain.focus = {};
    return !plain.wants(key);
}

bool View::keeps(ColumnKey key) const {
    return within(*this, key, key.width_blocks());
}

bool View::wants(ChunkKey key) const {
    return in_world(key) && distance_to(key) < settings.depth + step_blocks;
}

bool View::keeps(ChunkKey key) const {
    return distance_to(key) < settings.depth + step_blocks + chunk_size;
}

bool View::is_ground(PieceKey key) const {
    const double distance = key.is_column() ? distance_to(key.column) : distance_to(key.chunk());
    return key.column.level == 0 && distance <= ground_blocks;
}

std::vector<ColumnKey> View::columns(int level) const {
    std::vector<ColumnKey> keys;
    columns(level, keys);
    return keys;
}

void View::columns(int level, std::vector<ColumnKey>& keys) const {
    const ColumnKey middle = column_of(centre, level);

    // The box around the disc and around the wedge, which is long and narrow.
    const auto columns_to = [&](double blocks) { return static_cast<int32_t>(blocks) / middle.width_blocks() + 2; };
    const double length = focus_radius_of(*this, level);
    const auto reach_towards = [&](double ahead) {
        const double wedge =
            length * std::min(ahead + 1.0 / focus.zoom, 1.0) + wedge_margin_columns * middle.width_blocks();
        return std::min(columns_to(std::max<double>(radius_of(settings, level), wedge)), columns_to(length));
    };
    const double angle = angle_of(focus);
    const int32_t west = middle.x - reach_towards(-std::sin(angle));
    const int32_t east = middle.x + reach_towards(std::sin(angle));
    const int32_t south = middle.z + reach_towards(-std::cos(angle));

    keys.clear();
    for (int32_t z = middle.z - reach_towards(std::cos(angle)); z <= south; ++z) {
        for (int32_t x = west; x <= east; ++x) {
            if (wants(ColumnKey{level, x, z})) {
                keys.push_back({level, x, z});
            }
        }
    }
}

double View::distance_to(ColumnKey key) const {
    const double x = gap(centre.x, key.first_block_x(), key.width_blocks());
    const double z = gap(centre.z, key.first_block_z(), key.width_blocks());
    return std::sqrt(x * x + z * z);
}

double View::distance_to(ChunkKey key) const {
    const double across = distance_to(key.column());
    const double y = gap(centre.y, key.block().y, key.column().width_blocks());
    return std::sqrt(across * across + y * y);
}

} // namespace farvox
