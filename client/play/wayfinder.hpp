// What the player finds their way by: the map that they have gathered, and every marked place, the server's and their
// own.
#pragma once

#include "client/play/column_map.hpp"
#include "client/play/frame_snapshot.hpp"
#include "client/play/notice.hpp"
#include "client/wayfinding/map_memory.hpp"
#include "client/wayfinding/own_marks.hpp"

namespace farvox::client {

// A marked place, as of this frame.
struct Waypoint {
    std::string_view label;
    glm::dvec3 position{0};
    double distance = 0; // from the camera
    std::optional<Rgb> colour;
    MarkerIcon icon = MarkerIcon::pin;
    bool guides = false;          // it is on the compass and the horizon
    bool is_person = false;       // whom the game also shows as one, since it knows where they are
    const OwnMark* own = nullptr; // if it is the player's

    // Where they crowd, the least is shown. What a player must find again outranks what is merely nearer.
    double remoteness() const {
        constexpr double favour = 16;
        const bool is_dear =
            own != nullptr || icon == MarkerIcon::grave || icon == MarkerIcon::bed || icon == MarkerIcon::person;
        return is_dear ? distance / favour : distance;
    }
};

// Where the maps of a place of play are. Each world has a folder of its own there.
struct MapShelf {
    Path folder;
    bool is_for_servers = false;
};

class Wayfinder {
public:
    Wayfinder(const MapShelf& shelf, const Client& client, const Catalogue& catalogue, Notice& notice);

    // Once a frame: the first under the client's lock.
    void exchange(Client& client);
    void update(std::span<const ColumnChange> changes, const ColumnMap& columns, const FrameSnapshot& snapshot);

    // The least remote first.
    std::span<const Waypoint> waypoints() const { return waypoints_; }
    MapMemory& map() { return map_; }

    // Both empty waypoints() until the next update.
    Result<> put(const OwnMark& mark);
    Result<> remove(const OwnMark& mark);

private:
    Wayfinder(const MapFiles& files, const Catalogue& catalogue, Notice& notice);

    void follow_reveals(const glm::dvec3& feet);

    MapMemory map_;
    OwnMarks own_;
    BoardPtr<Marker> markers_;
    bool has_new_markers_ = false;
    std::vector<MapReveal> reveals_; // as the map was last told
    std::vector<Waypoint> waypoints_;
};

} // namespace farvox::client
