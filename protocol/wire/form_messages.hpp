// The messages of forms, the HUD and markers, as plain types. protocol/schema/forms.fbs says what each means.
#pragma once

#include "protocol/wire/forms.hpp"

#include <glm/vec3.hpp>

namespace farvox {

enum class HudArea : uint8_t { left, top, right, title, gauge, veil, shortcut };

constexpr uint8_t full_gauge = 20;

struct HudRow {
    std::string text;
    std::string value;
    std::optional<Rgb> colour;

    bool operator==(const HudRow&) const = default;
};

struct HudElement {
    uint32_t key = 0;
    std::string name;
    HudArea area = HudArea::left;
    std::string text;
    std::string value;
    std::optional<float> bar;
    std::optional<Rgb> colour;
    ItemId icon = no_item;
    std::vector<HudRow> rows;
    uint8_t points = 0;
    uint8_t max_points = 0;

    bool operator==(const HudElement&) const = default;
};

enum class MarkerIcon : uint8_t {
    pin,
    flag,
    star,
    home,
    bed,
    grave,
    beacon,
    tower,
    village,
    cave,
    ruin,
    ship,
    tree,
    skull,
    chest,
    question,
    person
};

constexpr std::array<std::string_view, 17> marker_icon_names{"pin",    "flag",  "star",    "home",     "bed",   "grave",
                                                             "beacon", "tower", "village", "cave",     "ruin",  "ship",
                                                             "tree",   "skull", "chest",   "question", "person"};

struct Marker {
    uint32_t key = 0;
    std::string name;
    std::string label;
    glm::dvec3 position{0};
    std::optional<Rgb> colour;
    bool on_horizon = false;
    MarkerIcon icon = MarkerIcon::pin;
    uint32_t range = 0;
    uint16_t reveal = 0;
    uint32_t player = 0;

    bool operator==(const Marker&) const = default;
};

// Their bounds and texts.
Result<> check_shown(const HudElement& element);
Result<> check_shown(const Marker& marker);

namespace message {

struct FormClosed {
    uint32_t form = 0;
};

struct AnswerForm {
    static constexpr uint32_t of_shortcut = 0; // as `form`

    uint32_t id = 0;
    uint32_t form = 0;
    uint32_t revision = 0;
    std::string widget;
    WidgetValues values;
};

struct CloseForm {
    uint32_t form = 0;
};

template <typename Shown>
struct BoardChanges {
    std::vector<uint32_t> hidden;
    std::vector<Shown> shown;
};

using Hud = BoardChanges<HudElement>;
using Markers = BoardChanges<Marker>;

} // namespace message
} // namespace farvox
