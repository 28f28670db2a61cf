// The world map, which fills the screen: drag to pan, turn the wheel to zoom, and click to mark a place.
#pragma once

#include "client/play/person.hpp"
#include "client/ui/wayfinding/map_panels.hpp"
#include "protocol/wire/border_messages.hpp"

namespace farvox::client::ui {

struct MarkRequest {
    enum class Kind : uint8_t { none, put, remove };

    Kind kind = Kind::none;
    OwnMark mark;
};

struct MapFacts {
    MapMemory& map;
    std::span<const Waypoint> waypoints;
    std::span<const Person> people;
    glm::dvec3 feet{0};
    const MarkerIcons& icons;
    std::span<const Border> borders;
};

class MapScreen {
public:
    // Starts on `centre`, showing about `radius_blocks` around it.
    MapScreen(glm::dvec2 centre, double radius_blocks);

    MarkRequest draw(const MapFacts& facts);

    // What became of the last request. An empty `problem` closes the mark's board.
    void answer(std::string problem);

    // False if no board was open.
    bool go_back();

private:
    // Gives where the map was clicked.
    std::optional<glm::vec2> follow_pointer();
    void refresh_picture(MapMemory& map);
    void paint_picture() const;

    // Gives the player's own mark under the pointer, or null.
    const OwnMark* paint_waypoints(const MapFacts& facts) const;
    void paint_person(const Person& person) const;
    void paint_legend() const;

    void begin_mark(glm::dvec2 place, std::optional<int32_t> y, std::span<const Waypoint> waypoints);
    void draw_buttons(const MapFacts& facts);
    MarkRequest draw_board(const MapFacts& facts);

    MapView view_;                 // in the screen's pixels
    std::optional<float> dragged_; // how far, while the button that was pressed on the map is down

    std::optional<UiTexture> picture_;
    MapView picture_view_;
    MapView asked_view_;
    double asked_at_s_ = 0;

    std::optional<MarkDraft> draft_;
    OwnMark last_look_{.colour = usual_mark_colour()}; // which the next new mark takes
    bool lists_places_ = false;
};

} // namespace farvox::client::ui
