#include "protocol/wire/form_messages.hpp"

#include "protocol/wire/form_limits.hpp"

#include <cmath>

namespace farvox {

Result<> check_shown(const HudElement& element) {
    FARVOX_TRY(check_line("the name", element.name));
    FARVOX_TRY(check_line("the text", element.text));
    FARVOX_TRY(check_line("the value", element.value));
    if (element.bar && !(*element.bar >= 0 && *element.bar <= 1)) {
        return fail("the bar runs from 0 to 1, and is not {}", *element.bar);
    }
    if (element.points > element.max_points || element.max_points > full_gauge) {
        return fail("a gauge has at most {} points, and no more than its `max`", full_gauge);
    }
    if (element.rows.size() > limits::hud_rows) {
        return fail("there are at most {} rows, not {}", limits::hud_rows, element.rows.size());
    }
    for (const HudRow& row : element.rows) {
        FARVOX_TRY(check_line("a row's text", row.text));
        FARVOX_TRY(check_line("a row's value", row.value));
    }
    return {};
}

Result<> check_shown(const Marker& marker) {
    FARVOX_TRY(check_line("the name", marker.name));
    FARVOX_TRY(check_line("the label", marker.label));
    if (marker.reveal > limits::reveal_blocks) {
        return fail("a marker reveals at most {} blocks around it", limits::reveal_blocks);
    }
    for (const double along : {marker.position.x, marker.position.y, marker.position.z}) {
        if (!(std::abs(along) <= limits::world_radius_blocks)) {
            return fail("the position is outside the world");
        }
    }
    return {};
}

} // namespace farvox
