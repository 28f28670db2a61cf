// The world map, which fills the screen: drag to pan, and turn the wheel to zoom.
#pragma once

#include "client/play/person.hpp"
#include "client/render/ui_pass.hpp"
#include "client/ui/screens/map_picture.hpp"
#include "protocol/wire/form_messages.hpp"

namespace farvox::client::ui {

class MapScreen {
public:
    // Starts on `centre`, showing about `radius_blocks` around it.
    MapScreen(MapPainter painter, glm::dvec2 centre, double radius_blocks);

    void draw(const ColumnMap& columns, std::span<const Person> people, std::span<const Marker> markers);

private:
    void follow_pointer();
    void refresh_picture(const ColumnMap& columns);
    void paint_person(const Person& person) const;
    void paint_legend() const;

    MapPicture map_;
    MapView view_; // in the screen's pixels

    std::optional<UiTexture> picture_;
    MapView painted_view_;
    double painted_at_s_ = 0;
};

} // namespace farvox::client::ui
