#include "client/play/wayfinder.hpp"

#include "client/play/wording.hpp"
#include "common/base/profiler.hpp"
#include "protocol/wire/limits.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::client {
namespace {

constexpr double mark_trouble_shown_s = 8;
constexpr double marker_over_person_blocks = 2.2;

// A server of release 1.0 does not name its world, so the terrain must do.
MapFiles map_files_of(const MapShelf& shelf, const Client& client) {
    const message::Welcome& welcome = client.welcome();
    const uint64_t world = welcome.world != 0 ? welcome.world : welcome.terrain;
    const uint64_t name =
        shelf.is_for_servers ? hash_with_key(client.server_key().value_or(PublicKey()), world) : world;
    return {shelf.folder / fmt::format("{:016x}", name), shelf.is_for_servers ? shelf.folder : Path()};
}

// From the finest level that is loaded there.
std::optional<double> ground_height_at(const ColumnMap& columns, BlockPos pos) {
    for (int level = 0; level <= max_level; ++level) {
        if (const auto column = columns.find(column_of(pos, level)); column != columns.end()) {
            const int height =
                (column->second->record->sky_height[local_of(pos, level).column_index()] + 1) * (1 << level);
            return height > limits::world_bottom ? std::optional<double>(height) : std::nullopt;
        }
    }
    return std::nullopt;
}

Waypoint waypoint_of(const OwnMark& mark, const ColumnMap& columns, const glm::dvec3& eye) {
    const double y = mark.y ? *mark.y : ground_height_at(columns, {mark.x, 0, mark.z}).value_or(eye.y);
    const glm::dvec3 position(mark.x + 0.5, y + 0.5, mark.z + 0.5);
    return {.label = mark.name,
            .position = position,
            .distance = glm::distance(position, eye),
            .colour = mark.colour,
            .icon = mark.icon,
            .guides = mark.on_horizon,
            .own = &mark};
}

Waypoint waypoint_of(const Marker& marker, const FrameSnapshot& snapshot) {
    Waypoint waypoint{.label = marker.label, .position = marker.position, .colour = marker.colour, .icon = marker.icon};
    if (marker.player != 0) {
        const auto other =
            std::ranges::find(snapshot.others, marker.player, [](const OtherPlayer& one) { return one.info.id; });
        waypoint.is_person = other != snapshot.others.end() && other->pose;
        waypoint.position = waypoint.is_person ? other->pose->position : marker.position;
        waypoint.position.y += marker_over_person_blocks;
    }
    waypoint.distance = glm::distance(waypoint.position, snapshot.camera.position);
    waypoint.guides = marker.on_horizon && (marker.range == 0 || waypoint.distance <= marker.range);
    return waypoint;
}

} // namespace

Wayfinder::Wayfinder(const MapShelf& shelf, const Client& client, const Catalogue& catalogue, Notice& notice)
    : Wayfinder(map_files_of(shelf, client), catalogue, notice) {}

Wayfinder::Wayfinder(const MapFiles& files, const Catalogue& catalogue, Notice& notice)
    : map_(files, MapPainter(catalogue.blocks, catalogue.biomes)), own_(files.folder) {
    if (const Result<> loaded = own_.load(); !loaded) {
        notice.show(as_sentence(loaded.error().message), mark_trouble_shown_s);
    }
}

void Wayfinder::exchange(Client& client) {
    has_new_markers_ = std::exchange(markers_, client.screens().markers()) != client.screens().markers();
    map_.add(client.take_map_tiles());

    // A few at a time, so that a marker that has just come does not wait long.
    constexpr size_t batch = limits::wanted_map_tiles / 4;
    if (client.open_map_tiles() <= batch) {
        client.want_map(map_.take_lacking(batch));
    }
}

void Wayfinder::update(std::span<const ColumnChange> changes, const ColumnMap& columns, const FrameSnapshot& snapshot) {
    const profiler::Scope scope("Wayfinder");
    map_.add(changes);
    if (has_new_markers_) {
        follow_reveals(snapshot.feet);
    }

    waypoints_.clear();
    for (const OwnMark& mark : own_.all()) {
        waypoints_.push_back(waypoint_of(mark, columns, snapshot.camera.position));
    }
    for (const Marker& marker : *markers_) {
        if (marker.player == 0 || marker.player != snapshot.own_id) {
            waypoints_.push_back(waypoint_of(marker, snapshot));
        }
    }
    std::ranges::sort(waypoints_, {}, &Waypoint::remoteness);
}

void Wayfinder::follow_reveals(const glm::dvec3& feet) {
    std::vector<MapReveal> reveals;
    for (const Marker& marker : *markers_) {
        if (marker.reveal > 0) {
            reveals.push_back(MapReveal::around(marker.position, marker.reveal));
        }
    }
    if (std::exchange(reveals_, reveals) != reveals) {
        std::ranges::sort(reveals, {}, [&](const MapReveal& area) {
            return std::hypot(area.centre.x - feet.x, area.centre.z - feet.z);
        });
        map_.reveal({reveals.begin(), reveals.end()});
    }
}

Result<> Wayfinder::put(const OwnMark& mark) {
    waypoints_.clear();
    return own_.put(mark);
}

Result<> Wayfinder::remove(const OwnMark& mark) {
    waypoints_.clear();
    return own_.remove(mark);
}

} // namespace farvox::client
