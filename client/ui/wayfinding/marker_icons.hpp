// The pixel art of markers, which takes any colour.
#pragma once

#include "client/play/wayfinder.hpp"
#include "client/render/ui_pass.hpp"
#include "client/ui/kit/text_lines.hpp"

namespace farvox::client::ui {

class MarkerIcons {
public:
    MarkerIcons();

    // The side of one on the screen.
    static float side();

    void paint(ImDrawList& canvas, MarkerIcon icon, glm::vec2 centre, ImU32 colour) const;

    // Behind all windows.
    void paint(const Waypoint& waypoint, glm::vec2 centre, float opacity = 1) const;

private:
    UiTexture atlas_;
};

// In the small font.
Lettering marker_lettering();

} // namespace farvox::client::ui
