// Where Tab, the arrow keys and the D-pad lead in a form.
#pragma once

#include "client/ui/kit/text_lines.hpp"

#include <span>

namespace farvox::client::ui {

// Names a thing to press, and stays the same through a form's updates.
struct FocusKey {
    size_t widget = 0;
    size_t part = 0; // an option, a slot, or a number's minus and plus

    bool operator==(const FocusKey&) const = default;
};

struct FocusStop {
    FocusKey key;
    Rect rect;
    int pane = 0;           // the list or scroll that it is in, if not 0
    bool is_hidden = false; // scrolled out of that pane
    bool is_tab_stop = true;
};

// Null if there is none. Both start at the first stop if `from` is null.
const FocusStop* next_stop(std::span<const FocusStop> stops, const FocusStop* from, bool backwards);
const FocusStop* stop_towards(std::span<const FocusStop> stops, const FocusStop* from, glm::vec2 direction);

} // namespace farvox::client::ui
