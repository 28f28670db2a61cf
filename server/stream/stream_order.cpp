#include "server/stream/stream_order.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace farvox::server {
namespace {

enum class Band : uint8_t {
    ground,
    way_ahead,    // the ground that a traveller is about to reach
    surroundings, // every level of what is next to the player, who would otherwise stand among giant cells
    horizon,
    detail,
    focus, // last, since it is held to a rate and would hold up whatever came after it
};

// In widths of the column whose children are in question.
constexpr double surroundings_widths = 0.5;

// What is straight behind counts as this much further away.
constexpr double behind_penalty = 1.0;

// From the way ahead to the middle of a column that counts as on it. It takes in the ground that gives a glider lift.
constexpr double way_half_width = 48;

struct Rank {
    Band band = Band::detail;
    double remoteness = 0;
    PieceKey key;

    bool operator<(const Rank& other) const {
        return std::tuple(band, remoteness, -key.column.level, -key.y, key.column) <
               std::tuple(other.band, other.remoteness, -other.key.column.level, -other.key.y, other.key.column);
    }
};

// From 0, straight ahead, to 1, straight behind.
double behindness(ColumnKey key, const View& view, Gaze gaze) {
    const double x = key.first_block_x() + key.width_blocks() / 2.0 - view.centre.x;
    const double z = key.first_block_z() + key.width_blocks() / 2.0 - view.centre.z;
    return (1 - (x * sine(gaze.yaw) - z * cosine(gaze.yaw)) / (std::sqrt(x * x + z * z) + 1)) / 2;
}

bool is_on_way(ColumnKey key, const View& view, glm::dvec2 lead) {
    if (key.level != 0 || lead == glm::dvec2(0)) {
        return false;
    }
    const glm::dvec2 middle(key.first_block_x() + chunk_size / 2.0 - view.centre.x,
                            key.first_block_z() + chunk_size / 2.0 - view.centre.z);
    const double along = std::clamp(glm::dot(middle, lead) / glm::dot(lead, lead), 0.0, 1.0);
    return glm::distance(middle, lead * along) < way_half_width;
}

// Siblings are shown together, so they are ranked together: by how large their parent looks.
Rank rank(PieceKey key, const View& view, Gaze gaze, glm::dvec2 lead) {
    if (view.is_ground(key)) {
        return {Band::ground, 0, key};
    }
    if (key.is_column() && is_on_way(key.column, view, lead)) {
        return {Band::way_ahead, view.distance_to(key.column), key};
    }
    const bool is_top = key.column.level >= view.settings.top_level();
    const ColumnKey shown_with = is_top ? key.column : key.column.parent();
    const double widths = view.distance_to(shown_with) / shown_with.width_blocks();
    const double remoteness = widths * (1 + behind_penalty * behindness(shown_with, view, gaze));
    if (!key.is_column()) {
        return {Band::detail, std::max(remoteness, view.distance_to(key.chunk()) / chunk_size), key};
    }
    if (view.only_focus_wants(key.column)) {
        return {Band::focus, widths, key};
    }
    if (widths < surroundings_widths) {
        return {Band::surroundings, widths, key};
    }
    return {is_top ? Band::horizon : Band::detail, remoteness, key};
}

} // namespace

void sort_for_sending(std::vector<PieceKey>& pieces, const View& view, Gaze gaze, glm::dvec2 lead) {
    std::vector<Rank> ranks(pieces.size());
    std::ranges::transform(pieces, ranks.begin(), [&](PieceKey key) { return rank(key, view, gaze, lead); });
    std::sort(ranks.begin(), ranks.end());
    std::ranges::transform(ranks, pieces.begin(), &Rank::key);
}

} // namespace farvox::server
