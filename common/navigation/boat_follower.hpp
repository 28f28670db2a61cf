// Rows a boat along a swimmer's route, for as long as that leads over open water.
#pragma once

#include "common/navigation/footing.hpp"

#include <span>
#include <vector>

namespace farvox::navigation {

// How many of the first waypoints lie on the water's surface.
size_t count_afloat(const BlockSource& world, std::span<const Waypoint> waypoints);

// Where the bow would point, if a swimmer has room to launch a boat, and the first `length` waypoints are afloat.
std::optional<glm::dvec3> way_of_voyage(const BlockSource& world, const Body& body, std::span<const Waypoint> ahead,
                                        size_t length);

// A boat turns slowly and drifts, so it makes for the furthest waypoint that it has a clear line to.
class BoatFollower {
public:
    explicit BoatFollower(std::vector<Waypoint> waypoints) : waypoints_(std::move(waypoints)) {}

    Input steer(const BlockSource& world, const Body& body, const Input& last);

    // Adds a route that starts where the present one ends.
    void extend(std::span<const Waypoint> onward);

    // The boat lies still, and gets no further.
    bool has_stopped() const { return has_stopped_; }

    std::span<const Waypoint> ahead() const { return std::span(waypoints_).subspan(next_); }
    size_t waypoints_passed() const { return next_; }

private:
    void look_ahead(const BlockSource& world, const Body& body);

    std::vector<Waypoint> waypoints_;
    size_t next_ = 0;
    std::optional<glm::dvec3> aim_;
    int steps_ = 0; // since it last passed a waypoint
    bool has_stopped_ = false;
};

} // namespace farvox::navigation
